"""What the rules and options allow a page to show. Worked out apart from the optimizer."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from golf.base.options import Options
from golf.rules.colours import parse_colour
from golf.rules.game import Game, State
from golf.rules.grid_game import GridGame, Position
from golf.rules.words import COMPUTER_OPENS_LABEL, RESTART_LABEL, Solved, is_final
from golf.verify.layout import CLOSE, OPEN, plain_spaces
from golf.verify.shown import Shown


class Entry(Enum):
    """The two ways into a game, beside the states that clicks lead to."""

    START = "the page has just been opened"
    OPENING = "the computer was asked to start"


class View(NamedTuple):
    """One screen that the page may show."""

    state: State
    marked: str
    clicks: tuple[int | str, ...]
    """For each link in reading order, the cell as it is shown, or the label."""
    following: tuple[State, ...]
    """For each link, the state straight after the click."""
    background: str | None = None


class Referee:
    def __init__(self, game: Game, options: Options, has_script: bool) -> None:
        self.game, self.options, self._has_script = game, options, has_script
        self._grid = game if isinstance(game, GridGame) else None
        self._arrangements = [list(range(self._grid.size))] if self._grid else []
        if self._grid and options.fold_symmetry:
            self._arrangements = _arrangements(self._grid.width, self._grid.height)
        self._best = None
        if self._grid and options.cpu == "perfect":
            from golf.verify.best_play import BestPlay

            self._best = BestPlay(self._grid, options.max_states)

    def views(self, after_click: State) -> Iterator[View]:
        """Every screen that may follow a click. With no opponent and no folds there is one."""
        for state in self._landings(after_click):
            for view in self._drawings(state):
                if after_click is Entry.START and self.options.side == "choose" and view.clicks:
                    view = _with_link(view, COMPUTER_OPENS_LABEL, Entry.OPENING)
                elif self.options.restart and self.game.is_ending(state):
                    view = _with_link(view, RESTART_LABEL, Entry.START)
                yield view

    def agrees(self, view: View, shown: Shown) -> bool:
        """Boards may be spaced out, and have their caption above; other text must be exact."""
        if view.background != shown.background:
            return False
        if view.marked == shown.marked:
            return True
        if not self._grid:
            return False
        blank_cells = any(label.isspace() for label in self._grid.labels.values())
        wanted, got = (_rows(text, blank_cells) for text in (view.marked, shown.marked))
        captioned = len(wanted) == self._grid.height + 1 and OPEN not in wanted[-1]
        return got == wanted or (captioned and got[1:] + got[:1] == wanted)

    def _landings(self, after_click: State) -> list[State]:
        start = self.game.start
        if after_click is Entry.START and self.options.side != "second":
            return [start]
        if isinstance(after_click, Entry):
            return self._after_replies(start, start.turn)
        if isinstance(after_click, _Clicked):
            landed = self._after_replies(after_click.state, 1 - after_click.person)
        else:
            landed = [after_click]
        return self._after_forced_moves(landed) if self.options.skip_forced else landed

    def _after_replies(self, position: Position, computer: int) -> list[Position]:
        """Where the computer's legal moves (for `perfect`, its best ones) may leave the game."""
        queue, seen, landed = [position], {position}, []
        for position in queue:
            if position.turn != computer or self.game.is_ending(position):
                landed.append(position)
                continue
            replies = self._best.replies(position) if self._best else self.game.moves(position)[1]
            queue += [reply for reply in dict.fromkeys(replies) if reply not in seen]
            seen.update(replies)
        return landed

    def _after_forced_moves(self, states: list[State]) -> list[State]:
        """A run of sole moves that never ends is not skipped at all."""
        landed = []
        for first in states:
            queue, seen, stops = [first], {first}, []
            for state in queue:
                following = set(self.game.moves(state).states)
                if len(following) != 1 or self.game.outcome(state):
                    stops.append(state)
                    continue
                if self.options.cpu:
                    following = set(self._after_replies(following.pop(), 1 - state.turn))
                queue += following - seen
                seen |= following
            landed += stops or [first]
        return landed

    def _drawings(self, state: State) -> Iterator[View]:
        if self._grid:
            for arrangement in self._arrangements:
                yield self._board_view(self._grid, state, arrangement)
        else:
            yield self._text_view(state)

    def _board_view(self, game: GridGame, position: Position, arrangement: list[int]) -> View:
        outcome, caption, background = game.outcome(position), game.caption(position), None
        if self.options.merge_endings and is_final(outcome):
            return View(position, caption, (), ())
        if self._has_script and isinstance(outcome, Solved) and outcome.background:
            caption, background = "", parse_colour(outcome.background)
        moves = dict(zip(*game.moves(position), strict=True))
        cells = []
        for cell in arrangement:
            glyph = position.cells[cell]
            label = game.labels[glyph]
            cells.append(game.padding[glyph] + (OPEN + label + CLOSE if cell in moves else label))
        indent = int(any(game.padding.values()))
        rows = [
            "".join(cells[at : at + game.width])[indent:] for at in range(0, game.size, game.width)
        ]
        clicks = tuple([place for place, cell in enumerate(arrangement) if cell in moves])
        following: list[State] = [moves[arrangement[place]] for place in clicks]
        if self.options.cpu:
            following = [_Clicked(state, position.turn) for state in following]
        return View(
            position, _tidy([*rows, *caption.split("\n")]), clicks, tuple(following), background
        )

    def _text_view(self, state: State) -> View:
        marked, following = "", []
        clicks: list[str] = []
        parts, states = self.game.parts(state), self.game.moves(state).states
        for text, label, after in zip(parts[::2], parts[1::2], states, strict=False):
            # A label that spans lines is a link on each of them.
            lines = label.split("\n")
            marked += text + "\n".join(line and OPEN + line + CLOSE for line in lines)
            clicks += filter(None, lines)
            following += [after for line in lines if line]
        lines = (marked + parts[-1]).split("\n")
        return View(state, _tidy(lines), tuple(clicks), tuple(following))


class _Clicked(NamedTuple):
    """A state straight after a click, in a game where the other side is the computer."""

    state: Position
    person: int


def _tidy(lines: list[str]) -> str:
    return "\n".join(map(plain_spaces, lines)).strip("\n")


def _rows(marked: str, keep_spaces: bool) -> list[str]:
    text = marked if keep_spaces else marked.replace(" ", "")
    return [row for row in text.split("\n") if row]


def _with_link(view: View, label: str, entry: Entry) -> View:
    return view._replace(
        marked=f"{view.marked}\n{OPEN}{label}{CLOSE}".lstrip("\n"),
        clicks=(*view.clicks, label),
        following=(*view.following, entry),
    )


def _arrangements(width: int, height: int) -> list[list[int]]:
    """Every turn and mirroring. A false symmetry is found out when its links are followed."""
    places = [(row, column) for row in range(height) for column in range(width)]
    found = []
    for transposed in (False, True)[: 1 + (width == height)]:
        for rows in (range(height), range(height)[::-1]):
            for columns in (range(width), range(width)[::-1]):
                turned = [(c, r) if transposed else (r, c) for r, c in places]
                found.append([rows[row] * width + columns[column] for row, column in turned])
    return found
