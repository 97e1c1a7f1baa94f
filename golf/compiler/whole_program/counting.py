"""Writing a loop as a statement, which is often shorter than `map`, but hides what it does."""

import re
from collections.abc import Iterator
from itertools import accumulate

from golf.compiler.js import library, tree
from golf.compiler.js.affine import whole_number
from golf.compiler.js.arrays import texts_of
from golf.compiler.js.effects import (
    PAINTS,
    effects,
)
from golf.compiler.js.expressions import (
    Array,
    Binary,
    Literal,
    Member,
    Postfix,
    String,
    StringVariable,
    Unary,
    Variable,
)
from golf.compiler.js.logic import unused
from golf.compiler.js.parse import js as fragment
from golf.compiler.js.patterns import matched
from golf.compiler.js.scopes import variables_in
from golf.compiler.js.statements import Arrow, For
from golf.compiler.js.strings import NO_TEXT, summed, terms_of
from golf.compiler.js.tree import Js
from golf.compiler.whole_program.analysis import WholeProgram
from golf.compiler.whole_program.conditions import as_condition
from golf.compiler.whole_program.loops import ZERO, Loop, opened
from golf.compiler.whole_program.motion import approach, cannot_throw, disturbs

_WRITE = tree.raw("write")
_LABEL_PATTERNS = (".", r"\d", r"\S", r"\d+", r"\w+", r"\S+", ".+")
_STEPS = {"-~$a": 1, "$a + 1": 1, "~-$a": -1, "+$a": 0}
_LEAST = ("$a < $b ? $a : $b", "$a < $b ? $a : +$b", "$a < $b ? +$a : $b", "$b < $a ? $b : $a")


def loop_in_statement(program: WholeProgram) -> Iterator[Js]:
    """``f(a+[...Array(9)].map((_,i)=>b).join``)`` to `for(s=a,i=0;i<9;i++)s+=b;f(s)`.

    Where nothing can throw and so leave the page loading, each round may `write` its own piece.
    """
    for js in program.calls:
        if library.callee(js) != ".map" or not program.runs_once(js):
            continue
        loop = opened(program, js)
        if loop.skips or not loop.length or loop.item in variables_in(loop.round(loop.member)):
            continue
        piece, [user] = loop.round(loop.member), program.parents[js]
        if program.is_step(js):
            yield from _ahead(program, js, loop, unused(piece), tree.EMPTY, ZERO)
        elif (joined := program.parents[user][0]) is fragment("$a.join``", a=js):
            text = program.fresh("text", StringVariable("text"))
            adding = tree.assign(text, piece, "+=")
            whole = _sum_around(program, joined)
            at = (terms := terms_of(whole)).index(joined)
            before, after = summed(terms[:at]), terms[at + 1 :]
            start, rest = tree.assign(text, before), summed([text, *after])
            # Any earlier step may yet move to its first reader, behind the first `write`.
            writing = tree.call(_WRITE, whole)
            if writing in program.js.kids and cannot_throw(program, program.js, 0):
                opening = tree.call(_WRITE, before) if at else tree.EMPTY
                closing = tree.call(_WRITE, summed(after)) if after else ZERO
                yield from _ahead(
                    program, writing, loop, tree.call(_WRITE, piece), opening, closing
                )
            yield from _ahead(program, whole, loop, adding, start, rest)
            yield from _ahead(program, joined, loop, adding, tree.assign(text, NO_TEXT), text)


def _sum_around(program: WholeProgram, term: Js) -> Js:
    sums = (js for js, _ in program.path_to(term) if library.is_string(js))
    return next((js for js in sums if term in terms_of(js)), term)


def _ahead(
    program: WholeProgram, old: Js, loop: Loop, body: Js, start: Js, rest: Js
) -> Iterator[Js]:
    """The loop as a step of its own, with `rest` in the place of the part that it comes from."""
    assert loop.length
    way, limits = approach(program, old), _limits(program, loop.length, 0)
    counts = tree.array(*[limit for limit, _ in limits])
    moved = tree.comma(start, tree.method(counts, "map", Arrow((loop.index,), body)))
    # A mangled query could make any other count endless.
    if not (any(map(_is_small, counts.kids)) and way.allows(moved, way.step)):
        return
    guards = [] if _is_harmless(program, moved, way.step) else way.tests
    guard = as_condition(guards)
    tested = tree.array(counts, guard)
    is_steady = effects(tested).pure and not disturbs(effects(moved), effects(tested))
    if not (is_steady and way.allows(tested, way.step)):
        return
    if not guards or _is_harmless(program, start, way.step):
        test = as_condition([*guards, *[(_below(loop.index, *each), True) for each in limits]])
        steps = program.replaced(old, rest).kids
        yield tree.block(
            *steps[: way.step], start, _counting(loop.index, test, body), *steps[way.step :]
        )


