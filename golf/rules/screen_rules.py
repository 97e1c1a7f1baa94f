"""Rules written with `screen`: any states, each shown as a list of pieces."""

import sys
from collections.abc import Callable
from types import FrameType

from golf.base.errors import GolfError
from golf.rules.board import Board
from golf.rules.checks import check_function, first_state, is_deal, symbols
from golf.rules.compose import BadPiece, Composition, compose
from golf.rules.dice import Tape, rolling
from golf.rules.scene import Cells, Choice, Moves, Scene, State, cells_among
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
        start = source.names["START"]
        self.deal = start if is_deal(start) and not self._states_are_functions(start) else None

    def start(self) -> State:
        return self._hashable(first_state(self._source, self.deal), "START", lambda: "START is")

    def scene(self, state: State) -> Scene:
        self._latest = self._compose(state)
        return self._latest.scene

    def moves(self, state: State, scene: Scene, only: int | None = None) -> Moves:
        # Moves are mostly wanted straight after their scene, which saves a second call.
        latest = self._latest
        composed = latest if latest and latest.scene is scene else self._compose(state)
        moves = {}
        for piece in composed.scene.pieces:
            if isinstance(piece, Choice) and only in (None, piece.click):
                moves[piece.click] = self._hashable(
                    composed.targets[piece.click],
                    "screen",
                    lambda: f"{self._showing(state)} links to",
                )
            elif isinstance(piece, Cells) and piece.first_click is not None:
                click = composed.clickers[piece.first_click]
                for cell in cells_among(only, piece.first_click, len(piece.glyphs)):
                    if (after := self._click(state, click, cell)) is not None:
                        moves[piece.first_click + cell] = after
        return Moves(tuple(moves), tuple(moves.values()))

    def describe(self, state: State) -> str:
        return f"{state!r:.200}"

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
            return compose(self._pieces(state), self.players)
        except BadPiece as bad:
            problem = f"{self._showing(state)} returned {bad.what}"
            error = self._source.error("screen", problem, bad.fix)
            error.line = self._line_of_bad_piece(state) or error.line
            raise error from None
        except (Exception, SystemExit) as error:
            raise self._source.raised(error, self._showing(state)) from None

    def _pieces(self, state: State) -> list[object]:
        returned = self._source.names["screen"](state)
        single = isinstance(returned, str | Link | Board) or not hasattr(returned, "__iter__")
        return [returned] if single else list(returned)

    def _line_of_bad_piece(self, state: State) -> int | None:
        """Runs `screen` again, to see which line makes the piece."""
        made: list[tuple[object, int]] = []

        def watch(frame: FrameType, event: str, result: object) -> None:
            caller, function = frame.f_back, frame.f_code.co_name
            by_rules = caller is not None and caller.f_globals is self._source.names
            if caller and by_rules and event == "return" and function in ("__new__", "__init__"):
                made.append((frame.f_locals.get("self", result), caller.f_lineno))

        before = sys.getprofile()
        sys.setprofile(watch)
        try:
            compose(self._pieces(state), self.players)
        except Exception as bad:
            culprit = getattr(bad, "piece", None)
            return next((line for piece, line in made if piece is culprit), None)
        finally:
            sys.setprofile(before)
        return None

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
