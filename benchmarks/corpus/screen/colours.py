"""Colour sort: pour until each tube holds one colour."""

from typing import NamedTuple

from golf import Link, Solved


class State(NamedTuple):
    tubes: tuple[str, ...]
    picked: int | None = None


START = State(("RGBR", "GBRG", "BRGB", "", ""))


def screen(state):
    tubes, picked = state
    page = []
    for i, tube in enumerate(tubes):
        label = f"[{tube:<4}]"
        if picked is None:
            page.append(Link(label, State(tubes, i)) if tube else label)
        elif i == picked:
            page.append(Link(label + " <", State(tubes)))
        elif len(tube) < 4 and tube[-1:] in ("", tubes[picked][-1]):
            new = list(tubes)
            new[i] += new[picked][-1]
            new[picked] = new[picked][:-1]
            page.append(Link(label, State(tuple(new))))
        else:
            page.append(label)
        page.append("\n")
    if all(len(set(t)) <= 1 and len(t) in (0, 4) for t in tubes):
        page.append(Solved())
    return page
