"""Integer operations with Python's meaning. Each knows the range of its result."""

from collections.abc import Iterable
from math import inf

from golf.compiler.ir.node import ONE, ZERO, Bound, Node, Type, const, make, operation

Terms = dict[Node, int]
# Past this, a power or a shift is taken to be unbounded.
_LARGEST_EXPONENT = 4096


def linear(node: Node) -> tuple[Terms, int]:
    """The node as a sum of terms times their factors, plus a constant."""
    if node.is_const:
        return {}, node.value
    if node.op == "sum":
        return dict(zip(node.args, node.value[1:], strict=True)), node.value[0]
    return {node: 1}, 0


def combination(weighted: Iterable[tuple[Node, int]], constant: int = 0) -> Node:
    terms: Terms = {}
    for node, weight in weighted:
        inner, offset = linear(node)
        constant += offset * weight
        for term, factor in inner.items():
            terms[term] = terms.get(term, 0) + factor * weight
    terms = {term: factor for term, factor in terms.items() if factor}
    if rejoined := _rejoin_divmod(terms, constant):
        return rejoined
    if constant == 0 and list(terms.values()) == [1]:
        return next(iter(terms))
    ends = [sorted([_times(t.lo, factor), _times(t.hi, factor)]) for t, factor in terms.items()]
    bounds = Type(constant + sum(lo for lo, _ in ends), constant + sum(hi for _, hi in ends))
    return make("sum", bounds, *terms, value=(constant, *terms.values()))


def _rejoin_divmod(terms: Terms, constant: int) -> Node | None:
    """x // k * k + x % k is x: rules often split a cell into row and column and join them."""
    for term, factor in terms.items():
        if term.op == "mod" and term.args[1].is_const:
            whole, divisor = term.args
            quotient = div(whole, divisor)
            if terms.get(quotient) == factor * divisor.value:
                rest = [(t, f) for t, f in terms.items() if t not in (term, quotient)]
                return combination([(whole, factor), *rest], constant)
    return None


@operation("sum")
def _sum(*terms: Node, value: tuple[int, ...]) -> Node:
    return combination(zip(terms, value[1:], strict=True), value[0])


def add(a: Node, b: Node) -> Node:
    return combination([(a, 1), (b, 1)])


def sub(a: Node, b: Node) -> Node:
    return combination([(a, 1), (b, -1)])


def scaled(a: Node, factor: int, constant: int = 0) -> Node:
    return combination([(a, factor)], constant)


@operation("mul")
def mul(a: Node, b: Node) -> Node:
    if a.is_const or b.is_const:
        return scaled(b, a.value) if a.is_const else scaled(a, b.value)
    if a is b:
        return power(a, const(2))
    return make("mul", _spanning(_times(x, y) for x in (a.lo, a.hi) for y in (b.lo, b.hi)), a, b)


