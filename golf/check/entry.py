"""The rules for a js13k entry, besides its size."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence

from selectolax.lexbor import LexborHTMLParser
from tree_sitter import Node

from golf.base.charset import decode_page
from golf.base.css_limits import refusing_excessive_css
from golf.base.errors import Unsupported
from golf.base.folder import INDEX
from golf.base.javascript import last_name, nodes, source, syntax_tree
from golf.base.urls import css_urls, links_of

_MOST_BYTES_TO_READ = 20_000_000
_MARKUP, _SCRIPTS = (".html", ".htm", ".svg"), (".js", ".mjs")
# The competition serves some libraries itself.
_OUTSIDE = re.compile(r"\s*((https?|wss?):)?//(?!([\w-]+\.)*js13kgames\.com(/|\Z))[\w\[]", re.I)
_LOADS = {"fetch", "import", "importScripts", "Audio", "Worker", "WebSocket", "EventSource"}
_LOADS |= {"addModule", "sendBeacon", "src"}
_FETCHED = re.compile("style|icon|load|fetch|manifest", re.IGNORECASE)


def check_names(names: Sequence[str]) -> None:
    """An entry is opened at its index.html."""
    if INDEX not in names:
        nested = [name for name in names if name.lower().endswith(INDEX)]
        raise Unsupported(
            f"a js13k entry needs {INDEX} at its top level"
            + (f", and this has only {nested[0]}" if nested else ""),
            fix="put the page there under that name. For any other archive, give zip=13KiB.",
        )


def check_contents(files: Iterable[tuple[str, bytes]]) -> list[str]:
    """Raises `Unsupported` for a resource from another host. Returns warnings."""
    warnings = []
    for name, data in files:
        if not name.lower().endswith((*_MARKUP, *_SCRIPTS, ".css")):
            continue
        text = decode_page(data, guess_utf8=True)
        with refusing_excessive_css(name):
            scripts, urls = _read(name.lower(), text)
        if url := next(filter(_OUTSIDE.match, urls), None):
            raise Unsupported(
                f"a js13k entry may load nothing from outside, and {name} loads {url.strip():.200}",
                fix="put that file in the entry, or do without it. For size alone, give zip=13KiB.",
            )
        if any(map(_clears_storage, scripts)):
            warnings.append(
                f"warning: {name} calls localStorage.clear(), which wipes the saves of other "
                "entries on the same host; remove only this game's keys"
            )
    return warnings


def archived(archive: bytes) -> Iterator[tuple[str, bytes]]:
    """A zip's names and contents, up to a total that no game within its budget comes near."""
    room = _MOST_BYTES_TO_READ
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as opened:
            for entry in opened.infolist():
                if (room := room - entry.file_size) >= 0:
                    yield entry.filename, opened.read(entry)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError) as error:
        raise Unsupported(f"this cannot be unzipped: {error}", fix="make it again.") from None


def _read(name: str, text: str) -> tuple[list[Node], list[str]]:
    """A file's scripts, and the URLs that it is seen to load."""
    if name.endswith(".css"):
        return [], [url for url, _ in css_urls(text)]
    codes, urls = ([text], []) if name.endswith(_SCRIPTS) else _read_markup(text)
    scripts = [tree for tree in map(syntax_tree, codes) if tree]
    return scripts, urls + [url for script in scripts for url in _loaded_by(script)]


def _read_markup(html: str) -> tuple[list[str], list[str]]:
    codes, urls = [], []
    for node in LexborHTMLParser(html.encode(errors="replace")).css("*"):
        tag, attributes = node.tag or "", node.attributes
        is_reference = tag == "link" and not _FETCHED.search(attributes.get("rel") or "")
        if tag not in ("a", "area", "form", "meta") and not is_reference:
            urls += [link.url for link in links_of(tag, attributes)]
        css = node.text() if tag == "style" else attributes.get("style")
        urls += [url for url, _ in css_urls(css or "")]
        codes += [value or "" for key, value in attributes.items() if key.startswith("on")]
        if tag == "base":
            urls.append(attributes.get("href") or "")
        elif (tag, attributes.get("type")) == ("script", "importmap"):
            urls += re.findall(r':\s*"([^"]*)', node.text())
        elif tag == "script":
            codes.append(node.text())
    return codes, urls


def _loaded_by(script: Node) -> Iterator[str]:
    """Through a string that is spelt where it is used, or markup and CSS that a string holds."""
    for node in nodes(script):
        if url := node.child_by_field_name("source"):
            yield _start_of(url)
        elif node.type == "assignment_expression" and last_name(node.children[0]) in _LOADS:
            yield _start_of(node.children[-1])
        elif arguments := node.child_by_field_name("arguments"):
            given = [_start_of(each) for each in arguments.named_children]
            if last_name(node.child_by_field_name("constructor") or node.children[0]) in _LOADS:
                yield from given[:1]
            elif given[:1] in (["GET"], ["POST"], ["src"]):
                yield from given[1:2]
        elif node.type == "string_fragment":
            yield from re.findall(r"""(?:url\(|\bsrc=|@import\s)["']?([^"'\s>)]+)""", source(node))
            yield from _read_markup(source(node))[1] if "<link" in source(node) else ()


def _start_of(expression: Node) -> str:
    """The text that a string, a template or a sum begins with."""
    while expression.type == "binary_expression":
        expression = expression.children[0]
    return source(expression)[1:-1] if expression.type in ("string", "template_string") else ""


def _clears_storage(script: Node) -> bool:
    members = (node for node in nodes(script) if node.type == "member_expression")
    return any(
        (last_name(m.children[0]), last_name(m)) == ("localStorage", "clear") for m in members
    )
