"""Strings: joining, indexing and methods."""

import dataclasses
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial, reduce
from itertools import groupby, product
from math import prod
from typing import Literal

from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import PLACEHOLDER, Context, set_order
from golf.compiler.direct.inference.spans import Span, exactly, length_between
from golf.compiler.direct.inference.types import ANY_LETTER, NONE, TextType, Type, describe
from golf.compiler.direct.library import failures, sequences, streams
from golf.compiler.direct.library.helpers import shared
from golf.compiler.direct.library.numbers import boolean, integer, number, plain, selected
from golf.compiler.direct.prelude import HELPERS, texts
from golf.compiler.direct.values import Handler, Stream, Test, Value
from golf.compiler.ir import arithmetic
from golf.compiler.ir.node import ZERO, const
from golf.compiler.js import tree
from golf.compiler.js.expressions import Binary, String
from golf.compiler.js.expressions import Literal as Pattern
from golf.compiler.js.strings import joined
from golf.compiler.js.tree import Js
from golf.compiler.selection import forms

_MOST_JOINED_VALUES = 64
_NO_TEXT = tree.string("")
UNLIKE_SPACES = frozenset("\x1c\x1d\x1e\x1f\x85\ufeff")
# For each test of letters, those beyond ASCII that pass it. To `int`, none of them is a digit.
_TYPED_LETTERS = {
    "isalpha": r"\p{L}",
    "isalnum": r"\p{L}\p{N}",
    "isnumeric": r"\p{Nl}\p{No}",
    "isspace": r"\p{Z}",
    "isupper": r"\p{Upper}",
    "islower": r"\p{Lower}",
    "istitle": r"\p{Upper}\p{Lt}",
}
Side = Literal["<", ">", "^", "center"]


def text_of(value: Value) -> TextType:
    if not (text := plain(value).type.text):
        raise Refusal(f"{describe(value.type)} where a string is needed", "convert it with str().")
    return text


def made(js: Js, letters: Iterable[str], length: Span) -> Value:
    return Value(Type(text=TextType(frozenset(letters), length_between(length.lo, length.hi))), js)


def constant_text(value: Value, what: str) -> str:
    known = value.known()
    if not (known and isinstance(known[0], str)):
        raise Refusal(f"{what} that is not a constant", "write it out as one string.")
    return known[0]


def concatenated(ctx: Context, parts: Sequence[Value]) -> Value:
    kinds = list(map(text_of, parts))
    if 0 < prod(len(t.values or ()) for t in kinds) <= _MOST_JOINED_VALUES:
        type = Type(text=TextType.among(map("".join, product(*[t.values or () for t in kinds]))))
        if known := Value(type, PLACEHOLDER).known():
            return ctx.constant(known[0])
    else:
        length = reduce(Span.plus, [text.length for text in kinds], exactly(0))
        type = made(PLACEHOLDER, frozenset[str]().union(*[t.letters for t in kinds]), length).type
    return Value(type, joined([part.js for part in parts]))


def repeated(ctx: Context, text: Value, times: Value) -> Value:
    count, known = arithmetic.greatest(integer(ctx, times), ZERO), text_of(text)
    length = Span(known.length.lo * count.lo, known.length.hi and known.length.hi * count.hi)
    ways = [tree.method(text.js, "repeat", selected(ctx, count, forms.OPERAND))]
    if known.is_narrow and known.length == Span(1, 1):  # A negative length pads nothing.
        size = selected(ctx, integer(ctx, times), forms.OPERAND)
        ways.append(tree.method(tree.string(""), "padEnd", size, text.js))
    return made(tree.shortest(*ways), known.letters, length)


def _indexable(text: Value) -> Js:
    return text.js if text_of(text).is_narrow else tree.array(tree.spread(text.js))


def item(ctx: Context, text: Value, key: Value) -> Value:
    js = sequences.member_at(ctx, _indexable(text), key, text_of(text).length)
    return Value(streams.letters_of(text.type), js)


