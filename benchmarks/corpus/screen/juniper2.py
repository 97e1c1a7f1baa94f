"""Juniper Green: take an unused factor or multiple of the last number. Start even. Whoever is stuck loses."""

from golf import Grid, Turn, Win

NUMBERS = range(1, 41)
START = (frozenset(), 0)


def allowed(used, last):
    if not used:
        return [n for n in NUMBERS if n % 2 == 0]
    return [n for n in NUMBERS if n not in used and (n % last == 0 or last % n == 0)]


def screen(state):
    used, last = state
    moves = allowed(used, last)
    player, other = ("B", "A") if len(used) % 2 else ("A", "B")

    def take(cell):
        number = cell + 1
        return (used | {number}, number) if number in moves else None

    grid = Grid(["--" if n in used else f"{n:02}" for n in NUMBERS], take, width=8)
    hint = f"Last number: {last}" if used else "Pick an even number"
    return [grid, hint, Turn(player) if moves else Win(other)]
