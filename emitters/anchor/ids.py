"""Ways to name screens, using only ids that work in all six browsers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, product
from string import ascii_lowercase, digits

from golf.emitter import Screen

# No capitals, because the links browser ignores case in ids.
PLAIN = ascii_lowercase + digits
_FIRST = PLAIN + "$()*+,-.:;?@_~/=[]^{|}`%&"
_LATER = _FIRST + "!\"'"
# Longer ids could spell an escape (%61), an entity (&lt), a text directive (:~:) or `top`.
_RISKY_IN_LONG_IDS = "%&"
_LONGEST_STEM = 16
_SAFE_ANYWHERE = "".join(c for c in _FIRST if c not in _RISKY_IN_LONG_IDS + "~")


def is_portable(name: str) -> bool:
    if len(name) > 2 and any(character in name for character in _RISKY_IN_LONG_IDS):
        return False
    return name != "top" and "/~" not in name and ":~:" not in name


def shortest_ids(wide: bool = True) -> Iterator[str]:
    first, later = (_FIRST, _LATER) if wide else (PLAIN, PLAIN)
    for length in count():
        yield from filter(is_portable, map("".join, product(first, *[later] * length)))


def link_counts(screens: Sequence[Screen]) -> Counter[int]:
    return Counter(target for screen in screens for target in screen.targets)


def by_popularity(screens: Sequence[Screen], order: Sequence[int], wide: bool = True) -> list[str]:
    """The least raw size: the screens that are linked to most get the shortest ids."""
    uses = link_counts(screens)
    return _named(sorted(order, key=lambda screen: -uses[screen]), uses, shortest_ids(wide))


def by_position(screens: Sequence[Screen], order: Sequence[int], wide: bool = True) -> list[str]:
    """Counting down the page, so that ids near each other share their first characters."""
    return _named(order, link_counts(screens), shortest_ids(wide))


def by_content(
    screens: Sequence[Screen], order: Sequence[int], span: int, backwards: bool = False
) -> list[str]:
    """A character for each `span` characters of the screen, for compressed sizes.

    A move changes little of a screen, so each link then differs little from the last one, in ways
    that repeat all over the page. Ids are smallest compressed when they begin with the chunk
    that changes most often down the page, which in a sorted page is the last: hence `backwards`.
    """
    texts = [screen.text.replace("\n", "") for screen in screens]
    common = min(map(len, texts))
    chunked = [[text[at : at + span] for at in range(0, common, span)] for text in texts]
    varying = [column for column in zip(*chunked, strict=True) if len(set(column)) > 1]
    frequent = Counter(chunk for column in varying for chunk in column).most_common()
    letters = _SAFE_ANYWHERE
    codes = {chunk: letters[rank % len(letters)] for rank, (chunk, _) in enumerate(frequent)}
    columns = varying[:_LONGEST_STEM][:: -1 if backwards else 1]
    stems = ["".join(codes[column[n]] for column in columns) for n in range(len(screens))]

    uses = link_counts(screens)
    names = [""] * len(screens)
    suffixes: dict[str, Iterator[str]] = defaultdict(lambda: shortest_ids(wide=False))
    taken = {""}
    for screen in filter(uses.__contains__, order):
        name = stems[screen]
        while name in taken or not is_portable(name):
            name = stems[screen] + next(suffixes[stems[screen]])
        names[screen] = name
        taken.add(name)
    return names


def _named(ranking: Sequence[int], uses: Counter[int], ids: Iterator[str]) -> list[str]:
    """A screen that nothing links to, which can only be the start, needs no id."""
    names = [""] * len(ranking)
    for screen in ranking:
        if uses[screen]:
            names[screen] = next(ids)
    return names