def sliced(
    ctx: Context, text: Value, start: Value | None, stop: Value | None, by: Value | None
) -> Value:
    known = text_of(text)
    if known.is_narrow and not by:
        ends, length = sequences.slice_ends(ctx, start, stop, known.length)
        return made(tree.method(text.js, "slice", *ends), known.letters, length)
    js, length = sequences.stepped(
        ctx, streams.members(ctx, streams.stream(ctx, text)), start, stop, by
    )
    return made(ctx.js("$letters.join``", letters=js), known.letters, length)


def padded(ctx: Context, text: Value, width: Value, fill: Value | None, side: Side) -> Value:
    """`^` is a format's centre, which puts an odd space on the right; `center` may not."""
    fill = fill or ctx.constant(" ")
    known, filler, room = text_of(text), text_of(fill), integer(ctx, width)
    length = Span(max(known.length.lo, room.lo), max(known.length.hi, room.hi))
    if room.hi <= known.length.lo:
        return text
    is_narrow = known.is_narrow and filler.is_narrow
    if side not in "<>" or not is_narrow:
        text, fill = ctx.once(text), ctx.once(fill)
    size = integer(ctx, sequences.length(ctx, text))
    odd = arithmetic.mod(room, const(2)) if side == "center" else ZERO
    middle = arithmetic.div(arithmetic.combination([(size, 1), (room, 1), (odd, 1)]), const(2))
    start = {"<": None, ">": room}.get(side, middle)
    js, more = text.js, [] if fill.known() == (" ",) else [fill.js]
    if is_narrow:
        js = tree.method(js, "padStart", selected(ctx, start), *more) if start else js
        js = tree.method(js, "padEnd", selected(ctx, room), *more) if side != ">" else js
    else:
        reach = arithmetic.greatest(start or size, size)
        counts = arithmetic.sub(reach, size), arithmetic.sub(room, reach)
        left, right = (repeated(ctx, fill, number(ctx, count)).js for count in counts)
        js = joined({"<": [js, right], ">": [left, js]}.get(side, [left, js, right]))
    return made(js, known.letters | filler.letters, length)


def _padding(side: Side) -> Handler:
    def pad(ctx: Context, text: Value, width: Value, fill: Value | None = None, /) -> Value:
        return padded(ctx, text, ctx.once(width), fill, side)

    return pad


def zero_filled(ctx: Context, text: Value, width: Value, /) -> Value:
    if text_of(text).letters.isdisjoint("+-"):
        return padded(ctx, text, width, ctx.constant("0"), ">")
    return filled_after(ctx, "/^[+-]?/", text, width, ctx.constant("0"))


def filled_after(ctx: Context, start: str, text: Value, width: Value, fill: Value) -> Value:
    """Padding that goes after what the pattern `start` matches, such as a sign."""
    known, room = text_of(text), integer(ctx, width)
    if room.hi <= known.length.lo:
        return text
    code = f"($text, $width, $fill) => {HELPERS['filledAfter'].replace('$start', start)}"
    js = shared(ctx, code, text, selected(ctx, room), fill)
    length = Span(max(known.length.lo, room.lo), max(known.length.hi, room.hi))
    return made(js, known.letters | text_of(fill).letters, length)


def join(ctx: Context, separator: Value, parts: Stream, /) -> Value:
    if parts.unordered:
        raise set_order()
    if not parts.element.type:
        return Value(ctx.constant("").type, tree.comma(streams.array(ctx, parts), _NO_TEXT))
    between, each, count = text_of(separator), text_of(parts.element), parts.length
    match parts.element.js:
        case Binary("+", bare, String("")):  # join() turns them into strings itself.
            parts = dataclasses.replace(parts, element=Value(parts.element.type, bare))
    js = _with_text(streams.array(ctx, parts), "join", separator)
    length = Span(count.lo * each.length.lo, count.hi * (each.length.hi + between.length.hi))
    return made(js, between.letters | each.letters, length)


