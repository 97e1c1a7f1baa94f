"""The comments that give a licence, which their authors ask to be passed on with the code."""

import re
from collections.abc import Iterable
from functools import lru_cache

import tinycss2

from golf.shrink.checks.scripts import comments_of
from golf.verify.layout import parse

_MARK = re.compile(r"\A(/\*+|//|<!--)!|@(licen[cs]e|preserve|copyright)\b|SPDX-License-Id", re.I)
_MAY_HOLD_ONE = re.compile(r"(\*|//|--)!|@(licen|preserve|copyright)|SPDX-", re.IGNORECASE)
# For code that cannot be parsed, such as TypeScript.
_BEGINS_A_LINE = re.compile(r"^[ \t]*(/\*(?s:.*?)\*/|//.*(?:\n[ \t]*//.*)*)", re.MULTILINE)


def is_licence(comment: str) -> bool:
    return bool(_MARK.search(comment))


@lru_cache(maxsize=256)
def script_licences(code: str) -> tuple[str, ...]:
    """Each can stand before any code. Lines of `//` that follow each other are one comment."""
    if not _MAY_HOLD_ONE.search(code):
        return ()
    code = _with_plain_line_ends(code).removeprefix("\ufeff")
    comments = comments_of(code)
    found = _distinct(_BEGINS_A_LINE.findall(code) if comments is None else comments)
    return tuple(each + "\n" if each.startswith("//") else each for each in found)


@lru_cache(maxsize=256)
def sheet_licences(css: str) -> tuple[str, ...]:
    tokens = tinycss2.parse_component_value_list(css) if _MAY_HOLD_ONE.search(css) else []
    for token in tokens:
        tokens += getattr(token, "content", None) or getattr(token, "arguments", [])
    return _distinct(token.serialize() for token in tokens if token.type == "comment")


def page_licences(html: str) -> list[str]:
    """The licences in a page's own comments, scripts and sheets."""
    root = parse(html).root if _MAY_HOLD_ONE.search(html) else None
    found: list[str] = []
    for node in root.parent.traverse(include_text=True) if root and root.parent else ():
        if node.is_comment_node:
            found += _distinct([node.html or ""])
        elif node.tag in ("script", "style"):
            found += (script_licences if node.tag == "script" else sheet_licences)(node.text())
    return found


def with_licences(code: str, licences: Iterable[str]) -> str:
    """Those that the code lacks go first, or after a line that must be the first."""
    present = _with_plain_line_ends(code)
    missing = "".join(each for each in licences if each.rstrip() not in present)
    first = re.match(r'#!.*\n?|@charset "[^"]*";|', code)
    assert first
    return first[0] + missing + code[first.end() :]


def _distinct(comments: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(is_licence, comments)))


def _with_plain_line_ends(text: str) -> str:
    return re.sub("\r\n?", "\n", text)
