"""`write` takes any number of pieces, so ``write(a+b.join``)`` can be `write(a,...b)`."""

from golf.compiler.js import library, tree
from golf.compiler.js.demands import as_printed
from golf.compiler.js.effects import PAINTS, effects
from golf.compiler.js.expressions import (
    Array,
    Call,
    Comma,
    Global,
    Member,
    Spread,
    String,
    Tagged,
    Ternary,
)
from golf.compiler.js.node import Js, remembered
from golf.compiler.js.strings import summed, terms_of


def with_one_text(script: Js) -> Js:
    """Each `write` with its pieces joined, which is how the other rewrites like it."""

    def rewrite(js: Js) -> Js:
        match js:
            case Call(Global("write") as write, pieces):
                return tree.call(write, summed(list(map(_as_text, pieces))))
        return js

    return tree.transform(script, rewrite)


def _as_text(piece: Js) -> Js:
    if not isinstance(piece, Spread):
        return piece
    return tree.tagged(tree.member(piece.sequence, "join"), "")


@remembered
def with_short_writes(js: Js) -> Js:
    """Each `write` with its text cut into the shortest list of arguments."""
    if not effects(js).flags & PAINTS:
        return js
    match js := js.with_kids(list(map(with_short_writes, js.kids))):
        case Call(Global("write") as write, [text]) if library.is_string(text):
            return tree.call(write, *_arguments(text))
    return js


@remembered
def _arguments(text: Js) -> tuple[Js, ...]:
    """The shortest way to cut the sum into runs, each an argument."""
    terms = terms_of(text)
    best: list[tuple[Js, ...]] = [()]
    for stop, term in enumerate(terms, 1):
        ways = [(*best[start], summed(terms[start:stop])) for start in range(stop - 1)]
        # An argument becomes text only once the later ones have been worked out.
        is_last_look = effects(tree.array(*terms[stop:])).pure
        alone = as_printed(term) if is_last_look or library.is_primitive(term) else summed([term])
        ways += [(*best[-1], way) for way in (alone, tree.spread(_pieces(term)))]
        best.append(min(ways, key=lambda way: tree.array(*way).size))
    return best[-1]


@remembered
def _pieces(text: Js) -> Js:
    """Something to spread. A literal string will do, since it gives its characters."""
    if isinstance(text, Ternary | Comma):
        return tree.with_results(text, _pieces)
    match text:
        case Tagged(Member(Array([Spread(pieces)]) | pieces, "join"), ""):
            return pieces
        case String():
            return text
    return tree.array(*_arguments(text) if len(terms_of(text)) > 1 else [text])
