"""JavaScript without its comments and spare white space.

Nothing is renamed or folded, so that the result can be proved token by token.
"""

import re
from collections.abc import Iterator

_GAP = re.compile(r"(?:\s|//[^\n\r\u2028\u2029]*|/\*.*?\*/)+", re.DOTALL)
_LINE_END = re.compile("[\n\r\u2028\u2029]")
_TOKEN = re.compile(
    r"""\d[\d_]*\.\w*|\.\d\w*|[\w$#\\]+|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\+\+|--|[^"']""",
    re.DOTALL,
)
_PATTERN = re.compile(r"/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\[\n])+/\w*")
_TEMPLATE_PIECE = re.compile(r"[`}](?:\\.|\$(?!\{)|[^`\\$])*(?:`|\$\{)", re.DOTALL)
_BEFORE_A_VALUE = {"return", "typeof", "instanceof", "in", "new", "delete", "void", "throw"}
_BEFORE_A_VALUE |= {"case", "do", "else"}
_WITH_CONDITION = {"if", "while", "for", "with"}
# A line end after these, or before those, can never end a statement.
_CONTINUES_AFTER = set("{([,;:?=<>+-*/%&|^!~.")
_CONTINUES_BEFORE = set("})],;:?=<>%&|^.")
_WOULD_FUSE = re.compile(r"[\w$#\\]{2}|\+\+|--|//|/\*|<!|</|->|\?\.|[^\0-\x7f].|.[^\0-\x7f]")


class _Unclear(Exception):
    """Only a full parser could tell what the text means."""


def tight_script(code: str) -> str:
    if "<!--" in code or "-->" in code:
        return code  # These may begin comments.
    try:
        tokens = list(_tokens(code))
    except _Unclear:
        return code
    chunks, previous = [], ""
    for gap, token in tokens:
        chunks += [_least_gap(previous, gap, token) if previous and gap else "", token]
        previous = token
    return "".join(chunks)


def _least_gap(previous: str, gap: str, token: str) -> str:
    goes_on = previous in _CONTINUES_AFTER or previous.endswith("${") or token in _CONTINUES_BEFORE
    if _LINE_END.search(gap) and not goes_on:
        return "\n"
    after_pattern = previous[0] == "/" and len(previous) > 1 and token[0].isalnum()
    after_number = previous[0].isdigit() and (token[0] == "." or token[0].isalnum())
    return " " * bool(after_pattern or after_number or _WOULD_FUSE.match(previous[-1] + token[0]))


def _tokens(code: str) -> Iterator[tuple[str, str]]:
    """Each token, with the white space and comments before it."""
    at, previous, wants_value = 0, "", True
    openers: list[str] = []
    while True:
        gap = found[0] if (found := _GAP.match(code, at)) else ""
        at += len(gap)
        if at == len(code):
            return
        first = code[at]
        if first == "/" and previous in ("}", "++", "--", "yield", "await", "of"):
            raise _Unclear  # It may divide, or begin a pattern.
        in_template = first == "`" or (first == "}" and openers[-1:] == ["${"])
        kind = (
            _TEMPLATE_PIECE if in_template else _PATTERN if first == "/" and wants_value else _TOKEN
        )
        if not (found := kind.match(code, at)):
            raise _Unclear
        token, at = found[0], found.end()
        opener = openers.pop() if first in ")}" and openers else ""
        if token in ("(", "{") or (in_template and token.endswith("${")):
            openers.append("${" if in_template else previous)
        is_keyword = token in _BEFORE_A_VALUE and previous != "."
        is_open = token in _CONTINUES_AFTER or (in_template and token.endswith("${"))
        wants_value = is_keyword or is_open or (token == ")" and opener in _WITH_CONDITION)
        yield gap, token
        previous = token
