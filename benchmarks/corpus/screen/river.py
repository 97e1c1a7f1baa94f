"""Ferry the wolf, the goat and the cabbage over the river."""

from golf import Link, Lost, Solved

ITEMS = ("wolf", "goat", "cabbage")
START = (frozenset(ITEMS), True)


def screen(state):
    near, home = state
    far = frozenset(ITEMS) - near
    here, alone = (near, far) if home else (far, near)
    out = [
        " ".join(i for i in ITEMS if i in near),
        " B~~ " if home else " ~~B ",
        " ".join(i for i in ITEMS if i in far),
        "\n",
    ]
    if not near:
        return out + [Solved()]
    if "goat" in alone and len(alone) > 1:
        return out + [Lost("Eaten")]
    for item in ITEMS:
        if item in here:
            out += [Link(item, (near ^ {item}, not home)), " "]
    return out + [Link("alone", (near, not home))]
