"""What encodings need of JavaScript's arrays and strings, beyond what rules can say."""

from collections.abc import Callable

from golf.compiler.ir.node import BOOLEAN, Node, Type, make, operation, var


@operation("digits")
def digits(value: str) -> Node:
    numbers = list(map(int, value))
    held = Type(min(numbers), max(numbers), "string", 1, len(value), len(value), loose=True)
    return make("digits", held, value=value)


@operation("spread")
def spread(string: Node) -> Node:
    return make("spread", string.type._replace(kind="list"), string)


@operation("joined")
def joined(sequence: Node) -> Node:
    """One digit a member."""
    if sequence.type.kind == "string" or sequence.op == "spread":
        return sequence.args[0] if sequence.op == "spread" else sequence
    return make("joined", sequence.type._replace(kind="string", loose=True), sequence)


@operation("with")
def with_member(sequence: Node, at: Node, member: Node) -> Node:
    held = _holding(sequence, member)
    return make("with", held, sequence, at, member, risky=sequence.type.kind == "list")


@operation("remap")
def remap(sequence: Node, body: Callable[[Node, Node], Node]) -> Node:
    """A sequence of the same kind, made from each member and its index."""
    member = var("glyph", sequence.type.element())
    at = var("other", Type(0, sequence.type.longest - 1))
    result = body(member, at)
    return make("remap", _holding(sequence, result), sequence, params=(member, at), body=result)


@operation("matches")
def matches(sequence: Node, *holes: Node, value: tuple[str, ...]) -> Node:
    """A regular expression, given as the text around its holes. Arrays match joined by commas."""
    if any(hole.is_const for hole in holes):
        texts, left = [value[0]], []
        for hole, text in zip(holes, value[1:], strict=True):
            if hole.is_const:
                texts[-1] += f"{hole.value}{text}"
            else:
                texts.append(text)
                left.append(hole)
        return matches(sequence, *left, value=tuple(texts))
    return make("matches", BOOLEAN, sequence, *holes, value=value)


@operation("spaced")
def spaced(string: Node, value: int) -> Node:
    """The string with a dash after each `value` digits. Only patterns may look at it."""
    return make("spaced", string.type, string, value=value)


@operation("occurrences")
def occurrences(string: Node, digit: Node) -> Node:
    """One more than the count of the digit, which is what split() gives."""
    return make("occurrences", Type(1, string.type.longest + 1), string, digit)


@operation("equal")
def equal(sequence: Node, other: Node) -> Node:
    return make("equal", BOOLEAN, sequence, other)


def _holding(sequence: Node, member: Node) -> Type:
    lo, hi = min(sequence.lo, member.lo), max(sequence.hi, member.hi)
    return sequence.type._replace(lo=lo, hi=hi)


@operation("holds")
def holds(sequence: Node, at: Node, member: Node) -> Node:
    """Like comparing a member, but false and not garbage past either end."""
    return make("holds", BOOLEAN, sequence, at, member)