def _cased(method: str, change: Callable[[str], str]) -> Handler:
    def case(ctx: Context, text: Value, /) -> Value:
        known = text_of(text)
        # Beyond Latin, Greek and Cyrillic, engines differ with the age of their Unicode.
        if any(c.swapcase() != c and c > "\u052f" for c in known.letters):
            raise Refusal("changing the case of these letters", "map them with a dict.")
        letters = "".join(map(change, known.letters))
        if "Σ" in known.letters:  # It has another small form at the end of a word.
            letters += "ς"
        longest = max((len(change(letter)) for letter in known.letters), default=1)
        longest = 3 if ANY_LETTER in known.letters else longest
        return made(
            tree.method(text.js, method), letters, Span(known.length.lo, known.length.hi * longest)
        )

    return case


upper, lower = _cased("toUpperCase", str.upper), _cased("toLowerCase", str.lower)


def _capitals(first: str, words: str) -> Handler:
    """The patterns find a word's first letter in small ASCII, and a word in any text."""

    def capitalise(ctx: Context, text: Value, /) -> Value:
        known, small = text_of(text), lower(ctx, text)
        letters = text_of(small).letters.union(*map(str.title, known.letters))
        if ANY_LETTER in letters or any(c.swapcase() != c and not c.isascii() for c in letters):
            js = shared(ctx, "capitalised", text, Pattern(words))
            return made(js, letters, Span(known.length.lo, known.length.hi * 3))
        code = "$text.replace($first, letter => letter.toUpperCase())"
        return made(ctx.js(code, text=small, first=Pattern(first)), letters, known.length)

    return capitalise


def _letter_class(letters: Iterable[str], others: str = "") -> str:
    """For a pattern with the `u` flag."""
    parts = []
    for _, run in groupby(enumerate(sorted(set(letters))), lambda pair: ord(pair[1]) - pair[0]):
        shown = [c if c.isascii() and c.isalnum() else f"\\u{{{ord(c):x}}}" for _, c in run]
        parts += [shown[0], "-", shown[-1]] if len(shown) > 3 else shown
    return f"[{''.join(parts)}{others}]"


def _class_of(test: str, text: TextType) -> str:
    """The text's letters that pass a test such as "isalpha"."""
    letters = set(filter(getattr(str, test), text.letters))
    if ANY_LETTER not in text.letters:
        return _letter_class(letters)
    if test not in ("isdigit", "isdecimal", "isnumeric", "isspace"):  # The property has them all.
        letters.clear()
    if test == "isnumeric":
        letters |= _numeric_letters()
    return _letter_class(letters, _TYPED_LETTERS.get(test, ""))


@cache
def _numeric_letters() -> set[str]:
    """Such as 一. JavaScript has no class for them."""
    return set(filter(str.isalpha, filter(str.isnumeric, map(chr, range(sys.maxunicode)))))


def _stripping(method: str, pattern: str) -> Handler:
    """The pattern has `{0}` for the class of the letters to drop."""

    def strip(ctx: Context, text: Value, letters: Value | None = None, /) -> Value:
        known = text_of(text)
        js = tree.method(text.js, method)
        if letters and not letters.known():
            return ctx.call_library(texts.stripped, text, letters, ctx.constant(method))
        letters = None if letters and letters.type == NONE else letters
        if letters or known.letters & UNLIKE_SPACES:
            spaces = filter(str.isspace, known.letters)
            among = _letter_class(constant_text(letters, "stripping text") if letters else spaces)
            js = tree.method(text.js, "replace", Pattern(pattern.format(among)), _NO_TEXT)
        return made(js, known.letters, Span(0, known.length.hi))

    return strip


def _matches(ctx: Context, pattern: str, text: Value) -> Value:
    return boolean(ctx, Test.of(tree.method(Pattern(f"/{pattern}/u"), "test", text.js)))


def _every_letter(name: str) -> Handler:
    def test(ctx: Context, text: Value, /) -> Value:
        among = _class_of(name, text_of(text))
        return _matches(ctx, among if text_of(text).length.hi < 2 else f"^{among}+$", text)

    return test


