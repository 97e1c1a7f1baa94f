"""Refusing, quickly, a file that is no page or is past the limits."""

import re
from collections import Counter
from pathlib import PurePath

from golf.base.charset import declared_encoding, decode_page, page_encoding
from golf.base.errors import GolfError
from golf.base.javascript import nodes, syntax_tree
from golf.shrink.tree import MAX_DEPTH, VOID, Document, TooDeep, parse

MAX_BYTES = 20_000_000
_TAG = re.compile(r"<(/?)([a-z][^\s/<>]*)", re.IGNORECASE)
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1a\x1c-\x1f]")
# Western text has few accented letters in a row. Other alphabets, misread, are all such runs.
_NOT_WESTERN = re.compile(r"[^\0-\x7f\xa0]{3,}")
# Left open, these do not nest: the next one closes them.
_FLAT = VOID | {"a", "p", "li", "dt", "dd", "tr", "td", "th", "option"}
_CODE_FILES = {
    **dict.fromkeys((".js", ".mjs", ".cjs"), ("a script", "a <script src> for it")),
    ".css": ("a style sheet", "a <link rel=stylesheet> for it"),
    ".json": ("data", "a script that loads it"),
}
_ONLY_IN_SCRIPTS = re.compile(r"\w+_declaration|arrow_function")


def read_page(page: bytes, name: str) -> tuple[str, Document]:
    """The page's text, and its tree."""
    if len(page) > MAX_BYTES:
        raise GolfError(
            f"is larger than the limit of {MAX_BYTES:,} bytes", file=name, fix="use a smaller file."
        )
    text = decode_page(page, guess_utf8=True)
    _refuse_other_than_text(text, name)
    _refuse_code(text, name)
    _refuse_unclear_encoding(page, text, name)
    end = len(text)
    try:
        # Deep nesting takes a parser quadratic time, so look at the page up to where it may begin.
        for end in _suspect_places(text):
            parse(text[:end])
        end = len(text)
        return text, parse(text)
    except TooDeep:
        raise GolfError(
            f"nests elements more than {MAX_DEPTH} deep by this line, which browsers flatten",
            file=name,
            line=_line_of(text, end),
            fix="close the elements that are left open.",
        ) from None


def _refuse_other_than_text(text: str, name: str) -> None:
    if not text.strip():
        raise GolfError("is empty", file=name, fix="give an HTML page.")
    if "\0" in text:
        raise GolfError(
            "holds NUL bytes, so it is binary, UTF-32, or UTF-16 without a byte order mark",
            file=name,
            line=_line_of(text, text.index("\0")),
            fix="give an HTML page, saved as UTF-8.",
        )
    # Packed scripts are full of control characters too, but they begin with a tag.
    has_controls = _CONTROL.search(text, 0, 1024) and not text.lstrip().startswith("<")
    if has_controls or text.startswith(("%PDF-", "{\\rtf")):
        raise GolfError("is a binary file or a document, not HTML", file=name, fix="give a page.")


def _refuse_code(text: str, name: str) -> None:
    """As a page, its lines would be run together, and a comment would swallow the rest."""
    kind, tag = _CODE_FILES.get(PurePath(name).suffix.lower(), (None, None))
    if not kind and not text.lstrip().startswith("<") and (tree := syntax_tree(text)):
        kinds = {node.type for node in nodes(tree)}
        is_script = any(map(_ONLY_IN_SCRIPTS.fullmatch, kinds)) or {"arguments", ";"} <= kinds
        if is_script and not any(each.startswith("jsx") for each in kinds):
            kind, tag = _CODE_FILES[".js"]
    if kind:
        raise GolfError(
            f"is {kind}, not a page",
            file=name,
            fix=f"shrink the folder that holds it, with an index.html that has {tag}.",
        )


def _refuse_unclear_encoding(page: bytes, text: str, name: str) -> None:
    """Saving a misread page in another encoding would lose its text for good."""
    encoding = page_encoding(page, guess_utf8=True)
    spelt_out = "\ufffd".encode(encoding) if encoding.startswith("utf") else None
    if "\ufffd" in text and not (spelt_out and spelt_out in page):
        raise GolfError(
            f"holds bytes that cannot be read as {encoding}, the encoding that it declares",
            file=name,
            line=_line_of(text, text.index("\ufffd")),
            fix="save the page as UTF-8, with <meta charset=utf-8>.",
        )
    if declared_encoding(page):
        return
    foreign = [] if encoding == "utf-8" else list(_NOT_WESTERN.finditer(text))
    is_foreign = 2 * sum(len(run[0]) for run in foreign) > len(re.findall(r"[^\0-\x7f]", text)) > 15
    if found := foreign[0] if is_foreign else re.search(r"\x1b\$[B@]", text):
        raise GolfError(
            "names no encoding, and reads as neither UTF-8 nor windows-1252",
            file=name,
            line=_line_of(text, found.start()),
            fix="add a <meta charset> that names its encoding, or save it as UTF-8.",
        )


def _line_of(text: str, at: int) -> int:
    return text.count("\n", 0, at) + 1


def _suspect_places(text: str) -> list[int]:
    """Where the count of unclosed tags first passes the limit, twice the limit, and so on."""
    places, unclosed, total, bar = [], Counter[str](), 0, MAX_DEPTH
    for found in _TAG.finditer(text):
        tag = found[2].lower()
        if tag not in _FLAT and (not found[1] or unclosed[tag]):
            step = -1 if found[1] else 1
            unclosed[tag] += step
            total += step
            if total > bar:
                places.append(found.start())
                bar *= 2
    return places
