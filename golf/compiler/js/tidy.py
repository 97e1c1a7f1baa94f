"""Rewrites of whole statements. Each returns an equivalent program; the shorter one is kept."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise

from golf.compiler.js import tree
from golf.compiler.js.outline import outline_repeats
from golf.compiler.js.share import share_subexpressions, shared_as
from golf.compiler.js.tree import Js

_LOOPS = ("for", "forof")


def assign_at_first_use(program: Js) -> Iterator[Js]:
    """`s=x;f(s,s)` to `f(s=x,s)`. The value has no effects and nothing that it reads changes."""
    statements = program.kids
    for at, statement in enumerate(statements):
        if (statement.kind, statement.value) != ("assign", "="):
            continue
        name, value = statement.kids
        rest = tree.block(*statements[at + 1 :])
        changes = rest.writes & (value.reads | {name}) or rest.calls or value.has_effects
        if name.kind == "var" and not changes and value.size > 2:
            inlined = tree.transform(rest, lambda js: value if js is name else js)  # noqa: B023
            yield tree.block(*statements[:at], shared_as(inlined, value, name))


def chain_equal_starts(program: Js) -> Iterator[Js]:
    """`w=0;for(i=0;` to `for(w=i=0;`. The value is a literal."""
    statements = program.kids
    for at, (first, loop) in enumerate(pairwise(statements)):
        start = loop.kids[0] if loop.kind == "for" else tree.EMPTY
        both_assign = (first.kind, first.value) == (start.kind, start.value) == ("assign", "=")
        if both_assign and first.kids[1] is start.kids[1] and first.kids[1].kind == "raw":
            chained = loop.with_kids([tree.assign(first.kids[0], start), *loop.kids[1:]])
            yield tree.block(*statements[:at], chained, *statements[at + 2 :])


def fill_update_slot(program: Js) -> Iterator[Js]:
    """`for(;t;)a,b` to `for(;t;b)a`."""
    for at, loop in enumerate(program.kids):
        if loop.kind == "for" and loop.kids[2] is tree.EMPTY and loop.kids[3].kind == "comma":
            *rest, last = loop.kids[3].kids
            filled = loop.with_kids([*loop.kids[:2], last, tree.comma(*rest)])
            yield tree.block(*program.kids[:at], filled, *program.kids[at + 1 :])


def fill_ignored_arguments(program: Js) -> Iterator[Js]:
    """`a;close()` to `close(a)`: close() ignores its arguments."""
    if len(program.kids) > 1:
        *before, previous, last = program.kids
        if last.kind == "call" and last.kids[0].value == "close" and previous.kind not in _LOOPS:
            earlier = previous.kids if previous.kind == "comma" else [previous]
            yield tree.block(*before, tree.call(last.kids[0], *earlier, *last.kids[1:]))


def update_in_place(program: Js) -> Iterator[Js]:
    """`a=a^b` to `a^=b`."""

    def rewrite(js: Js) -> Js:
        if js.kind == "assign" and js.value == "=" and js.kids[0].kind == "var":
            name, value = js.kids
            if (
                value.kind == "binary"
                and value.value in ["+", "-", "*", "^", "|", "&"]
                and value.kids[0] is name
            ):
                return tree.assign(name, value.kids[1], value.value + "=")
        return js

    yield tree.transform(program, rewrite)


REWRITES: list[Callable[[Js], Iterator[Js]]] = [
    assign_at_first_use,
    chain_equal_starts,
    fill_update_slot,
    fill_ignored_arguments,
    update_in_place,
]


def tidy(program: Js, with_helpers: bool = False, meanings: Mapping[Js, str] | None = None) -> Js:
    program = tree.block(program)
    program = share_subexpressions(outline_repeats(program) if with_helpers else program, meanings)
    for rewrite in REWRITES:
        while (best := min([program, *rewrite(program)], key=lambda js: js.size)) is not program:
            program = best
    return program
