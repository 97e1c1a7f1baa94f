"""The one model of a game: states, what each shows, and the actions that lead to others."""

import re
from collections.abc import Callable, Hashable, Iterator
from copy import copy
from functools import cached_property, lru_cache
from itertools import islice
from random import Random

from golf.base.errors import Unsupported
from golf.rules.action import Action
from golf.rules.chance import Chance, WithDice
from golf.rules.contents import Held
from golf.rules.dice import Tape, rolling
from golf.rules.fixed_board import FixedBoard
from golf.rules.look import BLANK, read_look, title_of
from golf.rules.polished_rules import PolishedRules
from golf.rules.quoting import quoted
from golf.rules.scene import Moves, Scene, State, Text, fields_of, padding_for
from golf.rules.screen_rules import ScreenRules
from golf.rules.source import Source
from golf.rules.words import After, Grid, Input, Link, Outcome, Row, Tile, Turn

__all__ = ["Game", "Moves", "State", "fields_of"]

_MOVES_SAMPLED_FOR_CHANCE = 3000
_STATES_CHECKED_FOR_EFFECTS = 20
_STATES_CHECKED_FOR_REPEATS, _REPEATS_AT_FIRST = 500, 20
_CHANCES_REMEMBERED = 4096
_STATES_LOOKED_AT = 20
_GRID_EXTRAS = ("right_click", "left", "top")


