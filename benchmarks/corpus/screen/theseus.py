"""Theseus: reach the exit. The Minotaur takes two steps for each of yours, sideways first."""

from golf import Board, Grid, Link, Lost, Solved

LEVELS = [
    Board.parse(t)
    for t in (
        "#######/#T...E#/#.###.#/#.#M#.#/#.....#/#######",
        "#######/#....T#/###...#/#.###.#/#M...E#/#######",
        "#######/##....#/#....##/#.#T#.#/#E...M#/#######",
    )
]
MOVES = {"Left": (-1, 0), "Up": (0, -1), "Down": (0, 1), "Right": (1, 0)}


def begin(level):
    return level, LEVELS[level].index("T"), LEVELS[level].index("M")


START = begin(0)


def chase(maze, beast, hero):
    w = maze.width
    dx = (hero % w > beast % w) - (hero % w < beast % w)
    dy = (hero // w > beast // w) - (hero // w < beast // w)
    for step in (dx, dy * w):
        if step and maze[beast + step] != "#":
            return beast + step
    return beast


def screen(state):
    level, hero, beast = state
    maze = LEVELS[level]
    cells = [
        "M" if i == beast else "T" if i == hero else "." if c in "TM" else c
        for i, c in enumerate(maze)
    ]
    out = [f"Level {level + 1}", Grid(cells, width=maze.width)]
    if hero == beast:
        return out + [Lost("Caught"), Link("Retry", begin(level), key="r")]
    if maze[hero] == "E":
        return out + [
            Solved("Free!") if level == 2 else Link("Next", begin(level + 1), key="Enter")
        ]
    for name, (dx, dy) in MOVES.items():
        to = hero + dx + dy * maze.width
        if maze[to] != "#":
            out += [
                Link(
                    name, (level, to, chase(maze, chase(maze, beast, to), to)), key="Arrow" + name
                ),
                " ",
            ]
    return out
