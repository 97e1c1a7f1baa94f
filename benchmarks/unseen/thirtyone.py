"""Thirty-one: tip the die onto a side face and add it to the total. Whoever passes 31 loses."""

from golf import Link, Turn, Win

LIMIT = 31
START = (0, 1, "A")


def screen(state):
    total, top, player = state
    status = f"Total {total}, die shows {top}\n"
    if total > LIMIT:
        return [status, Win(player)]
    rival = "B" if player == "A" else "A"
    sides = [face for face in range(1, 7) if face not in (top, 7 - top)]
    links = [Link(f"[{face}]", (total + face, face, rival)) for face in sides]
    return [status, *links, Turn(player)]
