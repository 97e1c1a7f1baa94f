"""One expression for two that are much alike, such as the tests of whether each side has won."""

import re
from collections.abc import Mapping

from golf.compiler.ir.floods import Reach
from golf.compiler.ir.lists import First, Index, Some, Total
from golf.compiler.ir.logic import cond
from golf.compiler.ir.loops import Bundle
from golf.compiler.ir.node import Binder, Node, Scalar, const
from golf.compiler.ir.sequences import Matches, OrZero, matches

# Each means the same whatever the ranges of its parts.
_OPENED = Scalar | Index | OrZero | Some | First | Total | Reach
_NUMBERS = re.compile(r"(\d)")


def merged(is_first: Node, a: Node, b: Node) -> Node:
    """The same as `cond`, but the test is made only at the parts in which they differ."""
    others = dict(zip(a.args, b.args, strict=False))
    if isinstance(a, Bundle):
        return Bundle(tuple(merged(is_first, *pair) for pair in zip(a.args, b.args, strict=True)))
    if (
        isinstance(a, Matches)
        and isinstance(b, Matches)
        and a.sequence is b.sequence
        and len(a.holes) == len(b.holes)
    ):
        return _one_pattern(is_first, a, b)
    is_alike = _outline(a) == _outline(b) and [*map(others.__getitem__, a.args)] == [*b.args]
    if a is b or not (is_alike and a.args and isinstance(a, _OPENED)):
        return cond(is_first, a, b)

    def new(node: Node, bindings: Mapping[Node, Node] | None = None) -> Node:
        if bindings and isinstance(a, Binder) and isinstance(b, Binder):
            return merged(is_first, a(*bindings.values()), b(*bindings.values()))
        return merged(is_first, node, others[node])

    return a.rebuilt(new)


def _one_pattern(is_first: Node, a: Matches, b: Matches) -> Node:
    """Patterns that differ only in some numbers get holes for those."""
    texts, holes = [], []
    filled = [merged(is_first, *pair) for pair in zip(a.holes, b.holes, strict=True)]
    for one, other, hole in zip(a.texts, b.texts, (*filled, None), strict=True):
        ours, theirs = _NUMBERS.split(one), _NUMBERS.split(other)
        if ours[::2] != theirs[::2]:
            return cond(is_first, a, b)
        numbers = zip(map(int, ours[1::2]), map(int, theirs[1::2]), strict=True)
        texts += ours[::2]
        holes += [cond(is_first, const(x), const(y)) for x, y in numbers] + ([hole] if hole else [])
    return matches(a.sequence, texts, holes)


def _outline(node: Node) -> object:
    """All of it but for its parts. A binder's label begins with its params and its body."""
    fields = node.label[3:] if isinstance(node, Binder) else node.label
    visited = node.params[0].type if isinstance(node, Reach) else None
    return type(node), fields, visited, [part.type.kind for part in node.parts]
