"""`Board`, held as an array of its glyphs.

The array also carries `w`, its width, unless its size tells that, and `k` after `keep_turn()`.
"""

import re

from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import Span, exactly
from golf.compiler.direct.inference.types import MOST_TEXTS, WIDTH, Type, of_scalar, union
from golf.compiler.direct.library import bounds, coordinates, records, sequences, streams, tables
from golf.compiler.direct.library.equality import equal
from golf.compiler.direct.library.numbers import boolean, integer, number, selected
from golf.compiler.direct.library.text import text_of
from golf.compiler.direct.prelude import HELPERS
from golf.compiler.direct.prelude import boards as prelude
from golf.compiler.direct.values import NOT_EVER, Handler, Round, Stream, Test, Unreachable, Value
from golf.compiler.ir import arithmetic
from golf.compiler.ir.boards import AROUND, BESIDE
from golf.compiler.js import tree
from golf.compiler.js.expressions import Object
from golf.compiler.js.tree import Js
from golf.compiler.selection import forms
from golf.rules.board import MAX_CELLS, Board
from golf.rules.glyphs import split_glyphs
from golf.rules.words import Solved


def made(ctx: Context, cells: Js, glyphs: Type, size: Span, across: Value) -> Value:
    ctx.facts.note_shape(size, across.type.whole)
    return _carrying(ctx, cells, glyphs, size, across)


def _carrying(
    ctx: Context, cells: Js, glyphs: Type, size: Span, across: Value, keeps_turn: Js | None = None
) -> Value:
    board = ctx.made(Board, cells, glyphs, size.within(1, MAX_CELLS) or size)
    [site] = board.type.sites
    ctx.facts.grow(site.slots[WIDTH], Type(ints=(across.type.whole or size).within(1, MAX_CELLS)))
    carried = {"w": across.js} if ctx.facts.marked(Mark.WIDTHS) else {}
    if keeps_turn:
        ctx.facts.mark(Mark.KEEPS_TURN, site)
        carried["k"] = keeps_turn
    if not carried:
        return board
    more = Object(tuple(carried), tuple(carried.values()))
    return Value(board.type, ctx.js("Object.assign($cells, $more)", cells=cells, more=more))


def _changed(
    ctx: Context, board: Value, cells: Js, glyphs: Type, keeps_turn: Js | None = None
) -> Value:
    if not keeps_turn and ctx.facts.any_marked(Mark.KEEPS_TURN, board.type):
        keeps_turn = tree.member(board.js, "k")
    across = Value(board.type.slot(WIDTH), tree.member(board.js, "w"))
    return _carrying(ctx, cells, board.type.members | glyphs, board.type.length, across, keeps_turn)


def _held(ctx: Context, board: Value) -> Value:
    """In a variable, if a changed copy has to read what it carries."""
    carries = ctx.facts.marked(Mark.WIDTHS) or ctx.facts.any_marked(Mark.KEEPS_TURN, board.type)
    return ctx.once(board) if carries else board


def width(ctx: Context, board: Value) -> Value:
    across = Value(board.type.slot(WIDTH), tree.member(board.js, "w"))
    if known := across.known():
        return ctx.constant(known[0])
    if widths := ctx.facts.widths_by_size():
        size = sequences.length(ctx, board)
        span = size.type.ints and size.type.ints.within(min(widths), max(widths))
        if found := tables.tabulated(ctx, widths.__getitem__, Value(Type(ints=span), size.js)):
            return coordinates.of_width(ctx, board, found)
    ctx.facts.mark(Mark.WIDTHS)
    return across


def height(ctx: Context, board: Value) -> Value:
    board = ctx.once(board)
    size, across = integer(ctx, sequences.length(ctx, board)), integer(ctx, width(ctx, board))
    return number(ctx, arithmetic.within(arithmetic.div(size, across), (1, MAX_CELLS)))


def _mark(ctx: Context, back: int) -> Value:
    if not ctx.players:
        raise Refusal("the turn of a board that has none", "keep the turn in the state.")
    marks, turn = ctx.players
    found = tables.tabulated(
        ctx, lambda index, steps: marks[index - steps], turn, ctx.constant(back)
    )
    assert found
    return found


def player(ctx: Context, board: Value) -> Value:
    return _mark(ctx, 0)


def opponent(ctx: Context, board: Value) -> Value:
    return _mark(ctx, 1)


