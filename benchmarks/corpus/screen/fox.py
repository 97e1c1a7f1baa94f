"""Fox and hounds."""

from typing import NamedTuple, Optional

from golf import Grid, Turn, Win

SIZE = 6


class State(NamedTuple):
    fox: tuple = (5, 2)
    hounds: tuple = ((0, 1), (0, 3), (0, 5))
    fox_to_move: bool = True
    picked: Optional[int] = None


START = State()


def steps(state, spot, rows):
    row, col = spot
    found = []
    for dr in rows:
        for dc in (-1, 1):
            to = (row + dr, col + dc)
            if (
                0 <= to[0] < SIZE
                and 0 <= to[1] < SIZE
                and to != state.fox
                and to not in state.hounds
            ):
                found.append(to)
    return found


def click(state, cell):
    spot = divmod(cell, SIZE)
    if state.fox_to_move:
        return (
            state._replace(fox=spot, fox_to_move=False)
            if spot in steps(state, state.fox, (-1, 1))
            else None
        )
    if spot in state.hounds:
        return state._replace(picked=state.hounds.index(spot))
    if state.picked is not None and spot in steps(state, state.hounds[state.picked], (1,)):
        hounds = list(state.hounds)
        hounds[state.picked] = spot
        return State(state.fox, tuple(hounds), True)
    return None


def screen(state):
    cells = ["."] * (SIZE * SIZE)
    cells[state.fox[0] * SIZE + state.fox[1]] = "F"
    for number, (row, col) in enumerate(state.hounds):
        cells[row * SIZE + col] = "h" if number == state.picked else "H"
    if state.fox[0] == 0:
        return [Grid(cells, width=SIZE), Win("Fox")]
    if state.fox_to_move and not steps(state, state.fox, (-1, 1)):
        return [Grid(cells, width=SIZE), Win("Hounds")]
    return [
        Grid(cells, lambda cell: click(state, cell), width=SIZE),
        Turn("Fox" if state.fox_to_move else "Hounds"),
    ]
