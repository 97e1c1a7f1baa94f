"""Naming variables and printing a finished program."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from string import ascii_letters, digits

from golf.compiler.js.layout import render
from golf.compiler.js.parse import DOCUMENT_NAMES
from golf.compiler.js.tree import Js, walk


def short_names(program: Js) -> dict[Js, str]:
    """Single characters go to the variables that are used most."""
    nodes = list(walk(program))
    uses = Counter(kid for js in nodes for kid in js.kids if kid.kind == "var")
    variables = [js for js in nodes if js.kind == "var"]
    return dict(zip(sorted(variables, key=lambda js: -uses[js]), _identifiers(), strict=False))


def golfed(program: Js, names: Mapping[Js, str] | None = None) -> str:
    chosen = short_names(program) if names is None else names
    return render(program, lambda js: chosen[js] if js.kind == "var" else js.value)


def readable(program: Js) -> str:
    """For a <script>, where `document` is not in scope."""

    def name(js: Js) -> str:
        return str(f"document.{js.value}" if js.value in DOCUMENT_NAMES else js.value)

    return render(program, name, roomy=True)


def _identifiers() -> Iterator[str]:
    """A letter and a digit is never a keyword, an entity, or a property of an element."""
    yield from "etnoisarclpdhuf" + "bgjkmqvwxyz" + ascii_letters[26:] + "_$"
    for length in range(1, 4):
        yield from map("".join, product(ascii_letters, *[digits] * length))
