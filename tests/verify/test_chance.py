"""The verifier follows a page through its dice, and rejects other outcomes and other odds."""

import pytest
from support.dice_games import (
    FROM_A_POOL,
    GUESS,
    MINES,
    ROLL,
    UNTIL_NEW,
    guess_page,
    mines_page,
    roll_app,
    roll_page,
)

from golf.api import CheckFailed
from golf.base.options import Options
from golf.rules.load import load_game
from golf.verify.page import Hints, verify_page

pytestmark = pytest.mark.slow
BACKWARDS = "6-(Math.random()*6|0)"
WRONG_DICE = {
    "1+Math.random()*7|0": "the page shows",
    "1+Math.random()*5|0": "never gives",
    "3": "never gives",
    "1+Math.random()**2*6|0": "give it 16.7% of the time",
}


def about_dice(verification):
    return [part for part in verification.unchecked if "dice" in part]


@pytest.mark.parametrize("page", [roll_page, roll_app])
@pytest.mark.parametrize("die", ["1+Math.random()*6|0", BACKWARDS])
def test_a_fair_die_passes_however_it_is_rolled(rules, page, die):
    verification = rules(ROLL).verify(page(die))
    assert not verification.complete
    assert (verification.unreached_endings, about_dice(verification)) == ((), [])


@pytest.mark.parametrize("page", [roll_page, roll_app])
@pytest.mark.parametrize("die", WRONG_DICE)
def test_an_outcome_too_many_or_too_few_or_other_odds(rules, page, die):
    assert WRONG_DICE[die] in rules(ROLL).fault(page(die))


def test_an_impossible_outcome_that_is_rare_is_found_by_rolling_often(rules):
    fault = rules(ROLL).fault(roll_page(f"t|Math.random()>.005?{BACKWARDS}:8"))
    assert "an outcome that the dice of line 7 cannot give" in fault


@pytest.mark.parametrize(("limit", "passes"), [("<.9", True), (">=.1", True), ("<.75", False)])
def test_the_odds_of_a_comparison_with_random(rules, limit, passes):
    game = rules(ROLL.replace("random.randint(1, 6)", "(2 if random.random() < 0.9 else 4)"))
    page = roll_page(f"Math.random(){limit}?2:4")
    assert game.verify(page) if passes else "of the time" in game.fault(page)


@pytest.mark.parametrize("secret", ["Math.random()*5|0", "4-(Math.random()*5|0)"])
def test_a_hidden_state_is_followed(rules, secret):
    verification = rules(GUESS).verify(guess_page(secret))
    assert (verification.unreached_endings, about_dice(verification)) == ((), [])


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        (guess_page("Math.random()*4|0"), "never gives (4, None)"),
        (guess_page("Math.random()**3*5|0"), "of the time"),
        (guess_page(kept="Math.random()*5|0"), "the page shows"),
    ],
    ids=["a secret is missing", "low secrets", "the secret changes"],
)
def test_a_wrong_hidden_state(rules, page, complaint):
    assert complaint in rules(GUESS).fault(page)


def test_a_deal_too_large_to_list_is_followed_with_the_same_dice(rules):
    verification = rules(MINES).verify(mines_page())
    assert (verification.unreached_endings, about_dice(verification)) == ((), [])


def test_a_deal_in_the_pages_own_way_is_solved_for_and_the_limit_is_said(rules):
    verification = rules(MINES).verify(mines_page(UNTIL_NEW))
    assert verification.states > 20
    [limit] = about_dice(verification)
    assert "too many to list" in limit


@pytest.mark.parametrize("deal", [FROM_A_POOL, UNTIL_NEW], ids=["same dice", "own way"])
@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [("k=4", "k=3", "other odds"), ("(m*2>>n&1)+", "", "the page shows")],
)
def test_a_wrong_deal_and_wrong_play_after_it(rules, deal, old, new, complaint):
    assert complaint in rules(MINES).fault(mines_page(deal).replace(old, new))


def test_a_wrong_deal_whose_first_screens_differ(rules):
    opened = MINES.replace("range(16), 4)))", "range(1, 16), 4)), frozenset({0}))")
    page = mines_page("d=1;" + UNTIL_NEW.replace("1<<Math.random()*16", "2<<Math.random()*15"))
    assert rules(opened).verify(page)
    assert "other odds" in rules(opened).fault(page.replace("k=4", "k=3"))