def _is_harmless(program: WholeProgram, js: Js, step: int) -> bool:
    """Whether it may run where nothing needs it."""
    is_seen = effects(js).writes & variables_in(program.js) or effects(js).flags & PAINTS
    return not is_seen and cannot_throw(program, js, step)


def _limits(program: WholeProgram, count: Js, more: int) -> list[tuple[Js, int]]:
    """Numbers, each with something to add, of which the count is the least, or else 0."""
    value = program.value_of(count)
    if holes := matched("$a > 0 ? $a : 0", value) or matched("0 < $a ? $a : 0", value):
        return [(count, more)] if more else _limits(program, holes["a"], more)
    if holes := next(filter(None, (matched(each, value) for each in _LEAST)), None):
        return _limits(program, holes["a"], more) + _limits(program, holes["b"], more)
    for pattern, step in _STEPS.items():
        if holes := matched(pattern, value):
            return _limits(program, holes["a"], more + step)
    return [(value if _is_small(value) and not _is_small(count) else count, more)]


def _is_small(js: Js) -> bool:
    match js:
        case Literal() | Member(_, "length") | Binary("&" | "%", _, Literal()):
            return True
    return False


def _below(index: Js, limit: Js, more: int) -> Js:
    if (known := whole_number(limit)) is not None:
        return tree.binary("<", index, tree.number(known + more))
    if more in (0, 1):
        return tree.binary("<=" if more else "<", index, limit)
    return tree.binary("<", tree.binary("-", index, tree.number(more)), limit)


def _counting(index: Js, test: Js, body: Js) -> Js:
    """From 0, or from 1 where that is shorter: `for(i=0;i++<9;)f(i)` for `f(-~i)`."""
    start, step, less = tree.assign(index, ZERO), Postfix("++", index), fragment("~-$i", i=index)
    ways = [For(start, test, step, body)]
    if tree.mentions(test)[index] == 1:
        same = {fragment(code, less=less): index for code in ("-~$less", "$less + 1")}
        later = tree.substituted(tree.substituted(body, {index: less}), same)
        ways.append(For(start, tree.substituted(test, {index: step}), tree.EMPTY, later))
    return tree.shortest(*ways)


def replace_labels(program: WholeProgram) -> Iterator[Js]:
    """``['up','down'].map(x=>f(x)+' ').join`` `` to `'up down '.replace(/\\w+/g,x=>f(x))`."""
    for js in program.nodes:
        holes = matched("$labels.map($callback).join``", js)
        match holes and (program.value_of(holes["labels"]), holes["callback"]):
            case Js() as array, Arrow([Variable() as item, *place], body) if len(place) < 2:
                if item in effects(body).writes or not library.is_string(body):
                    continue
                label = program.fresh("label", StringVariable("label"))
                numbers = [str(whole_number(each)) for each in array.kids if type(array) is Array]
                if are_numbers := numbers and all(map(str.isdigit, numbers)):
                    body = tree.substituted(body, {summed([item]): label})
                body = tree.substituted(body, {item: Unary("+", label) if are_numbers else label})
                labels = numbers if are_numbers else texts_of(array)
                for way in _replacing(labels, [label, *place], body) if labels else ():
                    yield program.replaced(js, way)


def _replacing(labels: list[str], params: list[Js], body: Js) -> Iterator[Js]:
    """What each round puts before and after its own text then stands between the labels."""
    terms = terms_of(body)
    ends = (terms[0], terms[-1]) if len(terms) > 1 else (NO_TEXT, NO_TEXT)
    before, after = (js.text if isinstance(js, String) else "" for js in ends)
    inner = summed(terms[bool(before) : len(terms) - bool(after)])
    for start, middle, end in (("", body, ""), (before, inner, after)):
        text = "".join(start + label + end for label in labels)
        steps = (len(label + end + start) for label in labels[:-1])
        places = list(accumulate(steps, initial=len(start)))
        is_in_place = len(params) == 1 or places == list(range(len(labels)))
        for pattern in _LABEL_PATTERNS if is_in_place and text.isascii() else ():
            found = [(each.start(), each[0]) for each in re.finditer(pattern, text, re.ASCII)]
            if found == list(zip(places, labels, strict=True)) and "\r" not in text:
                given = Literal(f"/{pattern}/g"), tree.arrow(params, middle)
                yield tree.method(tree.string(text), "replace", *given)
                break
