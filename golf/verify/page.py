"""The verifier's front door: open a page of any kind, and prove that it plays."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from golf.base.collector import collecting_seldom
from golf.base.errors import CheckFailed
from golf.base.kinds import PageKind
from golf.base.options import Options
from golf.rules.game import Game, State
from golf.verify.chance.dealers import CarefulDealer, same_dice, spends_dice_as_the_rules_do
from golf.verify.chance.odds import check_odds
from golf.verify.checks.app import check_app, tables_of
from golf.verify.checks.focus import check_focus
from golf.verify.checks.hosts import check_hosts
from golf.verify.checks.pieces import check_keys, emphasis_warnings
from golf.verify.checks.polished_app import check_polished_app
from golf.verify.checks.urls import check_digit_urls, check_mangled_queries
from golf.verify.crawl import check_links
from golf.verify.players.anchor import AnchorPage
from golf.verify.players.app import AppPage
from golf.verify.players.frame import frame_of
from golf.verify.players.opening import Page, open_page
from golf.verify.players.query import QueryPage
from golf.verify.report import Verification
from golf.verify.rulings.reach import reachable
from golf.verify.rulings.referee import Referee
from golf.verify.sampling.budget import Budget, budget_for
from golf.verify.sampling.coverage import suspect_line
from golf.verify.sampling.sample import Sample, UrlOf
from golf.verify.sampling.table import Table
from golf.verify.shown import Fault
from golf.verify.steering.endings import missing_endings
from golf.verify.walk import Dealer, Mismatch, Walk

_AFFORDABLE_REVISITS = 10_000
_BYTES_FOR_A_REPLY = 8


class Hints(NamedTuple):
    """What an emitter says of its page. Play checks each, so none is taken on trust."""

    kind: PageKind | None = None
    url_of: UrlOf | None = None
    state_of: Callable[[str], State | None] | None = None


class _Unplayed(Fault):
    """The page may be right, but a page that could not be played has not passed."""


@collecting_seldom()
def verify_page(
    data: bytes, game: Game | None, options: Options, name: str, hints: Hints | None = None
) -> Verification:
    """Play the page against the rules, or only follow its links if there are none.

    A build gives `hints`, and a file has none.
    """
    try:
        page = open_page(data, hints.kind if hints else None, frame_of(game, options))
        if game is None:
            return check_links(page)
        referee = Referee(game, options, page.kind)
        if isinstance(page, AnchorPage):
            return _verify_anchors(page, referee)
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
    return _report(page, [walk], complete=True)


def _verify_script(
    page: QueryPage | AppPage, referee: Referee, hints: Hints, page_bytes: int
) -> Verification:
    game, options = referee.game, referee.options
    budget = budget_for(game, options, has_computer=bool(referee.computer))
    if isinstance(page, QueryPage) and not game.has_chance:
        # A page with more bytes than states may be a table, whose entries go wrong one by one.
        limit = (
            page_bytes // _BYTES_FOR_A_REPLY if referee.is_slow else max(budget.states, page_bytes)
        )
        limit = options.max_states if options.cpu == "perfect" else limit
        if reachable(game, limit) and not game.chance_line:
            return _play_all(page, Walk(page, referee), budget)
    try:
        return _play_sample(page, referee, hints, same_dice(page, referee))
    except Fault as fault:
        if not game.chance_line:
            raise
        with_same_dice = fault
    # A page need not spend its dice as the rules do, so that fault may prove nothing.
    dealer = CarefulDealer(page, referee, hints.state_of)
    report = _play_sample(page, referee, hints, dealer)
    if dealer.lost_at and spends_dice_as_the_rules_do(page, referee):
        raise with_same_dice
    if dealer.lost_at:
        raise _Unplayed(
            f"what it draws at line {dealer.lost_at[0]} cannot be worked out, so no play after "
            f"that was checked. With the rules' way of drawing, {with_same_dice}"
        )
    return report


def _play_all(page: QueryPage, walk: Walk, budget: Budget) -> Verification:
    walk.enter()
    if not walk.expand_all(int(_AFFORDABLE_REVISITS * budget.share)):
        page.warnings.append(
            "many URLs show each state; links were followed from only some of them"
        )
    walk.judge()
    _check_query(page, walk, budget)
    return _report(page, [walk], complete=True)


def _play_sample(
    page: QueryPage | AppPage, referee: Referee, hints: Hints, dealer: Dealer
) -> Verification:
    game, options = referee.game, referee.options
    if isinstance(page, AppPage):
        tables = tables_of(page, referee, dealer)
    else:
        tables = [Table(Walk(page, referee, dealer))]
    walks = [table.walk for table in tables]
    budget = budget_for(game, options, has_computer=bool(walks[0].referee.computer))
    sample = Sample(tables, budget, hints.url_of if page.kind == "query" else None)
    sample.play()
    unchecked = []
    if isinstance(dealer, CarefulDealer):
        unchecked += check_odds(walks[0], dealer, budget.share)
    if isinstance(page, AppPage):
        check_app(page, tables)
        if frame := frame_of(game, options):
            check_polished_app(page, frame, tables)
        check_keys(walks[0])
    else:
        _check_query(page, walks[0], budget)
    if any(walk.referee.is_slow for walk in walks):
        unchecked.append(
            f"the computer's replies after the first {budget.replies}, as looking ahead is slow"
        )
    if budget.share < 1:
        unchecked.append(
            f"the full sample: --effort {options.effort} plays {budget.share:.0%} of it"
        )
    report = _report(page, walks, complete=False)
    outcomes = (game.outcome(state) for walk in walks for state in walk.states_seen())
    return replace(
        report,
        unreached_endings=tuple(missing_endings(game, filter(None, outcomes))),
        branches=sample.coverage.branches(),
        unchecked=(*report.unchecked, *unchecked),
    )


def _check_query(page: QueryPage, walk: Walk, budget: Budget) -> None:
    game = walk.referee.game
    if walk.referee.options.url == "digits" and game.fixed_board:
        check_digit_urls(walk, game.fixed_board)
    check_keys(walk)
    real = walk.spots[-1].place.url
    if page.frame:
        check_hosts(page, page.frame, walk)
    most = 2 if walk.referee.is_slow else budget.mangled
    check_mangled_queries(page, real, most)


def _report(page: Page, walks: list[Walk], complete: bool) -> Verification:
    return Verification(
        complete=complete,
        states=len(set().union(*(walk.states_seen() for walk in walks))),
        links=sum(walk.links_followed for walk in walks),
        warnings=(*page.warnings, *emphasis_warnings(walks[0])),
        unchecked=tuple(dict.fromkeys(page.unchecked)),
    )
