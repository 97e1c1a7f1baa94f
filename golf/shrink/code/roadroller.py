"""A finished page, packed by Roadroller, which beats DEFLATE on all but small scripts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from golf.base import progress
from golf.base.charset import declared_encoding, decode_page
from golf.base.javascript import syntax_tree
from golf.pack.original import Original
from golf.shrink.checks.licences import page_licences, with_licences
from golf.shrink.checks.scopes import Scopes
from golf.shrink.checks.syntax import read_script
from golf.shrink.code.embed import embeddable_script
from golf.shrink.code.enclose import STRICT
from golf.shrink.code.names import declarations, is_strict, reach_of
from golf.shrink.code.programs import run_program
from golf.shrink.failures import ToolFailed
from golf.shrink.tree import parse
from golf.size.metrics import measure

# Below this, its unpacker costs more than it saves. Above that, a page takes long to unpack.
WORTH_ROLLING = range(3000, 500_000)
_DOCTYPE = re.compile(r"(<!doctype[^>]*>)?", re.IGNORECASE)
_HANDLER = re.compile(r"<[a-z][^<>]*\son[a-z]+=|javascript:", re.IGNORECASE)
_AS_SCRIPT, _AS_MARKUP = ("-t", "js", "-a", "eval"), ("-t", "text", "-a", "write")
# Near to where its search ends up for games of 13 kB, and with four more contexts.
_FOR_A_WHOLE_GAME = ("-Zlr1250", "-Zmc4", "-Zpr14", "-Sx16")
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
    licences = [each for each in page_licences(decode_page(page)) if each.startswith("/")]

    def roll(form: _Form, level: int) -> bytes:
        progress.report("Roadroller", level, None)
        # Roadroller drops comments, and a licence should be legible in any case.
        code = with_licences(_roll(program, form.inside, form.flags, level), licences)
        text = f"{form.before}<script>{code}</script>{form.after}"
        # From a server that names no charset, an escape character makes browsers guess Japanese.
        is_marked = needs_mark or "\x1b" in text or not text.isascii()
        return text.encode("utf-8-sig" if is_marked else "ascii")

    def size(data: bytes) -> int:
        return measure(data, metric)

    level = (effort >= 3) + (effort >= 7)
    forms = list(_forms(decode_page(page)))
    quick = [(roll(form, 0), form) for form in forms]
    for first, form in sorted(quick, key=lambda pair: size(pair[0])):
        if size(first) < size(page) * _WITHIN_REACH:
            tuned = form._replace(flags=(*form.flags, *_FOR_A_WHOLE_GAME))
            first, form = min((first, form), (roll(tuned, 0), tuned), key=lambda p: size(p[0]))
            yield min(first, roll(form, level), key=size) if level else first


def rolled_size(code: str, program: str) -> int | None:
    """About the zipped bytes, for ranking minifiers: what deflates best may not pack best."""
    if len(code) in WORTH_ROLLING:
        with suppress(ToolFailed):  # It is reported when the page is packed.
            return len(_roll(program, code, _AS_SCRIPT, 0)) * 6 // 8  # It writes 6 bits a byte.
    return None


def _roll(program: str, text: str, flags: tuple[str, ...], level: int) -> str:
    command = [program, "-q", f"-O{level}", *flags, "-"]
    code = run_program("Roadroller", command, text, slowness=(2, 20, 200)[level])
    if not code or embeddable_script(code) != code or not syntax_tree(code):
        raise ToolFailed("Roadroller", "gave a result that cannot stand in a page")
    return code


def _forms(text: str) -> Iterator[_Form]:
    document = parse(text)
    doctype = (_DOCTYPE.match(text) or [""])[0]
    scripts = [element for element in document.root.walk() if element.is_script]
    code = max((s.text for s in scripts if not s.attributes), key=len, default="")
    before, tag, after = text.partition(f"<script>{code}</script>")
    if code and tag and _runs_in_eval(code):
        flags = (*_AS_SCRIPT, "-D") if _spares_letters(text, code, len(scripts)) else _AS_SCRIPT
        if len(scripts) == 1 and not after.strip() and not re.search("<link|@import", before):
            markup = re.sub(r"[\\`\r]|\$\{", _escaped, before[len(doctype) :])
            strict, rest = STRICT if code.startswith(STRICT) else "", code.removeprefix(STRICT)
            yield _Form(doctype, f"{strict}document.write(`{markup}`);{rest}", "", flags)
        yield _Form(before, code, after, flags)
        if len(code) > 0.9 * len(text):
            return
    if not document.head.attributes:  # The unpacker opens a head of its own.
        yield _Form(doctype, text[len(doctype) :], "", _AS_MARKUP)


def _spares_letters(page: str, code: str, script_count: int) -> bool:
    """Whether the unpacker may take the globals of one letter, which makes it shorter."""
    program, reach = read_script(code), reach_of(code)
    if program is None or script_count > 1 or reach.any_name or reach.any_member:
        return False
    names = {*Scopes(program).top.variables, *reach.members}
    has_handlers = _HANDLER.search(page)
    return not has_handlers and all(len(name) > 1 for name in names)


def _runs_in_eval(code: str) -> bool:
    """`eval` keeps `let`, `const` and `class` to itself, and in strict code every other name."""
    tree = syntax_tree(code)
    if tree is None or (is_strict(tree) and not code.startswith(STRICT)):
        return False
    return not any(each.is_lexical or is_strict(tree) for each in declarations(tree))


def _escaped(found: re.Match[str]) -> str:
    return r"\r" if found[0] == "\r" else "\\" + found[0]
