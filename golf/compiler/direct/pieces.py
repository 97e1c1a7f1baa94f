"""Turning golf's words into what a page shows.

A word is painted as it is made, unless the rules look inside it. Then it is painted here.
"""

from collections.abc import Callable
from dataclasses import replace

from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context, set_order
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import Span
from golf.compiler.direct.inference.types import Type, describe, only
from golf.compiler.direct.library import boards, records, showing, streams
from golf.compiler.direct.values import ALWAYS, Stream, Test, Value
from golf.compiler.js import tree
from golf.compiler.js.tree import Js
from golf.rules.board import Board
from golf.rules.words import WORDS, Tile


def painted(
    ctx: Context,
    piece: Value,
    paint_tile: Callable[[Value], Js] | None = None,
    paint_text: Callable[[Value], Value] | None = None,
) -> Value:
    """None stays as it is, and so does text unless `paint_text` is given.

    A tile is an array even once it is painted, since it may yet become a cell or a label.
    """
    classes = list(dict.fromkeys(site.cls for site in piece.type.sites))
    if not set(classes) <= set(WORDS) or replace(piece.type.scalars, none=False, text=None):
        raise Refusal(f"showing {describe(piece.type)}", "return strings, and words such as Link.")
    if paint_text:  # A word that is painted already would be taken for text.
        ctx.facts.mark(Mark.LISTED_PIECES)
    classes = [cls for cls in classes if cls is Tile or ctx.facts.marked(Mark.INSPECTED, cls)]
    words = only(piece.type, lambda site: site.cls in classes)
    if not (paint_text or words):
        return piece
    are_painted = only(piece.type, lambda site: site.cls not in classes)
    if words and are_painted and ctx.facts.marked(Mark.LISTED_PIECES):  # Both would be arrays.
        records.inspect(ctx, are_painted)
    has_others = piece.type.scalars.present or are_painted
    piece = ctx.once(piece)

    def of_any(cls: type, *others: type) -> Js:
        own = only(words, lambda site: site.cls is cls)
        with ctx.at((ctx.place, cls)):
            prefix, js = ctx.apart(lambda: paint(cls, own))
        if not others:
            return tree.comma(prefix, js)
        test = ctx.whole_test(lambda: records.is_instance(ctx, Value(words, piece.js), own))
        return test.branch(tree.comma(prefix, js), of_any(*others))

    def paint(cls: type, own: Type) -> Js:
        word = Value(own, piece.js)
        return paint_tile(word) if cls is Tile and paint_tile else _from_fields(ctx, cls, word)

    text = Value(Type(text=piece.type.text), piece.js)
    other = ctx.whole(lambda: paint_text(text)).js if paint_text and text.type else piece.js
    if not piece.type.sites:
        return Value(piece.type, other)
    is_word = Test.of(tree.member(piece.js, "map")) if has_others else ALWAYS
    is_word = Test.of(piece.js) & is_word if piece.type.none else is_word
    return Value(piece.type, is_word.branch(of_any(*classes) if classes else piece.js, other))


def opened_tile(ctx: Context, value: Value) -> tuple[Value, Js | None]:
    """The text of what may be a `Tile`, and what its painter has put beside that text."""
    tiles = only(value.type, lambda site: site.cls is Tile)
    if not tiles:
        return showing.shown(ctx, value), None
    others = replace(value.type, sites=tuple(s for s in value.type.sites if s.cls is not Tile))
    pair = ctx.js("[].concat($value)", value=value) if others else value.js
    if ctx.facts.marked(Mark.INSPECTED, Tile):
        kept = ctx.once(value).js
        pair = tree.comma(*ctx.apart(lambda: _from_fields(ctx, Tile, Value(tiles, kept))))
        pair = tree.ternary(tree.member(kept, "map"), pair, tree.array(kept)) if others else pair
    text, detail = ctx.temporary("text"), ctx.temporary("detail")
    ctx.did(tree.assign(tree.array(text, detail), pair))
    return showing.shown(ctx, Value(tiles.slot(0) | others, text)), detail


def _from_fields(ctx: Context, cls: type, word: Value) -> Js:
    assert ctx.painter
    fields = zip(records.field_names(cls) or (), records.parts(ctx, word), strict=True)
    return ctx.painter(ctx, cls, dict(fields))


def opened_grid(
    ctx: Context, cells: Value, click: Value, width: Value
) -> tuple[Stream, Value, Value, Value]:
    """A grid's cells as one loop, the number of the cell in it, the click and the width."""
    if width.type.none:
        if width.type.present or not cells.type.present.is_only(Board):
            raise Refusal("a Grid that only sometimes has a width", "always give it one.")
        cells = ctx.once(cells)
        width = boards.width(ctx, cells)
    source, width = streams.stream(ctx, cells), ctx.once(width)
    click = ctx.once(click) if click.type.none else click
    if source.unordered:
        raise set_order()
    if not streams.is_plain(source):
        source = streams.stream(ctx, streams.members(ctx, source))
    place = Value(Type(ints=Span(0, max(source.length.hi - 1, 0))), source.rounds[0].index)
    return replace(source, unordered=False), place, click, width
