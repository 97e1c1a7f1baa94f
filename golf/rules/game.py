"""The one model of a game: states, what each shows, and the clicks that lead to others."""

import dataclasses
from collections.abc import Hashable
from typing import TYPE_CHECKING, Protocol

from golf.base.errors import Unsupported
from golf.rules.fixed_board import FixedBoard
from golf.rules.scene import Moves, Scene, State
from golf.rules.source import Source
from golf.rules.words import Outcome, Turn

__all__ = ["Game", "Moves", "Rules", "State", "fields_of"]

# Emitters may ask a game for these directly, where it has a fixed board.
_BOARD_NAMES = frozenset(
    {"width", "height", "size", "glyphs", "labels", "padding", "shows_turn"}
    | {"board", "parse_position"}
)


class Rules(Protocol):
    """A form of rules file. It checks all that the file returns, and remembers nothing."""

    players: tuple[str, ...]

    def start(self) -> State: ...

    def scene(self, state: State, /) -> Scene: ...

    def moves(self, state: State, scene: Scene, /) -> Moves: ...

    def describe(self, state: State, /) -> str: ...


class Game:
    """Loaded rules. Answers are remembered, because exploring, solving and verifying all ask."""

    def __init__(self, source: Source, rules: Rules) -> None:
        self.name = source.path.stem
        self.source = source
        self.fixed_board = rules if isinstance(rules, FixedBoard) else None
        """Present where every state is a `Position`, which allows more than playing."""
        self.players = rules.players
        self.start: State = rules.start()
        self.font_size: str | None = source.names.get("FONT_SIZE")
        self.solution: tuple[int, ...] = tuple(source.names.get("SOLUTION") or ())
        self.notes: list[str] = []
        """What a build should tell the rules' author."""
        self._rules = rules
        self._scenes: dict[Hashable, Scene] = {}
        self._moves: dict[Hashable, Moves] = {}
        self._known_states: dict[Hashable, State] = {}

    def screen(self, state: State) -> Scene:
        scene = self._scenes.get(state)
        if scene is None:
            scene = self._scenes[state] = self._rules.scene(state)
        return scene

    def moves(self, state: State) -> Moves:
        moves = self._moves.get(state)
        if moves is None:
            clicks, states = self._rules.moves(state, self.screen(state))
            # Equal states share one object, or a million links would hold a million boards.
            shared = self._known_states.setdefault
            moves = self._moves[state] = Moves(clicks, tuple(map(shared, states, states)))
        return moves

    def outcome(self, state: State) -> Outcome | None:
        return self.screen(state).outcome

    def turn(self, state: State) -> int | None:
        """Whose move it is, as an index into `players`, where the rules say."""
        return self.screen(state).turn

    def is_ending(self, state: State) -> bool:
        return self.outcome(state) is not None or not self.moves(state).clicks

    def parts(self, state: State) -> tuple[str, ...]:
        """What the state shows: text, a link's label, text, and so on, ending in text."""
        return self.screen(state).parts(set(self.moves(state).clicks))

    def caption(self, state: State) -> str:
        """The result, or else whose turn it is if that is shown, or else nothing."""
        scene = self.screen(state)
        turns = (piece for piece in scene.pieces if isinstance(piece, Turn))
        shown = scene.outcome or next(turns, None)
        return shown.text if shown else ""

    def describe(self, state: State) -> str:
        """The state on one line, for messages."""
        return self._rules.describe(state)

    def need_board(self, feature: str, fix: str = "leave it out for this game.") -> FixedBoard:
        """The fixed board, or a refusal of the feature that needs one."""
        if self.fixed_board is None:
            raise Unsupported(
                f"{feature} needs a Board game, written with GLYPHS and click()",
                file=self.source.path,
                line=self.source.line_of("screen"),
                fix=fix,
            )
        return self.fixed_board

    if not TYPE_CHECKING:  # golf's own code goes through `fixed_board`.

        def __getattr__(self, name: str) -> object:
            if name in _BOARD_NAMES and self.fixed_board:
                return getattr(self.fixed_board, name)
            raise AttributeError(f"this game has no {name}")


def fields_of(state: State) -> dict[str, object]:
    """A state's parts by name. Those of a plain tuple are numbered; a lone value is `state`."""
    if dataclasses.is_dataclass(state):
        return {field.name: getattr(state, field.name) for field in dataclasses.fields(state)}
    if isinstance(state, tuple):
        names = getattr(state, "_fields", map(str, range(len(state))))
        return dict(zip(names, state, strict=True))
    return {"state": state}
