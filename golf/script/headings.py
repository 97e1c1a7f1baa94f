"""Leaving out of compiled screens the `Heading` that a polished page has as its title."""

from collections.abc import Callable, Mapping

from golf.compiler.direct.context import Context
from golf.compiler.direct.values import Value
from golf.compiler.js import tree
from golf.compiler.js.tree import Js
from golf.rules.game import Game


def unless_left_out(
    ctx: Context, game: Game, text: Value, paint: Callable[[Mapping[str, Value]], Js], nothing: Js
) -> Js:
    """`paint` takes the heading's fields."""
    title, known = game.heading_left_out, text.known()
    if title is None or known:
        return nothing if known and known[0] == title else paint({"text": text})
    text = ctx.once(text)
    is_title = tree.binary("==", text.js, tree.string(title))
    return tree.ternary(is_title, nothing, paint({"text": text}))
