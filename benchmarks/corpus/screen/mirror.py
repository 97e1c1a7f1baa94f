"""Two walkers mirror each other. Bring both to their goals."""

from golf import Board, Grid, Link, Solved

MAZE = Board.parse("#######/#..#.x#/#.....#/#.#..##/#x....#/#######")
STEPS = {"Left": -1, "Right": 1, "Up": -MAZE.width, "Down": MAZE.width}
START = (8, 33, 0)


def move(cell, step):
    return cell if MAZE[cell + step] == "#" else cell + step


def screen(state):
    a, b, moves = state
    board = MAZE.put(a, "A").put(b, "B")
    if MAZE[a] == MAZE[b] == "x":
        return [Grid(board), Solved(f"Home in {moves} moves")]
    links = [
        Link(name, (move(a, step), move(b, -step), moves + 1), key=f"Arrow{name}")
        for name, step in STEPS.items()
    ]
    return [Grid(board), f"Moves: {moves}\n", *[piece for link in links for piece in (link, " ")]]
