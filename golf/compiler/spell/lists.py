"""Spelling arrays and strings of digits."""

from collections.abc import Sequence
from typing import assert_never

from golf.compiler.ir import lists, sequences
from golf.compiler.ir.arithmetic import Mod, scaled
from golf.compiler.ir.node import Const, Node, const
from golf.compiler.js import tree
from golf.compiler.js.expressions import Array
from golf.compiler.js.parse import js
from golf.compiler.js.syntax import CALL
from golf.compiler.js.tree import Js
from golf.compiler.spell.forms import (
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
from golf.compiler.spell.spelling import Spelling, from_letter
from golf.compiler.spell.text import concatenated, literal

Spelt = lists.ListWord | sequences.SequenceWord


def ways(speller: Spelling, node: Spelt) -> Ways:
    match node:
        case lists.Items():
            return _array(speller, node)
        case lists.Indexes():
            return _indexes(speller, node)
        case lists.Concat():
            return _concat(speller, node)
        case lists.Length():
            return _length(speller, node)
        case lists.Index():
            return _index(speller, node)
        case sequences.Holds():
            return _holds(speller, node)
        case sequences.OrZero():
            return _or_zero(speller, node)
        case sequences.FromLetter():
            return _from_letter(speller, node)
        case sequences.AsLetter():
            return _as_letter(speller, node)
        case sequences.With():
            return _with_member(speller, node)
        case lists.Slice():
            return _sliced(speller, node)
        case lists.Reverse():
            return _reverse(speller, node)
        case lists.Sort():
            return _ascending(speller, node)
        case lists.Distinct():
            return [(NUMBER, tree.array(tree.spread(_as_set(speller, node.source))))]
        case lists.IndexOf():
            return _position(speller, node)
        case lists.Extreme():
            return _extreme(speller, node)
        case sequences.Digits():
            return _digits(speller, node)
        case sequences.Spread():
            return _spread(speller, node)
        case sequences.Joined():
            return _joined(speller, node)
        case sequences.Spaced():
            return _spaced(speller, node)
        case sequences.Matches():
            return _matches(speller, node)
        case sequences.Occurrences():
            return _occurrences(speller, node)
        case sequences.Equal():
            return _equal(speller, node)
    assert_never(node)


def owner(speller: Spelling, sequence: Node) -> Js:
    return speller.spell(sequence, NUMBER, CALL)


def member_form(sequence: Node) -> Form:
    """How a sequence's members may be spelt, and what reading one gives."""
    return PRINTABLE if sequence.type.loose and sequence.type.depth == 1 else NUMBER


def read_form(sequence: Node) -> Form:
    return DIGITS if member_form(sequence) == PRINTABLE else NUMBER


def _array(speller: Spelling, node: lists.Items) -> Ways:
    yield NUMBER, tree.array(*map(speller.spell, node.args))


def _indexes(speller: Spelling, node: lists.Indexes) -> Ways:
    [count] = node.args
    yield NUMBER, js("[...Array($count).keys()]", count=speller.spell(count))
    if isinstance(count, Const) and count.value < 12:
        yield NUMBER, tree.array(*map(tree.number, range(count.value)))


def _concat(speller: Spelling, node: lists.Concat) -> Ways:
    members: list[Js] = []
    for part in map(speller.spell, node.args):
        members += part.kids if isinstance(part, Array) else [tree.spread(part)]
    yield NUMBER, tree.array(*members)


def _length(speller: Spelling, node: lists.Length) -> Ways:
    yield NUMBER, tree.member(owner(speller, node.source), "length")
    if isinstance(node.source, lists.Distinct):
        yield NUMBER, tree.member(_as_set(speller, node.source.source), "size")


def _as_set(speller: Spelling, source: Node) -> Js:
    return js("new Set($numbers)", numbers=_as_numbers(speller, source))


def _as_numbers(speller: Spelling, source: Node) -> Js:
    members = owner(speller, source)
    return js("$strings.map(Number)", strings=members) if source.type.loose else members


def _place(at: Node, sequence: Node) -> Node | None:
    """The index before it was wrapped, for the methods that count from the end as Python does."""
    length = sequence.type.longest
    if isinstance(at, Mod) and at.b is const(length) and length == sequence.type.shortest:
        return at.a if -length <= at.a.lo and at.a.hi < length else None
    return None


def _index(speller: Spelling, node: lists.Index) -> Ways:
    sequence, at = node.args
    yield read_form(sequence), member_at(speller, sequence, at)
    if signed := _place(at, sequence):
        yield (
            read_form(sequence),
            tree.method(owner(speller, sequence), "at", speller.spell(signed, OPERAND)),
        )


def member_at(speller: Spelling, sequence: Node, at: Node) -> Js:
    return tree.index(owner(speller, sequence), speller.spell(at, PRINTABLE))


def _or_zero(speller: Spelling, node: sequences.OrZero) -> Ways:
    member = member_at(speller, *node.args)
    yield WORD, member
    yield TRUTHY, tree.unary("+", member)
    yield BOOLEAN if node.is_boolean else TRUTHY, tree.binary(">", member, tree.number(0))


def _from_letter(speller: Spelling, node: sequences.FromLetter) -> Ways:
    return from_letter(speller.spell(node.member, PRINTABLE), node.hi)


def _as_letter(speller: Spelling, node: sequences.AsLetter) -> Ways:
    if isinstance(node.number, Const):
        yield DIGITS, tree.string(sequences.LETTERS[node.number.value])
    else:
        yield (
            DIGITS,
            tree.method(speller.spell(node.number, NUMBER, CALL), "toString", tree.number(36)),
        )


def _holds(speller: Spelling, node: sequences.Holds) -> Ways:
    sequence, at, wanted = node.args
    member = member_at(speller, sequence, at)
    yield BOOLEAN, speller.binary("==", member, wanted)
    yield NOT_BOOLEAN, speller.binary("!=", member, wanted)
    if isinstance(wanted, Const) and wanted.value == sequence.lo:
        yield BOOLEAN, speller.binary("<", member, wanted.value + 1)


def _with_member(speller: Spelling, node: sequences.With) -> Ways:
    sequence, at, member = node.args
    whole, new = owner(speller, sequence), speller.spell(member, member_form(node))
    if sequence.type.kind == "list":
        place = speller.spell(_place(at, sequence) or at, OPERAND)
        yield NUMBER, tree.method(whole, "with", place, new)
        return
    holes = {"at": speller.spell(at, OPERAND), "after": speller.spell(scaled(at, 1, 1), OPERAND)}
    yield (
        NUMBER,
        js("$whole.slice(0, $at) + $new + $whole.slice($after)", whole=whole, new=new, **holes),
    )


def _sliced(speller: Spelling, node: lists.Slice) -> Ways:
    sequence, *ends = node.args
    given = [speller.spell(end, OPERAND) for end in ends[: 1 if ends[1] is lists.END else 2]]
    yield NUMBER, tree.method(owner(speller, sequence), "slice", *given)


def _reverse(speller: Spelling, node: lists.Reverse) -> Ways:
    yield NUMBER, tree.method(owner(speller, node.source), "toReversed")


def _ascending(speller: Spelling, node: lists.Sort) -> Ways:
    single_digits = node.lo >= 0 and node.hi <= 9
    order = [] if single_digits else [js("(left, right) => left - right")]
    yield NUMBER, tree.method(owner(speller, node.source), "toSorted", *order)


def _position(speller: Spelling, node: lists.IndexOf) -> Ways:
    sequence, member = node.args
    numbers = _as_numbers(speller, sequence)
    yield NUMBER, tree.method(numbers, "indexOf", speller.spell(member))


def _extreme(speller: Spelling, node: lists.Extreme) -> Ways:
    yield (
        NUMBER,
        tree.method(tree.raw("Math"), node.which, tree.spread(speller.spell(node.source))),
    )


def _digits(speller: Spelling, node: sequences.Digits) -> Ways:
    yield NUMBER, literal(node.text)


def _spread(speller: Spelling, node: sequences.Spread) -> Ways:
    yield NUMBER, tree.array(tree.spread(speller.spell(node.string)))


def _joined(speller: Spelling, node: sequences.Joined) -> Ways:
    yield NUMBER, js("$members.join``", members=owner(speller, node.sequence))


def _spaced(speller: Spelling, node: sequences.Spaced) -> Ways:
    row = tree.raw(f"/{any_characters(node.width)}/g")
    yield NUMBER, tree.method(owner(speller, node.string), "replace", row, tree.string("$&-"))


def any_characters(count: int) -> str:
    return min("." * count, f".{{{count}}}", key=len)


def _matches(speller: Spelling, node: sequences.Matches) -> Ways:
    sequence, *holes = node.args
    if not holes:
        yield BOOLEAN, tree.method(tree.raw(f"/{node.texts[0]}/"), "test", speller.spell(sequence))
    pattern = _pattern(speller, node.texts, holes)
    if sequence.type.kind == "string":
        yield TRUTHY, tree.method(owner(speller, sequence), "match", pattern)
    else:
        yield (
            BOOLEAN,
            js("RegExp($pattern).test($array)", pattern=pattern, array=speller.spell(sequence)),
        )


def _pattern(speller: Spelling, texts: Sequence[str], holes: Sequence[Node]) -> Js:
    if not holes and texts[0].isdigit():
        return tree.raw(texts[0]) if len(texts[0]) == 1 else tree.string(texts[0])
    pieces: list[str | Js] = [texts[0]]
    for hole, text in zip(holes, texts[1:], strict=True):
        pieces += [speller.spell(hole), text]  # A number, so a query cannot bring a pattern.
    return concatenated(pieces)


def _occurrences(speller: Spelling, node: sequences.Occurrences) -> Ways:
    string, digit = node.args
    yield (
        NUMBER,
        js(
            "$string.split($digit).length",
            string=owner(speller, string),
            digit=speller.spell(digit, PRINTABLE),
        ),
    )


def _equal(speller: Spelling, node: sequences.Equal) -> Ways:
    """An array that is compared with a string is joined by commas first."""
    a, b = sorted(node.args, key=lambda side: isinstance(side, lists.Items | sequences.Spread))
    right = speller.spell(b)
    if isinstance(b, sequences.Spread):
        yield from speller.ways(sequences.Equal(sequences.joined(a), b.string))
    if b.type.kind == "list":
        right = js("$array + ''", array=right)
        if (numbers := lists.constant_members(b)) is not None:
            right = tree.string(",".join(map(str, numbers)))
    yield BOOLEAN, tree.binary("==", speller.spell(a), right)
    yield NOT_BOOLEAN, tree.binary("!=", speller.spell(a), right)
