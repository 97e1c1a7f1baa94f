"""Iterators, `itertools` and `functools`."""

import functools
import itertools
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

Items = Iterable[Any]
Function = Callable[..., Any]


def enumerated(members: Items, number: int) -> Iterator[Any]:
    for member in members:
        yield number, member
        number += 1


def zipped(first: Items, second: Items) -> Iterator[Any]:
    others = iter(second)
    for member in first:
        for other in others:
            yield member, other
            break
        else:
            return


def zipped_three(first: Items, second: Items, third: Items) -> Iterator[Any]:
    return ((a, b, c) for (a, b), c in zip(zip(first, second), third))  # noqa: B905


def backwards(members: Sequence[Any], size: int) -> Iterator[Any]:
    while 0 < size <= len(members):
        size -= 1
        yield members[size]


def mapped(function: Callable[[Any], Any], members: Items) -> Iterator[Any]:
    for member in members:
        yield function(member)


def filtered(keeps: Callable[[Any], Any], members: Items) -> Iterator[Any]:
    for member in members:
        if keeps(member):
            yield member


def reduced(function: Callable[[Any, Any], Any], members: Items, result: Any) -> Any:
    for member in members:
        result = function(result, member)
    return result


def reduced_from_first(function: Callable[[Any, Any], Any], members: Items) -> Any:
    result, *others = members
    for member in others:
        result = function(result, member)
    return result


def summed(members: Items, total: Any) -> Any:
    for member in members:
        total = total + member
    return total


def counting(number: int = 0, step: int = 1) -> Iterator[int]:
    while True:
        yield number
        number += step


def stepping(number: int, stop: int, step: int) -> Iterator[int]:
    while number < stop if step > 0 else number > stop:
        yield number
        number += step


def cycled(members: Items) -> Iterator[Any]:
    seen = []
    for member in members:
        yield member
        seen.append(member)
    while seen:
        yield from seen


def chained(*parts: Items) -> Iterator[Any]:
    for part in parts:
        yield from part


def chained_from(parts: Iterable[Items]) -> Iterator[Any]:
    for part in parts:
        yield from part


def while_true(holds: Callable[[Any], Any], members: Items) -> Iterator[Any]:
    for member in members:
        if not holds(member):
            return
        yield member


def in_pairs(members: Items) -> Iterator[Any]:
    before: list[Any] = []
    for member in members:
        if before:
            yield before.pop(), member
        before.append(member)


def choices(members: Sequence[Any], size: int, barred: str) -> Iterator[Any]:
    """Permutations if `barred` is "==", combinations if "<=", and those with repeats if "<"."""
    row: list[int] = []
    at = 0  # The next place to try at the end of the row.
    while size <= len(members) or barred == "<":
        if len(row) == size:
            yield tuple([members[place] for place in row])
        needed = size - len(row) if barred == "<=" else 1
        if len(row) == size or at + needed > len(members):
            if not row:
                return
            at = row.pop() + 1
        elif barred == "==" and at in row:
            at += 1
        else:
            row.append(at)
            at = 0 if barred == "==" else at + (barred == "<=")


def extended(rows: Items, members: Sequence[Any]) -> Iterator[Any]:
    """One more factor of a product."""
    for row in rows:
        for member in members:
            yield (*row, member)


def transposed(rows: Sequence[Sequence[Any]]) -> list[Any]:
    return [tuple(row[at] for row in rows) for at in range(min(map(len, rows), default=0))]


def first_few(members: Items, count: int) -> Iterator[Any]:
    for member in members if count else ():
        yield member
        count -= 1
        if not count:
            return


def stretch(members: Items, start: int | None, stop: int | None, step: int = 1) -> Iterator[Any]:
    first = start or 0
    for at, member in enumerate(members if stop is None or stop > 0 or first > 0 else ()):
        if at >= first and (at - first) % step == 0 and (stop is None or at < stop):
            yield member
        if stop is not None and at + 1 >= max(stop, first):
            return


def repeated(member: Any, times: int | None = None) -> Iterator[Any]:
    while times is None or times > 0:
        yield member
        times = None if times is None else times - 1


def accumulated(members: Items, func: Any = None, *, initial: Any = None) -> Iterator[Any]:
    total = initial
    if initial is not None:
        yield initial
    for member in members:
        total = member if total is None else total + member if func is None else func(total, member)
        yield total


def after_true(holds: Function, members: Items) -> Iterator[Any]:
    has_begun = False
    for member in members:
        has_begun = has_begun or not holds(member)
        if has_begun:
            yield member


def selected(members: Items, flags: Items) -> Iterator[Any]:
    return (member for member, flag in zip(members, flags) if flag)  # noqa: B905


def spread_over(function: Function, rows: Items) -> Iterator[Any]:
    return (function(*row) for row in rows)


def zipped_to_longest(first: Items, second: Items, *, fillvalue: Any = None) -> Iterator[Any]:
    others = iter(second)
    for member in first:
        yield member, next(others, fillvalue)
    for other in others:
        yield fillvalue, other


def grouped(members: Items, key: Any = None) -> Iterator[Any]:
    """As in Python, the groups share one iterator, and each ends when the next is asked for."""
    source = iter(members)
    ahead: list[Any] = []  # The next member with its key, once that has been read.
    number = 0

    def has_more() -> bool:
        for member in () if ahead else source:
            ahead.append((member if key is None else key(member), member))
            break
        return bool(ahead)

    def group(wanted: Any, own_number: int) -> Iterator[Any]:
        while number == own_number and has_more() and ahead[0][0] == wanted:
            yield ahead.pop()[1]

    while has_more():
        current = ahead[0][0]
        yield current, group(current, number)
        number += 1
        while has_more() and ahead[0][0] == current:
            ahead.pop()


def item_getter(key: Any, second_key: Any = None) -> Function:
    return lambda owner: owner[key] if second_key is None else (owner[key], owner[second_key])


def attribute_getter(name: str) -> Function:
    return lambda owner: getattr(owner, name)


def with_first(function: Function, /, *first: Any, **fixed: Any) -> Function:
    return lambda *others: function(*first, *others, **fixed)


FUNCTIONS: dict[object, Function] = {
    itertools.count: counting,
    itertools.cycle: cycled,
    itertools.repeat: repeated,
    itertools.chain: chained,
    itertools.chain.from_iterable: chained_from,
    itertools.accumulate: accumulated,
    itertools.takewhile: while_true,
    itertools.dropwhile: after_true,
    itertools.compress: selected,
    itertools.starmap: spread_over,
    itertools.islice: stretch,
    itertools.pairwise: in_pairs,
    itertools.zip_longest: zipped_to_longest,
    itertools.groupby: grouped,
    operator.itemgetter: item_getter,
    operator.attrgetter: attribute_getter,
    functools.partial: with_first,
}