def _only_letters(holds: Callable[[str], bool], typed_spoilers: str) -> Handler:
    def test(ctx: Context, text: Value, /) -> Value:
        letters = text_of(text).letters
        spoilers = (c for c in letters - {ANY_LETTER} if not holds(c))
        among = _letter_class(spoilers, typed_spoilers if ANY_LETTER in letters else "")
        among = f"(?! ){among}" if r"\p{Z}" in among else among
        return boolean(ctx, ~Test.of(tree.method(Pattern(f"/{among}/u"), "test", text.js)))

    return test


def case_folded(ctx: Context, text: Value, /) -> Value:
    known, small = text_of(text), lower(ctx, text)
    if "".join(known.letters).isascii():
        return small
    letters = "".join(known.letters).casefold()
    return made(
        shared(ctx, "caseFolded", text), letters, Span(known.length.lo, known.length.hi * 3)
    )


def _has_case(name: str) -> Handler:
    def test(ctx: Context, text: Value, /) -> Value:
        known = text_of(text)
        if known.length.hi < 2:
            return _every_letter(name)(ctx, text)
        small, capital = _class_of("islower", known), _class_of("istitle", known)
        spoilers = {
            "islower": capital,
            "isupper": small[:-1] + r"\p{Lt}]" if max(known.letters) > "\x7f" else small,
            "istitle": f"((?<!{small}|{capital}){small}|({small}|{capital}){capital})",
        }
        return _matches(ctx, f"^(?![^]*{spoilers[name]})[^]*{_class_of(name, known)}", text)

    return test


def _has_end(method: str) -> Handler:
    def test(ctx: Context, text: Value, end: Value, /) -> Value:
        if plain(end).type.is_text:
            return boolean(ctx, Test.of(tree.method(text.js, method, end.js)))
        text, ends = ctx.once(text), streams.stream(ctx, end)
        found = streams.some(ctx, ends, lambda each: Test.of(tree.method(text.js, method, each.js)))
        return boolean(ctx, found)

    return test


def _finding(method: str, lowest: int) -> Handler:
    def find(ctx: Context, text: Value, wanted: Value, /) -> Value:
        known, js = text_of(text), tree.method(text.js, method, wanted.js)
        if not known.is_narrow:
            at = Value(wanted.type, js)
            js = ctx.js(HELPERS["characterIndex"], at=at, text=text)
        if not lowest and ctx.checks(ValueError):
            js = ctx.kept(Value(Type(ints=Span(-1, known.length.hi)), js)).js
            failures.require(ctx, lambda: Test.of(tree.unary("~", js)), lambda: "".index("x"))
        return Value(Type(ints=Span(lowest, known.length.hi)), js)

    return find


def _with_text(owner: Js, method: str, text: Value) -> Js:
    """`owner.join(',')` is shorter with a template in place of the parentheses."""
    call = tree.method(owner, method, text.js)
    if isinstance(text.js, String) and text.js.text.isprintable():
        return tree.shortest(call, tree.tagged(tree.member(owner, method), text.js.text))
    return call


def count(ctx: Context, text: Value, wanted: Value, /) -> Value:
    if not text_of(wanted).length.lo:
        return ctx.call_library(texts.occurrences, text, wanted)
    js = tree.member(_with_text(text.js, "split", wanted), "length")
    pieces = Value(Type(ints=Span(1, text_of(text).length.hi + 1)), js)
    return number(ctx, arithmetic.scaled(integer(ctx, pieces), 1, -1))


