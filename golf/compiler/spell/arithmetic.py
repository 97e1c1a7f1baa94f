"""Spelling arithmetic so that it keeps Python's meaning.

JavaScript's `%` and `/` differ on negative numbers, its bit operations cut to 32 bits, and its
numbers are exact only to 2**53. The short spelling is used where the ranges make it safe.
"""

from collections.abc import Iterator

from golf.compiler.ir import arithmetic as ir
from golf.compiler.ir.arithmetic import fits_word
from golf.compiler.ir.logic import table
from golf.compiler.ir.node import ONE, Node, const
from golf.compiler.js import tree
from golf.compiler.js.expressions import Binary
from golf.compiler.js.tree import Js
from golf.compiler.spell.forms import (
    BIG,
    BIT_OPERAND,
    NUMBER,
    OPERAND,
    TRUTHY,
    WORD,
    Way,
    Ways,
)
from golf.compiler.spell.speller import SAFE, Operand, Speller, is_big, rule

_SIGNS = {"and": "&", "or": "|", "xor": "^", "mul": "*", "pow": "**", "shl": "<<", "shr": ">>"}


def needs_big(node: Node) -> bool:
    return is_big(node) or any(map(is_big, node.args))


def big(speller: Speller, node: Node) -> Js:
    if node.is_const:
        literal = tree.raw(f"{abs(node.value)}n")
        return tree.unary("-", literal) if node.value < 0 else literal
    return speller.find(node, BIG) or tree.call(tree.raw("BigInt"), speller.spell(node, OPERAND))


def _in_bigints(speller: Speller, node: Node) -> Way:
    a, b = (big(speller, arg) for arg in node.args)
    if node.op in _SIGNS:
        return BIG, tree.binary(_SIGNS[node.op], a, b)
    remainder = tree.binary("%", a, b)
    never_negative = node.args[0].lo >= 0 <= node.args[1].lo
    if not never_negative:
        remainder = tree.binary("%", tree.binary("+", remainder, b), b)
    if node.op == "mod":
        return BIG, remainder
    return BIG, tree.binary("/", a if never_negative else tree.binary("-", a, remainder), b)


@rule("const")
def constant(speller: Speller, node: Node) -> Ways:
    yield (BIG, big(speller, node)) if is_big(node) else (NUMBER, tree.number(node.value))


@rule("within")
def within(speller: Speller, node: Node) -> Ways:
    return speller.ways(node.args[0])


@rule("word")
def word(speller: Speller, node: Node) -> Ways:
    if low_bits := speller.find(node.args[0], BIT_OPERAND):
        yield WORD, low_bits
        if isinstance(low_bits, Binary) and low_bits.op in ("&", "|", "^", "<<"):
            yield NUMBER, low_bits
    else:
        cut = tree.method(tree.raw("BigInt"), "asIntN", tree.number(32), big(speller, node.args[0]))
        yield BIG, cut


@rule("sum")
def total(speller: Speller, node: Node) -> Ways:
    terms, constant = ir.linear(node)
    reach = abs(constant) + sum(abs(factor) * max(-t.lo, t.hi) for t, factor in terms.items())
    ordered = sorted(terms.items(), key=lambda pair: pair[1] < 0)
    if reach > SAFE:
        yield BIG, _big_sum(speller, ordered, constant)
        return
    parts: list[tuple[Operand, bool]] = [(_multiple(speller, t, abs(f)), f > 0) for t, f in ordered]
    number = [(abs(constant), constant > 0)] if constant else []
    yield NUMBER, _chain(speller, [*parts, *number])
    yield NUMBER, _chain(speller, [*number, *parts])
    if constant and len(parts) == 1 and parts[0][1]:
        yield NUMBER, speller.binary("-", parts[0][0], -constant)  # For a string of digits.
    if abs(constant) == 1:
        for at, (term, factor) in enumerate(ordered):
            if abs(factor) == 1 and fits_word(term):
                # ~x is -x-1, and takes anything that a bit operation does.
                flipped = factor == constant
                inner = term if flipped else speller.unary("-", term)
                stepped = (speller.unary("~", inner), (factor > 0) != flipped)
                if flipped or term.lo > -(2**31):
                    yield NUMBER, _chain(speller, [*parts[:at], *parts[at + 1 :], stepped])
    if len(ordered) == 1 and not constant and (shift := _log2(ordered[0][1])) and shift < 32:
        yield NUMBER if fits_word(node) else WORD, speller.binary("<<", ordered[0][0], shift)


