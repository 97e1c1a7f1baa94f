"""Ways to order screens down the page. Each keeps the start first."""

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


def _shape(screen: Screen) -> tuple[int, ...]:
    return tuple(map(len, screen.parts))


def _ends_in_link(screen: Screen) -> bool:
    return not screen.parts[-1]


def _opens_with_tag(screen: Screen) -> bool:
    """It starts with a link, or has none in its first line and so needs a tag for its id."""
    lead = screen.parts[0]
    return bool(screen.targets) and (not lead or "\n" in lead)


ORDERINGS: dict[str, Ordering] = {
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
