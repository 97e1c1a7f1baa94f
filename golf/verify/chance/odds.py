"""Rolling a page's dice many times at one point of the game, and comparing with the rules.

A difference counts only if luck would make it less than once in a hundred million runs.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from math import log

from golf.base import progress
from golf.rules.chance import Chance
from golf.rules.game import State
from golf.verify.chance.classes import Classes
from golf.verify.chance.dealers import CarefulDealer
from golf.verify.shown import Fault, Place, squeezed
from golf.verify.steering.changes import leaves
from golf.verify.walk import Walk, name_of

Roller = Callable[[int], Place]
# The logarithm of the odds against luck, with room for a thousand comparisons.
_UNLUCKY = 25
_MOST_POINTS = 8
_FEWEST_ROLLS, _MOST_ROLLS, _UNLISTED_ROLLS = 1000, 6000, 400
_RULES_ROLLS = 1200
_PROBES = 4
_TRIAL_ROLLS = 12
_FIRST_SEED = 10**9


def check_odds(walk: Walk, dealer: CarefulDealer, share: float) -> list[str]:
    """Raises a `Fault` for an outcome too many or too few, or other odds. Returns what is left."""
    unchecked = []
    for number, (spot, chance) in enumerate(_points(walk, dealer)):
        after, dice = walk.spots[spot].after, f"the dice of line {chance.line}"
        odds, roller = dealer.odds(after), _roller(walk, spot, dealer)
        if not odds and chance.line not in dealer.followed:
            unchecked.append(f"play after {dice}: what the page drew could not be worked out")
        try:
            if roller and odds:
                needed = int(2 * _UNLUCKY / min(odds.values()))
                rolls = min(needed, int(_MOST_ROLLS * max(share, 0.5)))
                rolls = max(rolls // (1 + number), _FEWEST_ROLLS)
                left = _compare_listed(walk, odds, roller, rolls, dice)
            elif roller and walk.page.kind == "query":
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
    """The start, and an early click for each set of lines that roll. Its state must be certain."""
    points: dict[frozenset[int], dict[Hashable, tuple[int, Chance]]] = defaultdict(dict)
    pairs = zip(walk.spots, walk.views, strict=True)
    readings = Counter(spot.place for spot, views in pairs for _ in views)
    for spot, (_, after) in enumerate(walk.spots):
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

    if not shown.dice:
        return lambda seed: page.click(before, button, seed)
    was_dealt_there = walk.referee.chance_of(arrival) and (not before.url or before.steps)
    others = (page.look(before.reseeded(seed)) for seed in range(1, _TRIAL_ROLLS))
    is_steady = all(other.marked == shown.marked for other in others)
    if is_steady and (not was_dealt_there or len(dealer.odds(arrival) or ()) > 1):
        return ahead
    # The last screen was itself drawn as it was shown, so this one is too, unless it was dealt.
    if not is_steady and walk.came_from[edge.spot] and page.look(walk.spots[spot].place).dice:
        return lambda seed: page.click(before, button, seed)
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
    # Each outcome is an event, and so is each thing that several have in common.
    expected: dict[Hashable, float] = defaultdict(float)
    got: Counter[Hashable] = Counter()
    example = {}
    for alike in classes.all:
        for event in (alike, *set.intersection(*map(_traits, alike))):
            expected[event] += float(sum(odds[state] for state in alike))
            got[event] += seen[alike]
            example[event] = (
                describe(alike[0]) if event is alike else f"a state like {describe(alike[0])}"
            )
    event = max(expected, key=lambda event: _surprise(got[event], rolls, expected[event]))
    never = [a for a in classes.all if _surprise(0, rolls, expected[a]) > _UNLUCKY and not seen[a]]
    if _surprise(got[event], rolls, expected[event]) > _UNLUCKY:
        event = never[0] if never else event
        gives = (
            f"gives {example[event]} {got[event]:,} times"
            if got[event]
            else f"never gives {example[event]}"
        )
        raise Fault(
            f"in {rolls:,} tries the page {gives}, "
            f"and {dice} give it {expected[event]:.1%} of the time"
        )
    if len(seen) < len(classes.all):
        return f"whether the page can give the rarest outcomes of {dice}"
    return f"the odds of what {dice} keep hidden" if len(classes.all) < len(odds) else None


def _compare_unlisted(
    walk: Walk, spot: int, chance: Chance, dealer: CarefulDealer, roller: Roller, dice: str
) -> str:
    """By the traits of the states, or without a hint by those of a few screens after them."""
    page, referee, (place, after) = walk.page, walk.referee, walk.spots[spot]
    states = [chance.draw(seed).state for seed in range(_RULES_ROLLS)]
    if dealer.hinted(after, place):
        hinted = (dealer.hinted(after, each) for each in _arrivals(roller, _UNLISTED_ROLLS))
        theirs = [_traits(found[0]) if found else {"unknown"} for found in hinted]
        ours = list(map(_traits, states))
    else:
        # Links stand for the same clicks only if every outcome has the same screen.
        views = [next(referee.allowed([state])) for state in states[:_TRIAL_ROLLS]]
        moves = views[0].moves if len({view.marked for view in views}) == 1 else ()
        links = [
            n for n, c in enumerate(moves) if not referee.chance_of(referee.after(views[0], n))
        ]
        links = links[:: len(links) // _PROBES + 1]
        game = referee.game

        def text(state: State) -> str:
            return "".join(game.try_screen(state).parts(())) if state is not None else ""

        def texts_at(place: Place) -> list[str]:
            shown = page.look(place)
            there = [page.click(place, link) for link in links if link < len(shown.hrefs)]
            return [shown.text, *(page.look(each).text for each in there)]

        theirs = [_text_traits(texts_at(each)) for each in _arrivals(roller, _UNLISTED_ROLLS)]
        ours = [
            _text_traits([text(s), *(text(game.try_click(s, moves[n])) for n in links)])  # type: ignore[arg-type]
            for s in states
        ]
    got, expected = (Counter(t for traits in side for t in traits) for side in (theirs, ours))
    for trait in sorted(got.keys() | expected.keys(), key=repr):
        share = (got[trait] + expected[trait]) / (len(theirs) + len(ours))
        surprise = _surprise(got[trait], len(theirs), share) + _surprise(
            expected[trait], len(ours), share
        )
        if surprise > _UNLUCKY:
            raise Fault(
                f"the page has other odds than {dice}: it gives {trait} in "
                f"{got[trait] / len(theirs):.0%} of {len(theirs)} tries, and they do in "
                f"{expected[trait] / len(ours):.0%}"
            )
    return f"each outcome of {dice}: they are too many to list, so their statistics were compared"


def _traits(state: State) -> set[Hashable]:
    """What is where, how often each value occurs, and how many there are."""
    parts = [(".".join(map(str, field)), place, leaf) for field, place, leaf in leaves(state)]
    counts = Counter((field, leaf) for field, _, leaf in parts)
    sizes = Counter(field for field, _, _ in parts)
    return {
        *(f"{leaf!r} at {place} of field {field}" for field, place, leaf in parts),
        *(f"{leaf!r} {count} times in field {field}" for (field, leaf), count in counts.items()),
        *(f"{size} values in field {field}" for field, size in sizes.items()),
    }


def _text_traits(texts: list[str]) -> set[Hashable]:
    traits: set[Hashable] = set()
    for number, text in enumerate(map(squeezed, texts)):
        screen = "a next screen" if number else "a screen"
        traits.update(f"{screen} with {glyph!r} at place {at}" for at, glyph in enumerate(text))
        traits.update(f"{screen} with {n} of {glyph!r}" for glyph, n in Counter(text).items())
    return traits


def _surprise(count: int, tries: int, odds: float) -> float:
    """Chernoff's bound: luck gives a count so far off with a chance below e to the minus this."""
    pairs = ((count, odds), (tries - count, 1 - odds))
    return sum(times * log(times / tries / max(share, 1e-12)) for times, share in pairs if times)
