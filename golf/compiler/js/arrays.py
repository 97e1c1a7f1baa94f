"""Spelling an array of constants."""

from collections.abc import Iterator, Sequence

from golf.compiler.js import tree
from golf.compiler.js.expressions import (
    Array,
    Literal,
    Member,
    PrimitiveVariable,
    Spread,
    String,
    Tagged,
)
from golf.compiler.js.parse import js
from golf.compiler.js.tree import Js

_ROW, _PLACE = tree.variable("row_text"), PrimitiveVariable("row_place")


def array_of(members: Sequence[Js]) -> Js:
    """The shortest code for a new array of these."""
    ways = [tree.array(*members)]
    if len(members) < 3:
        return ways[0]
    count = tree.number(len(members))
    if len(set(members)) == 1 and isinstance(members[0], Literal | String):
        ways.append(js("Array($count).fill($member)", count=count, member=members[0]))
    if list(members) == list(map(tree.number, range(len(members)))):
        ways.append(js("[...Array($count).keys()]", count=count))
    ways += _in_even_steps(members)
    texts = [member.text for member in members if isinstance(member, String)]
    if len(texts) == len(members):
        if all(len(text) == 1 for text in texts):
            ways.append(tree.array(tree.spread(_repeating("".join(texts)))))
        for mark in _spare_mark(texts):
            ways.append(tree.tagged(tree.member(tree.string(mark.join(texts)), "split"), mark))
    rows = list(map(texts_of, members))
    if all(rows):
        ways += _from_texts(rows)
    return tree.shortest(*ways)


def _in_even_steps(members: Sequence[Js]) -> Iterator[Js]:
    """`[3,5,7,…]`, as a loop that other loops can join."""
    digits = [each.text for each in members if isinstance(each, Literal) and each.text.isdigit()]
    numbers = list(map(int, digits)) if len(digits) == len(members) else [0, 0]
    first, step = numbers[0], numbers[1] - numbers[0]
    is_even = all(number == first + at * step for at, number in enumerate(numbers))
    if is_even and step > 0 and numbers[-1] < 2**31:
        member = tree.binary("*", _PLACE, tree.number(step)) if step > 1 else _PLACE
        member = js("-~$a" if first == 1 else "$a + $first", a=member, first=tree.number(first))
        count = js("[...Array($count)]", count=tree.number(len(numbers)))
        yield tree.method(count, "map", tree.arrow([_ROW, _PLACE], member))


def texts_of(array: Js) -> list[str]:
    """Empty unless it is an array of texts, as `array_of` spells one."""
    match array:
        case Array([Spread(String(text))]):
            return list(text)
        case Tagged(Member(String(text), "split"), mark) if mark:
            return text.split(mark)
        case Array(members) if all(isinstance(member, String) for member in members):
            return [str(member.label[1]) for member in members]
    return []


def _from_texts(rows: Sequence[Sequence[str]]) -> Iterator[Js]:
    """One text for each row, and one function that cuts them all up."""
    texts = [text for row in rows for text in row]
    cuts = {"": tree.array(tree.spread(_ROW))} if all(len(text) == 1 for text in texts) else {}
    for mark in _spare_mark(texts):
        cuts[mark] = tree.tagged(tree.member(_ROW, "split"), mark)
    for mark, cut in cuts.items():
        joined = array_of([tree.string(mark.join(row)) for row in rows])
        yield tree.method(joined, "map", tree.arrow([_ROW], cut))


def _spare_mark(texts: Sequence[str]) -> list[str]:
    return [mark for mark in " ,|~" if mark not in "".join(texts)][:1]


def _repeating(text: str) -> Js:
    period = (text * 2).index(text, 1)
    repeated = tree.method(tree.string(text[:period]), "repeat", tree.number(len(text) // period))
    return tree.shortest(tree.string(text), repeated)
