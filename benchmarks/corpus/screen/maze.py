"""Maze: walk to the exit, taking the coins on the way."""

from golf import Grid, Link, Solved

MAZE = [
    "#########",
    "#..$#...#",
    "#.#.#.#.#",
    "#.#...#$#",
    "#$#####E#",
    "#########",
]
MOVES = {"←": (-1, 0), "↑": (0, -1), "↓": (0, 1), "→": (1, 0)}
COINS = frozenset((x, y) for y, row in enumerate(MAZE) for x, c in enumerate(row) if c == "$")
START = (1, 1, COINS)


def screen(state):
    x, y, coins = state
    cells = []
    for r, row in enumerate(MAZE):
        for c, char in enumerate(row):
            if (c, r) == (x, y):
                cells.append("@")
            elif char == "$" and (c, r) not in coins:
                cells.append(".")
            else:
                cells.append(char)
    page = [Grid(cells, width=9)]
    if MAZE[y][x] == "E":
        return [*page, Solved(f"Out with {len(COINS) - len(coins)} coins")]
    for arrow, (dx, dy) in MOVES.items():
        if MAZE[y + dy][x + dx] != "#":
            page.append(Link(arrow, (x + dx, y + dy, coins - {(x + dx, y + dy)})))
    return page
