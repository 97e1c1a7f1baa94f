"""The game of Euclid: take a multiple of the smaller number from the larger. Reach zero to win."""

from golf import Heading, Link, Turn, Win

NAMES = ("Ann", "Bob")
START = (97, 35, 0)


def screen(state):
    big, small, turn = state
    title = Heading(f"{big} and {small}")
    if small == 0:
        return [title, Win(NAMES[1 - turn])]

    options = []
    for taken in range(small, big + 1, small):
        rest = big - taken
        after = (max(rest, small), min(rest, small), 1 - turn)
        options.append(Link(f"Take {taken}", after))
        options.append("\n")
    return [title, Turn(NAMES[turn]), *options]
