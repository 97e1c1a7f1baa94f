"""Spelling arrays and strings of digits."""

from collections.abc import Sequence

from golf.compiler.ir.arithmetic import scaled
from golf.compiler.ir.lists import END
from golf.compiler.ir.node import Node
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
    Form,
    Ways,
)
from golf.compiler.spell.speller import Speller, rule
from golf.compiler.spell.text import concatenated, literal


def owner(speller: Speller, sequence: Node) -> Js:
    return speller.spell(sequence, NUMBER, CALL)


def member_form(sequence: Node) -> Form:
    """How a sequence's members may be spelt, and what reading one gives."""
    return PRINTABLE if sequence.type.loose and sequence.type.depth == 1 else NUMBER


def read_form(sequence: Node) -> Form:
    return DIGITS if member_form(sequence) == PRINTABLE else NUMBER


@rule("list")
def array(speller: Speller, node: Node) -> Ways:
    yield NUMBER, tree.array(*map(speller.spell, node.args))


@rule("indexes")
def indexes(speller: Speller, node: Node) -> Ways:
    [count] = node.args
    yield NUMBER, js("[...Array($count).keys()]", count=speller.spell(count))
    if count.is_const and count.value < 12:
        yield NUMBER, tree.array(*map(tree.number, range(count.value)))


@rule("concat")
def concat(speller: Speller, node: Node) -> Ways:
    members: list[Js] = []
    for part in map(speller.spell, node.args):
        members += part.kids if isinstance(part, Array) else [tree.spread(part)]
    yield NUMBER, tree.array(*members)


@rule("length")
def length(speller: Speller, node: Node) -> Ways:
    yield NUMBER, tree.member(owner(speller, node.args[0]), "length")


def _place(at: Node, sequence: Node) -> Node | None:
    """The index before it was wrapped, for the methods that count from the end as Python does."""
    length = sequence.type.longest
    if (
        at.op == "mod"
        and at.args[1].is_const
        and at.args[1].value == length == sequence.type.shortest
    ):
        return at.args[0] if -length <= at.args[0].lo and at.args[0].hi < length else None
    return None


@rule("index")
def index(speller: Speller, node: Node) -> Ways:
    sequence, at = node.args
    yield read_form(sequence), tree.index(owner(speller, sequence), speller.spell(at, PRINTABLE))
    if signed := _place(at, sequence):
        yield (
            read_form(sequence),
            tree.method(owner(speller, sequence), "at", speller.spell(signed, OPERAND)),
        )


@rule("holds")
def holds(speller: Speller, node: Node) -> Ways:
    sequence, at, wanted = node.args
    member = tree.index(owner(speller, sequence), speller.spell(at, PRINTABLE))
    yield BOOLEAN, speller.binary("==", member, wanted)
    yield NOT_BOOLEAN, speller.binary("!=", member, wanted)
    if wanted.is_const and wanted.value == sequence.lo:
        yield BOOLEAN, speller.binary("<", member, wanted.value + 1)


@rule("with")
def with_member(speller: Speller, node: Node) -> Ways:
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


@rule("slice")
def sliced(speller: Speller, node: Node) -> Ways:
    sequence, *ends = node.args
    given = [speller.spell(end, OPERAND) for end in ends[: 1 if ends[1] is END else 2]]
    yield NUMBER, tree.method(owner(speller, sequence), "slice", *given)


@rule("reverse")
def reverse(speller: Speller, node: Node) -> Ways:
    yield NUMBER, tree.method(owner(speller, node.args[0]), "toReversed")


@rule("sort")
def ascending(speller: Speller, node: Node) -> Ways:
    single_digits = node.lo >= 0 and node.hi <= 9
    order = [] if single_digits else [js("(left, right) => left - right")]
    yield NUMBER, tree.method(owner(speller, node.args[0]), "toSorted", *order)


@rule("position")
def position(speller: Speller, node: Node) -> Ways:
    sequence, member = node.args
    numbers = owner(speller, sequence)
    if sequence.type.loose:
        numbers = js("$strings.map(Number)", strings=numbers)
    yield NUMBER, tree.method(numbers, "indexOf", speller.spell(member))


@rule("extreme")
def extreme(speller: Speller, node: Node) -> Ways:
    yield (
        NUMBER,
        tree.method(tree.raw("Math"), node.value, tree.spread(speller.spell(node.args[0]))),
    )


@rule("digits")
def digits(speller: Speller, node: Node) -> Ways:
    yield NUMBER, literal(node.value)


@rule("spread")
def spread(speller: Speller, node: Node) -> Ways:
    yield NUMBER, tree.array(tree.spread(speller.spell(node.args[0])))


@rule("joined")
def joined(speller: Speller, node: Node) -> Ways:
    yield NUMBER, js("$members.join``", members=owner(speller, node.args[0]))


@rule("spaced")
def spaced(speller: Speller, node: Node) -> Ways:
    row = tree.raw(f"/{any_characters(node.value)}/g")
    yield NUMBER, tree.method(owner(speller, node.args[0]), "replace", row, tree.string("$&-"))


def any_characters(count: int) -> str:
    return min("." * count, f".{{{count}}}", key=len)


@rule("matches")
def matches(speller: Speller, node: Node) -> Ways:
    sequence, *holes = node.args
    if not holes:
        yield BOOLEAN, tree.method(tree.raw(f"/{node.value[0]}/"), "test", speller.spell(sequence))
    pattern = _pattern(speller, node.value, holes)
    if sequence.type.kind == "string":
        yield TRUTHY, tree.method(owner(speller, sequence), "match", pattern)
    else:
        yield (
            BOOLEAN,
            js("RegExp($pattern).test($array)", pattern=pattern, array=speller.spell(sequence)),
        )


def _pattern(speller: Speller, texts: Sequence[str], holes: Sequence[Node]) -> Js:
    if not holes and texts[0].isdigit():
        return tree.raw(texts[0]) if len(texts[0]) == 1 else tree.string(texts[0])
    pieces: list[str | Js] = [texts[0]]
    for hole, text in zip(holes, texts[1:], strict=True):
        pieces += [speller.spell(hole), text]  # A number, so a query cannot bring a pattern.
    return concatenated(pieces)


@rule("occurrences")
def occurrences(speller: Speller, node: Node) -> Ways:
    string, digit = node.args
    yield (
        NUMBER,
        js(
            "$string.split($digit).length",
            string=owner(speller, string),
            digit=speller.spell(digit, PRINTABLE),
        ),
    )


@rule("equal")
def equal(speller: Speller, node: Node) -> Ways:
    """An array that is compared with a string is joined by commas first."""
    a, b = sorted(node.args, key=lambda side: side.op in ("list", "spread"))
    right = speller.spell(b)
    if b.type.kind == "list":
        right = js("$array + ''", array=right)
        if b.op == "list" and all(member.is_const for member in b.args):
            right = tree.string(",".join(str(member.value) for member in b.args))
    yield BOOLEAN, tree.binary("==", speller.spell(a), right)
    yield NOT_BOOLEAN, tree.binary("!=", speller.spell(a), right)
