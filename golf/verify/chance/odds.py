"""Rolling a page's dice many times at one point of the game, and comparing with the rules."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from itertools import islice

from golf.base import progress
from golf.rules.action import Action
from golf.rules.chance import Chance
from golf.rules.game import Game, State
from golf.verify.chance.classes import Class, Classes
from golf.verify.chance.dealers import CarefulDealer
from golf.verify.chance.traits import (
    UNLUCKY,
    differing_trait,
    surprise,
    traits_of_screens,
    traits_of_state,
)
from golf.verify.oracle.views import draw
from golf.verify.shown import Fault, Place, Player
from golf.verify.walk import Walk, name_of

Roller = Callable[[int], Place]
_MOST_POINTS = 8
_FEWEST_ROLLS, _MOST_ROLLS, _UNLISTED_ROLLS = 1000, 6000, 400
_RULES_ROLLS = 800
_PROBES = 4
_TRIAL_ROLLS = 12
_FIRST_SEED = 10**9


def check_odds(walk: Walk, dealer: CarefulDealer, share: float) -> list[str]:
    """Raises a `Fault` for an outcome too many or too few, or other odds. Returns what is left."""
    unchecked = []
    for number, (spot, chance) in enumerate(_points(walk, dealer)):
        (place, after), dice = walk.spots[spot], f"the dice of line {chance.line}"
        odds, roller = dealer.odds(after), _roller(walk, spot, dealer)
        try:
            if roller and not odds:
                dealer.hold_to_level_dice(after, roller)
            if roller and odds:
                needed = int(2 * UNLUCKY / min(odds.values()))
                rolls = min(needed, int(_MOST_ROLLS * max(share, 0.5)))
                rolls = max(rolls // (1 + number), _FEWEST_ROLLS)
                left = _compare_listed(walk, odds, roller, rolls, dice)
            elif roller and (walk.page.kind == "query" or dealer.hinted(after, place)):
                left = _compare_unlisted(walk, spot, chance, dealer, roller, dice)
            else:
                left = f"the odds of {dice}"
        except Fault as fault:
            edge = walk.came_from[spot]
            click = f"on clicking {name_of(edge.view.clicks[edge.link])}, " if edge else ""
            raise walk.fault_at(edge.spot if edge else spot, f"{click}{fault}") from None
        unchecked += [left] if left else []
    return list(dict.fromkeys(unchecked))


def _points(walk: Walk, dealer: CarefulDealer) -> list[tuple[int, Chance]]:
    """Where to test the odds: at the start, and at an early click for each set of rolls."""
    points: dict[frozenset[int], dict[Hashable, tuple[int, Chance]]] = defaultdict(dict)
    pairs = zip(walk.spots, walk.views, strict=True)
    readings = Counter(spot.place for spot, views in pairs for _ in views)
    for spot, (place, after) in enumerate(walk.spots):
        if place in dealer.exact or not dealer.can_afford(after):
            continue
        edge, chance = walk.came_from[spot], walk.referee.chance_of(after)
        if not chance or (edge and readings[walk.spots[edge.spot].place] > 1):
            continue
        if len(odds := dealer.odds(after) or {}) == 1:
            continue
        lines = frozenset(roll.line for roll in chance.draw(0).rolls)
        click = edge and edge.view.clicks[edge.link]
        is_first = bool(edge and not walk.came_from[edge.spot])
        case = isinstance(click, str) and click, len(odds).bit_length(), is_first
        points[lines].setdefault(case, (spot, chance))
    groups = [list(cases.values()) for cases in points.values()]
    rounds = [group[n] for n in range(_MOST_POINTS) for group in groups if n < len(group)]
    return rounds[: max(_MOST_POINTS, len(groups))]


def _roller(walk: Walk, spot: int, dealer: CarefulDealer) -> Roller | None:
    """A way to arrive at the spot with other dice, from the very same state."""
    page, edge = walk.page, walk.came_from[spot]
    if edge is None:
        start = walk.spots[spot].place
        return lambda seed: start._replace(seed=seed)
    before, arrival = walk.spots[edge.spot]
    button, shown = edge.view.button(edge.link), page.look(before)

    def ahead(seed: int) -> Place:
        return page.click(before.reseeded(seed), button, seed)

    def at_the_click(seed: int) -> Place:
        return page.click(before, button, seed)

    # A running page whose screens differ for one state and one click rolls at that click.
    tried = range(1, _TRIAL_ROLLS) if before.steps or page.kind == "live" else ()
    if not shown.dice or len({page.look(at_the_click(seed)).marked for seed in tried}) > 1:
        return at_the_click
    was_dealt_there = walk.referee.chance_of(arrival) and (not before.url or before.steps)
    others = (page.look(before.reseeded(seed)) for seed in range(1, _TRIAL_ROLLS))
    is_steady = all(other.marked == shown.marked for other in others)
    if is_steady and (not was_dealt_there or len(dealer.odds(arrival) or ()) > 1):
        return ahead
    # The last screen was itself drawn as it was shown, so this one is too, unless it was dealt.
    if not is_steady and walk.came_from[edge.spot] and page.look(walk.spots[spot].place).dice:
        return at_the_click
    return None


def _arrivals(roller: Roller, rolls: int) -> Iterator[Place]:
    for number in range(rolls):
        progress.report("Rolling dice", number, rolls)
        yield roller(_FIRST_SEED + number)


def _compare_listed(
    walk: Walk, odds: dict[State, Fraction], roller: Roller, rolls: int, dice: str
) -> str | None:
    classes, describe = Classes(walk.page, walk.referee, list(odds)), walk.referee.game.describe
    try:
        seen = Counter(map(classes.at, _arrivals(roller, rolls)))
    except Fault as fault:
        raise Fault(f"there is an outcome that {dice} cannot give: {fault}") from None
    expected = {alike: float(sum(odds[state] for state in alike)) for alike in classes.all}
    for alike, share in expected.items():
        if not seen[alike] and surprise(0, rolls, share) > UNLUCKY:
            raise Fault(_other_odds(f"never gives {describe(alike[0])}", rolls, dice, share))
    # Each outcome is counted, and so is each thing that several have in common.
    events: dict[str, list[Class]] = {}
    for alike in classes.all:
        shared = set.intersection(*map(traits_of_state, alike))
        for event in (describe(alike[0]), *(f"a state with {trait}" for trait in sorted(shared))):
            events.setdefault(event, []).append(alike)
    for event, members in events.items():
        count, share = sum(map(seen.__getitem__, members)), sum(map(expected.__getitem__, members))
        if surprise(count, rolls, share) > UNLUCKY:
            raise Fault(_other_odds(f"gives {event} {count:,} times", rolls, dice, share))
    if len(seen) < len(classes.all):
        return f"whether the page can give the rarest outcomes of {dice}"
    return f"the odds of what {dice} keep hidden" if len(classes.all) < len(odds) else None


def _other_odds(gives: str, rolls: int, dice: str, share: float) -> str:
    return f"in {rolls:,} tries the page {gives}, and {dice} give it {share:.1%} of the time"


def _compare_unlisted(
    walk: Walk, spot: int, chance: Chance, dealer: CarefulDealer, roller: Roller, dice: str
) -> str:
    """By the traits of the states, or without a hint by those of a few screens after them."""
    place, after = walk.spots[spot]
    states = [chance.draw(seed).state for seed in range(_RULES_ROLLS)]
    places = _arrivals(roller, _UNLISTED_ROLLS)
    if dealer.hinted(after, place):
        hinted = (dealer.hinted(after, each) for each in places)
        on_page = [traits_of_state(found[0]) if found else {"no state"} for found in hinted]
        in_rules = list(map(traits_of_state, states))
    else:
        on_page = [traits_of_screens(_page_texts(walk.page, each)) for each in places]
        texts = (_rules_texts(walk.referee.game, state, ~n) for n, state in enumerate(states))
        in_rules = list(map(traits_of_screens, texts))
    if found := differing_trait(on_page, in_rules):
        raise Fault(
            f"the page has other odds than {dice}: it gives {found[0]} in {found[1]:.0%} of "
            f"{len(on_page)} tries, and they do in {found[2]:.0%}"
        )
    return f"each outcome of {dice}: they are too many to list, so their statistics were compared"


def _page_texts(page: Player, place: Place) -> list[str]:
    """A screen, and those that its first few links lead to."""
    shown = page.look(place)
    links = range(min(len(shown.hrefs), _PROBES))
    following = [page.click(place, link, place.next_seed) for link in links]
    return [shown.text, *(page.look(each).text for each in following)]


def _rules_texts(game: Game, state: State, seed: int) -> list[str]:
    scene = game.try_screen(state)
    actions = draw(state, scene.pieces, set(scene.actions)).moves
    tried = (game.try_action(state, each, seed) for each in actions if isinstance(each, Action))
    following = islice((after for after in tried if after is not None), _PROBES)
    return ["".join(each.parts(())) for each in (scene, *map(game.try_screen, following))]
