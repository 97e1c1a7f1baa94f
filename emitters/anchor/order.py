"""Ways to order screens down the page. Each keeps the start first."""

from collections import Counter
from collections.abc import Callable, Sequence

from golf.emitter import Screen

Ordering = Callable[[Sequence[Screen]], list[int]]


def breadth_first(screens: Sequence[Screen]) -> list[int]:
    return list(range(len(screens)))


def depth_first(screens: Sequence[Screen]) -> list[int]:
    order: dict[int, None] = {}
    stack = [0]
    while stack:
        screen = stack.pop()
        if screen not in order:
            order[screen] = None
            stack += reversed(screens[screen].targets)
    return list(order)


def chained(screens: Sequence[Screen]) -> list[int]:
    """A screen that ends in a link goes before one whose first tag closes that link for free."""
    # By whether a screen opens with a tag, then whether it leaves a link open.
    piles: dict[tuple[bool, bool], list[int]] = {
        (a, b): [] for a in (True, False) for b in (True, False)
    }
    for number in range(len(screens) - 1, 0, -1):
        piles[_opens_with_tag(screens[number]), _ends_in_link(screens[number])].append(number)
    after_link = [(True, True), (True, False), (False, True), (False, False)]
    after_text = [(False, False), (False, True), (True, False), (True, True)]
    order = [0]
    for _ in range(len(screens) - 1):
        wanted = after_link if _ends_in_link(screens[order[-1]]) else after_text
        order.append(next(filter(None, map(piles.get, wanted))).pop())
    return order


def _sorted_by(key: Callable[[Screen], tuple[object, ...]]) -> Ordering:
    """Similar screens side by side, where a compressor finds them."""
    return lambda screens: [0, *sorted(range(1, len(screens)), key=lambda n: key(screens[n]))]


def by_balance(screens: Sequence[Screen]) -> list[int]:
    """Sorted line by line, with lines together in which the two commonest marks are equally ahead.

    Where players take turns, such lines can stand in for each other, so runs of screens repeat.
    """
    unlinked = "".join(text for screen in screens for text in screen.parts[::2])
    commonest = [mark for mark, _ in Counter("".join(unlinked.split())).most_common(2)]
    first, second, *_ = *commonest, "\n", "\n"
    return _sorted_by_lines(lambda line: line.count(first) - line.count(second))(screens)


def _sorted_by_lines(key: Callable[[str], object]) -> Ordering:
    """Screens with a caption, which makes them longer than the shortest, are grouped by it."""

    def order(screens: Sequence[Screen]) -> list[int]:
        height = min(screen.text.count("\n") for screen in screens) + 1

        def lines_key(screen: Screen) -> tuple[object, ...]:
            lines = screen.text.split("\n")
            return lines[height:], [(key(line), line) for line in lines[:height]]

        return _sorted_by(lines_key)(screens)

    return order


def _links_first(screens: Sequence[Screen], order: list[int]) -> list[int]:
    return [0, *sorted(order[1:], key=lambda number: len(screens[number].targets))]


def _shape(screen: Screen) -> tuple[int, ...]:
    return tuple(map(len, screen.parts))


def _ends_in_link(screen: Screen) -> bool:
    return not screen.parts[-1]


def _opens_with_tag(screen: Screen) -> bool:
    """It starts with a link, or has none in its first line and so needs a tag for its id."""
    lead = screen.parts[0]
    return bool(screen.targets) and (not lead or "\n" in lead)


ORDERINGS: dict[str, Ordering] = {
    "by balance": by_balance,
    "by each line's marks": _sorted_by_lines(sorted),
    "by links, then balance": lambda screens: _links_first(screens, by_balance(screens)),
    "chained": chained,
    "breadth first": breadth_first,
    "depth first": depth_first,
    "by text": _sorted_by(lambda screen: (screen.text,)),
    "by text, backwards": _sorted_by(lambda screen: (screen.text[::-1],)),
    "by shape": _sorted_by(lambda screen: (_shape(screen), screen.text)),
    "by shape, backwards": _sorted_by(lambda screen: (_shape(screen)[::-1], screen.text[::-1])),
    "by links, then shape": _sorted_by(lambda s: (len(s.targets), _shape(s), s.text)),
    "by links, then text": _sorted_by(lambda s: (len(s.targets), s.text)),
}
