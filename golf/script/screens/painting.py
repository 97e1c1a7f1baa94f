"""A theme's templates, compiled: each of golf's words becomes code that gives its markup."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from golf.compiler.choices import require, required
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.spans import Span
from golf.compiler.direct.inference.types import NONE, TextType, Type
from golf.compiler.direct.library import boards, objects, streams, tables
from golf.compiler.direct.library.constants import MARK
from golf.compiler.direct.library.equality import is_none
from golf.compiler.direct.library.text import text_of
from golf.compiler.direct.pieces import opened_tile
from golf.compiler.direct.screen_translation import ScreenTranslation
from golf.compiler.direct.values import Value
from golf.compiler.js import tree
from golf.compiler.js.expressions import Literal
from golf.compiler.js.library import is_truthy
from golf.compiler.js.parse import js
from golf.compiler.js.strings import joined, summed
from golf.compiler.js.tree import Js
from golf.drawing.theme import Theme
from golf.markup.escape import escape, may_spell_reference
from golf.rules import words
from golf.rules.answers import MOST_DIGITS
from golf.script.events import CLOCK, KEY_PREFIX, MODIFIER_KEYS, TYPE, TYPED, identified, only_wait
from golf.script.screens import paints
from golf.script.screens.binding import Binding
from golf.script.screens.grids import Grids
from golf.script.screens.lines import replaced
from golf.script.screens.templates import Markup, compiled, filled_in, styled

# An ending leaves this in the page, where --restart needs to find it.
ENDING_MARK = "<wbr>"
_IN_QUOTES = '$text.replace(/[&"]/g, sign => `&#${sign.charCodeAt()};`)'
# What a field gives the rules, as `golf.rules.answers.as_given` has it.
_TYPED_TEXT = Type(text=TextType.typed()), r"$text.replace(/[^ -~\p{L}\p{M}\p{P}\p{S}]/gu, '')"
_TYPED_NUMBER = Type(ints=Span(1 - 10**MOST_DIGITS, 10**MOST_DIGITS - 1)), "+$text || 0"
_IF_WHOLE = rf"/^-?\d{{1,{MOST_DIGITS}}}$/.test($text) && $move"


class Painting:
    def __init__(
        self, rules: ScreenTranslation, theme: Theme, binding: Binding, marks_endings: bool = False
    ) -> None:
        self._rules, self.theme, self.binding = rules, theme, binding
        self._ending_mark = ENDING_MARK if marks_endings else ""
        self._grids = Grids(rules, self)
        self.key_codes: Mapping[str, int] | None = None
        """Where links are found by the codes of their keys, and not by the names."""
        self.texts: set[TextType] = set()
        """Of all that has been painted."""

    @property
    def labels_glyphs(self) -> bool:
        return self.theme.labels is not None

    @property
    def labels(self) -> set[str] | None:
        """Those that must fit a tile without a size of their own. None until a tile is met."""
        return self._grids.labels

    def paint(self, ctx: Context, cls: type, fields: Mapping[str, Value]) -> Js:
        if cls is words.Link:
            label, paint = opened_tile(ctx, fields["label"])
            markup = self.text(ctx, filled_in(ctx, label) if paint else label, before="</a>").js
            return self.link(ctx, markup, fields["next_state"], fields["key"], styled(paint))
        if cls is words.Grid:
            return self._grids.paint(ctx, fields)
        if cls is words.Tile:
            return self._tile(ctx, fields)
        if cls is words.Row:
            return self._row(ctx, fields["pieces"])
        if cls is words.Input:
            return self._field(ctx, fields)
        if cls is words.After:
            return self._clock(fields)
        if emphasis := words.EMPHASES.get(cls):
            return self.filled(emphasis, text=lambda: [self.text(ctx, fields["text"]).js])
        said = self._said(ctx, cls, fields)
        if cls is words.Turn:
            return self._caption(self.filled("turn", text=lambda: said))
        markup = self._caption(self._ending(ctx, cls, said, fields.get("background")))
        is_listed = cls is not words.Solved and boards.lists_final_endings(ctx)
        return tree.array(markup) if is_listed else markup

    def _caption(self, markup: Js) -> Js:
        """Below a fixed board it needs no line ends, but it must stay true."""
        bare = replaced(markup, MARK, "") if self._rules.has_fixed_board else markup
        return bare if is_truthy(bare) else markup

    def tile(self, ctx: Context, tile: Value) -> Js:
        label, paint = opened_tile(ctx, tile)
        markup = self.text(ctx, filled_in(ctx, label)).js
        return self.filled("tile", style=lambda: styled(paint), label=lambda: [markup])

    def nothing(self) -> Js:
        return tree.string("")

    def needs_painting(self, text: TextType | None, before: str = "") -> bool:
        if not text:
            return False
        self.texts.add(text)
        is_safe = text.letters.isdisjoint("<&") or all(
            escape(v, "utf-8", before=before) == v for v in text.values or ["<a"]
        )
        return not is_safe or "\t" in text.letters or self.binding.unescapes

    def text(self, ctx: Context, value: Value, before: str = "") -> Value:
        """An empty comment after `<` or `&` keeps it from starting a tag or a reference.

        `before` is the markup that follows, where that is known.
        """
        text, known = text_of(value), value.known()
        if known:
            self.texts.add(text)
            markup = escape(known[0].replace("\t", "    "), "utf-8", before=before)
            return Value(value.type, tree.string(markup))
        if not self.needs_painting(text, before):
            return value
        shown = value.js
        unsafe = "<&" if self.binding.unescapes else "".join(sorted(text.letters & set("<&")))
        if unsafe and text.length == Span(1, 1) and text.is_narrow and not self.binding.unescapes:
            # A mangled query may make it longer, which must not let a tag begin.
            shown = js("$text[0] + '<!>'" if "<" in unsafe else "$text + '<!>'", text=shown)
        elif unsafe:
            pattern = Literal(f"/[{unsafe}]/g" if len(unsafe) > 1 else f"/{unsafe}/g")
            shown = js("$text.replace($pattern, '$&<!>')", text=shown, pattern=pattern)
        if "\t" in text.letters:
            shown = js("$text.replace(/\\t/g, '    ')", text=shown)
        return Value(value.type, shown)

    def cell_text(self, ctx: Context, value: Value) -> Value:
        """Only a tag, a space or another such label follows it, so an `&` may need no escape."""
        text = text_of(value)
        is_plain = text.letters.isdisjoint("<\t") and not self.binding.unescapes
        if "&" in text.letters and is_plain and not may_spell_reference(text.letters):
            self.texts.add(text)
            return value
        return self.text(ctx, value)

    def filled(self, piece: str, /, **holes: Callable[[], Markup]) -> Js:
        return compiled(self.theme.templates[piece], **holes)

    def _said(self, ctx: Context, cls: type, fields: Mapping[str, Value]) -> list[str | Js]:
        """The words of an ending or a turn."""
        if "player" in fields:
            return [self.text(ctx, fields["player"]).js, cls("").text]
        return [self.text(ctx, fields.get("text") or ctx.constant(cls().text)).js]

    def _ending(
        self, ctx: Context, cls: type, said: list[str | Js], background: Value | None
    ) -> Js:
        mark = self._ending_mark
        plain = self.filled("ending", text=lambda: [*said, mark], kind=lambda: [cls.__name__])
        if background is None or background.type == NONE:
            return plain
        backdrop = self._backdrop(ctx, replace(background, type=background.type.present))
        coloured = self.filled(
            "ending with backdrop",
            text=lambda: said,
            kind=lambda: [cls.__name__],
            backdrop=lambda: [backdrop, mark],
        )
        return is_none(ctx, background).branch(plain, coloured)

    def _backdrop(self, ctx: Context, colour: Value) -> Js:
        if found := tables.tabulated(ctx, self.theme.backdrop, colour):
            return found.js
        if self.theme.any_backdrop is None:
            raise Refusal("a background that may be this many things", "list them in a constant.")
        safe = js("$colour.replace(/[<;{}]/g, '')", colour=ctx.once(colour).js)
        return compiled(self.theme.any_backdrop, colour=lambda: [safe])

    def link(self, ctx: Context, label: Js, state: Value, key: Value | None, extras: Markup) -> Js:
        """`label` is markup, and `extras` are further attributes."""
        binding, has_key = self.binding, key is not None and key.type != NONE
        target = binding.target(ctx, state)
        tagged = self.filled(
            "link",
            key=lambda: [self._identity(ctx, key)] if key and has_key else [],
            target=lambda: target,
            handlers=lambda: binding.live("a button").handlers(state),
            extras=lambda: extras,
            label=lambda: [label],
        )
        short = None if has_key or extras else binding.short_link(label, target)
        if binding.needs_quotes:
            return required(short)
        return tree.shortest(short, tagged) if short else tagged

    def _identity(self, ctx: Context, key: Value) -> Js:
        if self.key_codes:
            require(key.type.present.is_text)
            codes = {name: self.key_codes[name] for name in sorted(text_of(key).values or ())}
            code = tree.index(objects.literal(ctx, codes), key.js)
            code = tree.number(*codes.values()) if len(codes) == 1 else code
            identity = joined([tree.string("id=-"), summed([code]), tree.string(" ")])
            return is_none(ctx, key).branch(self.nothing(), identity)
        is_plain = key.type.is_text and "".join(text_of(key).letters).isalnum()
        is_plain = is_plain and set(MODIFIER_KEYS).isdisjoint(text_of(key).values or ())
        if is_plain and not self.binding.unescapes:
            return joined([tree.string("id=" + KEY_PREFIX), key.js, tree.string(" ")])
        if found := tables.tabulated(ctx, identified, key):
            return found.js
        name = js("""`${$key}`.replace(/"/g, '&quot;')""", key=key.js)
        return joined([tree.string('id="' + KEY_PREFIX), name, tree.string('" ')])

    def _row(self, ctx: Context, pieces: Value) -> Js:
        items = self._rules.each_painted(ctx, pieces)
        has_grids = any(site.cls is words.Grid for site in pieces.type.members.sites)
        if has_grids:

            def apart(item: Value) -> Value:
                return Value(item.type, self.filled("beside a grid", piece=lambda: [item.js]))

            items = streams.mapped(ctx, items, apart)
        gap = "" if has_grids else self.theme.row_gap
        markup = tree.tagged(tree.member(streams.array(ctx, items), "join"), gap)
        return self.filled("row of grids" if has_grids else "row", pieces=lambda: [markup])

    def _tile(self, ctx: Context, tile: Mapping[str, Value]) -> Js:
        """Its text, and the inside of its `style`, which may go on to another attribute."""
        parts = paints.declarations(ctx, tile, self.binding.unescapes)
        if tile["name"].type != NONE and self.theme.templates["tile name"]:
            name = ctx.once(tile["name"])
            is_safe = text_of(name).letters.isdisjoint('&"') and not self.binding.unescapes
            safe = name.js if is_safe else js(_IN_QUOTES, text=name.js)
            named = self.filled("tile name", name=lambda: [safe])
            parts.append(is_none(ctx, name).branch(self.nothing(), named))
        return tree.array(tile["text"].js, joined(parts) if parts else self.nothing())

    def _field(self, ctx: Context, field: Mapping[str, Value]) -> Js:
        live = self.binding.live("an Input")
        if not (is_number := field["number"].known()):
            raise Refusal("an Input that only sometimes takes a number", "write two of them.")
        kind, check = _TYPED_NUMBER if is_number[0] else _TYPED_TEXT
        typed = Value(kind, js(check, text=TYPED))

        def submit(then: Callable[[Value], Js]) -> Js:
            given = ctx.kept(typed)
            before, move = ctx.apart(
                lambda: self._rules.if_move(ctx, field["submit"], given, then, tree.number(0))
            )
            move = tree.comma(before, move)
            return js(_IF_WHOLE, text=TYPED, move=move) if is_number[0] else move

        attributes = [" type=number" if is_number[0] else "", f" onkeydown={TYPE.name}("]
        number = live.field(ctx, submit)
        return self.filled(
            "field",
            label=lambda: [self.text(ctx, field["label"]).js],
            typing=lambda: [*attributes, summed([number]), ",event)"],
        )

    def _clock(self, after: Mapping[str, Value]) -> Js:
        """Nothing is shown. The script finds it by its id, and clicks it when the time is up."""
        call = self.binding.live("an After").call(after["next_state"])
        parts = [tree.string(f"<br hidden id={CLOCK.name}")]
        if not only_wait(self._rules.seen):
            parts += [tree.string(" title="), summed([after["seconds"].js])]
        return joined([*parts, tree.string(" onclick="), *call, tree.string(">")])
