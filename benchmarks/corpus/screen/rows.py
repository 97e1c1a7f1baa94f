"""Tic-tac-toe on a tuple of rows."""

from golf import Draw, Grid, Turn, Win

PLAYERS = ("X", "O")
START = (((" ",) * 3,) * 3, "X")


def lines(rows):
    yield from rows
    yield from zip(*rows)
    yield [rows[i][i] for i in range(3)]
    yield [rows[i][2 - i] for i in range(3)]


def screen(state):
    rows, player = state
    cells = [mark.replace(" ", "_") for row in rows for mark in row]
    for line in lines(rows):
        if line[0] != " " and len(set(line)) == 1:
            return [Grid(cells, width=3), Win(line[0])]
    if "_" not in cells:
        return [Grid(cells, width=3), Draw()]

    def play(cell):
        r, c = divmod(cell, 3)
        if rows[r][c] == " ":
            new = [list(row) for row in rows]
            new[r][c] = player
            return tuple(tuple(row) for row in new), "O" if player == "X" else "X"

    return [Grid(cells, play, width=3), Turn(player)]
