"""Library functions that are easiest to say in Python. They are translated like the rules.

None of this is ever run, so it keeps to the Python that compiles.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from golf.rules.board import Board

Items = Iterable[Any]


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


def sliced(
    members: Sequence[Any], start: int | None, stop: int | None, step: int | None
) -> list[Any]:
    size, step = len(members), step or 1
    least, most = (-1, size - 1) if step < 0 else (0, size)

    def clamped(end: int | None, default: int) -> int:
        return default if end is None else min(max(end + size if end < 0 else end, least), most)

    first = clamped(start, most if step < 0 else least)
    return [members[at] for at in range(first, clamped(stop, least if step < 0 else most), step)]


def rotate(members: deque[Any], steps: int) -> None:
    for _ in range(steps % (len(members) or 1)):
        members.appendleft(members.pop())


def count_into(counter: Counter[Any], members: Any, sign: int) -> None:
    if isinstance(members, dict):
        for key, times in members.items():
            counter[key] += times * sign
    else:
        for member in members:
            counter[member] += sign


def most_common(counter: Counter[Any], count: int | None) -> list[Any]:
    ranked = sorted(counter.items(), key=lambda pair: pair[1], reverse=True)
    return ranked if count is None else ranked[: max(count, 0)]


def sequence_text(members: Sequence[Any]) -> str:
    inside = ", ".join(map(repr, members))
    if isinstance(members, list):
        return f"[{inside}]"
    return f"({inside},)" if len(members) == 1 else f"({inside})"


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


def multiplied(members: Items) -> Any:
    product = 1
    for member in members:
        product *= member
    return product


def greatest_divisor(a: int, b: int) -> int:
    while b:
        a, b = b, a % b
    return abs(a)


def counting(number: int = 0, step: int = 1) -> Iterator[int]:
    while True:
        yield number
        number += step


def cycled(members: Items) -> Iterator[Any]:
    seen = []
    for member in members:
        yield member
        seen.append(member)
    while seen:
        yield from seen


def first_few(members: Items, count: int) -> Iterator[Any]:
    for member in members if count else ():
        yield member
        count -= 1
        if not count:
            return


def chained(*parts: Items) -> Iterator[Any]:
    for part in parts:
        yield from part


def chained_from(parts: Iterable[Items]) -> Iterator[Any]:
    for part in parts:
        yield from part


def accumulated(members: Items) -> Iterator[int]:
    total = 0
    for member in members:
        total += member
        yield total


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


def runs(members: Items) -> list[Any]:
    found: list[Any] = []
    for member in members:
        if found and found[-1][0] == member:
            found[-1][1].append(member)
        else:
            found.append((member, [member]))
    return found


def choices(members: Sequence[Any], size: int, in_any_order: bool) -> list[Any]:
    rows: list[list[int]] = [[]]
    for _ in range(size):
        rows = [
            [*row, at]
            for row in rows
            for at in range(len(members))
            if (at not in row if in_any_order else not row or at > row[-1])
        ]
    return [tuple(members[at] for at in row) for row in rows]


def transposed(rows: Sequence[Sequence[Any]]) -> list[Any]:
    return [tuple(row[at] for row in rows) for at in range(min(map(len, rows), default=0))]


def heap_push(heap: list[Any], member: Any) -> None:
    at = len(heap)
    heap.append(member)
    while at > 0 and member < heap[(at - 1) // 2]:
        heap[at] = heap[(at - 1) // 2]
        at = (at - 1) // 2
    heap[at] = member


def heap_pop(heap: list[Any]) -> Any:
    """The hole at the top sinks to a leaf, and the last member rises from there, as in Python."""
    least, last, at = heap[0], heap.pop(), 0
    if heap:
        while (child := 2 * at + 1) < len(heap):
            child += child + 1 < len(heap) and not heap[child] < heap[child + 1]
            heap[at], at = heap[child], child
        while at > 0 and last < heap[(at - 1) // 2]:
            heap[at] = heap[(at - 1) // 2]
            at = (at - 1) // 2
        heap[at] = last
    return least


def board_text(board: Board) -> str:
    starts = range(0, len(board), board.width)
    return "/".join("".join(tuple(board)[at : at + board.width]) for at in starts)


def parsed_board(text: str, pad: str | None) -> Board:
    rows = text.split("/")
    width = max(map(len, rows))
    return Board(
        tuple("".join(row if pad is None else row.ljust(width, pad) for row in rows)), width
    )


def dropped(board: Board, cell: int, glyph: str) -> Board:
    empty, at = board[cell], cell % len(board)
    while at + board.width < len(board) and board[at + board.width] == empty:
        at += board.width
    return board.put(at, glyph)


def has_line(board: Board, glyph: str, length: int) -> bool:
    width = board.width
    return any(
        all(
            0 <= cell % width + across * n < width
            and (at := cell + (down * width + across) * n) < len(board)
            and board[at] == glyph
            for n in range(length)
        )
        for cell, held in enumerate(board)
        if held == glyph
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
    )


def neighbours(board: Board, cell: int, diagonal: bool) -> list[int]:
    y, x = divmod(cell % len(board), board.width)
    return [
        row * board.width + column
        for row in range(max(y - 1, 0), min(y + 2, board.height))
        for column in range(max(x - 1, 0), min(x + 2, board.width))
        if 0 < (row - y) ** 2 + (column - x) ** 2 < 2 + bool(diagonal)
    ]
