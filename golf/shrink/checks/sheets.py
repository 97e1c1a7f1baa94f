"""What CSS says, without how it is spelt. Equal tokens mean equal style."""

import re
from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import tinycss2


def sheet_tokens(css: str) -> Hashable:
    return _unless_broken(css, tinycss2.parse_stylesheet(css))


def declaration_tokens(css: str) -> Hashable:
    return _unless_broken(css, tinycss2.parse_blocks_contents(css))


def _unless_broken(css: str, nodes: list[Any]) -> Hashable:
    try:
        return tuple(_statements(nodes))
    except (SyntaxError, RecursionError):
        return css


def _statements(nodes: Iterable[Any]) -> Iterator[Hashable]:
    for node in nodes:
        if node.type == "error":
            raise SyntaxError
        if node.type == "declaration":
            is_text = node.name.startswith("--") or node.lower_name in ("unicode-range", "filter")
            text = tinycss2.serialize(node.value).strip() if is_text else None
            value = _values(node.value, ",/*", True) if text is None else text
            yield node.name, value, node.important
        elif node.type in ("at-rule", "qualified-rule"):
            keyword = getattr(node, "lower_at_keyword", None)
            separators = {None: ",>+~", "media": ",:"}.get(keyword, "")
            inside = tuple(_statements(tinycss2.parse_blocks_contents(node.content or [])))
            yield keyword, _values(node.prelude, separators, False), node.content is None, inside


def _values(tokens: Iterable[Any], separators: str, by_value: bool) -> tuple[Hashable, ...]:
    """White space counts, except at the ends and beside one of the separators."""
    values: list[Hashable] = []
    is_spaced, after_separator = False, True
    for token in tokens:
        if token.type in ("whitespace", "comment"):
            is_spaced |= token.type == "whitespace"
            continue
        is_separator = token.type == "literal" and token.value in list(separators)
        if is_spaced and not after_separator and not is_separator:
            values.append(" ")
        values.append(_value(token, separators, by_value))
        is_spaced, after_separator = False, is_separator
    return tuple(values)


def _value(token: Any, separators: str, by_value: bool) -> Hashable:
    if token.type == "error":
        raise SyntaxError
    if token.type == "function":
        return token.name, _values(token.arguments, separators, by_value)
    if token.type.endswith("block"):
        return token.type, _values(token.content, separators, by_value)
    if by_value and token.type == "hash" and re.fullmatch("([0-9a-fA-F]{3}){1,2}", token.value):
        return "#", "".join(digit * (6 // len(token.value)) for digit in token.value.lower())
    if by_value and token.type in ("number", "percentage", "dimension"):
        kind = token.is_integer if token.type == "number" else getattr(token, "unit", "%")
        return token.value, kind
    return token.type, token.serialize()
