"""Arrays and strings of digits."""

from collections.abc import Sequence

from golf.compiler.ir import lists, sequences
from golf.compiler.ir.arithmetic import Mod, scaled
from golf.compiler.ir.node import Const, Node, const
from golf.compiler.js import tree
from golf.compiler.js.expressions import Array
from golf.compiler.js.parse import fragments, js
from golf.compiler.js.syntax import CALL
from golf.compiler.js.tree import Js
from golf.compiler.selection.forms import (
    BOOLEAN,
    DIGITS,
    NOT_BOOLEAN,
    NUMBER,
    OPERAND,
    PRINTABLE,
    TRUTHY,
    WORD,
    Form,
    Ways,
)
from golf.compiler.selection.selector import Selector, from_letter, rule
from golf.compiler.selection.text import concatenated, literal


def owner(selector: Selector, sequence: Node) -> Js:
    return selector.select(sequence, NUMBER, CALL)


def member_form(sequence: Node) -> Form:
    """How a sequence's members may be written, and what reading one gives."""
    return PRINTABLE if sequence.type.loose and sequence.type.depth == 1 else NUMBER


def read_form(sequence: Node) -> Form:
    return DIGITS if member_form(sequence) == PRINTABLE else NUMBER


@rule
def _array(selector: Selector, node: lists.Items) -> Ways:
    yield NUMBER, tree.array(*map(selector.select, node.args))


@rule
def _indexes(selector: Selector, node: lists.Indexes) -> Ways:
    [count] = node.args
    yield NUMBER, js("[...Array($count).keys()]", count=selector.select(count))
    if isinstance(count, Const) and count.value < 12:
        yield NUMBER, tree.array(*map(tree.number, range(count.value)))


@rule
def _concat(selector: Selector, node: lists.Concat) -> Ways:
    members: list[Js] = []
    for part in map(selector.select, node.args):
        members += part.kids if isinstance(part, Array) else [tree.spread(part)]
    yield NUMBER, tree.array(*members)


@rule
def _length(selector: Selector, node: lists.Length) -> Ways:
    yield NUMBER, tree.member(owner(selector, node.source), "length")
    if isinstance(node.source, lists.Distinct) and node.source.type.depth == 1:
        yield NUMBER, tree.member(_as_set(selector, node.source.source), "size")


@rule
def _distinct(selector: Selector, node: lists.Distinct) -> Ways:
    if node.type.depth == 1:
        yield NUMBER, tree.array(tree.spread(_as_set(selector, node.source)))
    else:
        code = "$rows.filter((row, at, rows) => rows.findIndex(twin => twin + '' == row) == at)"
        yield NUMBER, fragments("row at rows twin")(code, rows=owner(selector, node.source))


def _as_set(selector: Selector, source: Node) -> Js:
    return js("new Set($numbers)", numbers=_as_numbers(selector, source))


def _as_numbers(selector: Selector, source: Node) -> Js:
    members = owner(selector, source)
    return js("$strings.map(Number)", strings=members) if source.type.loose else members


def _place(at: Node, sequence: Node) -> Node | None:
    """The index before it was wrapped, for the methods that count from the end as Python does."""
    length = sequence.type.longest
    if isinstance(at, Mod) and at.b is const(length) and length == sequence.type.shortest:
        return at.a if -length <= at.a.lo and at.a.hi < length else None
    return None


@rule
def _index(selector: Selector, node: lists.Index) -> Ways:
    sequence, at = node.args
    yield read_form(sequence), member_at(selector, sequence, at)
    if signed := _place(at, sequence):
        whole, place = owner(selector, sequence), selector.select(signed, OPERAND)
        yield read_form(sequence), tree.method(whole, "at", place)


def member_at(selector: Selector, sequence: Node, at: Node) -> Js:
    return tree.index(owner(selector, sequence), selector.select(at, PRINTABLE))


@rule
def _or_zero(selector: Selector, node: sequences.OrZero) -> Ways:
    member = member_at(selector, *node.args)
    yield WORD, member
    yield TRUTHY, tree.unary("+", member)
    yield BOOLEAN if node.is_boolean else TRUTHY, tree.binary(">", member, tree.number(0))


@rule
def _from_letter(selector: Selector, node: sequences.FromLetter) -> Ways:
    return from_letter(selector.select(node.member, PRINTABLE), node.hi)


@rule
def _as_letter(selector: Selector, node: sequences.AsLetter) -> Ways:
    if isinstance(node.number, Const):
        yield DIGITS, tree.string(sequences.LETTERS[node.number.value])
    else:
        yield DIGITS, js("$number.toString(36)", number=owner(selector, node.number))


@rule
def _holds(selector: Selector, node: sequences.Holds) -> Ways:
    sequence, at, wanted = node.args
    member = member_at(selector, sequence, at)
    yield BOOLEAN, selector.binary("==", member, wanted)
    yield NOT_BOOLEAN, selector.binary("!=", member, wanted)
    if isinstance(wanted, Const) and wanted.value == sequence.lo:
        yield BOOLEAN, selector.binary("<", member, wanted.value + 1)


