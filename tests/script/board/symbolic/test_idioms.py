"""What people write without thinking runs on symbols, and means there what it means in Python."""

# ruff: noqa: E501

from random import Random
from textwrap import indent

import pytest
from support.both_ways import assert_same_answers, on_symbols
from support.random_python import PREAMBLE
from support.rules import rules_from

CONSTANTS = """\
import math
from itertools import combinations, product
from typing import NamedTuple
ROWS = [[0, 1, 2], [3, 4, 5]]
RAGGED = [[0], [1, 2], [3, 4, 5]]
BESIDE = {0: [1, 3], 1: [0, 2, 4], 2: [1, 5], 3: [0, 4], 4: [1, 3, 5], 5: [2, 4]}
STEPS = {"up": -3, "down": 3, "left": -1}
MINES = {1, 4}
OTHER = {"X": "O", "O": "X", "_": "_"}
class Spot(NamedTuple):
    row: int
    col: int
def find(board, glyph):
    for cell in range(len(board)):
        if board[cell] == glyph:
            return cell
    return None
def at(board, row, col):
    if 0 <= row < board.height and 0 <= col < board.width:
        return board[row * board.width + col]
def pairs(board):
    for cell in range(5):
        yield board[cell], board[cell + 1]
def f(board, a, b):
    cell = a % 6
"""
IDIOMS = [
    "return any(all(board[c] == 'X' for c in row) for row in ROWS)",
    "return sum(all(board[c] != '_' for c in row) for row in RAGGED)",
    "return sum(board[c] == 'X' for c in BESIDE[cell])",
    "return sum(step for step in STEPS.values() if 0 <= cell + step < 6)",
    "return sum(len(name) * step for name, step in STEPS.items() if step < a)",
    "return len([n for n in board.neighbours(cell) if n in MINES])",
    "return len(MINES & set(board.neighbours(cell)))",
    "return len(set(board.neighbours(cell)) - MINES) + len({a % 3, b % 3} | MINES)",
    "return board.put(cell, str(cell) if False else OTHER[board[cell]]).count('X')",
    "return board.put(cell, 'XO'[b % 2]).count('O')",
    "return OTHER.get(board[cell], '_') == 'X'",
    "spot = find(board, 'X')\nreturn -1 if spot is None else spot * 2",
    "return find(board, 'X') == find(board, 'O')",
    "return (find(board, 'X') or 7) + 1",
    "return at(board, a, b) == 'X'",
    "return at(board, a, b) in ('X', 'O')",
    "return at(board, a, b) is None or at(board, a, b) == at(board, b, a)",
    "return 'XX' in ''.join(board)",
    "return ''.join(board[c] for c in range(3)) == 'XO_'",
    "return ''.join(board).startswith('X')",
    "return ''.join(board).count('X') + ''.join(board).find('O')",
    "return board[0] + board[1] + board[2] in ('XXX', 'X_O')",
    "return board[cell] * 2 in ''.join(board[c] for c in ROWS[b % 2])",
    "return list(board) == sorted(board)",
    "return list(board)[:3] == list(board)[3:][::-1]",
    "return tuple(board[c] for c in range(2)) == ('X', 'O')",
    "return [board[c] for c in range(6)].count('X')",
    "return len(set(board)) + (set(board) == {'X', 'O'})",
    "return board[-1] == board[cell - 1]",
    "return board[cell].isupper() + ord(board[cell])",
    "return (board[0] < board[1]) + (max(board) == '_')",
    "return max(range(6), key=lambda c: WORTH[board[c]] - c)",
    "return sum(x != y for x, y in zip(board, START))",
    "return sum(x == y for x, y in zip(list(board), list(board)[1:]))",
    "return sum(n for n, glyph in enumerate(board, 1) if glyph in 'XO')",
    "return sum(board[c] == 'X' for c in reversed(range(cell)))",
    "return sum(1 for r, c in product(range(2), range(3)) if at(board, r, c) == 'X')",
    "spots = [(r, c) for r in range(2) for c in range(3) if at(board, r, c) == 'X']\n"
    "return (a, b) in spots",
    "row, col = divmod(cell, 3)\nreturn (row, col) in {(0, 1), (1, 2)}",
    "row, col = divmod(cell, 3)\nreturn (row, col) < (a % 2, b % 3)",
    "spot = Spot(*divmod(cell, 3))\nreturn spot.row * 10 + spot.col",
    "x, y = a, b\nfor _ in range(5):\n    x, y = y, x + y\nreturn x",
    "first, *rest = [a, b, cell]\nreturn first - sum(rest)",
    "run = best = 0\nfor glyph in board:\n    run = run + 1 if glyph == 'X' else 0\n"
    "    best = max(best, run)\nreturn best",
    "last = None\nfor glyph in board:\n    if glyph == last:\n        return 1\n    last = glyph\n"
    "return 0",
    "for c in range(cell, 6):\n    if board[c] == 'X':\n        break\nelse:\n    return -1\nreturn c",
    "for c in range(6):\n    if board[c] == 'X':\n        break\nreturn c",
    "n = 0\nwhile True:\n    n += 1\n    if n * n > a:\n        return n",
    "while cell < 5 and board[cell] != 'X':\n    cell += 1\nreturn cell",
    "row = [board[c] for c in ROWS[0] if board[c] != '_']\nrow += ['_'] * (3 - len(row))\n"
    "for c, glyph in enumerate(row):\n    board = board.put(c, glyph)\nreturn board[1] == 'X'",
    "cells = list(board)\ncells[cell], cells[0] = cells[0], cells[cell]\nreturn cells[0] == 'X'",
    "counts = [0, 0, 0]\nfor glyph in board:\n    counts[GLYPHS.index(glyph)] += 1\nreturn max(counts)",
    "seen, todo = {0}, [0]\nwhile todo:\n    for n in board.neighbours(todo.pop()):\n"
    "        if n not in seen and board[n] == 'X':\n            seen.add(n)\n            todo.append(n)\n"
    "return len(seen)",
    "mask = 0\nfor c in range(6):\n    mask |= (board[c] == 'X') << c\nreturn mask & 5 == 5",
    "def mine(c):\n    return board[c] == board[cell]\nreturn sum(map(mine, range(6)))",
    "return len(list(filter(lambda c: board[c] == 'X', range(6))))",
    "if (n := board.count('X')) > 1:\n    return n\nreturn -n",
    "return int(cell / 2) + round(cell / 4) + math.isqrt(cell) + (board.count('X') > len(board) / 2)",
    "return pow(a, 2) + bin(cell).count('1')",
    "assert cell < 6\nif cell > 9:\n    raise ValueError('no')\nreturn f'{cell}' == '3'",
    "match board[cell]:\n    case 'X':\n        return 1\n    case 'O' | '?' if a > 0:\n        return 2\n"
    "    case _:\n        return 3",
    "return {'X': a, 'O': b, '_': 0}[board[cell]]",
    "return any(board.put(c, 'X').has_line('X', 3) for c in range(6) if board[c] == '_')",
    "return (a * 6364136223846793005 + b) % 2**64 >> 61",
    "scores = {p: board.count(p) for p in 'XO'}\nreturn [p for p, s in scores.items() if s == max(scores.values())] == ['X']",
    "marks = [c for c in range(6) if board[c] == 'X']\nreturn sum(x * y for x, y in combinations(marks, 2))",
    "row = list(board)[:3]\nrow[a % 3] = 'X'\nrow.remove('X')\nrow.insert(b % 3, 'O')\nreturn row.index('O')",
    "left = set(board.neighbours(cell))\nleft.discard(1)\nreturn len(left)",
    "return sum(x == y for x, y in pairs(board))",
    "return {0: 5, 2: 6}[a * 1000 if a == 0 else 2]",
    "return sum([] + board.neighbours(cell))",
    "at, run = cell, []\nwhile at < len(board) and board[at] != 'X':\n    run.append(at)\n"
    "    at += 2\nreturn sum(run) + at",
    "n = 0\nfor step in range(1, 4):\n    if board[(cell + step) % 12] == 'O':\n        break\n"
    "    n += 3\nelse:\n    n = -n\nreturn n",
    "x, found = cell % 4, 0\nwhile True:\n    x -= 1\n    if x < 0:\n        return 9\n"
    "    if board[x] == 'X':\n        found = x + 1\n        break\nreturn found",
    "at, pairs = cell, []\nwhile at >= 0:\n    pairs.append((at, a))\n    at -= 4\n"
    "return sum(p * q for p, q in pairs)",
    "for n in (1, 2, 3):\n    b += 1\n    if n == a:\n        break\nreturn n * 10 + b",
    "return len({board[c] for c in board.neighbours(cell)}) + (len(set(board)) == 1)",
    "return len([7] * a) + sum([1, 2] * cell)",
    "todo, n = [cell], 0\nwhile todo:\n    r, c = divmod(todo.pop(), 3)\n    n += 1\n"
    "    todo.extend([r * 3 + c + d for d in (1, 2) if c + d < 3])\nreturn n",
    "stack = [divmod(cell, 3)]\nwhile stack:\n    r, c = stack.pop()\n    board = board.put(r * 3 + c, 'O')\n"
    "    if c < 2 and board[r * 3 + c + 1] == '_':\n        stack.append((r, c + 1))\nreturn board.count('O')",
    "return sum(board[c] == 'X' for c in board.neighbours(cell, diagonal=True))",
    "for c in set(board.neighbours(cell)):\n    board = board.put(c, 'X')\nreturn board.count('X')",
    "for x, y in {divmod(cell, 3), (0, a % 3), (0, 0)}:\n    at = x * 3 + y\n"
    "    board = board.put(at, OTHER[board[at]])\nreturn board.count('X')",
    "for c in {a, b, cell}:\n    if 0 <= c < 9 and board[c % 6] != '_':\n"
    "        board = board.put(c % 6, OTHER[board[c % 6]])\nreturn board.count('O')",
    "n = 0\nfor c in {a, b, 9}:\n    if c > 7:\n        continue\n    n += c\nreturn n",
    "for c in {cell, b % 6}:\n    if board[c] == 'X':\n        return 1\nreturn 0",
    "marks = (c for c in range(6) if board[c] == 'X')\nreturn sum(marks)",
    "row = [a]\nrow.append(b)\nkept = row\nreturn sum(kept)",
    "match divmod(cell, 3):\n    case (0, col):\n        return col\n    case (_, col) if col:\n        return -col\nreturn 9",
    "print(f'{board} {cell}')\nassert isinstance(cell, int) and cell < len(board)\nreturn cell",
    "return bool(board[cell] == 'X' and board.neighbours(cell))",
    "return ''.join(board).find('XO') * 10 + ''.join(board).rfind('_', a, b)",
    "return ''.join(board).find('X', a) * 10 + ''.join(board).rfind('O_')",
    "return list(board).index('X', cell) + ''.join(board).rindex('O')",
    "scores = {p: board.count(p) for p in 'XO'}\nreturn max(scores, key=scores.get) == 'X'",
    "return min(a, b, key=abs) + {'X': a, 'O': b}.get(board[cell], 7)",
    "return len({divmod(c, 2) for c in (a, b, cell)})",
    "for r in range(2):\n    for c in range(3):\n        if board[r * 3 + c] == 'X':\n"
    "            return r * 10 + c\n        if c == a:\n            return -1\nreturn r + c",
    "n = 0\nfor y in (-1, 1):\n    for x in (a, b):\n        n = n * 3 + y * x\nreturn n",
    "return [at(board, a, c) for c in range(3)] == ['X', None, board[cell]]",
    "return sum(c for c in range(cell % 3, 3)) + sum(range(max(a - 1, 0), min(a + 2, 3)))",
    "seen = set()\nfor c in range(6):\n    if board[c] == 'O':\n        break\n"
    "    seen.update([c % 3, a])\nreturn len(seen)",
    "return max(c - a for c in range(6) if board[c] == 'X')",
    "x, y = cell % 3, cell // 3\nwhile x < 3 and y < 2 and board[y * 3 + x] == '_':\n"
    "    board = board.put(y * 3 + x, 'X')\n    x, y = x + 1, y + 1\nreturn board.count('X') + x * y",
]


@pytest.mark.slow
@pytest.mark.parametrize("body", IDIOMS)
def test_an_idiom_means_the_same(body, tmp_path):
    game = rules_from(tmp_path, PREAMBLE + CONSTANTS + indent(body, "    ") + "\n")
    for random in map(Random, range(2)):
        assert assert_same_answers(game, on_symbols(game, random, 50), random, 50)
