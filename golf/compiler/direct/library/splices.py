"""`row[:i] + (x,) + row[i + 1:]`, which is how Python changes a member of a tuple or a string.

Seen as a whole it is `row.with(i,x)`, and as long as `row`. Its three parts tell neither.
"""

from collections.abc import Callable
from dataclasses import replace

from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import Span, length_between
from golf.compiler.direct.inference.types import Type, union
from golf.compiler.direct.library import sequences, streams
from golf.compiler.direct.library.numbers import integer, selected
from golf.compiler.direct.values import Cut, Value
from golf.compiler.ir import arithmetic
from golf.compiler.ir.node import Node
from golf.compiler.js import tree
from golf.compiler.js.expressions import Spread


def added(ctx: Context, head: Cut, more: Value, plainly: Callable[[], Value]) -> Value:
    """`+` after a slice. `plainly` gives it as any other sum."""
    tail, whole = more.cut, head.whole
    if head.start or not head.stop:
        return plainly()
    if not tail or tail.whole.path != whole.path:
        return replace(plainly(), cut=head._replace(added=(*head.added, more)))
    if tail.stop or not tail.start:
        return plainly()
    if not (ends := head.stop.type | tail.start.type).is_int or ends.is_wide:
        return plainly()
    at = integer(ctx, head.stop)
    gap = arithmetic.sub(integer(ctx, tail.start), at)
    if not (at.lo >= 0 and 0 <= gap.lo == gap.hi):
        return plainly()
    size, is_inside = whole.type.length, at.hi + gap.hi <= whole.type.length.lo
    length = Span(max(size.lo - gap.hi, 0), size.hi - gap.hi if is_inside else size.hi)
    for each in head.added:
        length = length.plus(each.type.length)
    length = length_between(length.lo, length.hi)
    if whole.type.is_text:
        text = plainly()
        assert text.type.text
        narrower = (
            text.type.text if text.type.text.values else text.type.text._replace(length=length)
        )
        return Value(Type(text=narrower), text.js)
    types = [whole.type, *[each.type for each in head.added]]
    if any(ctx.facts.any_marked(Mark.UNORDERED, each) for each in types):
        return plainly()
    js = _spliced(ctx, head, at, int(gap.hi), is_inside)
    return sequences.like(ctx, whole.type, js, union(each.members for each in types), length)


def _spliced(ctx: Context, head: Cut, at: Node, gap: int, is_inside: bool) -> tree.Js:
    new = [member for each in head.added for member in streams.spread(each.js)]
    if is_inside and gap == len(new) == 1 and not isinstance(new[0], Spread):
        return tree.put(head.whole.js, selected(ctx, at), new[0])
    return tree.method(head.whole.js, "toSpliced", selected(ctx, at), tree.number(gap), *new)
