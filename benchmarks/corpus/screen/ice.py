"""Slide over the ice until a rock stops you. Collect every gem."""

from typing import NamedTuple

from golf import Grid, Heading, Link, Solved

LEVELS = [
    ["@..#.", ".....", "#.*..", "....*"],
    ["@...#", ".#..*", "*....", "...#.", "#.*.."],
    ["..#..*", "@....#", ".*....", "#...#.", "...*.."],
]
DIRS = {"Left": (0, -1), "Up": (-1, 0), "Down": (1, 0), "Right": (0, 1)}


class State(NamedTuple):
    level: int
    pos: tuple[int, int]
    gems: frozenset


def find(level, char):
    for r, row in enumerate(LEVELS[level]):
        for c, ch in enumerate(row):
            if ch == char:
                yield r, c


def load(level):
    [pos] = find(level, "@")
    return State(level, pos, frozenset(find(level, "*")))


def slide(state, dr, dc):
    rows = LEVELS[state.level]
    r, c = state.pos
    gems = set(state.gems)
    while 0 <= r + dr < len(rows) and 0 <= c + dc < len(rows[0]) and rows[r + dr][c + dc] != "#":
        r, c = r + dr, c + dc
        gems.discard((r, c))
    return state._replace(pos=(r, c), gems=frozenset(gems))


START = load(0)


def screen(state):
    rows = LEVELS[state.level]
    cells = [
        "🐧"
        if (r, c) == state.pos
        else "💎"
        if (r, c) in state.gems
        else "⬛"
        if ch == "#"
        else "⬜"
        for r, row in enumerate(rows)
        for c, ch in enumerate(row)
    ]
    page = [Heading(f"Level {state.level + 1} of {len(LEVELS)}"), Grid(cells, width=len(rows[0]))]
    if not state.gems:
        if state.level == len(LEVELS) - 1:
            return page + [Solved("All gems found")]
        return page + [Link("Next level", load(state.level + 1), key="Enter")]
    for name, step in DIRS.items():
        if (moved := slide(state, *step)) != state:
            page.extend([Link(name, moved, key=f"Arrow{name}"), " "])
    page.append(Link("Restart", load(state.level), key="r"))
    return page
