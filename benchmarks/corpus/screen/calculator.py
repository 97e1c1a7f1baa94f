"""Broken calculator: only a few keys still work. Reach each target before the presses run out."""

from golf import Heading, Link, Lost, Solved

# The first number, the target, the presses allowed and the working keys.
LEVELS = [
    (1, 20, 3, ["+4", "*2"]),
    (3, 43, 4, ["+4", "*3", "-2"]),
    (7, 75, 4, ["*3", "-2", "flip"]),
    (5, 100, 6, ["+4", "*3", "flip"]),
]


def press(number, key):
    if key == "flip":
        return int(str(number)[::-1])
    amount = int(key[1:])
    if key[0] == "+":
        return number + amount
    if key[0] == "-":
        return max(0, number - amount)
    return number * amount


def begin(level):
    first, _, presses, _ = LEVELS[level]
    return (level, first, presses)


START = begin(0)


def screen(state):
    level, number, presses = state
    _, target, _, keys = LEVELS[level]
    pieces = [
        Heading(f"Level {level + 1}"),
        f"Make {target}. Presses left: {presses}\n[{number}]\n",
    ]
    if number == target:
        if level == len(LEVELS) - 1:
            return pieces + [Solved("All done")]
        return pieces + [Link("Next level", begin(level + 1))]
    if presses == 0:
        return pieces + [Lost("Out of presses"), Link("Retry", begin(level))]
    for key in keys:
        pieces += [Link(key, (level, press(number, key), presses - 1)), " "]
    return pieces
