"""Seeded random games around a random function `f(board, a, b)`, in both forms of rules file."""

from typing import NamedTuple


class Field(NamedTuple):
    """A part of a state. In its code, `s` is the state and `n` a number that `f` gave."""

    start: str
    changes: tuple[str, ...]
    shown: str
    as_number: str


FIELDS = {
    "score": Field(
        "0", ("s.score + n % 5", "s.score - 1", "n % 100"), "f'{s.score:>3}'", "s.score"
    ),
    "lit": Field("False", ("not s.lit", "n > 3"), "'on' if s.lit else 'off'", "s.lit"),
    "held": Field("None", ("n % 3 if n % 2 else None",), "str(s.held)", "s.held or 0"),
    "word": Field(
        "'a b'", ("s.word[1:] + 'x<&?é'[n % 5]", "s.word[: n % 4]"), "f'[{s.word}]'", "len(s.word)"
    ),
    "pile": Field(
        "(2, 1)",
        ("(*s.pile[-3:], n % 12)", "s.pile[1:]", "tuple(sorted(s.pile))"),
        "'pile ' + ','.join(map(str, s.pile))",
        "sum(s.pile)",
    ),
    "seen": Field(
        "frozenset()",
        ("s.seen | {n % 7}", "s.seen ^ {n % 3}"),
        "str(sorted(s.seen))",
        "len(s.seen)",
    ),
    "at": Field(
        "(0, 'X')",
        ("(n % 9 - 4, s.at[1])", "(s.at[0], GLYPHS[n % 3])"),
        "f'{s.at[0]:+d}{s.at[1]}'",
        "s.at[0]",
    ),
}
_MOVES = [
    "board.put(cell, GLYPHS[n % 3])",
    "board.swap(cell, n % 6).put(n % 5, GLYPHS[cell % 3])",
    "board.drop(cell, 'XO'[n % 2])",
]


def board_game(random, function):
    """`function` is the source of a rules file with `f`, whose `click` is replaced."""
    has_players = random.random() < 0.5
    move = random.choice(_MOVES + ["board.put(cell, board.player)"] * 3 * has_players)
    ending = random.choice(["Solved()", "Lost('No')", "Draw()", *["Win('X')"] * has_players])
    return f"""{function}
from golf import Draw, Lost, Solved, Win
{'PLAYERS = "XO"' * has_players}
def click(board, cell):
    n = f(board, cell, board.count("X") - 2)
    if n % 7 == 3 and cell:
        return None
    return {move}{".keep_turn() if n % 4 == 1 else " + move if has_players else ""}
def result(board):
    return {ending} if "X" in board and f(board, board.count("O"), 1) % 11 == 5 else None
"""


def screen_game(random, function):
    names = random.sample(sorted(FIELDS), random.randint(1, 4))
    first, last = (FIELDS[name].as_number for name in (names[0], names[-1]))
    steps = "".join(
        f"    if way % {len(names)} == {at}:\n"
        f"        s = s._replace({name}={random.choice(FIELDS[name].changes)})\n"
        for at, name in enumerate(names)
    )
    return f"""{function}
from collections import namedtuple
from golf import Grid, Link, Lost
del click
State = namedtuple("State", {["board", *names]})
START = State(START, {", ".join(FIELDS[name].start for name in names)})
def step(s, way):
    n = f(s.board, (way + ({first})) % 9 - 4, ({last}) % 5)
{steps}    board, cell = s.board, way % 6
    return s._replace(board={random.choice(_MOVES)})
def screen(s):
    status = " ".join([{", ".join(FIELDS[name].shown for name in names)}])
    if ({first}) == 4 and s.board[0] == "O":
        return [Grid(s.board), status, Lost()]
    grid = Grid(s.board, lambda cell: step(s, cell) if s.board[cell] != "O" else None)
    return [grid, status, *[Link(f"go {{way}}", step(s, way)) for way in (6, 7)]]
"""