def keeps_turn(ctx: Context, board: Value) -> Value:
    if not ctx.facts.any_marked(Mark.KEEPS_TURN, board.type):
        return ctx.constant(False)
    return boolean(ctx, Test.of(tree.member(board.js, "k")))


def put(ctx: Context, board: Value, /, cell: Value, glyph: Value) -> Value:
    bounds.note_index(ctx, board.type, cell)
    board = _held(ctx, board)
    return _changed(ctx, board, _with(ctx, board.js, cell, glyph.js), glyph.type)


def _with(ctx: Context, cells: Js, cell: Value, glyph: Js) -> Js:
    at = integer(ctx, cell)
    if at.lo < 0:
        return tree.method(cells, "with", selected(ctx, at, forms.OPERAND), glyph)
    return tree.put(cells, selected(ctx, at), glyph)


def swap(ctx: Context, board: Value, /, first: Value, second: Value) -> Value:
    board, a, b = map(ctx.once, (board, first, second))
    cells = board.js
    for at, other in ((a, b), (b, a)):
        cells = _with(ctx, cells, at, sequences.item(ctx, board, other).js)
    return _changed(ctx, board, cells, Type())


def keep_turn(ctx: Context, board: Value, /) -> Value:
    board = _held(ctx, board)
    return _changed(ctx, board, streams.unshared(board.js), Type(), tree.number(1))


def neighbours(ctx: Context, board: Value, /, cell: Value, diagonal: Value | None = None) -> Value:
    bounds.note_index(ctx, board.type, cell)
    diagonal = diagonal or ctx.constant(False)
    across, glyphs = board.type.slot(WIDTH).ints, board.type.members
    # On a narrower board, the cell past the edge is as few columns away as a neighbour.
    if not (diagonal.known() and across and across.lo > 2 and glyphs.is_text and glyphs.length.lo):
        return ctx.call_library(prelude.neighbours, board, cell, diagonal)
    board, at = ctx.fixed(board), integer(ctx, cell)
    if at.lo < 0:
        at = arithmetic.mod(at, integer(ctx, sequences.length(ctx, board)))
    cell, w = ctx.fixed(number(ctx, at)), width(ctx, board)
    steps = BESIDE if diagonal.known() == (False,) else AROUND
    offsets = [selected(ctx, arithmetic.scaled(integer(ctx, w), *step)) for step in steps]
    step, index, near = map(ctx.temporary, ("step", "index", "near"))
    cells = Type(ints=Span(0, board.type.length.hi - 1))
    ctx.holds(near, cells)
    ctx.holds(step, Type(ints=Span(-MAX_CELLS - 1, MAX_CELLS + 1)))
    look = ctx.js("$board[$near = $cell + $step]", board=board, near=near, cell=cell, step=step)
    is_near = Test.of(look) & _is_unwrapped(ctx, near, cell.js, w)
    loop = Round(tree.array(*offsets), step, index, is_near)
    return streams.as_value(Stream((loop,), Value(cells, near), Span(0, len(steps)), is_view=list))


def _is_unwrapped(ctx: Context, a: Js, b: Js, across: Value) -> Test:
    """Whether two cells stand in columns that touch, given that they do or are at opposite edges.

    The `^` of columns that touch is 0 or has only ones, and that of the edges is the last column.
    """
    columns = [tree.binary("%", cell, across.js) for cell in (a, b)]
    if (known := across.known()) and known[0].bit_count() > 1:
        return Test.of(tree.binary("^", tree.binary("^", *columns), tree.number(known[0] - 1)))
    gap = ctx.js("($a - $b) ** 2", a=columns[0], b=columns[1])
    return Test(tree.binary("<", gap, tree.number(2)), tree.binary(">", gap, tree.number(1)))


def has_line(ctx: Context, board: Value, /, glyph: Value, length: Value) -> Value:
    """Only numbers enter the pattern, since text from a URL could make the search endless."""
    board, glyph, length = map(ctx.once, (board, glyph, length))
    source, across = streams.stream(ctx, board), ctx.once(width(ctx, board))
    cell, place = source.rounds[0].item, source.rounds[0].index
    is_glyph = ctx.whole(lambda: boolean(ctx, equal(ctx, source.element, glyph)))
    strides = [selected(ctx, arithmetic.scaled(integer(ctx, across), 1, n)) for n in range(3)]
    holes = {"cell": cell, "place": place, "strides": tree.array(tree.number(1), *strides)}
    js = ctx.js(
        HELPERS["hasLine"], board=board, width=across, length=length, isGlyph=is_glyph.js, **holes
    )
    return boolean(ctx, Test.of(js))


