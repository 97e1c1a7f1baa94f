"""Kalah."""

from golf import Link

START = ((4,) * 6 + (0,) + (4,) * 6 + (0,), 0)


def sow(pits, turn, pit):
    pits = list(pits)
    seeds, pits[pit] = pits[pit], 0
    store = 6 + 7 * turn
    while seeds:
        pit = (pit + 1) % 14
        if pit != (store + 7) % 14:
            pits[pit] += 1
            seeds -= 1
    if pit // 7 == turn and pit != store and pits[pit] == 1:
        pits[store] += pits[pit] + pits[12 - pit]
        pits[pit] = pits[12 - pit] = 0
    return tuple(pits), turn if pit == store else 1 - turn


def screen(state):
    pits, turn = state
    over = not any(pits[:6]) or not any(pits[7:13])
    out = []
    for side in (1, 0):
        row = range(7 * side, 7 * side + 6)
        for pit in reversed(row) if side else row:
            label = f"{pits[pit]:2}"
            out += [
                Link(label, sow(pits, turn, pit))
                if side == turn and pits[pit] and not over
                else label,
                " ",
            ]
        out.append(f"| {pits[7 * side + 6]}\n")
    if over:
        a, b = sum(pits[:7]), sum(pits[7:])
        out.append("Draw" if a == b else f"Player {1 if a > b else 2} wins")
    else:
        out.append(f"Player {turn + 1} to move")
    return out