class Game:
    """Loaded rules. Answers are remembered, because exploring, solving and verifying all ask."""

    def __init__(self, source: Source, rules: FixedBoard | ScreenRules) -> None:
        self.name = source.path.stem
        self.source = source
        self.fixed_board = rules if isinstance(rules, FixedBoard) else None
        """Present where every state is a `Position`, which allows more than playing."""
        self.players = rules.players
        self._dice = WithDice(source, rules) if source.imports_random else None
        self._form, self._rules = rules, self._dice or rules
        self.start: State = self._rules.start()
        """With chance, one of the starts."""
        self.deal: Callable[[], object] | None = rules.deal
        """The rules' START, where that is a function to call for each new game."""
        self.opening = self._dice.opening() if self._dice else None
        self.font_size: str | None = source.names.get("FONT_SIZE")
        self.title = title_of(source)
        self.heading_left_out = rules.title if isinstance(rules, PolishedRules) else None
        self.look = read_look(source, self.fixed_board.glyphs if self.fixed_board else None)
        self.notes: list[str] = []
        """What a build should tell the rules' author."""
        self._scenes: dict[Hashable, Scene] = {}
        self._moves: dict[Hashable, Moves] = {}
        self._chances = lru_cache(_CHANCES_REMEMBERED)(self._find_chance)
        self._known_states: dict[Hashable, State] = {}
        self._states_to_repeat = _STATES_CHECKED_FOR_REPEATS if source.has_helpers else 0
        if self._states_to_repeat and self.deal:
            self._check_repeats(self._rules.start, "START()", "START")

    @cached_property
    def polished(self) -> "Game":
        """As a polished page plays it: a fixed board shows the turn, and glyphs have the labels of
        `LOOK`. `_` has no other.

        Where the start opens with the title as a `Heading`, no screen has that heading.
        """
        if not (bare := self.fixed_board):
            has_title = self.screen(self.start).pieces[0] == Text(self.title, "heading")
            if isinstance(self._form, PolishedRules) or not (has_title or self.look.labels):
                return self
            title = self.title if has_title else None
            return self._played_by(PolishedRules(self.source, title, self.look.labels))
        board = copy(bare)
        board.shows_turn = bare.shows_turn or len(bare.players) > 1
        board.labels = {g: g if g == BLANK else label for g, label in bare.labels.items()}
        board.labels |= self.look.labels
        board.padding = padding_for(board.labels.items())
        if (board.shows_turn, board.labels) == (bare.shows_turn, bare.labels):
            return self
        return self._played_by(board)

    def _played_by(self, rules: FixedBoard | ScreenRules) -> "Game":
        game = Game(self.source, rules)
        game.start, game.deal, game.opening = self.start, self.deal, self.opening
        return game

    def screen(self, state: State) -> Scene:
        scene = self._scenes.get(state)
        if scene is None:
            scene = self._scenes[state] = self._rules.scene(state)
        return scene

    def moves(self, state: State) -> Moves:
        """An action that chance decides leads to one of its outcomes, the same on every run."""
        moves = self._moves.get(state)
        if moves is None:
            actions, states = self._rules.moves(state, self.screen(state))
            if len(self._moves) < _STATES_CHECKED_FOR_EFFECTS:
                self._check_clicks_stand_alone(state, Moves(actions, states))
            if len(self._moves) < self._states_to_repeat:
                self._check_repeats(
                    lambda: (self.try_screen(state), self.try_moves(state)),
                    f"state {self.describe(state)}",
                )
            # Equal states share one object, or a million links would hold a million boards.
            shared = self._known_states.setdefault
            moves = self._moves[state] = Moves(actions, tuple(map(shared, states, states)))
        return moves

    def random_play(self) -> Iterator[State]:
        """The states of one seeded game after another, without end."""
        picks, state = Random(0), self.start
        while True:
            yield state
            state = picks.choice(self.moves(state).states or [self.start])

    def try_screen(self, state: State) -> Scene:
        """As `screen`, from a new call of the rules, and not remembered."""
        return self._rules.scene(state)

    def try_moves(self, state: State) -> Moves:
        return self._rules.moves(state, self._rules.scene(state))

    def try_action(self, state: State, action: Action, seed: int = 0) -> State | None:
        """Where this one action leads with seeded dice, if it is a move. Nothing is remembered."""
        form = self._form
        moves = rolling(Tape(seed), lambda: form.moves(state, form.scene(state), action))[0]
        return moves.states[0] if moves.states else None

    def chance(self, state: State, action: Action) -> Chance | None:
        """The dice that are rolled for a legal action, if any are."""
        return self._chances(state, action)

    def _find_chance(self, state: State, action: Action) -> Chance | None:
        return self._dice.chance(state, self.screen(state), action) if self._dice else None

    @property
    def chance_line(self) -> int | None:
        """A line that has been seen to roll for the start or a click, in any play so far."""
        rolled = self.opening or self._dice
        return rolled.line if rolled else None

    @property
    def has_chance(self) -> bool:
        """Whether the start, a seeded sample of play or any play since has rolled dice."""
        left = _MOVES_SAMPLED_FOR_CHANCE
        for state in self.random_play() if self._dice else ():
            if left <= 0 or self.chance_line:
                break
            left -= len(self.moves(state).states) + 1
        return self.chance_line is not None

    @cached_property
    def holds_objects(self) -> bool:
        """Whether a state that can change is seen at the start, or in a little play from it."""
        played = islice(self.random_play(), 0 if self.fixed_board else _STATES_LOOKED_AT)
        return any(isinstance(each, Held) and each.contents is not each.value for each in played)

    @cached_property
    def has_keys(self) -> bool:
        """Whether the rules give any `Link` a key."""
        return any(
            len(call.args) > 2 or any(keyword.arg == "key" for keyword in call.keywords)
            for call in self.source.calls(Link)
        )

    @cached_property
    def extras(self) -> dict[str, int | None]:
        """As `Scene.extras`, each with a line. A module beside the rules shows its own in play."""
        if self.fixed_board:
            return {}
        source = self.source
        played = map(
            self.screen, islice(self.random_play(), _STATES_LOOKED_AT if source.has_helpers else 0)
        )
        found = {
            name: source.line_of("screen") for scene in played for name in sorted(scene.extras)
        }
        for word in (Tile, Row, Input, After):
            if lines := source.uses(word):
                found[word.__name__] = lines[0]
        for call in source.calls(Grid):
            by_place = _GRID_EXTRAS[: len(call.args[3:])]
            named = {*by_place, *(keyword.arg for keyword in call.keywords)}
            found |= {name: call.lineno for name in _GRID_EXTRAS if name in named}
        return found

    @cached_property
    def solution(self) -> tuple[Action, ...]:
        """SOLUTION gives a cell by its number, and a link by its label, or a text to type."""
        state, actions = self.start, []
        for step in self.source.names.get("SOLUTION") or ():
            scene = self.screen(state)
            named: dict[int | str, Action] = dict(enumerate(scene.actions))
            named |= {link.label: link.action for link in scene.links}
            if isinstance(step, str) and scene.fields:
                named.setdefault(step, scene.fields[0].action._replace(text=step))
            if step not in named:
                break  # A setting has changed the game.
            actions.append(named[step])
            after = self.try_action(state, named[step])
            state = state if after is None else after
        return tuple(actions)

    def outcome(self, state: State) -> Outcome | None:
        return self.screen(state).outcome

    def turn(self, state: State) -> int | None:
        """Whose move it is, as an index into `players`, where the rules say."""
        return self.screen(state).turn

    def is_ending(self, state: State) -> bool:
        scene = self.screen(state)
        return scene.outcome is not None or not (self.moves(state).actions or scene.fields)

    def parts(self, state: State) -> tuple[str, ...]:
        """What the state shows: text, a link's label, text, and so on, ending in text."""
        return self.screen(state).parts(set(self.moves(state).actions))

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

    def _check_clicks_stand_alone(self, state: State, moves: Moves) -> None:
        """A grid's cells are all tried on one call of `screen`, so none may leave a trace."""
        clicks = [action for grid in self.screen(state).grids for action in grid.actions]
        if self.fixed_board or self.chance_line or not clicks:
            return
        following = dict(zip(*moves, strict=True))
        last_move = max(following.keys() & clicks, default=clicks[-1])
        if any(self.try_action(state, c) != following.get(c) for c in (last_move, clicks[-1])):
            raise self.source.error(
                "screen",
                f"in state {self.describe(state)}, one click on the Grid changes what another does",
                "let the click copy a list before it changes it, and keep a list, not a "
                "generator, for it to read.",
            )

    def _check_repeats(self, call: Callable[[], object], what: str, name: str = "") -> None:
        """An installed library has dice of its own, which a page would take as always the same."""
        times = 2 if self._moves else _REPEATS_AT_FIRST
        if len({re.sub(" at 0x[0-9a-fA-F]+", "", quoted(call(), 10**6)) for _ in range(times)}) > 1:
            raise self.source.error(
                name or ("click" if self.fixed_board else "screen"),
                f"{what} gives something else each time, as with a library's own random numbers",
                "draw with Python's `random`, in this file or in a module beside it.",
            )
