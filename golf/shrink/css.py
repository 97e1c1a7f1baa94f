"""CSS without its comments and spare white space, and with shorter numbers and colours.

Rules are never merged or reordered, so that the result can be proved token by token.
"""

import re
from collections.abc import Iterable
from typing import Any

import tinycss2

_BRACKETS = {"() block": "()", "[] block": "[]", "{} block": "{}"}
# White space beside these means nothing. Around + and - it matters in calc().
_TIGHT_IN_SELECTOR = {",", ">", "+", "~"}
_TIGHT_IN_VALUE = {",", "/", "*"}
_TIGHT_IN_CONDITION = {",", ":"}
_DOUBLED_DIGITS = re.compile(r"([0-9a-f])\1([0-9a-f])\2([0-9a-f])\3", re.IGNORECASE)
_SPARE_ZEROS = re.compile(r"(?<!\d)0+(?=\.\d*[1-9])|\.0+$|(?<=\.\d)0+$")


class _Unparsed(Exception):
    """Browsers recover from errors in ways that a rewrite could disturb."""


def tight_sheet(css: str) -> str:
    return _or_unchanged(css, tinycss2.parse_stylesheet(css))


def tight_declarations(css: str) -> str:
    return _or_unchanged(css, tinycss2.parse_blocks_contents(css))


def _or_unchanged(css: str, nodes: list[Any]) -> str:
    try:
        return min(css, _block(nodes), key=len)
    except (_Unparsed, RecursionError):
        return css


def _block(nodes: Iterable[Any]) -> str:
    text, ends_in_declaration = "", False
    for node in nodes:
        if node.type == "error":
            raise _Unparsed
        if node.type not in ("whitespace", "comment"):
            ends_in_declaration = node.type == "declaration"
            text += _declaration(node) + ";" if ends_in_declaration else _rule(node)
    return text[:-1] if ends_in_declaration else text


def _declaration(node: Any) -> str:
    name = tinycss2.serialize_identifier(node.name)
    if name.startswith("--") or node.lower_name in ("unicode-range", "filter"):
        # Scripts read these as text, or browsers read them with a grammar of their own.
        value = tinycss2.serialize(node.value).strip() or " "
    else:
        value = _tokens(node.value, _TIGHT_IN_VALUE)
    return f"{name}:{value}!important" if node.important else f"{name}:{value}"


def _rule(node: Any) -> str:
    if node.type == "at-rule":
        condition = _tokens(
            node.prelude, _TIGHT_IN_CONDITION if node.lower_at_keyword == "media" else set()
        )
        opening = f"@{tinycss2.serialize_identifier(node.at_keyword)} {condition}".rstrip()
    else:
        opening = _tokens(node.prelude, _TIGHT_IN_SELECTOR)
    if node.content is None:
        return opening + ";"
    return f"{opening}{{{_block(tinycss2.parse_blocks_contents(node.content))}}}"


def _tokens(tokens: Iterable[Any], tight: set[str]) -> str:
    text, previous, is_apart = "", "", False
    for token in tokens:
        if token.type == "whitespace":
            is_apart = True
        elif token.type != "comment":
            spelling = _token(token, tight)
            needs_space = previous not in tight and spelling not in tight
            text += " " + spelling if is_apart and text and needs_space else spelling
            previous, is_apart = spelling, False
    return text


def _token(token: Any, tight: set[str]) -> str:
    if token.type == "error":
        raise _Unparsed
    if token.type in _BRACKETS:
        return _tokens(token.content, tight).join(_BRACKETS[token.type])
    if token.type == "function":
        return f"{tinycss2.serialize_identifier(token.name)}({_tokens(token.arguments, tight)})"
    spelling: str = token.serialize()
    if tight is _TIGHT_IN_VALUE:
        if token.type == "hash" and (doubled := _DOUBLED_DIGITS.fullmatch(token.value)):
            return "#" + "".join(doubled.groups())
        if token.type in ("number", "percentage", "dimension"):
            number: str = token.representation
            # 1.0 is no integer, where CSS asks for one, so a bare number keeps its point.
            if "e" not in number.lower() and not (token.type == "number" and token.value % 1 == 0):
                shorter = _SPARE_ZEROS.sub("", number) if token.value else number
                return shorter + spelling[len(number) :]
    return spelling
