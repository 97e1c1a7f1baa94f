"""Where markup and CSS name other files."""

import mimetypes
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

import tinycss2

Role = Literal["script", "module", "sheet", "page", "asset", "hint"]

_ASSETS = {"src": "img audio video source track input", "poster": "video"}
_ASSETS |= {"background": "body table td th", "href": "image feImage use", "srcset": "img source"}
_PAGES = {"href": "a area", "src": "iframe frame embed", "data": "object", "action": "form"}
_HINTS = {"preload", "modulepreload", "prefetch"}
_NOT_FILES = {"canonical", "preconnect", "dns-prefetch"}
_IN_SRCSET = re.compile(r"[\s,]*(\S*[^\s,])(?:,+|[^,]*)")
_IN_REFRESH = re.compile(r"""[\d.\s]+[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)
_TAKES_STRINGS = {"url", "src", "image-set", "-webkit-image-set"}
_NEEDS_QUOTES = r"""[\s"'()\\]"""
_BLANK = ("whitespace", "comment")
_TYPES = mimetypes.MimeTypes()  # The system's own table differs from machine to machine.
_MORE_TYPES = {"woff": "font/woff", "woff2": "font/woff2", "webp": "image/webp", "ogg": "audio/ogg"}
_MORE_TYPES |= {"js": "text/javascript", "mjs": "text/javascript", "wasm": "application/wasm"}


class UrlAttribute(NamedTuple):
    attribute: str
    url: str
    role: Role


def links_of(tag: str, attributes: Mapping[str, str | None]) -> Iterator[UrlAttribute]:
    """The URLs in an element's attributes, apart from those in its `style`."""
    for attribute, value in attributes.items():
        if not (value and value.strip()):
            continue
        if role := _role(tag, attribute.removeprefix("xlink:"), attributes):
            urls = _IN_SRCSET.findall(value) if attribute == "srcset" else [value]
            yield from (UrlAttribute(attribute, url, role) for url in urls)
        elif (attribute, (attributes.get("http-equiv") or "").lower()) == ("content", "refresh"):
            yield from (
                UrlAttribute(attribute, url, "page") for url in _IN_REFRESH.findall(value)[:1]
            )


def _role(tag: str, attribute: str, attributes: Mapping[str, str | None]) -> Role | None:
    if tag == "script" and attribute in ("src", "href"):
        kind = (attributes.get("type") or "").strip().lower()
        is_classic = re.fullmatch("|(text|application)/(java|ecma)script", kind)
        return "module" if kind == "module" else "script" if is_classic else "asset"
    if (tag, attribute) == ("link", "href"):
        relations = set((attributes.get("rel") or "").lower().split())
        if "stylesheet" in relations:
            return "sheet"
        return "hint" if relations & _HINTS else None if relations & _NOT_FILES else "asset"
    if tag in _PAGES.get(attribute, "").split():
        return "page"
    return "asset" if tag in _ASSETS.get(attribute, "").split() else None


def media_type(name: str) -> str:
    known = _MORE_TYPES.get(name.rpartition(".")[2].lower()) or _TYPES.guess_type(name)[0]
    return known or "application/octet-stream"


def with_srcset_changed(srcset: str, change: Callable[[str], str]) -> str:
    return _IN_SRCSET.sub(lambda found: found[0].replace(found[1], change(found[1]), 1), srcset)


def css_urls(css: str) -> list[tuple[str, Role]]:
    found: list[tuple[str, Role]] = []

    def note(url: str, role: Role) -> str:
        found.append((url, role))
        return url

    with_css_urls_changed(css, note)
    return found


def with_css_urls_changed(css: str, change: Callable[[str, Role], str]) -> str:
    """`change` gets each URL of a `url()`, an `image-set()` or an `@import`."""
    if not re.search(r"url|src|import|image-set|\\", css, re.IGNORECASE):
        return css
    top = tinycss2.parse_component_value_list(css)
    has_changed = False
    pending: list[tuple[list[Any], Role | None]] = [(top, None)]
    for tokens, strings_are in pending:
        keyword = None
        for token in tokens:
            role: Role | None = "sheet" if keyword == "import" else strings_are
            if keyword == "namespace":
                pass  # Its URL is only a name.
            elif token.type == "url" or (token.type == "string" and role):
                if token.value and (url := change(token.value, role or "asset")) != token.value:
                    token.value, token.representation = url, _spelt(url, token.type)
                    has_changed = True
            elif token.type == "error" and token.kind.startswith("eof-in"):
                # The end of the file closed this, and more may follow it now.
                tokens[-2].representation = _spelt(tokens[-2].value, tokens[-2].type)
            elif token.type == "function":
                takes_strings = token.lower_name in _TAKES_STRINGS
                pending.append((token.arguments, (role or "asset") if takes_strings else None))
            elif token.type.endswith("block"):
                pending.append((token.content, None))
            if token.type == "at-keyword":
                keyword = token.lower_value
            elif token == ";" or (keyword == "import" and token.type not in _BLANK):
                keyword = None
    return str(tinycss2.serialize(top)) if has_changed else css


def _spelt(url: str, kind: str) -> str:
    quoted = '"' + re.sub(r'["\\\n]', lambda found: f"\\{ord(found[0]):x} ", url) + '"'
    if kind == "string":
        return quoted
    return f"url({quoted if re.search(_NEEDS_QUOTES, url) else url})"