def searched(test: Test, board: Value, glyph: Value) -> Test:
    """`/X/.test(board)`, where that is shorter than the test that is given for `glyph in board`."""
    [letter] = glyph.known() or [None]
    is_letter = isinstance(letter, str) and re.fullmatch("[A-Za-z0-9#@_~]", letter)
    if not (is_letter and board.type.is_only(Board) and board.type.members.length == exactly(1)):
        return test
    found = Test.of(tree.method(tree.raw(f"/{letter}/"), "test", board.js))
    return Test(*map(tree.shortest, test, found))


def count(ctx: Context, board: Stream, /, glyph: Value) -> Value:
    return sequences.count(ctx, board, glyph)


def index(ctx: Context, board: Value, /, glyph: Value) -> Value:
    return sequences.index(ctx, board, glyph)


def filled(ctx: Context, /, glyph: Value, width: Value, height: Value) -> Value:
    width = ctx.once(width)
    size = number(ctx, arithmetic.mul(integer(ctx, width), integer(ctx, height)))
    cells = ctx.js("Array($size).fill($glyph)", size=size, glyph=glyph)
    return made(ctx, cells, glyph.type, size.type.whole or Span(1, MAX_CELLS), width)


def constructed(ctx: Context, /, cells: Stream, width: Value) -> Value:
    copy = streams.collected(ctx, tuple, cells)
    ctx.need_order(copy.type)
    return made(ctx, streams.unshared(copy.js), copy.type.members, copy.type.length, width)


def parse(ctx: Context, /, text: Value, pad: Value | None = None) -> Value:
    pad = pad or ctx.constant(None)
    if table := tables.tabulated(ctx, Board.parse, text, pad):
        return table
    letters = text_of(text).letters
    if "\n" in letters or any(len(split_glyphs(letter * 2)) < 2 for letter in letters):
        fix = "put / between the rows, and use glyphs of one code point."
        raise Refusal("Board.parse() of this text, which is made during play", fix)
    return ctx.call_library(prelude.parsed_board, text, pad)


def fitted(ctx: Context, board: Value, like: Value, glyphs: Value, /) -> Value:
    """A fixed board's rules fail on any other, so inference need not reckon with it."""
    members = glyphs.type.members
    held, allowed = (each.options(MOST_TEXTS) for each in (board.type.members, members))
    if held and allowed and not (members := union(map(of_scalar, set(held) & set(allowed)))):
        raise Unreachable
    return made(ctx, board.js, members, like.type.length, width(ctx, like))


def is_over(ctx: Context, ending: Value, /) -> Value:
    """Of a fixed board's painted result. Beside a `Solved`, the final ones are painted as arrays.

    `['Stuck']` is written just as `'Stuck'` is, so the rules need not keep their fields.
    """
    classes = {site.cls for site in ending.type.sites}
    if ctx.facts.marked(Mark.LISTED_PIECES):
        records.inspect(ctx, ending.type)
    if any(ctx.facts.marked(Mark.INSPECTED, cls) for cls in classes):
        return ctx.call_library(prelude._is_over, ending)
    if Solved not in classes or len(classes) == 1:
        return boolean(ctx, Test.of(ending.js) if classes - {Solved} else NOT_EVER)
    ctx.facts.gathered(is_over, Solved)
    is_listed = Test.of(tree.member(ending.js, "map"))
    return boolean(ctx, Test.of(ending.js) & is_listed if ending.type.none else is_listed)


def lists_final_endings(ctx: Context) -> bool:
    return bool(ctx.facts.gathered(is_over))


PROPERTIES: dict[str, Handler] = {
    "width": width,
    "height": height,
    "player": player,
    "opponent": opponent,
    "_keeps_turn": keeps_turn,
}
METHODS: dict[str, Handler] = {
    "put": put,
    "swap": swap,
    "keep_turn": keep_turn,
    "neighbours": neighbours,
    "has_line": has_line,
    "count": count,
    "index": index,
}
FUNCTIONS: dict[object, Handler] = {
    Board: constructed,
    Board.filled: filled,
    Board.parse: parse,
    prelude._is_over: is_over,
    prelude._fitted: fitted,
}