@rule
def _with_member(selector: Selector, node: sequences.With) -> Ways:
    sequence, at, member = node.args
    whole, new = owner(selector, sequence), selector.select(member, member_form(node))
    if sequence.type.kind == "list":
        place = selector.select(_place(at, sequence) or at, OPERAND)
        yield NUMBER, tree.method(whole, "with", place, new)
        return
    before, after = selector.select(at, OPERAND), selector.select(scaled(at, 1, 1), OPERAND)
    code = "$whole.slice(0, $before) + $new + $whole.slice($after)"
    yield NUMBER, js(code, whole=whole, new=new, before=before, after=after)


@rule
def _sliced(selector: Selector, node: lists.Slice) -> Ways:
    sequence, *ends = node.args
    given = [selector.select(end, OPERAND) for end in ends[: 1 if ends[1] is lists.END else 2]]
    yield NUMBER, tree.method(owner(selector, sequence), "slice", *given)


@rule
def _reverse(selector: Selector, node: lists.Reverse) -> Ways:
    yield NUMBER, tree.method(owner(selector, node.source), "toReversed")


@rule
def _ascending(selector: Selector, node: lists.Sort) -> Ways:
    single_digits = node.lo >= 0 and node.hi <= 9
    order = [] if single_digits else [js("(left, right) => left - right")]
    yield NUMBER, tree.method(owner(selector, node.source), "toSorted", *order)


@rule
def _position(selector: Selector, node: lists.IndexOf) -> Ways:
    sequence, member = node.args
    numbers = _as_numbers(selector, sequence)
    yield NUMBER, tree.method(numbers, "indexOf", selector.select(member))


@rule
def _extreme(selector: Selector, node: lists.Extreme) -> Ways:
    yield NUMBER, js(f"Math.{node.which}(...$numbers)", numbers=selector.select(node.source))


@rule
def _digits(selector: Selector, node: sequences.Digits) -> Ways:
    yield NUMBER, literal(node.text)


@rule
def _spread(selector: Selector, node: sequences.Spread) -> Ways:
    yield NUMBER, tree.array(tree.spread(selector.select(node.string)))


@rule
def _joined(selector: Selector, node: sequences.Joined) -> Ways:
    yield NUMBER, js("$members.join``", members=owner(selector, node.sequence))


@rule
def _spaced(selector: Selector, node: sequences.Spaced) -> Ways:
    row = tree.raw(f"/{any_characters(node.width)}/g")
    yield NUMBER, tree.method(owner(selector, node.string), "replace", row, tree.string("$&-"))


def any_characters(count: int) -> str:
    return min("." * count, f".{{{count}}}", key=len)


@rule
def _matches(selector: Selector, node: sequences.Matches) -> Ways:
    sequence, *holes = node.args
    if not holes:
        regex = tree.raw(f"/{node.texts[0]}/")
        yield BOOLEAN, tree.method(regex, "test", selector.select(sequence))
    pattern = _pattern(selector, node.texts, holes)
    if sequence.type.kind == "string":
        yield TRUTHY, tree.method(owner(selector, sequence), "match", pattern)
    else:
        array = selector.select(sequence)
        yield BOOLEAN, js("RegExp($pattern).test($array)", pattern=pattern, array=array)


def _pattern(selector: Selector, texts: Sequence[str], holes: Sequence[Node]) -> Js:
    if not holes and texts[0].isdigit():
        return tree.raw(texts[0]) if len(texts[0]) == 1 else tree.string(texts[0])
    pieces: list[str | Js] = [texts[0]]
    for hole, text in zip(holes, texts[1:], strict=True):
        pieces += [selector.select(hole), text]  # A number, so a query cannot bring a pattern.
    return concatenated(pieces)


@rule
def _occurrences(selector: Selector, node: sequences.Occurrences) -> Ways:
    string, digit = owner(selector, node.string), selector.select(node.digit, PRINTABLE)
    yield NUMBER, js("$string.split($digit).length", string=string, digit=digit)


@rule
def _equal(selector: Selector, node: sequences.Equal) -> Ways:
    """An array that is compared with a string is joined by commas first."""
    a, b = sorted(node.args, key=lambda side: isinstance(side, lists.Items | sequences.Spread))
    right = selector.select(b)
    if isinstance(b, sequences.Spread):
        yield from selector.ways(sequences.Equal(sequences.joined(a), b.string))
    if b.type.kind == "list":
        right = js("$array + ''", array=right)
        if (numbers := lists.constant_members(b)) is not None:
            right = tree.string(",".join(map(str, numbers)))
    yield BOOLEAN, tree.binary("==", selector.select(a), right)
    yield NOT_BOOLEAN, tree.binary("!=", selector.select(a), right)
