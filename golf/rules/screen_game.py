"""A game written with `screen`: any states, shown as text and links."""

from golf.rules.game import Game, Moves, State
from golf.rules.glyphs import unshowable
from golf.rules.source import Source
from golf.rules.words import Link

_HASHABLE_FIX = "build states from tuples, frozensets and frozen dataclasses, not lists or dicts."


class ScreenGame(Game):
    def __init__(self, name: str, source: Source) -> None:
        super().__init__(name, source)
        self.start = source.names["START"]
        self._parts: dict[State, tuple[str, ...]] = {}
        self._check_hashable(self.start, "START", "START is")

    def outcome(self, state: State) -> None:
        return None

    def parts(self, state: State) -> tuple[str, ...]:
        self.moves(state)
        return self._parts[state]

    def describe(self, state: State) -> str:
        return f"{state!r:.200}"

    def _find_moves(self, state: State) -> Moves:
        parts, states = [""], []
        for piece in self._pieces(state):
            if isinstance(piece, Link):
                parts += [piece.label, ""]
                states.append(piece.next_state)
            else:
                parts[-1] += piece
        self._parts[state] = tuple(_plain_white_space(parts))
        return Moves(tuple(range(len(states))), tuple(states))

    def _pieces(self, state: State) -> list[str | Link]:
        during = f"screen() on state {self.describe(state)}"
        try:
            returned = self.source.names["screen"](state)
            single = isinstance(returned, str | Link) or not hasattr(returned, "__iter__")
            pieces = [returned] if single else list(returned)
        except (Exception, SystemExit) as error:
            raise self.source.raised(error, during) from None
        for piece in pieces:
            if fix := _piece_fix(piece):
                raise self.source.error("screen", f"{during} returned {piece!r:.80}", fix)
            if isinstance(piece, Link):
                self._check_hashable(piece.next_state, "screen", f"{during} links to")
        if not any(isinstance(piece, Link) or piece.strip() for piece in pieces):
            raise self.source.error(
                "screen", f"{during} returned nothing to show", "give every screen some text."
            )
        return pieces

    def _check_hashable(self, state: State, name: str, subject: str) -> None:
        try:
            hash(state)
        except TypeError:
            problem = f"{subject} the unhashable state {self.describe(state)}"
            raise self.source.error(name, problem, _HASHABLE_FIX) from None


def _piece_fix(piece: object) -> str | None:
    text = piece.label if isinstance(piece, Link) else piece
    if not isinstance(text, str):
        return "return a list of strings and Link(label, next_state), with string labels."
    if character := unshowable(text.replace("\r\n", "\n")):
        return f"remove U+{ord(character):04X}, which no page can show."
    if isinstance(piece, Link) and not text.strip():
        return "give the link a label that can be seen."
    return None


def _plain_white_space(parts: list[str]) -> list[str]:
    """Tabs become spaces, and blank lines at either edge go: pages put their own there."""
    parts = [part.replace("\r\n", "\n").replace("\t", "    ") for part in parts]
    parts[0] = parts[0].lstrip("\n")
    parts[-1] = parts[-1].rstrip("\n ")
    return parts