def _multiple(speller: Speller, term: Node, factor: int) -> Operand:
    return term if factor == 1 else speller.binary("*", term, factor)


def _chain(speller: Speller, parts: list[tuple[Operand, bool]]) -> Js:
    """Each part with whether it is added."""
    so_far, added = parts[0]
    if not added:
        so_far = speller.unary("-", so_far)
    for part, added in parts[1:]:
        so_far = speller.binary("+" if added else "-", so_far, part)
    return speller.operand(so_far, NUMBER)


def _big_sum(speller: Speller, terms: list[tuple[Node, int]], constant: int) -> Js:
    parts = [
        big(speller, term)
        if factor == 1
        else tree.binary("*", big(speller, term), big(speller, const(factor)))
        for term, factor in terms
    ]
    so_far, *rest = parts + [big(speller, const(constant))] * bool(constant)
    for part in rest:
        so_far = tree.binary("+", so_far, part)
    return so_far


@rule("mul")
def product(speller: Speller, node: Node) -> Ways:
    a, b = node.args
    if needs_big(node):
        yield _in_bigints(speller, node)
    else:
        yield from ((NUMBER, speller.binary("*", x, y)) for x, y in ((a, b), (b, a)))


@rule("pow")
def power(speller: Speller, node: Node) -> Ways:
    a, n = node.args
    # Engines round larger powers differently.
    if needs_big(node) or not (fits_word(node) or const(2) in node.args):
        yield _in_bigints(speller, node)
        return
    yield NUMBER, speller.binary("**", a, n)
    if n is const(2):
        yield NUMBER, speller.binary("*", a, a)


@rule("div")
def quotient(speller: Speller, node: Node) -> Ways:
    a, b = node.args
    shift = _log2(b.value) if b.is_const else None
    if (
        shift
        and a.op == "shl"
        and a.args[0].is_const
        and 0 < a.args[0].value < SAFE
        and a.args[1].hi < 900
    ):
        # A double holds a constant times any power of two exactly.
        raised = speller.binary("*", a.args[0], speller.binary("**", 2, a.args[1]))
        yield WORD, speller.binary("/", raised, b)
    if needs_big(node):
        yield _in_bigints(speller, node)
        return
    if shift and shift < 32 and fits_word(a):
        yield NUMBER, speller.binary(">>", a, shift)
    yield from _floored(speller.binary("/", a, b), a.lo >= 0 <= b.lo)


def _floored(exact: Js, never_negative: bool) -> Iterator[Way]:
    yield NUMBER, tree.method(tree.raw("Math"), "floor", exact)
    if never_negative:
        yield WORD, exact