def split(
    ctx: Context, text: Value, /, sep: Value | None = None, maxsplit: Value | None = None
) -> Value:
    known, mark = text_of(text), None if sep and sep.type == NONE else sep
    if mark and mark.type.none:
        raise Refusal(".split() at what may be None", "split in each of the two ways by itself.")
    if maxsplit and mark:
        return ctx.call_library(texts.split_at_most, text, mark, maxsplit)
    if maxsplit:
        return ctx.call_library(texts.first_words, text, maxsplit)
    if mark:
        mark = failures.filled(ctx, mark, ValueError, partial(str.split, "", ""))
        js, letters = _with_text(text.js, "split", mark), known.letters - set(mark.known() or ())
    else:
        letters = frozenset(letter for letter in known.letters if not letter.isspace())
        pattern = r"/\S+/g"
        if known.letters & UNLIKE_SPACES:
            pattern = f"/[^{_letter_class(known.letters - letters)[1:]}+/gu"
        js = ctx.js("$text.match($word) || []", text=text, word=Pattern(pattern))
    word = made(js, letters, Span(int(not mark), known.length.hi))
    return ctx.made(list, js, word.type, Span(int(bool(mark)), known.length.hi + 1))


def split_lines(ctx: Context, text: Value, /) -> Value:
    known = text_of(text)
    if any(len(f"a{letter}b".splitlines()) > 1 for letter in known.letters - {"\n"}):
        raise Refusal(".splitlines() with line ends other than \\n", 'use .split("\\n").')
    js = ctx.js(HELPERS["splitLines"], text=text)
    line = made(js, known.letters - {"\n"}, Span(0, known.length.hi))
    return ctx.made(list, js, line.type, Span(0, known.length.hi))


def replace(
    ctx: Context, text: Value, old: Value, new: Value, times: Value | None = None, /
) -> Value:
    known, added = text_of(text), text_of(new)
    if not text_of(old).length.lo or (times and times.known() != (1,)):
        return ctx.call_library(texts.replaced, text, old, new, times or ctx.constant(-1))
    js = tree.method(_with_text(text.js, "split", old), "join", new.js)
    if times:
        js = ctx.js("$text.replace($old, found => $new)", text=text, old=old, new=new)
    is_even = text_of(old).length == added.length == exactly(added.length.lo)
    length = known.length if is_even else Span(0, known.length.hi * max(added.length.hi, 1))
    return made(js, known.letters | added.letters, length)


def translated(ctx: Context, text: Value, table: Value, /) -> Value:
    mapping = table.constant[0] if table.constant else None
    if ANY_LETTER in text_of(text).letters or not isinstance(mapping, dict):
        return ctx.call_library(texts.translated_by_codes, text, table)
    letters = {letter: letter.translate(mapping) for letter in sorted(text_of(text).letters)}
    known = ctx.facts.remembered((ctx.place, "letters", *letters), lambda: letters)
    return ctx.call_library(texts.translated, text, ctx.constant(known, "translation"))


METHODS: dict[str, Handler] = {
    "translate": translated,
    "join": join,
    "isascii": _only_letters(str.isascii, r"\P{ASCII}"),
    "isprintable": _only_letters(str.isprintable, r"\p{C}\p{Z}"),
    "upper": upper,
    "lower": lower,
    "casefold": case_folded,
    "zfill": zero_filled,
    "capitalize": _capitals("/^[a-z]/", "/([^])[^]*/u"),
    "title": _capitals("/(?<![a-z])[a-z]/g", r"/(\p{Cased})\p{Cased}*/gu"),
    "ljust": _padding("<"),
    "rjust": _padding(">"),
    "center": _padding("center"),
    "strip": _stripping("trim", "/^{0}+|{0}+$/gu"),
    "lstrip": _stripping("trimStart", "/^{0}+/gu"),
    "rstrip": _stripping("trimEnd", "/{0}+$/gu"),
    **{
        name: _every_letter(name)
        for name in ("isdigit", "isdecimal", "isnumeric", "isalpha", "isalnum", "isspace")
    },
    **{name: _has_case(name) for name in ("isupper", "islower", "istitle")},
    "startswith": _has_end("startsWith"),
    "endswith": _has_end("endsWith"),
    "find": _finding("indexOf", -1),
    "index": _finding("indexOf", 0),
    "rfind": _finding("lastIndexOf", -1),
    "rindex": _finding("lastIndexOf", 0),
    "count": count,
    "split": split,
    "splitlines": split_lines,
    "replace": replace,
}
