"""Playing an app against the rules: seeded rounds at every level, from both sides."""

import re
from itertools import product
from random import Random

from golf.base import progress
from golf.rules.grid_game import GridGame, Position
from golf.rules.words import Outcome, Win
from golf.verify import endings
from golf.verify.app_page import AppPage
from golf.verify.report import Verification
from golf.verify.shown import Fault

_LEVELS = ("Easy", "Medium", "Hard")
# Rounds are played until about this many cells have been checked at each level and side.
_CELLS_PER_SETTING = 900
_LONGEST_ROUND = 60
# On a larger board the engine takes a good part of a second over a reply.
_LARGEST_QUICK_BOARD, _SHORT_ROUND = 64, 6
_SCORE = re.compile(r"You (\d+)\D+Ties (\d+)\D+CPU (\d+)")


def verify_app(html: str, game: GridGame) -> Verification:
    player = _AppPlayer(AppPage(html), game)
    try:
        if len(game.players) == 2:
            player.play_the_computer()
        else:
            player.play_alone()
    except Fault as fault:
        raise Fault(f"after {', '.join(player.steps) or 'loading'}, {fault}") from None
    return Verification(
        complete=False,
        states=len(player.seen),
        links=player.clicks,
        unreached_endings=tuple(endings.missing_endings(game, player.outcomes)),
    )


class _AppPlayer:
    def __init__(self, page: AppPage, game: GridGame) -> None:
        self._page, self._game, self._random = page, game, Random(0)
        self.steps: list[str] = []
        self.seen: set[Position] = set()
        self.outcomes: set[Outcome] = set()
        self.clicks = 0
        self._score = [0, 0, 0]

    def play_the_computer(self) -> None:
        for setting, (level, side) in enumerate(product(range(len(_LEVELS)), (0, 1))):
            progress.report("Verifying", setting, 2 * len(_LEVELS))
            enough = self.clicks + max(_CELLS_PER_SETTING // self._game.size // (1 + 2 * level), 1)
            for _ in range(enough - self.clicks):
                if self.clicks < enough:
                    self._round(side, level)
        self._check_cancelling()

    def play_alone(self) -> None:
        game = self._game
        routes = list(endings.routes_to_endings(game).values())
        for route in [*routes, *[self._wander() for _ in range(5)]]:
            self.steps = ["Restart"]
            self._page.press("Restart")
            self._expect([game.start], "Moves: 0")
            for count, position in enumerate(route[1:], 1):
                before = route[count - 1]
                self._try_a_dead_cell(before)
                self._click(game.moves(before).clicks[game.moves(before).states.index(position)])
                self._expect([position], f"Moves: {count}")
            for count, position in list(enumerate([route[0], *route[:-1]], -1))[::-1][:3]:
                self.steps.append("Undo")
                self._page.press("Undo")
                self._expect([position], f"Moves: {max(count, 0)}")

    def _wander(self) -> list[Position]:
        route = [self._game.start]
        while len(route) < _LONGEST_ROUND and (following := self._game.moves(route[-1]).states):
            route.append(self._random.choice(following))
        return route

    def _round(self, side: int, level: int) -> None:
        game, page = self._game, self._page
        self.steps = [f"New Game as {game.players[side]} on {_LEVELS[level]}"]
        page.new_game(side, level)
        position = self._expect([game.start])
        is_slow = game.size > _LARGEST_QUICK_BOARD and level > 0
        for _ in range(_SHORT_ROUND if is_slow else _LONGEST_ROUND):
            cells, following = game.moves(position)
            if not cells:
                self._check_score(game.outcome(position), side)
                self._try_a_dead_cell(position)
                return
            if position.turn == side:
                self._expect([position], "" if game.outcome(position) else "Your turn")
                self._try_a_dead_cell(position)
                move = self._random.randrange(len(cells))
                self._click(cells[move])
                position = self._expect([following[move]])
            else:
                self._click(self._random.choice(cells))  # Out of turn, so nothing may happen.
                self._expect([position], "" if game.outcome(position) else "Thinking")
                self.steps.append("the reply")
                page.wait()
                position = self._expect(list(following))

    def _check_cancelling(self) -> None:
        start = self._game.start
        if self._game.moves(start).clicks:
            self.steps = ["New Game while the computer thinks"]
            self._page.new_game(1 - start.turn, 0)
            self._page.new_game(start.turn, 0)
            self._page.wait()
            self._expect([start])

    def _check_score(self, outcome: Outcome | None, side: int) -> None:
        winners = [Win(self._game.players[side]), None, Win(self._game.players[1 - side])]
        self._score[winners.index(outcome) if outcome in winners else 1] += 1
        shown = _SCORE.search(self._page.look().text)
        if not shown or list(map(int, shown.groups())) != self._score:
            raise Fault(f"the score is {shown and shown[0]}, and should be {self._score}")

    def _click(self, cell: int) -> None:
        self.steps.append(f"cell {cell}")
        self.clicks += 1
        self._page.click(cell)

    def _try_a_dead_cell(self, position: Position) -> None:
        if dead := sorted(set(range(self._game.size)) - set(self._game.moves(position).clicks)):
            before = self._page.look()
            self._page.click(cell := self._random.choice(dead))
            if self._page.look() != before:
                raise Fault(f"cell {cell} is no move, and clicking it changed the page")

    def _expect(self, allowed: list[Position], words: str = "") -> Position:
        game, sight = self._game, self._page.look()
        for position in allowed:
            if sight.labels == ["" if g == "_" else game.labels[g] for g in position.cells]:
                outcome = game.outcome(position)
                for wanted in (words, outcome.text if outcome else ""):
                    if wanted and wanted not in sight.text.split("\n"):
                        raise Fault(
                            f"the page should say {wanted!r}, and says {sight.text.strip()!r}"
                        )
                self.seen.add(position)
                self.outcomes |= {outcome} if outcome else set()
                return position
        board = "".join(label or "_" for label in sight.labels)
        raise Fault(
            f"the cells show {board!r}, and the rules give, for one, {game.describe(allowed[0])}"
        )
