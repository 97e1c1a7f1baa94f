"""Number scrabble: hold three numbers that add up to 15."""

from itertools import combinations

from golf import Draw, Heading, Link, Turn, Win

NAMES = ["Red", "Blue"]
START = ((), ())


def has_fifteen(hand):
    return any(sum(trio) == 15 for trio in combinations(hand, 3))


def take(hands, turn, number):
    hands = list(hands)
    hands[turn] = tuple(sorted(hands[turn] + (number,)))
    return tuple(hands)


def screen(hands):
    page = [Heading("Fifteen")]
    for name, hand in zip(NAMES, hands):
        page.append(f"{name}: {' '.join(str(n) for n in hand)}\n")
    for name, hand in zip(NAMES, hands):
        if has_fifteen(hand):
            return page + [Win(name)]
    free = [n for n in range(1, 10) if n not in hands[0] and n not in hands[1]]
    if not free:
        return page + [Draw()]
    turn = len(hands[0]) - len(hands[1])
    page.append(Turn(NAMES[turn]))
    for n in free:
        page += [Link(str(n), take(hands, turn, n)), " "]
    return page
