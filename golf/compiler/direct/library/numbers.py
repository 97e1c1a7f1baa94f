"""Arithmetic. Whole numbers go through the value IR, which knows what each range allows."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from math import inf

from golf.compiler.choices import Inapplicable
from golf.compiler.code.nodes import Operator
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import PLACEHOLDER, Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import Span
from golf.compiler.direct.inference.types import BOOL, Type, describe, of_scalar, union
from golf.compiler.direct.library import floats
from golf.compiler.direct.library.floats import is_float
from golf.compiler.direct.library.helpers import shared
from golf.compiler.direct.values import ALWAYS, NOT_EVER, Test, Unreachable, Value
from golf.compiler.ir import arithmetic, logic
from golf.compiler.ir import node as ir
from golf.compiler.ir.node import Node
from golf.compiler.ir.ranges import SAFE
from golf.compiler.js import tree
from golf.compiler.js.expressions import Filled, Index
from golf.compiler.js.library import is_boolean
from golf.compiler.js.tree import Js
from golf.compiler.selection import forms

_RELATIONS: dict[str, tuple[Callable[[Node, Node], Node], str]] = {
    "==": (logic.eq, "!="),
    "<": (logic.lt, ">="),
    "<=": (logic.le, ">"),
}
_PLAIN_FORMS = (forms.NUMBER, forms.PRINTABLE, forms.OPERAND)
# Arithmetic on more is written out, and its user starts afresh. That keeps time linear.
_MOST_UNKNOWNS = 8


def plain(value: Value) -> Value:
    """As an operand: not None, and a member of an `IntEnum` or `StrEnum` is what it equals."""
    type = value.type.present
    if members := [a for a in type.atoms if isinstance(a, Enum) and isinstance(a, int | str)]:
        others = tuple(atom for atom in type.atoms if not any(atom is m for m in members))
        type = replace(type, atoms=others) | union(of_scalar(m.value) for m in members)
    if not type:
        raise Unreachable
    return value if type is value.type else replace(value, type=type, path=None)


def integer(ctx: Context, value: Value) -> Node:
    if value.node:
        return value.node
    type = plain(value).type
    if not (span := type.whole):
        raise Refusal(f"{describe(type)} where a whole number is needed", "convert it with int().")
    if span.least == span.most:
        return ir.const(span.least)
    js, form = value.js, forms.NUMBER
    if span.is_wide:
        is_big = span.reach > SAFE
        js = tree.call(tree.raw("BigInt" if is_big else "Number"), js)
        form = forms.BIG if is_big else form
    elif type.bools:
        js, form = (tree.unary("+", js), form) if type.ints else (js, forms.BOOLEAN)
    # Equal code is one unknown, which lets `x // 8 * 8 + x % 8` be seen to be `x`.
    key = (value.path, js, span) if value.path and not value.path[0].captured else object()
    if key not in ctx.leaves:
        ctx.leaves[key] = ir.var("leaf", ir.Type(span.least, span.most))
        if ctx.emitting:
            ctx.selector.declare(ctx.leaves[key], js, form)
    return ctx.leaves[key]


def selected(ctx: Context, node: Node, form: forms.Form = forms.NUMBER) -> Js:
    """A wide number that must be a plain one is an index or a count, so it may lose digits."""
    if not ctx.emitting:
        return PLACEHOLDER
    try:
        if node.is_big and form in _PLAIN_FORMS:
            return tree.call(
                tree.raw("Number"), ctx.selector.select(node, forms.NUMBER | forms.BIG)
            )
        return ctx.selector.select(node, form)
    except Inapplicable:
        raise Refusal(
            "a number that may be this large", "keep it small, with % or min()."
        ) from None


def number(ctx: Context, node: Node, span: Span | None = None) -> Value:
    """`span` is a better range than the node's own."""
    span = span or Span(node.lo, node.hi)
    may_be_big = node.is_big
    js = selected(ctx, node, forms.NUMBER | forms.BIG if may_be_big else forms.NUMBER)
    span = span._replace(big=may_be_big)
    return Value(Type(ints=span), js, node if len(node.free) <= _MOST_UNKNOWNS else None)