@operation("div")
def div(a: Node, b: Node) -> Node:
    if b is ONE or b is ZERO:
        return a
    if b.is_const:
        terms, constant = linear(a)
        if terms and all(factor % b.value == 0 for factor in terms.values()):
            return combination([(t, f // b.value) for t, f in terms.items()], constant // b.value)
    reach = max(-a.lo, a.hi)
    bounds = Type(0 if a.lo >= 0 <= b.lo else -reach, reach)
    if (b.lo > 0 or b.hi < 0) and inf not in (reach, -b.lo, b.hi):
        bounds = _spanning(x // y for x in (a.lo, a.hi) for y in (b.lo, b.hi))
    return make("div", bounds, a, b)


@operation("mod")
def mod(a: Node, b: Node) -> Node:
    if b is ZERO or (a.lo >= 0 and a.hi < b.lo):
        return a
    if b.is_const:
        terms, constant = linear(a)
        if all(factor % b.value == 0 for factor in terms.values()):
            return const(constant % b.value)
    hi = min(a.hi, b.hi - 1) if a.lo >= 0 else b.hi - 1
    return make("mod", Type(min(b.lo + 1, 0), max(hi, 0)), a, b)


@operation("and")
def bit_and(a: Node, b: Node) -> Node:
    if a.is_const:
        if b.is_const:
            return const(a.value & b.value)
        a, b = b, a
    if a is b or (b.is_const and a.lo >= 0 and a.hi != inf and ~b.value & _ones(a.hi) == 0):
        return a
    positive = [x.hi for x in (a, b) if x.lo >= 0]
    return make("and", Type(0, min(positive)) if positive else _bit_range(a, b), a, b)


@operation("or")
def bit_or(a: Node, b: Node) -> Node:
    if a.is_const and b.is_const:
        return const(a.value | b.value)
    if ZERO in (a, b) or a is b:
        return b if a is ZERO else a
    return make("or", _bit_range(a, b), a, b)


@operation("xor")
def bit_xor(a: Node, b: Node) -> Node:
    if a.is_const and b.is_const:
        return const(a.value ^ b.value)
    if ZERO in (a, b) or a is b:
        return ZERO if a is b else add(a, b)
    return make("xor", _bit_range(a, b), a, b)


@operation("shl")
def shl(a: Node, n: Node) -> Node:
    if n.is_const and n.value <= _LARGEST_EXPONENT:
        return scaled(a, 1 << max(n.value, 0))
    return make("shl", mul(a, power(const(2), n)).type._replace(loose=False), a, n)


@operation("shr")
def shr(a: Node, n: Node) -> Node:
    if n.is_const and n.value <= _LARGEST_EXPONENT:
        return div(a, const(1 << max(n.value, 0)))
    return make("shr", Type(min(a.lo, 0), max(a.hi, -1 if a.hi < 0 else 0)), a, n)


@operation("pow")
def power(a: Node, n: Node) -> Node:
    """The exponent is not negative, since that would leave the integers."""
    if n is ONE or n.hi <= 0:
        return a if n is ONE else ONE
    base = max(-a.lo, a.hi, 1)
    unbounded = base == inf or (base > 1 and n.hi * base.bit_length() > _LARGEST_EXPONENT)
    reach = inf if unbounded else 1 if base == 1 else base**n.hi
    if a.is_const and n.is_const and not unbounded:
        return const(a.value**n.value)
    never_negative = a.lo >= 0 or (n.is_const and n.value % 2 == 0)
    return make("pow", Type(int(a.lo > 0) if never_negative else -reach, reach), a, n)


@operation("abs")
def absolute(a: Node) -> Node:
    if a.lo >= 0 or a.hi <= 0:
        return a if a.lo >= 0 else scaled(a, -1)
    return make("abs", Type(0, max(-a.lo, a.hi)), a)


@operation("min")
def least(a: Node, b: Node) -> Node:
    if a.hi <= b.lo or b.hi <= a.lo:
        return a if a.hi <= b.lo else b
    return make("min", Type(min(a.lo, b.lo), min(a.hi, b.hi)), a, b)


@operation("max")
def greatest(a: Node, b: Node) -> Node:
    if a.hi <= b.lo or b.hi <= a.lo:
        return b if a.hi <= b.lo else a
    return make("max", Type(max(a.lo, b.lo), max(a.hi, b.hi)), a, b)


@operation("within")
def within(a: Node, value: tuple[Bound, Bound]) -> Node:
    """The same number, known to lie in this range wherever it matters."""
    lo, hi = max(a.lo, value[0]), min(a.hi, value[1])
    if (lo, hi) == (a.lo, a.hi) or lo > hi:
        return a
    return make("within", Type(lo, hi), a.args[0] if a.op == "within" else a, value=(lo, hi))


@operation("word")
def word(a: Node) -> Node:
    """The low 32 bits as a signed number, which is what JavaScript's bit operations give."""
    if a.is_const:
        return const((a.value + 2**31) % 2**32 - 2**31)
    return a if fits_word(a) else make("word", Type(-(2**31), 2**31 - 1), a)


def fits_word(node: Node) -> bool:
    return bool(node.lo >= -(2**31) and node.hi < 2**31)


def _times(a: Bound, b: Bound) -> Bound:
    if a == 0 or b == 0:
        return 0
    if inf in (abs(a), abs(b)) or (a * b).bit_length() > 900:  # Floats reach only 2**1024.
        return inf if (a > 0) == (b > 0) else -inf
    return a * b


def _spanning(ends: Iterable[Bound]) -> Type:
    values = list(ends)
    return Type(min(values), max(values))


def _ones(bound: int) -> int:
    return (1 << bound.bit_length()) - 1


def _bit_range(a: Node, b: Node) -> Type:
    reach = max(a.hi, b.hi, -a.lo - 1, -b.lo - 1)
    ones = inf if reach == inf else _ones(reach)
    return Type(0 if a.lo >= 0 <= b.lo else -ones - 1, ones)
