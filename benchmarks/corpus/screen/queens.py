"""Queens: place eight so that none attacks another."""

from golf import Grid, Solved

N = 8
START = frozenset()


def attacks(a, b):
    (r1, c1), (r2, c2) = divmod(a, N), divmod(b, N)
    return r1 == r2 or c1 == c2 or abs(r1 - r2) == abs(c1 - c2)


def screen(queens):
    def click(cell):
        if cell in queens:
            return queens - {cell}
        if any(attacks(cell, queen) for queen in queens):
            return None
        return queens | {cell}

    cells = ["Q" if cell in queens else "." for cell in range(N * N)]
    if len(queens) == N:
        return [Grid(cells, width=N), Solved()]
    return [Grid(cells, click, width=N), f"{N - len(queens)} to go"]
