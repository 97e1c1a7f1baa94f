"""A `Tile`'s colours as CSS, whether the rules name them or work them out."""

from collections.abc import Mapping
from string import ascii_letters, digits

from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.types import NONE
from golf.compiler.direct.library import tables
from golf.compiler.direct.library.equality import is_none
from golf.compiler.direct.library.text import text_of
from golf.compiler.direct.values import Value
from golf.compiler.js import tree
from golf.compiler.js.expressions import Literal
from golf.compiler.js.tree import Js
from golf.drawing.theme import ANY_INK
from golf.rules.colours import css_colour, ink_on, parse_colour
from golf.script.screens.templates import compiled

_RING = "box-shadow:inset 0 0 0 .1em {colour};"
_DECLARATIONS = {"background": "background:{colour};", "colour": "color:{colour};", "ring": _RING}
_HARMLESS = frozenset(ascii_letters + digits + "#%(),. -")
# Without these, a colour cannot leave its declaration, or name another host.
_HARMFUL = Literal(r"/[^\w#%(),. \/-]|\/\//g")


def declarations(ctx: Context, tile: Mapping[str, Value], may_hold_anything: bool) -> list[Js]:
    """A colour of the tile's own comes after the black or white that its background gives."""
    found, own = [], tile["colour"].type
    may_lack_colour = own.none or bool(own.text and own.text.length.lo == 0)
    for name, template in _DECLARATIONS.items():
        if (colour := tile[name]).type != NONE:
            has_ink = name == "background" and may_lack_colour
            with ctx.at((ctx.place, name)):
                table = tables.tabulated(
                    ctx, _declared, colour, *map(ctx.constant, (template, has_ink))
                )
            template += ANY_INK + ";" if has_ink else ""
            found.append(
                table.js if table else _worked_out(ctx, template, colour, may_hold_anything)
            )
    return found


def _declared(colour: str | None, template: str, has_ink: bool) -> str:
    if not colour:
        return ""
    ink = f"color:{ink_on(colour)};" if has_ink and parse_colour(colour) else ""
    return template.format(colour=css_colour(colour)) + ink


def _worked_out(ctx: Context, template: str, colour: Value, may_hold_anything: bool) -> Js:
    colour = ctx.once(colour)
    safe = colour.js
    if may_hold_anything or not text_of(colour).letters <= _HARMLESS:
        safe = tree.method(safe, "replace", _HARMFUL, tree.string(" "))
    return is_none(ctx, colour).branch(tree.string(""), compiled(template, colour=lambda: [safe]))
