"""A page may make its rolls in any order, and pick from a set that has another order."""

import pytest

from golf import api

pytestmark = pytest.mark.slow
TWO_ORDERS = """
import random
from golf import Link
def order():
    return random.sample(range(6), 6)
def START():
    rows, columns = order(), order()
    return tuple(10 * row + column for row in rows[:3] for column in columns[:3])
def screen(cells):
    return [f"{cells[0]} ", Link("next", cells[1:])] if cells else ["End"]
"""
ORDER = "o=_=>(p=[0,1,2,3,4,5],[...p].flatMap(_=>p.splice(Math.random()*p.length,1)).slice(0,3))"
DEAL = "(c=o(),o().flatMap(r=>c.map(c=>10*r+c)))"
PAGES = {
    "query": """<script>@;s=location.search?location.search.split(',').slice(1):%s
        document.write(s.length?s[0]+' '+'next'.link(['?s',...s.slice(1)]):'End')</script>""",
    "live": """<p id=e><script>@;(f=_=>e.innerHTML=s.length?
        s[0]+' <a href onclick=return!f(s=s.slice(1))>next</a>':'End')(s=%s)</script>""",
    "app": """<p id=e><script>@;(f=_=>e.innerHTML=s.length?
        s[0]+' <button onclick=f(s=s.slice(1))>next':'End')(s=%s)</script>""",
    "hidden in a closure": """<p id=e><script>@;(s=>(f=n=>e.innerHTML=n<9?
        s[n]+` <button onclick=f(${n+1})>next`:'End')(0))(%s)</script>""",
}


def page(kind, deal=DEAL):
    return (PAGES[kind] % deal).replace("@", ORDER)


@pytest.mark.parametrize("kind", PAGES)
def test_rolls_in_another_order_are_followed_to_the_end(rules, kind):
    branches = rules(TWO_ORDERS).verify(page(kind)).branches
    assert branches.taken == branches.total == 2


@pytest.mark.parametrize("kind", PAGES)
@pytest.mark.parametrize(
    "deal",
    [DEAL.replace("o().flat", "c.flat"), DEAL + ".with(8,0)", DEAL + ".sort((a,b)=>a-b)"],
    ids=["one order for both", "a hidden cell", "sorted"],
)
def test_a_wrong_deal_in_another_order(rules, kind, deal):
    assert rules(TWO_ORDERS).fault(page(kind, deal))


@pytest.mark.parametrize("kind", PAGES)
def test_wrong_play_after_such_a_deal(rules, kind):
    assert "the rules give" in rules(TWO_ORDERS).fault(page(kind).replace("'End'", "'Over'"))


BETS = """
import random
from golf import Link
START = (3, ())
def bet(chips, number):
    dice = tuple(random.randint(1, 4) for _ in range(2))
    return chips + (dice.count(number) or -1), dice
def screen(state):
    chips, dice = state
    links = [Link(str(n), bet(chips, n)) for n in (1, 2, 3)] if 0 < chips < 6 else []
    return [f"{sum(dice)} {chips} ", *links] if links else ["End"]
"""
ROLLS_AS_IT_LOADS = """<script>[,c=3,n]=location.search.split(',');r=_=>Math.random()*4+1|0
d=n?[r(),r()]:[0,0];if(n)c-=-d.filter(x=>x==n).length||1
document.write(c>0&c<6?`${d[0]+d[1]} ${c} `+[1,2,3].map(i=>`${i}`.link(['?',c,i])).join(''):'End')
</script>"""


def test_a_page_may_roll_as_it_loads_for_the_link_that_was_followed(rules):
    verification = rules(BETS).verify(ROLLS_AS_IT_LOADS)
    assert verification.branches.taken == verification.branches.total
    assert len(verification.unchecked) == 1  # Only the full sample, so its odds are exact.
    assert rules(BETS).fault(ROLLS_AS_IT_LOADS.replace("[r(),r()]", "[x=r(),x]"))


def test_listing_outcomes_has_a_limit_that_the_report_names(rules, monkeypatch):
    monkeypatch.setattr("golf.verify.chance.dealers._MOST_LISTING", 1)
    verification = rules(BETS).verify(ROLLS_AS_IT_LOADS.replace("[r(),r()]", "[5-r(),r()]"))
    assert "listing the outcomes" in " ".join(verification.unchecked)


CAVE = """
import random
from typing import NamedTuple, Optional
from golf import Link, Lost, Solved
class Cave(NamedTuple):
    floor: frozenset
    finds: tuple
    hp: int = 9
    last: Optional[tuple] = None
def START():
    floor = set()
    for _ in range(3):
        w, x, y = random.randint(5, 6), random.randint(1, 9), random.randint(1, 9)
        floor |= {(x + n, y) for n in range(w)}
    return Cave(frozenset(floor), tuple(random.sample(list(floor), 4)))
def screen(cave):
    if cave.hp <= 0 or not cave.finds:
        return [Lost() if cave.finds else Solved()]
    hp = cave.hp - random.randint(0, 5)
    dug = cave._replace(finds=cave.finds[1:], hp=hp, last=cave.finds[0])
    return [f"{len(cave.floor)} {cave.hp} {cave.last in cave.floor} {cave.last} ", Link("dig", dug)]
"""


@pytest.mark.parametrize("emitter", ["live", "app"])
def test_a_hidden_sample_of_a_set_is_read_from_the_page(rules, emitter):
    game = rules(CAVE)
    built = api.build(game.path, emitter, effort=0).page.decode()
    assert game.verify(built).unreached_endings == ()
    assert "other odds" in rules(CAVE.replace("(floor), 4", "(floor), 5")).fault(built)
    assert "the rules give" in rules(CAVE.replace("cave.finds[0]", "cave.finds[-1]")).fault(built)
