"""The verifier's front door: open a page of any kind, and prove that it plays."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from golf.base.collector import collecting_seldom
from golf.base.errors import CheckFailed, GolfError
from golf.base.kinds import PageKind
from golf.base.options import Options
from golf.rules.game import State
from golf.rules.load import AnyGame
from golf.rules.terminal.game import TerminalGame
from golf.verify.chance.dealers import (
    CarefulDealer,
    SameDice,
    same_dice,
    spends_dice_as_the_rules_do,
)
from golf.verify.chance.odds import check_odds
from golf.verify.checks.app import check_app, tables_of
from golf.verify.checks.focus import check_focus
from golf.verify.checks.hosts import check_hosts
from golf.verify.checks.inputs import check_inputs
from golf.verify.checks.live import check_new_game
from golf.verify.checks.pieces import check_keys, emphasis_warnings
from golf.verify.checks.polished_app import check_polished_app
from golf.verify.checks.urls import check_digit_urls, check_mangled_queries
from golf.verify.crawl import check_links
from golf.verify.oracle.reach import reachable
from golf.verify.oracle.referee import Referee
from golf.verify.parts import Part, play_parts
from golf.verify.players.anchor import AnchorPage
from golf.verify.players.app import AppPage
from golf.verify.players.css import CssPage
from golf.verify.players.frame import frame_of
from golf.verify.players.live import LivePage
from golf.verify.players.opening import open_page
from golf.verify.players.query import QueryPage
from golf.verify.report import Verification
from golf.verify.sampling.budget import Budget, budget_for
from golf.verify.sampling.coverage import Coverage, suspect_line
from golf.verify.sampling.games import parts_of_games, play_games
from golf.verify.sampling.routes import Routes, WayTo, play_openings
from golf.verify.sampling.table import Table
from golf.verify.shown import Fault
from golf.verify.steering.endings import missing_endings
from golf.verify.terminal.sample import verify_terminal_page
from golf.verify.walk import Mismatch, Walk

Scripted = QueryPage | LivePage | AppPage | CssPage
_AFFORDABLE_REVISITS = 10_000
_BYTES_FOR_A_REPLY = 8
# Beside that of running a script.
_COST_OF_A_CASCADE = 4


class Hints(NamedTuple):
    """What an emitter says of its page. Play checks each, so none is taken on trust."""

    kind: PageKind | None = None
    url_of: WayTo | None = None
    state_of: Callable[[str], State | None] | None = None
    has_urls: bool = False
    """Whether it claims to honour --url. Another page only gets a warning if hosts break it."""
    script_to: WayTo | None = None


class _Unplayed(Fault):
    """The page may be right, but a page that could not be played has not passed."""


@collecting_seldom()
def verify_page(
    data: bytes, game: AnyGame | None, options: Options, name: str, hints: Hints | None = None
) -> Verification:
    """Play the page against the rules, or only follow its links if there are none.

    A build gives `hints`, and a file has none.
    """
    if isinstance(game, TerminalGame):
        return verify_terminal_page(data, game, options, name)
    try:
        page = open_page(
            data,
            hints.kind if hints else None,
            frame_of(game, options),
            game.extras if game else (),
        )
        if game is None:
            return check_links(page)
        referee = Referee(game, options, page.kind)
        if isinstance(page, AnchorPage):
            return _verify_anchors(page, referee)
        if isinstance(page, CssPage):
            return _verify_buttons(page, referee)
        return _verify_script(page, referee, hints or Hints(), len(data))
    except _Unplayed as fault:
        raise CheckFailed(
            f"could not be verified: {fault}",
            file=name,
            fix="let the page draw as the rules do, with one Math.random() for each of their "
            "rolls, in their order.",
        ) from None
    except Fault as fault:
        problem = f"does not play {game.name}: {fault}" if game else str(fault)
        if game and isinstance(fault, Mismatch) and (line := suspect_line(fault.walk, fault.spot)):
            problem += (
                f"\nThe likely line is {game.source.path}:{line}, "
                "since no correct screen ran it this way."
            )
        raise CheckFailed(problem, file=name) from None


def _verify_anchors(page: AnchorPage, referee: Referee) -> Verification:
    walk, game = Walk(page, referee), referee.game
    if not game.has_chance:
        walk.enter()
        walk.expand_all()
    if game.chance_line:
        raise Fault(f"it has no script, so it cannot roll the dice of line {game.chance_line}")
    walk.judge()
    check_focus(page, [place.url for place, _ in walk.spots], referee.options.focus)
    return _complete_report(walk)


def _verify_buttons(page: CssPage, referee: Referee) -> Verification:
    game = referee.game
    if game.has_chance:
        raise Fault(f"it has no script, so it cannot roll the dice of line {game.chance_line}")
    limit = budget_for(game, referee.options, has_computer=False).states // _COST_OF_A_CASCADE
    if not reachable(game, limit):
        return _play_sample(page, referee, Hints(), same_dice(page, referee))
    (walk := Walk(page, referee)).enter()
    is_complete = walk.expand_all(limit)
    walk.judge()
    if not is_complete:
        page.unchecked.append("some of the ways in which buttons give the same state")
    return _complete_report(walk)


def _verify_script(page: Scripted, referee: Referee, hints: Hints, page_bytes: int) -> Verification:
    game, options = referee.game, referee.options
    budget = budget_for(game, options, has_computer=bool(referee.computer))
    if isinstance(page, QueryPage) and not game.has_chance:
        # A page with more bytes than states may be a table, whose entries go wrong one by one.
        limit = (
            page_bytes // _BYTES_FOR_A_REPLY if referee.is_slow else max(budget.states, page_bytes)
        )
        limit = options.max_states if options.cpu == "perfect" else limit
        if (states := reachable(game, limit)) and not game.chance_line:
            page.look_ahead(len(states))
            return _play_all(page, Walk(page, referee), budget, hints)
    try:
        return _play_sample(page, referee, hints, same_dice(page, referee))
    except Fault as fault:
        if not game.chance_line:
            raise
        with_same_dice = fault
    # A page need not spend its dice as the rules do, so that fault may prove nothing.
    dealer = CarefulDealer(page, referee, hints.state_of)
    try:
        report = _play_sample(page, referee, hints, dealer)
        if not dealer.lost_at:
            return report
        line, evidence = dealer.lost_at[0], with_same_dice
    except Mismatch as fault:
        # Nor does one with level dice, which a page may read in a way of its own too.
        if fault.walk.spots[fault.spot].place.seed >= 0:
            raise
        check_odds(fault.walk, dealer, budget.share)
        line, evidence = game.chance_line, fault
    if spends_dice_as_the_rules_do(page, referee):
        raise with_same_dice
    raise _Unplayed(
        f"what it draws at line {line} cannot be worked out, so no play after that was checked. "
        f"With the rules' way of drawing, {evidence}"
    )


def _play_all(page: QueryPage, walk: Walk, budget: Budget, hints: Hints) -> Verification:
    walk.enter()
    if not walk.expand_all(int(_AFFORDABLE_REVISITS * budget.share)):
        page.warnings.append(
            "many URLs show each state; links were followed from only some of them"
        )
    walk.judge()
    _check_links(walk)
    _check_urls(page, walk, budget, hints)
    return _complete_report(walk)


def _play_sample(
    page: Scripted, referee: Referee, hints: Hints, dealer: SameDice | CarefulDealer
) -> Verification:
    game, options = referee.game, referee.options
    coverage = Coverage(game)
    parts, budget = _parts(page, referee, hints, dealer, coverage)
    tally = play_parts(parts)
    coverage.taken = tally.taken
    unchecked = tally.unchecked
    if any(table.walk.referee.is_slow for table in parts[0].tables):
        unchecked.append(
            f"the computer's replies after the first {budget.replies}, as looking ahead is slow"
        )
    if budget.share < 1:
        unchecked.append(
            f"the full sample: --effort {options.effort} plays {budget.share:.0%} of it"
        )
    return Verification(
        complete=False,
        states=len(tally.states),
        links=len(tally.links),
        warnings=tuple(dict.fromkeys(tally.warnings)),
        unreached_endings=tuple(missing_endings(game, tally.outcomes)),
        branches=coverage.branches(),
        unchecked=tuple(dict.fromkeys(unchecked)),
    )


def _parts(
    page: Scripted,
    referee: Referee,
    hints: Hints,
    dealer: SameDice | CarefulDealer,
    coverage: Coverage,
) -> tuple[list[Part], Budget]:
    game, options = referee.game, referee.options

    def new_tables() -> list[Table]:
        """A referee and a dealer learn from play, so each part has its own."""
        judge = Referee(game, options, page.kind)
        own = dealer.afresh(judge) if isinstance(dealer, SameDice) else dealer
        if isinstance(page, AppPage):
            return tables_of(page, judge, own)
        return [Table(Walk(page, judge, own))]

    def openings(tables: list[Table], _: Coverage) -> None:
        play_openings(tables, budget)

    def routes(tables: list[Table], coverage: Coverage) -> None:
        Routes(
            tables, coverage, budget, hints.url_of if page.kind == "query" else hints.script_to
        ).play()

    def games(part: int, parts: int, tables: list[Table], _: Coverage) -> None:
        play_games(tables, budget, part, parts)

    def everything(tables: list[Table], coverage: Coverage) -> None:
        for play in (openings, routes, partial(games, 0, 1)):
            play(tables, coverage)

    def check_dice(tables: list[Table]) -> None:
        if isinstance(dealer, CarefulDealer):
            page.unchecked += check_odds(tables[0].walk, dealer, budget.share)

    def check_screens(tables: list[Table]) -> None:
        if isinstance(page, AppPage):
            check_app(page, tables)
            if frame := frame_of(game, options):
                check_polished_app(page, frame, tables)
        elif isinstance(page, LivePage):
            check_new_game(page, tables[0].walk)
        elif isinstance(page, QueryPage) and page.frame and len(page.frame.hrefs) > 1:
            check_hosts(page, tables[0].walk)  # Other parts may not see these.
        _check_links(tables[0].walk)
        if aside := tables[0].aside:
            with suppress(GolfError):  # The rules need not cope with made-up states.
                _check_links(aside.walk)

    def check_urls(tables: list[Table]) -> None:
        if isinstance(page, QueryPage):
            _check_urls(page, tables[0].walk, budget, hints)

    first = new_tables()
    budget = budget_for(game, options, has_computer=bool(first[0].walk.referee.computer))
    count = parts_of_games(first, budget)
    # A careful dealer follows only a few hidden deals, and judges the odds of all that it saw.
    if isinstance(dealer, CarefulDealer) or not count:
        return [Part(first, coverage, everything, [check_dice, check_screens, check_urls])], budget
    return [
        Part(first, coverage, openings, [check_screens]),
        Part(new_tables(), coverage, routes, [check_screens]),
        Part(new_tables(), coverage, partial(games, 0, count), [check_screens, check_urls]),
        *(
            Part(new_tables(), coverage, partial(games, part, count), [check_screens])
            for part in range(1, count)
        ),
    ], budget


def _check_links(walk: Walk) -> None:
    board = walk.referee.game.fixed_board
    if board and walk.referee.options.url == "digits" and walk.page.kind == "query":
        check_digit_urls(walk, board)
    check_keys(walk)
    check_inputs(walk)


def _check_urls(page: QueryPage, walk: Walk, budget: Budget, hints: Hints) -> None:
    try:
        if walk.referee.options.survives_hosts:
            check_hosts(page, walk)
    except Fault as fault:
        if page.frame or hints.has_urls:
            raise
        where = str(fault).partition(", ")[0]
        page.warnings.append(
            f"the page goes wrong if a host adds to its address, as itch.io does (seen {where}); "
            "--url shortest allows that"
        )
    most = 2 if walk.referee.is_slow else budget.mangled
    check_mangled_queries(page, walk.spots[-1].place.url, most)


def _complete_report(walk: Walk) -> Verification:
    return Verification(
        complete=True,
        states=len(walk.states_seen()),
        links=sum(map(len, walk.links_seen().values())),
        warnings=(*walk.page.warnings, *emphasis_warnings(walk)),
        unchecked=tuple(dict.fromkeys(walk.page.unchecked)),
    )