def test_a_hint_is_checked_by_play(rules):
    game = load_game(rules(MINES).path)

    def verify(page, shift=0):
        def state_of(url):
            mines, dug = map(int, url[1:].split(","))
            sets = ({n for n in range(16) if bits >> n & 1} for bits in (mines >> shift, dug))
            return type(game.start)(*map(frozenset, sets))

        return verify_page(page.encode(), game, Options(effort=0), "page", Hints(state_of=state_of))

    assert verify(mines_page(UNTIL_NEW)).unreached_endings == ()
    with pytest.raises(CheckFailed, match="the page shows"):
        verify(mines_page(UNTIL_NEW), shift=1)
    with pytest.raises(CheckFailed, match="other odds"):
        verify(mines_page(UNTIL_NEW.replace("*16", "*15")))


def test_an_anchor_page_has_no_dice(rules):
    assert "cannot roll the dice of line 7" in rules(ROLL).fault("Total 0<br><a href=#>roll</a>")


def test_a_deal_and_moves_that_roll_on_one_line_are_followed_with_the_same_dice(rules):
    game = rules("""
        import random
        from golf import Link
        def grown(cards):
            return (*cards[-3:], *random.sample(range(30), 3))
        def deal():
            return grown(())
        START = deal
        def screen(cards):
            return [f"{cards[0]} ", Link("more", grown(cards)), Link("fresh", grown(cards[:3]))]
    """)
    page = """<script>g=c=>[...c.slice(-3),...(p=[...Array(30).keys()],[0,0,0].flatMap(_=>
    p.splice(Math.random()*p.length,1)))];c=location.search?location.search.slice(1).split(','):g([])
    document.write(c[0],' ','more'.link('?'+g(c)),'fresh'.link('?'+g(c.slice(0,3))))</script>"""
    assert about_dice(game.verify(page)) == []


DECK = """
import random
from golf import Link
def deal():
    return tuple(random.sample(range(9), 9))
START = deal
def screen(deck):
    return [f"{deck[0]} ", Link("next", deck[1:])] if deck else ["End"]
"""


def deck_app(cards="012345678", end="End"):
    return f"""<p id=o><script>for(d='',p=[...'{cards}'];p[0];)d+=p.splice(Math.random()*p.length,1)
    s=_=>o.innerHTML=d?`${{d[0]}} <button onclick=s(d=d.slice(1))>next`:'{end}';s()</script>"""


def test_an_app_that_draws_as_the_rules_do_is_held_to_them_to_the_end(rules):
    assert about_dice(rules(DECK).verify(deck_app())) == []
    assert "the rules give" in rules(DECK).fault(deck_app(end="Over"))


def test_a_page_whose_dice_cannot_be_followed_does_not_pass(rules):
    fault = rules(DECK).fault(deck_app("876543210"))
    assert "could not be verified: what it draws at line 4 cannot be worked out" in fault


def test_an_app_may_roll_ahead_in_its_own_way(rules):
    page = roll_app("n").replace("show=_=>o.innerHTML=", f"show=_=>o.innerHTML=(n={BACKWARDS},0)||")
    assert about_dice(rules(ROLL).verify(page)) == []


DIGGING = """
import random
from golf import Grid
START = ()
def screen(mines):
    if mines:
        return [str(sum(mines))]
    return [Grid("abc", lambda cell: tuple(random.randrange(99) for _ in range(4)), width=3)]
"""
DIGGING_APP = """<p id=o><script>roll=_=>Math.random()*%d|0
    dig=cell=>o.innerHTML=[0,1,2].map(_=>roll()+roll()+roll()+roll())[cell]
    o.innerHTML=[...'abc'].map((c,n)=>`<button onclick=dig(${n})>${c}</button>`).join``</script>"""


def test_at_a_click_an_app_may_roll_for_each_cell_in_turn(rules):
    game = rules(DIGGING)
    assert about_dice(game.verify(DIGGING_APP % 99)) == []
    assert "could not be verified" in game.fault(DIGGING_APP % 50)


PLACING = """
import random
def deal():
    cells = [0] * 50
    cells[random.randrange(50)] = random.randint(1, 99)
    return tuple(cells)
START = deal
def screen(cells):
    return [f"{max(cells)} at {cells.index(max(cells))}"]
"""
PLACING_PAGE = "<script>r=n=>Math.random()*n|0;c=r(%d);document.write(r(99)+1,' at ',c)</script>"


def test_a_page_may_roll_for_the_place_before_it_rolls_for_the_value(rules):
    game, hints = load_game(rules(PLACING).path), Hints("query")
    right, wrong = ((PLACING_PAGE % cells).encode() for cells in (50, 25))
    assert about_dice(verify_page(right, game, Options(effort=0), "page", hints)) == []
    with pytest.raises(CheckFailed):
        verify_page(wrong, game, Options(effort=0), "page", hints)