def tested(ctx: Context, node: Node) -> Test:
    if node.lo == node.hi:
        return ALWAYS if node.lo else NOT_EVER
    return Test(selected(ctx, node, forms.TEST), selected(ctx, node, forms.NOT_TEST))


def boolean(ctx: Context, test: Test) -> Value:
    if test in (ALWAYS, NOT_EVER):
        return ctx.constant(test == ALWAYS)
    js = tree.unary("!", test.no)
    return Value(BOOL, tree.shortest(js, test.yes) if is_boolean(test.yes) else js, test=test)


def compared(ctx: Context, relation: str, a: Value, b: Value) -> Test:
    """`==`, `<` or `<=` between numbers."""
    a, b = plain(a), plain(b)
    relate, opposite = _RELATIONS[relation]
    if not (a.type.floats or b.type.floats):
        node = relate(integer(ctx, a), integer(ctx, b))
        if node.lo == node.hi or not (a.type.is_wide or b.type.is_wide):
            test = tested(ctx, node)
            by_member = ctx.is_terse and node.lo < node.hi and _by_member(ctx, relation, a, b)
            return Test(*map(tree.shortest, test, by_member)) if by_member else test
    if relation == "==" and b.type.floats:
        a = floats.unboxed(ctx, a)
    if relation != "==" and floats.may_be_nan(ctx, a, b):  # NaN fails the opposite too.
        return Test.of(tree.binary(relation, a.js, b.js))
    return Test.comparing(relation, opposite, a.js, b.js)


def _by_member(ctx: Context, relation: str, a: Value, b: Value) -> Test | None:
    """`len(x) > 2` as `x[2]`, where no member is false. So is `len(x) == 3`, if none is longer."""
    size, limit = (a, b) if a.measured else (b, a)
    if not (size.measured and size.type.ints and limit.type.is_int and (known := limit.known())):
        return None
    if relation == "==":
        is_longer = known[0] == size.type.ints.most
        if not (is_longer or known[0] == size.type.ints.least):
            return None
        last = known[0] - is_longer
    else:
        is_longer = size is b
        last = known[0] - (is_longer == (relation == "<="))
    look = Index if last or ctx.sinks else Filled
    has_more = Test.of(look(size.measured.js, tree.number(last)))
    return has_more if is_longer else ~has_more


def calculated(ctx: Context, op: Operator, a: Value, b: Value) -> Value:
    if op == "*" and a.path and a.path == b.path:  # A square, whose root is real.
        return _not_negative(calculated(ctx, op, replace(a, path=None), b))
    if op == "/":
        return _quotient(ctx, a, b)
    if any(each.type.floats and not each.type.whole for each in (a, b)):
        return floats.calculated(ctx, op, a, b)
    if a.type.floats or b.type.floats or (op == "**" and integer(ctx, b).lo < 0):
        return _of_either_kind(ctx, op, a, b)
    return _whole(ctx, op, a, b)


def _not_negative(value: Value) -> Value:
    ints, fractions = (
        span and span.within(0, inf) for span in (value.type.ints, value.type.floats)
    )
    node = value.node and arithmetic.within(value.node, (0, inf))
    return replace(value, type=Type(ints=ints, floats=fractions), node=node)


