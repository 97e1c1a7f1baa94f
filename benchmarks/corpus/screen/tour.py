"""Knight's tour: visit every square of a 6x6 board once."""

from golf import Grid, Heading, Link, Lost, Solved

N = 6
JUMPS = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
START = ()


def moves(path):
    if not path:
        return set(range(N * N))
    row, col = divmod(path[-1], N)
    targets = {
        (row + a) * N + col + b for a, b in JUMPS if row + a in range(N) and col + b in range(N)
    }
    return targets - set(path)


def screen(path):
    legal = moves(path)
    order = {square: n for n, square in enumerate(path, start=1)}

    def label(square):
        if path and square == path[-1]:
            return "♞"
        return order.get(square, "+" if square in legal else ".")

    def jump(square):
        return path + (square,) if square in legal else None

    page = [Heading("Knight's tour"), Grid([label(s) for s in range(N * N)], jump, width=N)]
    page.append(f"{len(path)}/{N * N} squares ({len(path) / N**2:.0%})\n")
    if len(path) == N * N:
        page.append(Solved("A full tour!"))
    elif not legal:
        page.append(Lost("Stuck"))
    if path:
        page += [Link("Undo", path[:-1], key="u"), " ", Link("Restart", START)]
    return page
