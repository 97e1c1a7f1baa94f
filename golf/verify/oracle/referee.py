"""The one judge of screens, for every kind of page and every way of playing it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from operator import ne
from typing import Any

from golf.base.kinds import PageKind
from golf.base.options import Options
from golf.rules.action import Action
from golf.rules.chance import Chance
from golf.rules.colours import parse_colour
from golf.rules.game import Game, State
from golf.rules.scene import Cells, Piece, Text
from golf.rules.words import COMPUTER_OPENS_LABEL, RESTART_LABEL, Draw, Solved, Win, is_final
from golf.verify.layout import EMPTY_TILE, TILE
from golf.verify.oracle import app_views, views
from golf.verify.oracle.app_views import BLANK
from golf.verify.oracle.computer import Computer
from golf.verify.oracle.extras import NO_MOVE, with_clues, with_marks
from golf.verify.oracle.reach import breadth
from golf.verify.oracle.views import Entry, View
from golf.verify.shown import Shown, picture, squeezed, unmarked

# A state, an `Entry`, or one of the two classes below.
After = Any
# With more cells than this, the states that a screen leads to are too large to keep.
_LARGEST_REMEMBERED = 200
# A long turn of the computer's can end in very many ways. Past these, the first that fits will do.
_LANDINGS_COMPARED = 300


@dataclass(frozen=True, slots=True)
class Answered:
    """A state straight after a person's click, to which the computer replies."""

    state: State
    computer: int


@dataclass(frozen=True, slots=True)
class Rolled:
    """An action whose state chance decides."""

    state: State
    action: Action


