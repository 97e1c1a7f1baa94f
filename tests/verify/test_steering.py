"""A sample looks where the faults are, and says which branches it took."""

import pytest

from golf import api
from golf.api import CheckFailed
from golf.base.options import Options
from golf.rules.load import load_game
from golf.verify.page import Hints, verify_page
from golf.verify.steering.tracer import Tracer

# Far too many states to list, and a rule that `step` decides.
COUNTERS = """
from golf import Link
START = (0, 0, 0)
def step(a, b):
    {}
def screen(state):
    a, b, n = state
    links = [Link("a", (a + 1, b, n + 1)), Link("b", (a, b + 1, n + 1)), Link("c", (0, 0, n + 1))]
    return [f"{{step(a, b)}} ", *links]
"""


def counters_page(step):
    return f"""<script>[a,b,n]=(location.search.slice(1)||'0,0,0').split(',').map(Number);n++
    document.write({step},' ','a'.link('?'+[a+1,b,n]),'b'.link('?'+[a,b+1,n]),'c'.link('?0,0,'+n))
    </script>"""


RARE = {
    "an if": ("if a == 40:\n        return 1\n    return 0", "+(a==40)"),
    "an expression": ("return 1 if a > 25 and b > 25 else 0", "+(a>25&b>25)"),
    "a chain": ("return int(20 < a < b)", "+(20<a&a<b)"),
    "a comprehension": ("return len([k for k in range(b) if k > 30])", "Math.max(b-31,0)"),
    "all": ("return int(all(k in range(a) for k in (3, 15, 24)))", "+(a>24)"),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", RARE)
def test_a_branch_that_random_play_misses_is_found(rules, case):
    body, script = RARE[case]
    game = rules(COUNTERS.format(body))
    branches = game.verify(counters_page(script)).branches
    assert branches.taken == branches.total > 0
    assert f"The likely line is {game.path}:4," in game.fault(counters_page("0"))


LADDER = """
from golf import Link
START = 0
def screen(n):
    return [f"{n} ", Link("up", n + 1), Link("down", 0), Link("off", 0)]
"""
LADDER_PAGE = """<script>n=location.search.slice(1)|0
    document.write(%s,' ','up'.link('?'+-~n),'down'.link('?0'),'off'.link('?0'))</script>"""


def test_games_that_keep_falling_back_go_on_from_the_furthest_screens(rules):
    game = rules(LADDER)
    assert game.verify(LADDER_PAGE % "n").states > 30
    assert "the page shows" in game.fault(LADDER_PAGE % "n%30")


def test_lines_that_were_never_reached_are_named(rules):
    body = "if a < 0:\n        return 1\n    return 0\ndef unused(x):\n    return x or 1"
    verification = rules(COUNTERS.format(body)).verify(counters_page("0"))
    assert "; 1 of 2 branches taken; line 5 never reached; not every way at line 4" in str(
        verification
    )
    assert "the full sample: --effort 0 plays 15% of it" in verification.unchecked


@pytest.mark.slow
def test_a_state_that_play_cannot_reach_in_time_is_constructed(rules):
    game = load_game(rules(COUNTERS.format("return int(a == 123456)")).path)

    def verify(step, url_of):
        page = counters_page(step).encode()
        return verify_page(page, game, Options(effort=0), "page", Hints(url_of=url_of))

    def url_of(state):
        return "?" + ",".join(map(str, state))

    assert verify("+(a==123456)", url_of).branches.one_way_lines == ()
    assert verify("0", lambda state: None).branches.one_way_lines == (4,)
    with pytest.raises(CheckFailed, match="123456"):
        verify("0", url_of)


def test_zero_is_told_from_false(rules):
    game = rules("""
        from golf import Board
        GLYPHS = "_XO"
        PLAYERS = "XO"
        START = Board.filled("_", 6, 6)
        def full_row(board):
            for start in range(0, 36, 6):
                if all(board[start + n] == board.player for n in range(6)):
                    return start
            return False
        def click(board, cell):
            if board[cell] != "_":
                return None
            board = board.put(cell, board.player)
            start = full_row(board)
            return board if start is False else board.put(start, "_")
    """)
    page = """<script>[t,...b]=location.search.slice(1)||'X'.padEnd(37,'_')
    b.map((g,i)=>(c=b.with(i,t),r=[0,6,12,18,24,30].find(r=>c.slice(r,r+6).every(g=>g==t)),
    r>=0&&(c[r]='_'),document.write(i%6?'':'<br>',g=='_'?g.link('?'+(t=='X'?'O':'X')+c.join('')):g)))
    </script>"""
    assert game.verify(page).branches.one_way_lines == ()
    assert f"{game.path}:7," in game.fault(page.replace("r>=0", "r"))


def test_probes_change_no_answer_and_leave_no_trace(rules):
    game = load_game(
        rules("""
        from dataclasses import dataclass
        from functools import cache
        from golf import Link
        @dataclass(frozen=True)
        class State:
            n: int
            def big(self):
                return self.n > 2
        TABLE = [lambda n: n or 7, lambda n: -n % 3 if 0 < n <= 2 else n]
        @cache
        def word(n):
            match n:
                case 0 | 1 if (half := n / 2):
                    return half
                case _:
                    try:
                        return [4, 5][n - 1] and not n
                    except IndexError:
                        return any(n % k for k in (1, 3))
        START = State(0)
        def screen(s):
            return [f"{[f(s.n) for f in TABLE]} {word(s.n)} {s.big()}", Link("on", State(s.n + 1))]
        """).path
    )
    states = [type(game.start)(n) for n in range(5)]
    plain, tracer = list(map(game.try_screen, states)), Tracer(game)
    with tracer.tracing():
        assert list(map(game.try_screen, states)) == plain
        lines = {tracer.sites[site].lines[0] for site in tracer.take()}
    assert lines >= {8, 9, 13, 14, 17, 19}
    game.try_screen(type(game.start)(9))
    assert tracer.hits == []


@pytest.mark.slow
def test_an_app_is_steered_past_its_computer(rules):
    text = """
        from golf import Board, Draw, Win
        GLYPHS = "_XO"
        PLAYERS = "XO"
        START = Board.filled("_", 6, 6)
        def click(board, cell):
            return board.put(cell, board.player) if board[cell] == "_" else None
        def result(board):
            if all(board[cell] == "X" for cell in range(0, 36, 6)){}:
                return Win("X")
            return None if "_" in board else Draw()
    """
    never_won = api.build(rules(text.format(" and board[0] == 'O'")).path, "app", effort=0)
    assert "X wins" in rules(text.format("")).fault(never_won.page.decode(), effort=3)
