"""What the passes have learnt about the rules. It only grows, so the passes come to an end."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace
from enum import Enum, auto
from typing import Any, TypeVar, cast

from golf.compiler.direct.inference.packing import Packing
from golf.compiler.direct.inference.spans import Span, length_between
from golf.compiler.direct.inference.types import (
    LENGTH,
    NEVER,
    AllocationSite,
    Slot,
    Type,
    is_counting,
)
from golf.compiler.ir.ranges import LONGEST

Made = TypeVar("Made")
# A range that has grown this often is widened.
_EXACT_GROWTHS = 3


class Mark(Enum):
    """Something that a later part of the rules may reveal, and an earlier part must know."""

    EXACT_NONE = auto()  # None must differ from 0, False and "".
    EXACT_BOOLS = auto()  # True must differ from 1.
    NEGATIVE_FLOATS = auto()  # Then a float whose range begins at 0 may be -0.0.
    INFINITIES = auto()  # One is written or may be typed, so a range without end may hold it.
    NANS = auto()  # A float whose range has 0 and no upper end may be NaN.
    SHOWN_SIGNS = auto()  # The sign of a float's zero is seen, so an int must not be -0.
    BOXED_FLOATS = auto()  # 1.0 must differ from 1.
    ORDERED_ROLLS = auto()  # The verifier can follow the page only if it rolls as Python does.
    IDENTITIES = auto()  # Objects are compared by which they are, and not by what they hold.
    WIDTHS = auto()  # Boards carry their width, because nothing else tells it.
    KEEPS_TURN = auto()  # Of a site: `keep_turn()` may have been called on the board.
    CHANGED = auto()  # Of a site.
    UNORDERED = auto()  # Of a site: its members stand in an order that only a set gave them.
    FROM_SET = auto()  # Of a site: it lists the members of a set, even one with a fixed order.
    UNSORTED = auto()  # Of a constant set's site: Python's order of it does not rise.
    DISTINCT = auto()  # Of a site: no two of the members that it was made with are equal.
    VIEW = auto()  # Of a site: its lists stand for views of a dict.
    ITERATED = auto()  # Of a dict's site: it is needed whole, and not only looked up.
    TAGGED = auto()  # Of a class: its records end in a number that tells them from other arrays.
    INSPECTED = auto()  # Of a piece's class: the rules look inside, so it is painted last.
    LISTED_PIECES = auto()  # A painted piece is in an array, to tell it from text to escape.
    SCORES = auto()  # A computer or the rules read the score of a `Turn`, so it is worked out.
    LAZY = auto()  # Of a node or a generator: it needs a real iterator, and not a loop in place.
    LONG = auto()  # Of a kept range's site: it may have more members than a list can.
    ENDLESS = auto()  # Of a `Long` range: it surely has too many, or nothing bounds them.
    MAY_FAIL = auto()  # Of a routine: it has a value on which the page may throw or run on.
    STOPPED = auto()  # Of a generator: a loop may leave it before its end.
    LATE = auto()  # Of a variable: a generator expression may read it at any later time.
    PASSED = auto()  # Of a routine: it is called through a variable.
    OWN_DEFAULTS = auto()  # Of a routine: a caller cannot know which defaults to give it.
    LABELLED = auto()  # Of a site: a property tells its arrays from those of other classes.
    ODD_ATOMS = auto()  # An enum's member, a class or a function must differ from any int.
    REFUSED = auto()  # Of a routine: it cannot be translated, but it may have few enough cases.
    CACHED = auto()  # Of a routine: `functools.cache` wraps it.
    UNEXPLAINED = auto()  # The page may throw what no `raise` or check has made.
    ARGUMENTS = auto()  # The rules read an exception's `args`.
    AMONG_LISTS = auto()  # Of a class: its instances' tag must differ from any member of a list.
    SHORT_LIVED = auto()  # Of a closure's site: a variable that it reads is soon another's.


class Facts:
    def __init__(self) -> None:
        self.slots: dict[Hashable, Slot] = defaultdict(Slot)
        self._marks: set[tuple[Mark, Hashable]] = set()
        self.forget()

    def forget(self) -> None:
        """Start afresh. Callers may hold slots, and have made marks that have no subject."""
        self.grew = False
        for slot in self.slots.values():
            slot.type, slot.growths = NEVER, 0
        self._marks = {each for each in self._marks if each[1] is None}
        self._remembered: dict[Hashable, Any] = {}
        self.packing = Packing()
        self._sites: dict[Hashable, AllocationSite] = {}
        self._sets: dict[Hashable, dict[Hashable, None]] = defaultdict(dict)
        self._counting: Counter[Hashable] = Counter()
        self._counted: Counter[Hashable] = Counter()

    def begin_pass(self) -> None:
        self.grew = False
        self._counted, self._counting = self._counting, Counter()

    def abandon_pass(self) -> None:
        """It stopped halfway, so the next must go by the counts of the one before."""
        self._counting = self._counted

    def remembered(self, key: Hashable, make: Callable[[], Made]) -> Made:
        """One object for all passes. Facts are filed by identity, so it must not be made again."""
        if key not in self._remembered:
            self._remembered[key] = make()
        return cast(Made, self._remembered[key])

    def mark(self, mark: Mark, subject: Hashable = None) -> None:
        self.grew |= not self.marked(mark, subject)
        self._marks.add((mark, subject))

    def marked(self, mark: Mark, subject: Hashable = None) -> bool:
        return (mark, subject) in self._marks

    def any_marked(self, mark: Mark, type: Type) -> bool:
        return any(self.marked(mark, site) for site in type.sites)

    def gathered(self, key: Hashable, *more: Hashable) -> list[Hashable]:
        """All that was ever given under the key, in order."""
        found = self._sets[key]
        self.grew |= not all(each in found for each in more)
        found.update(dict.fromkeys(more))
        return list(found)

    def note_shape(self, size: Span, width: Span | None) -> None:
        """Records a new board's size and width, to learn whether the size tells the width."""
        is_known = width and size.least == size.most and width.least == width.most
        self.gathered(Mark.WIDTHS, (size.lo, width.lo) if width and is_known else None)

    def widths_by_size(self) -> dict[int, int] | None:
        """None where a board's size does not tell its width, which boards then carry."""
        shapes: list[Any] = self.gathered(Mark.WIDTHS)
        if None in shapes or len(dict(shapes)) < len(shapes):
            self.mark(Mark.WIDTHS)
        return None if self.marked(Mark.WIDTHS) else dict(shapes)

    def count(self, key: Hashable) -> int:
        """Counts one use, and says how many the pass before had."""
        self._counting[key] += 1
        return self._counted[key]

    def site(self, key: Hashable, cls: type, arity: int | None) -> AllocationSite:
        if (key, cls, arity) not in self._sites:
            self._sites[key, cls, arity] = AllocationSite(cls, arity)
        return self._sites[key, cls, arity]

    def is_made_at(self, site: AllocationSite, place: Hashable) -> bool:
        return self._sites.get(((place, None), site.cls, site.arity)) is site

    def sets_to_pack(self) -> frozenset[AllocationSite]:
        """Bits come in rising order, which may only stand for an order that nothing sees."""

        def may_pack(site: AllocationSite) -> bool:
            is_seen = self.marked(Mark.UNSORTED, site) and not self.marked(Mark.UNORDERED, site)
            is_seen |= self.marked(Mark.LABELLED, site)
            return not (is_seen or self.marked(Mark.CHANGED, site))

        return self.packing.chosen(self._sites.values(), may_pack)

    def grow(self, slot: Slot, type: Type, widens: bool = True) -> Type:
        """The slot's type, once it holds values of this one too."""
        joined = slot.type | type
        if joined is not slot.type and _plain(joined) != slot.type:
            has_new_range = (joined.ints, joined.floats) != (slot.type.ints, slot.type.floats)
            has_open_text = joined.text and (not joined.text.values or is_counting(joined.text))
            if has_new_range or has_open_text:
                slot.growths += 1
            if widens and slot.growths > _EXACT_GROWTHS:
                joined = joined.widened(slot.type)
            slot.type, self.grew = _plain(joined), True
        return slot.type

    def grow_length(self, site: AllocationSite, length: Span, widens: bool = True) -> None:
        slot, length = site.slots[LENGTH], length_between(length.least, length.most)
        before = slot.type.ints
        joined = length | before if before else length
        if joined != before:
            slot.growths += 1
            if widens and before and slot.growths > _EXACT_GROWTHS:
                shortest = joined.lo if joined.lo == before.lo else min(joined.lo, 1)
                joined = Span(shortest, joined.hi if joined.hi == before.hi else LONGEST)
            slot.type, self.grew = Type(ints=joined), True


def _plain(type: Type) -> Type:
    """Without the hint for widening, which is no reason for another pass."""
    if type.ints and type.ints.added:
        return replace(type, ints=type.ints._replace(added=False))
    return type