@rule("mod")
def remainder(speller: Speller, node: Node) -> Ways:
    a, b = node.args
    if b.is_const and _log2(b.value) and b.value <= 2**31 and speller.find(a, BIT_OPERAND):
        yield NUMBER, speller.binary("&", a, b.value - 1)
    if needs_big(node) or is_big(ir.scaled(b, 2)):
        yield _in_bigints(speller, node)
        return
    signed = speller.binary("%", a, b)
    yield NUMBER if a.lo >= 0 <= b.lo else TRUTHY, signed
    yield NUMBER, speller.binary("%", speller.binary("+", signed, b), b)
    if b.is_const and b.value > 0 > a.lo:
        lifted = ir.scaled(a, 1, -(a.lo // b.value) * b.value)
        if not is_big(lifted):
            yield NUMBER, speller.binary("%", lifted, b)


@rule("and", "or", "xor")
def bitwise(speller: Speller, node: Node) -> Ways:
    a, b = node.args
    if all(speller.find(arg, BIT_OPERAND) for arg in node.args):
        for x, y in ((a, b), (b, a)):
            low_bits = speller.binary(_SIGNS[node.op], x, y)
            yield NUMBER if fits_word(node) else WORD, low_bits
            if node.lo >= 0 and node.hi < 2**32:
                yield NUMBER, speller.binary(">>>", low_bits, 0)
        if node.op == "and" and b.is_const and _log2(b.value + 1) and a.lo >= 0 and not is_big(a):
            yield NUMBER, speller.binary("%", a, b.value + 1)
        if fits_word(node):
            return
    yield _in_bigints(speller, node)


@rule("shl")
def shift_left(speller: Speller, node: Node) -> Ways:
    a, n = node.args
    if n.hi < 32 and speller.find(a, BIT_OPERAND):
        form = NUMBER if fits_word(node) else WORD
        yield form, speller.binary("<<", a, n)
        if a.lo > 0 and a.hi == 2 * a.lo == 2 and n.hi < 31:  # 1 or 2 is itself a shift of 1.
            yield form, speller.binary("<<", ONE, ir.add(n, table(a, {1: 0, 2: 1})))
    if needs_big(node):
        yield _in_bigints(speller, node)
    else:
        raised = speller.binary("**", 2, n)
        yield NUMBER, raised if a is ONE else speller.binary("*", a, raised)


@rule("shr")
def shift_right(speller: Speller, node: Node) -> Ways:
    a, n = node.args
    if needs_big(node) or n.hi > 1000:
        yield _in_bigints(speller, node)
        return
    if n.hi < 32 and fits_word(a):
        yield NUMBER, speller.binary(">>", a, n)
    yield from _floored(speller.binary("/", a, speller.binary("**", 2, n)), a.lo >= 0)


@rule("abs")
def absolute(speller: Speller, node: Node) -> Ways:
    [a] = node.args
    if is_big(a):
        value = big(speller, a)
        yield BIG, tree.ternary(speller.binary("<", value, 0), tree.unary("-", value), value)
    else:
        yield NUMBER, tree.method(tree.raw("Math"), "abs", speller.spell(a, OPERAND))
        yield (
            NUMBER,
            tree.ternary(speller.binary("<", a, 0), speller.unary("-", a), speller.spell(a)),
        )


@rule("min", "max")
def extreme(speller: Speller, node: Node) -> Ways:
    in_bigints = needs_big(node)
    a, b = (big(speller, arg) if in_bigints else speller.spell(arg) for arg in node.args)
    test = tree.binary("<" if node.op == "min" else ">", a, b)
    yield BIG if in_bigints else NUMBER, tree.ternary(test, a, b)
    if not in_bigints:
        members = [m for arg in node.args for m in (arg.args if arg.op == node.op else [arg])]
        if not any(map(is_big, members)):
            yield (
                NUMBER,
                tree.method(
                    tree.raw("Math"), node.op, *[speller.spell(m, OPERAND) for m in members]
                ),
            )


@rule("table")
def look_up(speller: Speller, node: Node) -> Ways:
    [key], entries = node.args, dict(node.value)
    if not is_big(node):
        yield from speller.lookup(key, entries)
        return
    row = [big(speller, const(entries.get(k, 0))) for k in range(min(entries), max(entries) + 1)]
    yield BIG, tree.index(tree.array(*row), speller.spell(ir.scaled(key, 1, -min(entries))))


def _log2(value: int) -> int | None:
    return value.bit_length() - 1 if value > 0 and value & value - 1 == 0 else None
