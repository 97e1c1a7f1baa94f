"""Chopsticks: tap a hand to add your fingers to it. Five or more wraps round."""

from golf import Link, Turn, Win

PLAYERS = "AB"
START = ((1, 1), (1, 1), 0)


def screen(state):
    mine, theirs, turn = state
    pieces = [f"You {mine[0]} {mine[1]}\nThey {theirs[0]} {theirs[1]}\n"]
    if sum(mine) == 0:
        return [*pieces, Win(PLAYERS[1 - turn])]
    for i, hand in enumerate(mine):
        for j, target in enumerate(theirs):
            if hand and target:
                hit = list(theirs)
                hit[j] = (hand + target) % 5
                pieces.append(Link("LR"[i] + "LR"[j], (tuple(hit), mine, 1 - turn)))
                pieces.append(" ")
    return [*pieces, Turn(PLAYERS[turn])]
