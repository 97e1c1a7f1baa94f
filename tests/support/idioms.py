"""The cases of idioms.txt, each as a rules file with a function `f(board, a, b)`."""

from pathlib import Path
from textwrap import indent

_PREAMBLE = """\
from collections import Counter, deque, namedtuple
from itertools import combinations, product
from golf import Board
GLYPHS = "_XO"
START = Board.filled("_", width=4, height=3)
def click(board, cell): return None
"""
REACH = 5


def rules_for(case):
    """Lines above `--` stand at the top level, and the rest are the function's body."""
    top, _, body = case.rpartition("--\n")
    return f"{_PREAMBLE}{top}def f(board, a, b):\n{indent(body, '    ')}\n"


_TEXT = Path(__file__).with_suffix(".txt").read_text("utf-8")
_CASES = (each.partition("\n") for each in _TEXT.split("\n## ")[1:])
IDIOMS = {name: rules_for(case) for name, _, case in _CASES}
