"""Rules written with `screen`: any states, each shown as a list of pieces."""

import ast
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from golf.base.errors import GolfError
from golf.rules.action import TICK, Action, cells_for
from golf.rules.answers import Proposals, as_given
from golf.rules.board import Board
from golf.rules.checks import BadPiece, check_function, first_state, is_deal, symbols
from golf.rules.compose import Composition
from golf.rules.contents import (
    Held,
    NoContents,
    as_state,
    has_same_numbers,
    is_value_class,
    keep_identities,
    thawed,
    value_of,
)
from golf.rules.dice import Tape, rolling
from golf.rules.origins import line_that, origins
from golf.rules.quoting import quoted
from golf.rules.scene import Cells, Choice, Moves, Scene, State
from golf.rules.source import Source
from golf.rules.words import Link, Turn

_MOST_REMEMBERED = 200_000


class ScreenRules:
    def __init__(self, source: Source) -> None:
        check_function(source, "screen", "state")
        self._source = source
        # Without `Turn`, PLAYERS is a constant like any other.
        has_turns = source.uses(Turn) and source.names.get("PLAYERS")
        self.players = symbols(source, "PLAYERS") if has_turns else ()
        self._latest: Composition | None = None
        self._earlier: dict[State, State] = {}
        start = source.names["START"]
        if self._has_own_objects:
            keep_identities(
                it for name, it in source.names.items() if name != "START" and name[:2] != "__"
            )
        self.deal = start if is_deal(start) and not self._states_are_functions(start) else None

    def start(self) -> State:
        start = first_state(self._source, self.deal)
        try:
            return self._as_state(start)
        except NoContents as found:
            raise self._unusable(
                found.part, "START", "START gives" if self.deal else "START is"
            ) from None

    def scene(self, state: State) -> Scene:
        self._latest = self._compose(state)
        return self._latest.scene

    def moves(self, state: State, scene: Scene, only: Action | None = None) -> Moves:
        # Moves are mostly wanted straight after their scene, which saves a second call.
        latest = self._latest
        composed = latest if latest and latest.scene is scene else self._compose(state)
        moves = {}
        for action, follow in self._offered(state, composed, only):
            try:
                after = follow()
            except (Exception, SystemExit) as error:
                during = f"{action} of state {self.describe(state)}"
                raise self._source.raised(error, during) from None
            if after is not None or action in composed.targets:
                try:
                    moves[action] = self._as_state(after)
                except NoContents as found:
                    refusal = self._unusable(
                        found.part, "screen", f"{self._showing(state)} leads to"
                    )
                    refusal.line = self._line_of_state(state, action, after) or refusal.line
                    raise refusal from None
        if composed.functions:
            self._check_unchanged(state, only)
        return Moves(tuple(moves), tuple(moves.values()))

    def _offered(
        self, state: State, composed: Composition, only: Action | None
    ) -> Iterator[tuple[Action, Callable[[], State]]]:
        """Each action, or only this one, with the call that gives its next state."""
        scene, targets, functions = composed.scene, composed.targets, composed.functions

        def on_cells(actions: tuple[Action, ...]) -> Iterator[tuple[Action, Callable[[], State]]]:
            for cell in cells_for(actions, only):
                yield actions[cell], partial(functions[actions[0]], cell)

        for piece in scene.pieces:
            if isinstance(piece, Choice) and only in (None, piece.action):
                yield piece.action, partial(targets.get, piece.action)
            elif isinstance(piece, Cells):
                yield from on_cells(piece.actions)
        for grid in scene.grids:
            yield from on_cells(grid.right_clicks)
        for field in scene.fields:
            for text in [only.text] if only else self.proposals.texts(field, state):
                action, given = field.action._replace(text=text), as_given(field, text)
                if only in (None, action) and given is not None:
                    yield action, partial(functions[field.action], given)
        if TICK in targets and only in (None, TICK):
            yield TICK, partial(targets.get, TICK)

    @cached_property
    def proposals(self) -> Proposals:
        return Proposals(self._source)

    def describe(self, state: State) -> str:
        return quoted(state, 200)

    def _states_are_functions(self, start: State) -> bool:
        """A story may have a function for each room. Then START is a state, and no deal."""
        try:
            composed = rolling(Tape(0), lambda: self._compose(start))[0]
        except GolfError:
            return False
        return any(map(is_deal, composed.targets.values()))

    def _showing(self, state: State) -> str:
        return f"screen() on state {self.describe(state)}"

    def _compose(self, state: State) -> Composition:
        try:
            composed = Composition(self._pieces(state), self.players)
        except BadPiece as bad:
            problem = f"{self._showing(state)} returned {bad.what}"
            error = self._source.error("screen", problem, bad.fix)
            error.line = self._line_of_bad_piece(state) or error.line
            raise error from None
        except (Exception, SystemExit) as error:
            raised = self._source.raised(error, self._showing(state))
            raised.line = raised.line or self._source.line_of("screen")
            if is_deal(function := value_of(state)) and isinstance(
                error, TypeError | AttributeError
            ):
                name = getattr(function, "__name__", "")
                call = f"{name}()" if name.isidentifier() else "roll(state), with no lambda"
                raised.fix = (
                    f"a move leads to a function. Give it the next state itself, as in "
                    f'Link("Go", {call}). If the function is meant, {raised.fix}'
                )
            raise raised from None
        self._check_unchanged(state)
        return composed

    def _pieces(self, state: State) -> list[object]:
        returned = self._source.names["screen"](value_of(state))
        single = isinstance(returned, (str, Link, Board)) or not hasattr(returned, "__iter__")
        return [returned] if single else list(returned)

    def _line_of_bad_piece(self, state: State) -> int | None:
        returned: list[object] = []
        made = origins(self._source, lambda: returned.extend(self._pieces(state)))
        try:
            Composition(returned, self.players)
        except BadPiece as bad:
            if bad.piece is not None:
                return next((line for piece, line in made if piece is bad.piece), None)
        return None

    def _line_of_state(self, state: State, action: Action, after: object) -> int | None:
        for value, line in origins(self._source, partial(self._play, state, action)):
            made = value.next_state if isinstance(value, Link) else value
            if type(made) is type(after) and made == after:
                return line
        return None

    def _play(self, state: State, only: Action | None) -> None:
        composed = Composition(self._pieces(state), self.players)
        for _, call in self._offered(state, composed, only):
            call()

    @cached_property
    def _has_own_objects(self) -> bool:
        """Whether a value that can be hashed may still hold something that can change."""
        names = self._source.names
        written = [n.name for n in ast.walk(self._source.tree) if isinstance(n, ast.ClassDef)]
        are_values = all(
            isinstance(cls := names.get(name), type) and is_value_class(cls) for name in written
        )
        return self._source.has_helpers or not are_values

    def _as_state(self, value: object) -> State:
        """Raises `NoContents`."""
        try:
            state = as_state(value) if self._has_own_objects or not _is_hashable(value) else value
            return state if isinstance(state, Held) else self._told_apart(state)
        except RecursionError:
            if isinstance(value, tuple) and _is_hashable(value):  # Such as a long chain of pairs.
                return value
            raise NoContents(value) from None

    def _told_apart(self, state: State) -> State:
        """Of two states that Python takes for one, such as 1 and 1.0, the later is `Held`."""
        has_room = len(self._earlier) < _MOST_REMEMBERED
        earlier = (self._earlier.setdefault if has_room else self._earlier.get)(state, state)
        return state if earlier is state or has_same_numbers(earlier, state) else Held(state, state)

    def _unusable(self, part: object, name: str, subject: str) -> GolfError:
        return self._source.error(
            name,
            f"{subject} a state that holds a {type(part).__name__} which cannot be compared",
            "build states from numbers, strings, tuples, lists, dicts, sets and your own classes, "
            "and do not nest them hundreds deep.",
        )

    def _check_unchanged(self, state: State, only: Action | None = None) -> None:
        if not isinstance(state, Held) or state.is_as_it_was:
            return
        state.value = thawed(state.contents)
        line = line_that(
            self._source, partial(self._play, state, only), lambda: not state.is_as_it_was
        )
        state.value = thawed(state.contents)
        error = self._source.error(
            "screen",
            f"screen() changes its own state, {self.describe(state)}",
            "change a copy, and let the link or the click lead to that: `import copy`, then "
            "`after = copy.deepcopy(state)`.",
        )
        error.line = line or error.line
        raise error


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
