"""Building and walking JavaScript trees."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from golf.compiler.js import syntax
from golf.compiler.js.effects import effects
from golf.compiler.js.expressions import (
    Array,
    Assign,
    Binary,
    Call,
    Comma,
    Copy,
    Empty,
    FrozenCopy,
    Global,
    Index,
    Literal,
    Member,
    Put,
    Spread,
    String,
    Tagged,
    Ternary,
    Unary,
    Variable,
)
from golf.compiler.js.node import Js as Js
from golf.compiler.js.statements import Arrow, Block

EMPTY: Js = Empty()


def variable(name: str) -> Js:
    return Variable(name)


def raw(text: str) -> Js:
    """A global's name, a number or a regular expression."""
    return Global(text) if text.isidentifier() else Literal(text)


@lru_cache(maxsize=4096)
def number(value: int) -> Js:
    if value < 0:
        return unary("-", number(-value))
    digits = str(value)
    stem = digits.rstrip("0") or "0"
    spellings = [raw(digits), raw(f"{stem}e{len(digits) - len(stem)}"), raw(hex(value))]
    if value > 99999 and value & value - 1 == 0:
        spellings.append(binary("**", raw("2"), number(value.bit_length() - 1)))
    return min(spellings, key=lambda spelling: spelling.size_at(syntax.POWER))


def string(text: str) -> Js:
    return String(text)


def unary(op: str, operand: Js) -> Js:
    return Unary(op, operand)


def binary(op: str, left: Js, right: Js) -> Js:
    if isinstance(right, Binary) and right.op == op and op in ("|", "&", "^", "&&", "||"):
        return binary(op, binary(op, left, right.left), right.right)
    return Binary(op, left, right)


def ternary(test: Js, yes: Js, no: Js) -> Js:
    return Ternary(test, yes, no)


def assign(target: Js, value: Js, op: str = "=") -> Js:
    return Assign(op, target, value)


def comma(*parts: Js) -> Js:
    flat = [p for part in parts for p in (part.kids if isinstance(part, Comma | Empty) else [part])]
    return Comma(tuple(flat)) if len(flat) > 1 else flat[0] if flat else EMPTY


def last(js: Js) -> Js:
    """The part that gives its value."""
    return js.parts[-1] if isinstance(js, Comma) else js


def results(js: Js) -> list[Js]:
    """The parts that may give its value."""
    if isinstance(js, Ternary):
        return [*results(js.yes), *results(js.no)]
    return results(js.parts[-1]) if isinstance(js, Comma) else [js]


def steps_unused(js: Js) -> tuple[Js, ...]:
    """The first kids of a sequence, whose values nothing reads."""
    return js.kids if isinstance(js, Block) else js.kids[:-1] if isinstance(js, Comma) else ()


def block(*statements: Js) -> Js:
    nested = Block | Empty
    return Block(tuple([s for x in statements for s in (x.kids if isinstance(x, nested) else [x])]))


def call(function: Js, *arguments: Js) -> Js:
    return Call(function, arguments)


def member(owner: Js, name: str) -> Js:
    return Member(owner, name)


def method(owner: Js, name: str, *arguments: Js) -> Js:
    return Call(Member(owner, name), arguments)


def tagged(function: Js, text: str) -> Js:
    return Tagged(function, text)


def index(owner: Js, key: Js) -> Js:
    return Index(owner, key)


def array(*members: Js) -> Js:
    return Array(members)


def copy(original: Js, is_frozen: bool = False) -> Js:
    """Of what is surely an array."""
    return (FrozenCopy if is_frozen else Copy)((Spread(original),))


def put(original: Js, key: Js, value: Js) -> Js:
    """`original.with(key, value)`, where the key is not negative."""
    return Put(Member(original, "with"), (key, value))


def spread(sequence: Js) -> Js:
    return Spread(sequence)


def arrow(params: Sequence[Js], body: Js) -> Js:
    """Unused parameters at the end are left out."""
    kept = list(params)
    while len(kept) > 1 and isinstance(kept[-1], Variable) and kept[-1] not in effects(body).reads:
        kept.pop()
    return Arrow(tuple(kept), body)


def shortest(*spellings: Js, precedence: int = syntax.ASSIGNMENT) -> Js:
    return min(spellings, key=lambda spelling: spelling.size_at(precedence))


def walk(root: Js) -> Iterator[Js]:
    """Each distinct node once, in order of first appearance."""
    seen, stack = set(), [root]
    while stack:
        js = stack.pop()
        if js not in seen:
            seen.add(js)
            yield js
            stack += reversed(js.kids)


def transform(root: Js, rewrite: Callable[[Js], Js]) -> Js:
    """Rewrite every node, from the leaves up."""
    done: dict[Js, Js] = {}

    def visit(js: Js) -> Js:
        if js not in done:
            done[js] = rewrite(js.with_kids([visit(kid) for kid in js.kids]))
        return done[js]

    return visit(root)


def mentions(root: Js) -> Counter[Js]:
    """How often each variable stands in the printed code."""
    times = Counter([root])
    for js in sorted(walk(root), key=lambda js: -js.size):  # Parents before their kids.
        for kid in js.kids:
            times[kid] += times[js]
    return Counter({js: count for js, count in times.items() if isinstance(js, Variable)})