def _whole(ctx: Context, op: Operator, a: Value, b: Value) -> Value:
    x, y = integer(ctx, a), integer(ctx, b)
    if op == "**" and y.hi < 0:
        raise Unreachable
    if op in ("<<", ">>", "**"):
        y = arithmetic.within(y, (0, inf))
    left, right = a.type.whole, b.type.whole
    assert left and right
    node = arithmetic.OPERATORS[op](x, y)
    if op in ("+", "-") and any(span.up or span.down for span in (left, right)):
        return number(ctx, node, left.plus(right if op == "+" else -right))
    if op in ("&", "|", "^") and a.type.bools and b.type.bools:
        if a.type.ints or b.type.ints:  # True & True is a bool, and 1 & True is not.
            return _bits_of_either(ctx, number(ctx, node), a, b)
        return boolean(ctx, tested(ctx, node))
    return number(ctx, node, Span(node.lo, node.hi, added=op in ("+", "-")))


def _bits_of_either(ctx: Context, result: Value, a: Value, b: Value) -> Value:
    if ctx.facts.marked(Mark.EXACT_BOOLS):
        raise Refusal("`&`, `|` or `^` on what may be a bool or an int", "convert it with int().")
    return Value(result.type | BOOL, result.js)


def negated(ctx: Context, value: Value) -> Value:
    if value.type.floats:
        return calculated(ctx, "*", value, ctx.constant(-1))
    node = arithmetic.scaled(integer(ctx, value), -1)
    return number(ctx, node, -(value.type.whole or Span(0, 0)))


def by_kind(
    ctx: Context, is_float: Test, of_floats: Callable[[], Value], of_ints: Callable[[], Value]
) -> Value:
    """One of two results, for numbers whose kind may be known only in play."""
    if is_float in (ALWAYS, NOT_EVER):
        return of_floats() if is_float == ALWAYS else of_ints()
    first, second = ctx.whole(of_floats), ctx.whole(of_ints)
    return Value(first.type | second.type, is_float.branch(first.js, second.js))


def _quotient(ctx: Context, a: Value, b: Value) -> Value:
    """`/`. Python divides large integers exactly, and JavaScript would round them first."""
    is_halving = b.known() in [(2**n,) for n in range(9)]
    if is_halving or not (a.type.whole and b.type.whole and (a.type | b.type).is_wide):
        return floats.calculated(ctx, "/", a, b)
    a, b = (ctx.once(each) if each.type.floats else each for each in (a, b))
    _, rough = ctx.apart(lambda: floats.calculated(ctx, "/", a, b))
    exact = Value(rough.type, floats.boxed(ctx, shared(ctx, "wideQuotient", a, b)))
    return by_kind(ctx, is_float(ctx, a) | is_float(ctx, b), lambda: rough, lambda: exact)


def _of_either_kind(ctx: Context, op: Operator, a: Value, b: Value) -> Value:
    """The result is a float if an operand is, or if it is a negative power."""

    def of_ints() -> Value:
        return _whole(ctx, op, floats.whole_part(a), floats.whole_part(b))

    def of_floats() -> Value:
        return floats.calculated(ctx, op, a, b)

    if op in ("&", "|", "^", "<<", ">>"):  # Python raises for a float.
        return of_ints()
    whole = ctx.whole(of_ints).type
    is_wide = (a.type | b.type | whole).is_wide
    if not (is_wide or floats.are_boxed(ctx) or (op == "**" and b.known() != (2,))):
        found = of_floats()
        return Value(found.type | whole, found.js)
    if op in ("+", "-", "*"):
        ctx.facts.mark(Mark.BOXED_FLOATS)
        exact = f"BigInt($a) {op} BigInt($b)" if is_wide else f"$a {op} $b"
        code = f"($a, $b) => $a[0] | $b[0] ? $box($toDouble($a) {op} $toDouble($b)) : {exact}"
        whole = Type(ints=whole.ints and whole.ints._replace(big=is_wide))
        return Value(ctx.whole(of_floats).type | whole, shared(ctx, code, a, b))
    a, b = ctx.once(a), ctx.once(b)
    gives_float = is_float(ctx, a) | is_float(ctx, b)
    if op == "**":
        gives_float |= compared(ctx, "<", floats.whole_part(b), ctx.constant(0))
    return by_kind(ctx, gives_float, of_floats, of_ints)
