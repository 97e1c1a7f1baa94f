"""Sim: colour an edge, but do not finish a triangle of your own."""

from itertools import combinations

from golf import Link, Turn, Win

POINTS = "ABCDEF"
EDGES = list(combinations(POINTS, 2))
PLAYERS = ("Red", "Blue")
START = "." * len(EDGES)


def has_triangle(marks, mark):
    mine = {edge for edge, m in zip(EDGES, marks) if m == mark}
    return any({(a, b), (a, c), (b, c)} <= mine for a, b, c in combinations(POINTS, 3))


def screen(marks):
    turn = (len(marks) - marks.count(".")) % 2
    lost = has_triangle(marks, "RB"[1 - turn])
    page = []
    for i, (a, b) in enumerate(EDGES):
        if marks[i] != ".":
            page.append(f"{a}{b}:{marks[i]} ")
        elif not lost:
            page += [Link(a + b, marks[:i] + "RB"[turn] + marks[i + 1 :]), " "]
    return page + [Win(PLAYERS[turn]) if lost else Turn(PLAYERS[turn])]
