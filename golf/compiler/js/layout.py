"""The one printer: golfed and readable text, and sizes, all come from `pieces`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from golf.compiler.js.tree import Js

STATEMENT, COMMA, ASSIGNMENT, TERNARY = 0, 1, 2, 3
POWER, UNARY, POSTFIX, CALL, ATOM = 14, 15, 16, 18, 20
_LEVELS = (
    "||",
    "&&",
    "|",
    "^",
    "&",
    "== != === !==",
    "< > <= >=",
    "<< >> >>>",
    "+ -",
    "* / %",
    "**",
)
BINARY = {op: level for level, ops in enumerate(_LEVELS, 4) for op in ops.split()}
_PRECEDENCE = {
    **dict.fromkeys(("block", "for", "forof"), STATEMENT),
    **dict.fromkeys(("assign", "arrow", "spread"), ASSIGNMENT),
    **dict.fromkeys(("call", "member", "index", "tagged", "recur", "again", "helper"), CALL),
    "comma": COMMA,
    "ternary": TERNARY,
    "unary": UNARY,
    "step": UNARY,
    "postfix": POSTFIX,
}
# Only readable text shows these: a space, and a space where a long line may break.
GAP, BREAK = "\0 ", "\0\n"
_LINE_LENGTH = 88
_ENDS_SCRIPT = re.compile(r"<(?=/script|!--)", re.IGNORECASE)

# Text, or a kid with the precedence that it needs to go without parentheses.
Piece = str | tuple["Js", int]


def precedence(js: Js) -> int:
    return BINARY[js.value] if js.kind == "binary" else _PRECEDENCE.get(js.kind, ATOM)


def pieces(js: Js, roomy: bool = False) -> list[Piece]:
    kids, value = js.kids, js.value
    match js.kind:
        case "raw":
            return [value]
        case "string":
            single, back = f"'{_escaped(value, chr(39))}'", f"`{_escaped(value, '`')}`"
            return [single if roomy else min(single, back, key=len)]
        case "template":
            parts: list[Piece] = ["`" + _escaped(value[0], "`", roomy)]
            for hole, text in zip(kids, value[1:], strict=True):
                parts += ["${", (hole, COMMA), "}" + _escaped(text, "`", roomy)]
            return [*parts, "`"]
        case "tagged":
            return [(kids[0], CALL), f"`{_escaped(value, '`', roomy)}`"]
        case "unary" | "step":
            return [value, (kids[0], UNARY)]
        case "postfix":
            return [(kids[0], CALL), value]
        case "binary":
            level = BINARY[value]
            left, right = (POSTFIX, level) if value == "**" else (level, level + 1)
            gap = BREAK if value in ("&&", "||", "+") else GAP
            return [(kids[0], left), gap, value, GAP, (kids[1], right)]
        case "assign":
            return [(kids[0], CALL), GAP, value, GAP, (kids[1], ASSIGNMENT)]
        case "ternary":
            yes, no = (kids[1], ASSIGNMENT), (kids[2], ASSIGNMENT)
            return [(kids[0], TERNARY + 1), BREAK, "?", GAP, yes, BREAK, ":", GAP, no]
        case "comma":
            return _listed(kids)
        case "call" | "again" | "helper":  # The last two call functions that have no effects.
            return [(kids[0], CALL), "(", *_listed(kids[1:]), ")"]
        case "recur":  # A function that calls itself, defined and called in one expression.
            definition: list[Piece] = [(kids[0], ATOM), GAP, "=", GAP, (kids[1], ASSIGNMENT)]
            return ["(", *definition, ")(", *_listed(kids[2:]), ")"]
        case "member":
            is_number = kids[0].kind == "raw" and kids[0].value[0].isdigit()
            return [(kids[0], ATOM + 1 if is_number else CALL), "." + value]
        case "index":
            return [(kids[0], CALL), "[", (kids[1], COMMA), "]"]
        case "array":
            return ["[", *_listed(kids, GAP), "]"]
        case "spread":
            return ["...", (kids[0], ASSIGNMENT)]
        case "arrow":
            bare = len(kids) == 2 and kids[0].kind == "var"
            params = _listed(kids[:-1], GAP) if bare else ["(", *_listed(kids[:-1], GAP), ")"]
            return [*params, GAP, "=>", BREAK, (kids[-1], ASSIGNMENT)]
        case "for":
            init, test, update, body = ((kid, STATEMENT) for kid in kids)
            return ["for", GAP, "(", init, ";", GAP, test, ";", GAP, update, ")", BREAK, body]
        case "forof":
            head: list[Piece] = [(kids[0], ATOM), GAP, "of", GAP, (kids[1], ASSIGNMENT)]
            return ["for", GAP, "(", *head, ")", BREAK, (kids[2], STATEMENT)]
        case "block":
            end = ";\n" if roomy else ";"
            return [piece for kid in kids for piece in ((kid, STATEMENT), end)][
                : None if roomy else -1
            ]
    return []


def measure(js: Js) -> tuple[int, str, str]:
    """The golfed size, and the first and last characters."""
    if js.kind == "var":
        return 1, "v", "v"
    size, first, last = 0, "", ""
    for piece in pieces(js):
        if isinstance(piece, str):
            if piece[0] == "\0":
                continue
            length, start, end = len(piece.encode()), piece[0], piece[-1]
        elif piece[0].precedence < piece[1]:
            length, start, end = piece[0].size + 2, "(", ")"
        else:
            length, start, end = piece[0].size, piece[0].first, piece[0].last
        size += length + (js.kind != "template" and _would_fuse(last, start))
        first, last = first or start, end or last
    return size, first, last


def render(root: Js, name_of: Callable[[Js], str], roomy: bool = False) -> str:
    """`name_of` spells the variables and the globals."""

    def text(js: Js, indent: str | None) -> str:
        """On one line if there is no indent; otherwise long lines break at that indent."""
        if js.kind in ("var", "raw"):
            return name_of(js)
        if indent is not None and js.kind != "block":
            flat = text(js, None)
            if len(indent + flat) <= _LINE_LENGTH:
                return flat
        inner = None if indent is None else indent + "  " * (js.kind != "block")
        out = ""
        for piece in pieces(js, roomy):
            if isinstance(piece, str) and piece[0] == "\0":
                out += "" if not roomy else f"\n{inner}" if piece == BREAK and inner else " "
                continue
            part = piece if isinstance(piece, str) else text(piece[0], inner)
            if not isinstance(piece, str) and piece[0].precedence < piece[1]:
                part = f"({part})"
            out += " " * (js.kind != "template" and _would_fuse(out[-1:], part[:1])) + part
        return out

    return text(root, "" if roomy else None)


def _listed(kids: Sequence[Js], gap: str = BREAK) -> list[Piece]:
    return [piece for kid in kids for piece in (",", gap, (kid, ASSIGNMENT))][2:]


def _would_fuse(last: str, first: str) -> bool:
    """`a- -b`, `a+ +b`, `a/ /b/`, and a word beside a word."""
    return bool(last and first) and (
        (last == first and last in "+-/")
        or ((last.isalnum() or last in "_$") and (first.isalnum() or first in "_$"))
    )


def _escaped(text: str, quote: str, roomy: bool = False) -> str:
    text = text.replace("\\", "\\\\").replace(quote, "\\" + quote)
    if quote == "`":
        text = text.replace("${", "\\${")
    if quote != "`" or roomy:
        text = text.replace("\n", "\\n")
    return _ENDS_SCRIPT.sub(r"\\x3c", text.replace("\r", "\\r"))
