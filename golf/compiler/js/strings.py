"""Joining strings, as a sum or as a template."""

from collections.abc import Iterator, Sequence
from functools import reduce

from golf.compiler.js import tree
from golf.compiler.js.expressions import Binary, String, Template
from golf.compiler.js.library import is_string
from golf.compiler.js.tree import Js

NO_TEXT = tree.string("")
# A part, and whether it is a string already. Any other is turned into one by the joining.
Term = tuple[Js, bool]


def joined(strings: Sequence[Js]) -> Js:
    """The shortest code for these strings, one after another."""
    texts, holes = [""], list[Term]()
    for term in (term for string in strings for term in _terms(string, True)):
        if isinstance(term[0], String):
            texts[-1] += term[0].text
        else:
            holes.append(term)
            texts.append("")
    terms = [(tree.string(texts[0]), True)]
    for hole, text in zip(holes, texts[1:], strict=True):
        terms += [hole, (tree.string(text), True)]
    terms = [term for term in terms if term[0] is not NO_TEXT] or terms[:1]
    if not any(is_text for _, is_text in terms[:2]):
        terms.insert(1, (NO_TEXT, True))
    chain = reduce(lambda so_far, js: tree.binary("+", so_far, js), [js for js, _ in terms])
    return tree.shortest(chain, Template(tuple(texts), tuple(js for js, _ in holes)))


def _terms(js: Js, is_text: bool) -> Iterator[Term]:
    match js:
        case Template(texts, holes):
            for text, hole in zip(texts, [*holes, NO_TEXT], strict=True):
                yield from [(tree.string(text), True), *_terms(hole, False)]
        case Binary("+", left, right) if is_string(left) or is_string(right):
            yield from [*_terms(left, False), *_terms(right, False)]
        case _:
            yield js, is_text or is_string(js)
