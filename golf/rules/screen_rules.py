"""Rules written with `screen`: any states, each shown as a list of pieces."""

from collections.abc import Callable

from golf.rules.checks import check_function, symbols
from golf.rules.compose import BadPiece, Composition, compose
from golf.rules.scene import Cells, Choice, Moves, Scene, State
from golf.rules.source import Source
from golf.rules.words import Link, Turn

_HASHABLE_FIX = "build states from tuples, frozensets and frozen dataclasses, not lists or dicts."


class ScreenRules:
    def __init__(self, source: Source) -> None:
        check_function(source, "screen", "state")
        self._source = source
        # Without `Turn`, PLAYERS is a constant like any other.
        has_turns = source.uses(Turn) and source.names.get("PLAYERS")
        self.players = symbols(source, "PLAYERS") if has_turns else ()
        self._latest: Composition | None = None

    def start(self) -> State:
        return self._hashable(self._source.names["START"], "START", lambda: "START is")

    def scene(self, state: State) -> Scene:
        self._latest = self._compose(state)
        return self._latest.scene

    def moves(self, state: State, scene: Scene) -> Moves:
        # Moves are mostly wanted straight after their scene, which saves a second call.
        latest = self._latest
        composed = latest if latest and latest.scene is scene else self._compose(state)
        moves = {}
        for piece in composed.scene.pieces:
            if isinstance(piece, Choice):
                moves[piece.click] = self._hashable(
                    composed.targets[piece.click],
                    "screen",
                    lambda: f"{self._showing(state)} links to",
                )
            elif isinstance(piece, Cells) and piece.first_click is not None:
                click = composed.clickers[piece.first_click]
                for cell in range(len(piece.glyphs)):
                    if (after := self._click(state, click, cell)) is not None:
                        moves[piece.first_click + cell] = after
        return Moves(tuple(moves), tuple(moves.values()))

    def describe(self, state: State) -> str:
        return f"{state!r:.200}"

    def _showing(self, state: State) -> str:
        return f"screen() on state {self.describe(state)}"

    def _compose(self, state: State) -> Composition:
        try:
            returned = self._source.names["screen"](state)
            single = isinstance(returned, str | Link) or not hasattr(returned, "__iter__")
            return compose([returned] if single else list(returned), self.players)
        except BadPiece as bad:
            problem = f"{self._showing(state)} returned {bad.what}"
            raise self._source.error("screen", problem, bad.fix) from None
        except (Exception, SystemExit) as error:
            raise self._source.raised(error, self._showing(state)) from None

    def _click(self, state: State, click: Callable[[int], State], cell: int) -> State:
        def during() -> str:
            return f"a click on cell {cell} of state {self.describe(state)}"

        try:
            after = click(cell)
        except (Exception, SystemExit) as error:
            raise self._source.raised(error, during()) from None
        return self._hashable(after, "screen", lambda: f"{during()} leads to")

    def _hashable(self, state: State, name: str, subject: Callable[[], str]) -> State:
        try:
            hash(state)
        except TypeError:
            problem = f"{subject()} the unhashable state {self.describe(state)}"
            raise self._source.error(name, problem, _HASHABLE_FIX) from None
        return state