class Referee:
    def __init__(
        self,
        game: Game,
        options: Options,
        kind: PageKind,
        level: str | None = None,
        only_clicks: bool = False,
    ) -> None:
        """`level` is the computer's, where the page's own menu has chosen it and not --cpu.

        With `only_clicks`, colours and other kinds of move are left out.
        """
        options.check_side(kind)
        game = game.polished if options.polished else game
        self.game, self.options, self.kind = game, options, kind
        self.extras = () if only_clicks else game.extras
        self._writes_links = kind in ("query", "live")
        self._has_tiles = options.polished and self._writes_links
        # A page with tiles has New game on every screen.
        self._restarts = options.restart and not self._has_tiles
        level = level or (None if options.cpu == "none" else options.cpu)
        self.computer = Computer(game, level, options.max_states) if level else None
        self.is_slow = level == "search" and kind != "anchor"
        """Whether the page's computer looks ahead, so that few replies can be afforded."""
        self._arrangements: Sequence[Sequence[int] | None] = [None]
        if options.fold_symmetry and (board := game.fixed_board):
            self._arrangements = views.arrangements(board.width, board.height)
        self._is_large = breadth(game) > _LARGEST_REMEMBERED
        self._moves = lru_cache(4)(game.try_moves) if self._is_large else game.moves
        self._own_buttons: set[str] | None = None
        self._results = {Draw().text, *(squeezed(Win(player).text) for player in game.players)}
        self._results |= set(map(squeezed, (app_views.YOU_WIN, app_views.YOU_LOSE)))

    def after(self, view: View, link: int) -> After:
        """What a link of the view leads to."""
        game, state, action = self.game, view.state, view.moves[link]
        if isinstance(action, Entry):
            return action
        if game.source.imports_random and game.chance(state, action):
            return Rolled(state, action)
        if self._is_large or action.kind == "typing":
            following = game.try_action(state, action)
        else:
            actions, states = game.moves(state)
            following = states[actions.index(action)]
        return Answered(following, self.computer_side(state)) if self.computer else following

    def afters(self, view: View, links: Sequence[int]) -> list[After]:
        """As `after` for each, but quicker where the links are simply the rules' moves."""
        if not (self.computer or self._is_large or self.game.source.imports_random):
            actions, states = self.game.moves(view.state)
            if view.moves == actions:
                return [states[link] for link in links]
        return [self.after(view, link) for link in links]

    def computer_side(self, clicked: State) -> int:
        """With --side choose, the screen that the person clicks tells which it is."""
        game, side = self.game, self.options.side
        if side == "choose" and (person := game.turn(clicked)) is not None:
            return 1 - person
        return (game.turn(game.start) or 0) ^ (side != "second")

    def status_of(self, state: State) -> list[str]:
        """What an app must say beside the screen."""
        game, is_personal = self.game, self.computer and self.options.polished
        person = game.players[1 - self.computer_side(state)] if is_personal else None
        return app_views.status_of(game.screen(state), not self.computer, person)

    def key_of(self, view: View, link: int) -> str | None:
        links = self.game.screen(view.state).links
        return next((each.key for each in links if each.action == view.moves[link]), None)

    def chance_of(self, after: After) -> Chance | None:
        """The dice that must be settled, into states, before the other methods can be asked."""
        if isinstance(after, Rolled):
            return self.game.chance(after.state, after.action)
        return self.game.opening if after is Entry.START else None

    def allowed(self, afters: Iterable[After]) -> Iterator[View]:
        """Every screen that may follow. With no opponent and no folds each has one."""
        for after in afters:
            for state in self._landings(after):
                yield from self._views(state, after)

    def fitting(self, afters: Sequence[After], shown: Shown) -> list[View]:
        """Those of the allowed screens that the page shows."""
        return [view for view, problem in self._matches(afters, shown) if not problem]

    def complaint(self, afters: Sequence[After], shown: Shown) -> str:
        """Why nothing fits."""
        got = f"the page shows (links in brackets)\n{picture(shown.marked, shown.background)}"
        for _, problem in self._matches(afters, shown):
            return f"{problem}: {got}"
        allowed, text = list(islice(self.allowed(afters), _LANDINGS_COMPARED)), letters(shown.text)
        if not allowed:
            return f"{got}\nand the rules give no screen"
        like = min(allowed, key=lambda v: sum(map(ne, letters(unmarked(v.marked)), text)))
        wanted = picture(like.marked, like.background)
        return f"{got}\nand the rules give{', for one,' if len(allowed) > 1 else ''}\n{wanted}"

    def _matches(self, afters: Sequence[After], shown: Shown) -> Iterator[tuple[View, str | None]]:
        """The screens that have the right text, each with what else is wrong."""
        is_sifted = (self.computer or len(afters) > 1) and self._arrangements == [None]
        text, has_match = letters(shown.text) if is_sifted else "", False
        for after in afters:
            for count, state in enumerate(self._landings(after)):
                if has_match and count > _LANDINGS_COMPARED:
                    break
                if is_sifted and not self._may_show(state, text):
                    continue
                if self.kind == "app":
                    found = self._in_app(state, shown)
                else:
                    found = [
                        (view, self._font_problem(shown))
                        for view in self._views(state, after)
                        if view.background == shown.background and views.agrees(view, shown.marked)
                    ]
                for view, problem in found:
                    has_match = True
                    yield view, problem or self._blunder(after, state)

    def _may_show(self, state: State, text: str) -> bool:
        """Quicker than drawing the state, which needs its moves."""
        for piece in self._pieces(state)[0]:
            if isinstance(piece, Cells):
                labels = piece.labels
                if self.kind == "app" and labels.get(BLANK, BLANK) != BLANK:
                    continue  # It may show that label, or leave the tile empty.
                if letters("".join(map(labels.__getitem__, piece.glyphs))) not in text:
                    return False
            elif isinstance(piece, Text) and letters(piece.text) not in text:
                return False
        return True

    def _landings(self, after: After) -> Iterable[State]:
        start, computer = self.game.start, self.computer
        landed: Iterable[State] = (after,)
        if isinstance(after, Entry):
            if not computer or (after is Entry.START and self.options.side != "second"):
                return (start,)
            return computer.landings(start, self.game.turn(start) or 0)
        if computer and isinstance(after, Answered):
            landed = computer.landings(after.state, after.computer)
        return self._after_forced_moves(landed) if self.options.skip_forced else landed

    def _after_forced_moves(self, states: Iterable[State]) -> Iterator[State]:
        """A run of sole moves that never ends is not skipped at all."""
        game = self.game
        for first in states:
            queue, seen, stops = [first], {first}, []
            for state in queue:
                following = set(game.moves(state).states)
                if len(following) != 1 or game.outcome(state):
                    stops.append(state)
                    continue
                if computer := self.computer:
                    following = set(computer.landings(following.pop(), self.computer_side(state)))
                queue += following - seen
                seen |= following
            yield from stops or [first]

    def _blunder(self, after: After, state: State) -> str | None:
        if self.computer and isinstance(after, Answered) and not self.options.skip_forced:
            return self.computer.blunder(after.state, after.computer, state)
        return None

    def _pieces(self, state: State) -> tuple[Sequence[Piece], str | None]:
        """What this kind of page shows for the state, and its background colour."""
        pieces, outcome, *_ = self.game.screen(state)
        if self.game.extras:
            pieces = tuple(with_clues(p) if isinstance(p, Cells) else p for p in pieces)
        if outcome and self.options.merge_endings and is_final(outcome):
            return [outcome], None
        if self._has_tiles:
            pieces = tuple(views.tiled(p) if isinstance(p, Cells) else p for p in pieces)
        if self._writes_links and isinstance(outcome, Solved) and outcome.background:
            silent = outcome if self._has_tiles else replace(outcome, text="")
            pieces = tuple(silent if piece is outcome else piece for piece in pieces)
            return pieces, parse_colour(outcome.background)
        return pieces, None

    def _views(self, state: State, after: After = None) -> Iterator[View]:
        options, (pieces, background) = self.options, self._pieces(state)
        legal = set(actions := self._moves(state).actions)
        if self.kind == "css":
            legal -= set(self._second_ways(state))
        pieces = self._with_marks(pieces, legal)
        if options.polished and self.kind == "anchor":
            pieces = [views.with_gaps(p, legal) if isinstance(p, Cells) else p for p in pieces]
        has_fields = self._restarts and self.game.screen(state).fields
        for arrangement in self._arrangements:
            view = views.draw(state, pieces, legal, arrangement, background)
            if self.kind == "app":
                pass  # It has buttons of its own for both.
            elif after is Entry.START and options.side == "choose" and view.clicks:
                view = views.with_link(view, COMPUTER_OPENS_LABEL, Entry.OPENING)
            elif self._restarts and (not (legal or has_fields) or self.game.outcome(state)):
                view = views.with_link(view, RESTART_LABEL, Entry.START)
            yield views.with_other_moves(view, actions) if self.extras else view

    def _second_ways(self, state: State) -> Iterator[Action]:
        """Clicks that a page of radio buttons leaves out: those that only mark another cell."""
        moves, screen = dict(zip(*self._moves(state), strict=True)), self.game.screen

        def marks_its_cell(action: Action) -> bool:
            shown = [
                [g for grid in screen(s).grids for g in grid.glyphs] for s in (state, moves[action])
            ]
            return len({glyphs[action.number] for glyphs in shown if glyphs[action.number :]}) > 1

        counts = Counter(moves.values())
        shared = [action for action, after in moves.items() if counts[after] > 1]
        direct = {action: moves[action] for action in shared if marks_its_cell(action)}
        return (a for a in shared if a not in direct and moves[a] in direct.values())

    def _with_marks(self, pieces: Sequence[Piece], legal: set[Action]) -> Sequence[Piece]:
        look = self.game.look if self.options.polished else None
        return list(with_marks(pieces, legal, self.extras, look)) if self.game.extras else pieces

    def _font_problem(self, shown: Shown) -> str | None:
        wanted, sizes = self.game.font_size, shown.font_sizes
        if not self._writes_links or self._has_tiles or not wanted or sizes <= {wanted.lower()}:
            return None
        size = min(sizes - {wanted.lower()})
        if " of " in size:
            return f"font size {wanted} is nested, so rows grow"
        return f"links have {f'font size {size}' if size else 'no size'}, and FONT_SIZE is {wanted}"

    def _in_app(self, state: State, shown: Shown) -> list[tuple[View, str | None]]:
        scene = self.game.screen(state)
        pieces = self._pieces(state)[0]
        if self.game.extras:
            pieces = self._with_marks(pieces, set(self._moves(state).actions))
        if not (found := app_views.find_scene(pieces, shown)):
            return []
        view = next(self._views(state))
        legal = set(view.moves)
        view = view._replace(
            buttons=[button for action, button in found.buttons if action in legal],
            dead_buttons=[
                button
                for action, button in found.buttons
                if action not in legal and action != NO_MOVE
            ],
        )
        if len(view.buttons or ()) != sum(not isinstance(click, Action) for click in view.clicks):
            return [(view, "a move has no button")]
        if self._own_buttons is None:
            self._own_buttons = set(filter(None, found.other_labels))
        for label in set(found.other_labels) - self._own_buttons:
            if not (app_views.NEW_GAME.search(label) or app_views.UNDO.search(label)):
                return [(view, f"there is a button {label!r} that the rules do not give")]
        for words in self.status_of(state):
            if not app_views.says(shown, words):
                return [(view, f"the page should say {words!r}")]
        if scene.outcome:
            self._results.add(squeezed(scene.outcome.text))
        elif self._results.intersection(found.other_lines):
            return [(view, "the page gives a result, and the game goes on")]
        return [(view, None)]


def letters(text: str) -> str:
    """What every kind of page must show of the text."""
    return squeezed(text).replace(BLANK, "").replace(TILE, "").replace(EMPTY_TILE, "")
