"""A finished page, packed by Roadroller, which beats DEFLATE on all but small scripts."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from golf.base import progress
from golf.base.charset import declared_encoding, decode_page
from golf.base.javascript import syntax_tree
from golf.pack.original import Original
from golf.shrink.code.embed import embeddable_script
from golf.shrink.code.enclose import STRICT
from golf.shrink.code.names import declarations, is_strict
from golf.shrink.code.programs import run_program
from golf.shrink.failures import ToolFailed
from golf.shrink.tree import parse
from golf.size.metrics import estimate

# Below this, its unpacker costs more than it saves. Above that, a page takes long to unpack.
WORTH_ROLLING = range(3000, 500_000)
_DOCTYPE = re.compile(r"(<!doctype[^>]*>)?", re.IGNORECASE)
_AS_SCRIPT, _AS_MARKUP = ("-t", "js", "-a", "eval"), ("-t", "text", "-a", "write")
# Its search gains about 1%, so it is not worth the wait for a page that is far behind.
_WITHIN_REACH = 1.03


class _Form(NamedTuple):
    """A page is `before`, a script that unpacks `inside`, and `after`."""

    before: str
    inside: str
    after: str
    flags: tuple[str, ...]


def rolled(page: bytes, program: str, metric: str, effort: int) -> Iterator[bytes]:
    """Packed pages, the smallest first, each made only when it is asked for."""
    if len(page) not in WORTH_ROLLING or declared_encoding(page) not in (None, "utf-8"):
        return
    needs_mark = not Original(page).may_use(None)

    def roll(form: _Form, level: int) -> bytes:
        progress.report("Roadroller", level, None)
        command = [program, "-q", f"-O{level}", *form.flags, "-"]
        code = run_program("Roadroller", command, form.inside, slowness=(2, 20, 200)[level])
        if not code or embeddable_script(code) != code or not syntax_tree(code):
            raise ToolFailed("Roadroller", "gave a result that cannot stand in a page")
        text = f"{form.before}<script>{code}</script>{form.after}"
        # From a server that names no charset, an escape character makes browsers guess Japanese.
        is_marked = needs_mark or "\x1b" in text or not text.isascii()
        return codecs.BOM_UTF8 * is_marked + text.encode()

    def size(data: bytes) -> int:
        return estimate(data, metric)

    level = (effort >= 3) + (effort >= 7)
    quick = [(roll(form, 0), form) for form in _forms(decode_page(page))]
    for first, form in sorted(quick, key=lambda pair: size(pair[0])):
        if size(first) < size(page) * _WITHIN_REACH:
            yield min(first, roll(form, level), key=size) if level else first


def _forms(text: str) -> Iterator[_Form]:
    document = parse(text)
    doctype = (_DOCTYPE.match(text) or [""])[0]
    scripts = [element for element in document.root.walk() if element.is_script]
    code = max((s.text for s in scripts if not s.attributes), key=len, default="")
    before, tag, after = text.partition(f"<script>{code}</script>")
    if code and tag and _runs_in_eval(code):
        if len(scripts) == 1 and not after and not re.search("<link|@import", before):
            markup = re.sub(r"[\\`\r]|\$\{", _escaped, before[len(doctype) :])
            strict, rest = STRICT * code.startswith(STRICT), code.removeprefix(STRICT)
            yield _Form(doctype, f"{strict}document.write(`{markup}`);{rest}", "", _AS_SCRIPT)
        yield _Form(before, code, after, _AS_SCRIPT)
        if len(code) > 0.9 * len(text):
            return
    if not document.head.attributes:  # The unpacker opens a head of its own.
        yield _Form(doctype, text[len(doctype) :], "", _AS_MARKUP)


def _runs_in_eval(code: str) -> bool:
    """`eval` keeps `let`, `const` and `class` to itself, and in strict code every other name."""
    tree = syntax_tree(code)
    if tree is None or (is_strict(tree) and not code.startswith(STRICT)):
        return False
    return not any(each.is_lexical or is_strict(tree) for each in declarations(tree))


def _escaped(found: re.Match[str]) -> str:
    return r"\r" if found[0] == "\r" else "\\" + found[0]
