"""Grundy's game: split a heap into two unequal heaps."""

from golf import Link, Turn, Win

PLAYERS = ("First", "Second")
START = ((13,), 0)


def split(heaps, index, small):
    rest = heaps[:index] + heaps[index + 1 :]
    return tuple(sorted(rest + (small, heaps[index] - small), reverse=True))


def screen(state):
    heaps, turn = state
    page = []
    for index, heap in enumerate(heaps):
        page.append("o" * heap)
        for small in range(1, (heap + 1) // 2):
            page += [" ", Link(f"{small}+{heap - small}", (split(heaps, index, small), 1 - turn))]
        page.append("\n")
    if max(heaps) <= 2:
        page.append(Win(PLAYERS[1 - turn]))
    else:
        page.append(Turn(PLAYERS[turn]))
    return page
