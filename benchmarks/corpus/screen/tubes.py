"""Ball sort: move a ball onto an empty tube or onto its own colour."""

from golf import Link, Solved

HEIGHT = 3
START = (("rgb", "gbr", "brg", "", ""), None)


def move(tubes, source, target):
    tubes = list(tubes)
    ball = tubes[source][-1]
    tubes[source] = tubes[source][:-1]
    tubes[target] += ball
    return tuple(tubes), None


def screen(state):
    tubes, held = state
    out = []
    for i, tube in enumerate(tubes):
        label = "[" + tube.ljust(HEIGHT, ".")
        if held is None:
            out.append(Link(label, (tubes, i)) if tube else label)
        elif i == held:
            out.append(Link(label + "*", (tubes, None)))
        elif len(tube) < HEIGHT and (not tube or tube[-1] == tubes[held][-1]):
            out.append(Link(label, move(tubes, held, i)))
        else:
            out.append(label)
        out.append("\n")
    if all(tube in ("", tube[:1] * HEIGHT) for tube in tubes):
        out.append(Solved())
    return out
