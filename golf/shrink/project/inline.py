"""Moving a page's scripts and sheets into it, in their order and with their meaning."""

import base64
import posixpath
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

import tinycss2

from golf.base.charset import page_encoding
from golf.base.folder import Destination, is_page, resolve, url_from
from golf.base.urls import (
    Role,
    css_urls,
    links_of,
    media_type,
    with_css_urls_changed,
    with_srcset_changed,
)
from golf.shrink.checks.scripts import imports_of, without_comments
from golf.shrink.code.embed import embeddable_script, embeddable_sheet, joined
from golf.shrink.code.enclose import with_errors_reported
from golf.shrink.code.modules import as_classic
from golf.shrink.pages import has_policy
from golf.shrink.project.survey import ProjectSurvey, base_of
from golf.shrink.texts import code_text
from golf.shrink.tree import COMMENT, Document, Element

# What these say of a file means nothing once it is in the page. Any other attribute might.
_OF_THE_FILE = {"src", "href", "rel", "charset", "crossorigin", "integrity", "referrerpolicy"}
_OF_THE_FILE |= {"defer", "language", "fetchpriority"}
_MEAN_THE_SAME = {"type", "class", "media", "nomodule"}
_MINDS_ITS_FILE = re.compile(r"\bcurrentScript\b|\bimport\s*\.\s*meta\b")
_MINDS_ITS_TIME = re.compile(r"\breadyState\b|\.write(ln)?\b")
_LOOKS_AT_THE_END = re.compile(r"([\w.#-]*):(?:last-child|only-child|nth-last-child)")
_COUNTS_THE_BODY = re.compile(r"\bbody\s*\.\s*(child|last)")
_MOST_IMPORTS = 1000


class Inliner:
    """For one page. With `everything`, even shared files go in, and the rest as `data:` URLs."""

    def __init__(
        self, survey: ProjectSurvey, name: str, everything: bool, joins: bool = False
    ) -> None:
        """If it `joins`, modules become classic scripts where they can."""
        self._survey, self._name, self._everything, self._joins = survey, name, everything, joins
        self._source = source = survey.pages[name]
        self._encoding = page_encoding(source.page, guess_utf8=True)
        self._imports_left = _MOST_IMPORTS
        self.document = source.document.copy()
        self.absorbed: set[str] = set()
        """The files that were taken in. Where one is used twice, it may be needed as well."""
        around = source.content.dependencies
        if has_policy(source) or base_of(source.document, name) != name or around.reads_its_code:
            return
        self._inline_scripts()
        for element in self.document.root.walk():
            if element.tag == "link":
                self._inline_sheet(element)
            elif element.tag == "style" and element.children == [element.text]:
                sheet = self._sheet(element.text, name, ())
                element.children = [embeddable_sheet(sheet or element.text)]
        if everything:
            self._embed_the_rest()
        self._drop_hints()

    def _file(self, url: str, origin: str) -> tuple[str, str] | None:
        """The name and text of a script or sheet that may be taken in."""
        target = self._survey.file_at(url, origin)
        if target is None:
            return None
        uses = [use for use in self._survey.uses_of[target.name][:9] if use.role != "hint"]
        text = code_text(self._survey.folder.read(target.name), self._encoding)
        is_wanted = self._everything or len(uses) == 1
        return (target.name, text) if is_wanted and text is not None else None

    def _inline_scripts(self) -> None:
        """Deferred scripts and modules run in one queue, once the whole page has been parsed."""
        moved: list[Element] = []
        may_move = self.document.body.tag == "body" and not self._minds_last_child()
        for element in [each for each in self.document.root.walk() if each.is_script]:
            attributes, is_module = element.attributes, element.type == "module"
            is_deferred = "defer" in attributes and "src" in attributes and not is_module
            found = self._script(element, is_module)
            code = found[1] if found else "" if "src" in attributes else element.text
            is_movable = may_move and not _MINDS_ITS_TIME.search(without_comments(code))
            if is_deferred and not is_movable:
                found = None
            is_plain = code and attributes.keys() <= _OF_THE_FILE | {"type"}
            if is_module and is_plain and is_movable and self._joins and (new := as_classic(code)):
                del attributes["type"]
                found, is_module, is_deferred = (found[0] if found else "", new), False, True
            if "async" not in attributes and (is_module or (is_deferred and not found)):
                may_move = False
            if found:
                self._fill(element, "script", *found)
                if is_deferred:
                    moved.append(element)
        if moved:
            _remove(self.document, moved)
            self.document.body.children += moved

    def _script(self, element: Element, is_module: bool) -> tuple[str, str] | None:
        attributes = element.attributes
        is_plain = not element.is_foreign and attributes.keys() <= _OF_THE_FILE | _MEAN_THE_SAME
        has_own_encoding = attributes.get("charset", self._encoding).lower() != self._encoding
        found = self._file(attributes.get("src", ""), self._name) if is_plain else None
        if found is None:
            return None
        name, code = found
        if not code.isascii() and (has_own_encoding or (is_module and self._encoding != "utf-8")):
            return None
        is_beside = posixpath.dirname(name) == posixpath.dirname(self._name)
        if _MINDS_ITS_FILE.search(without_comments(code)) or (imports_of(code) and not is_beside):
            return None
        # A module runs once, however often it is named.
        if is_module and sum(use.role != "hint" for use in self._survey.uses_of[name]) > 1:
            return None
        inside = embeddable_script(code)
        return None if inside is None else (name, inside)

    def _minds_last_child(self) -> bool:
        """Whether a script at the end of the body would be taken for the element there."""
        last = [c for c in self.document.body.children if isinstance(c, Element)]
        last = [element for element in last if element.tag != COMMENT][-1:]
        if not last or last[0].tag == "script":
            return False
        if _COUNTS_THE_BODY.search(self._source.content.dependencies.code):
            return True
        attributes = last[0].attributes
        marks = {last[0].tag, "#" + attributes.get("id", "")}
        marks |= {"." + name for name in attributes.get("class", "").split()}
        subjects = _LOOKS_AT_THE_END.findall(self._source.content.dependencies.css)
        return any(marks.issuperset(re.findall(r"[.#]?[\w-]+", each)) for each in subjects)

    def _inline_sheet(self, link: Element) -> None:
        attributes = link.attributes
        is_plain = attributes.keys() <= _OF_THE_FILE | _MEAN_THE_SAME
        if is_plain and attributes.get("rel", "").strip().lower() == "stylesheet":
            found = self._file(attributes.get("href", ""), self._name)
            if found and (css := self._sheet(found[1], found[0], (found[0],))) is not None:
                self._fill(link, "style", found[0], embeddable_sheet(css))

    def _sheet(self, css: str, origin: str, within: tuple[str, ...]) -> str | None:
        """A sheet as the page must spell it. None if it cannot be moved."""
        # Whatever uses a custom property decides where a URL in it is taken from.
        is_beside = posixpath.dirname(origin) == posixpath.dirname(self._name)
        if not is_beside and re.search(r"--[\w-]+\s*:[^;}]*url\((?![\"']?(data:|#))", css):
            return None

        def moved(url: str, role: Role) -> str:
            target = None if url[0] in "#/" or is_beside else resolve(url, origin)
            return url_from(self._name, target) if target else url

        if within:
            css = re.sub(r'\A@charset "[^"]*";', "", css)
        css = with_css_urls_changed(css, moved)
        if "@import" not in css.lower():
            return css
        rules = tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)
        imports = [r for r in rules if getattr(r, "lower_at_keyword", "") == "import"]
        absorbed = set(self.absorbed)
        # An @import counts only at the top, so they all go in or none does.
        if rules[: len(imports)] == imports and all(rule.type != "error" for rule in rules):
            parts = [self._imported(rule, within) for rule in imports]
            if None not in parts and "@namespace" not in css.lower():
                return "".join(filter(None, parts)) + str(tinycss2.serialize(rules[len(imports) :]))
        self.absorbed = absorbed
        return css

    def _imported(self, rule: Any, within: tuple[str, ...]) -> str | None:
        self._imports_left -= 1
        urls = css_urls(rule.serialize())
        found = self._file(urls[0][0], self._name) if urls and self._imports_left > 0 else None
        start = next((at for at, token in enumerate(rule.prelude) if token.type != "whitespace"), 0)
        media = tinycss2.serialize(rule.prelude[start + 1 :]).strip()
        if found is None or re.search("layer|supports", media, re.IGNORECASE):
            return None
        name, css = found
        if name in within:
            return ""  # Browsers ignore an import that goes round in a circle.
        inner = self._sheet(css, name, (*within, name))
        if inner is None or re.search("@import|@namespace", inner, re.IGNORECASE):
            return None
        rules = tinycss2.parse_stylesheet(inner)
        if any(each.type == "error" for each in rules):
            return None
        self.absorbed.add(name)
        whole = str(tinycss2.serialize(rules))  # This closes what the file left open.
        return f"@media {media}{{{whole}}}" if media else whole

    def _fill(self, element: Element, tag: str, name: str, text: str) -> None:
        element.tag, element.children = tag, [re.sub("\r\n?", "\n", text)]
        element.attributes = {k: v for k, v in element.attributes.items() if k in _MEAN_THE_SAME}
        self.absorbed.add(name)

    def _embed_the_rest(self) -> None:
        for element in self.document.root.walk():
            attributes = element.attributes
            for attribute, url, role in list(links_of(element.tag, attributes)):
                if attribute == "srcset":
                    attributes[attribute] = with_srcset_changed(attributes[attribute], self._data)
                elif role != "hint" and element.tag != "use" and attribute != "content":
                    attributes[attribute] = self._data(url, role)
            if "style" in attributes:
                attributes["style"] = with_css_urls_changed(attributes["style"], self._data)
            if element.tag == "style" and element.children == [element.text]:
                element.children = [with_css_urls_changed(element.text, self._data)]

    def _data(self, url: str, role: Role = "asset", origin: str | None = None) -> str:
        """A URL that holds the file, or the same URL if it cannot."""
        target = self._survey.file_at(url, origin or self._name)
        if target and target.name == self._name and role == "page":
            return target.rest or "?"  # The page may be saved under any name.
        if target is None or role == "page" or is_page(target.name):
            return url
        data = self._survey.folder.read(target.name)
        if role != "asset":
            text = code_text(data, self._encoding)
            if text is not None and role == "sheet":
                text = self._with_data_urls(text, target)
            elif text is not None and imports_of(text):
                text = None
            if text is None:
                return url
            data = text.encode()
        self.absorbed.add(target.name)
        _, mark, fragment = target.rest.partition("#")
        return _data_url(data, target.name, role) + mark + fragment

    def _with_data_urls(self, css: str, sheet: Destination) -> str | None:
        def embedded(url: str, role: Role) -> str:
            if role == "sheet":
                self._imports_left -= 100
            return self._data(url, role, sheet.name) if self._imports_left > 0 else url

        css = with_css_urls_changed(css, embedded)
        is_whole = not any(self._survey.file_at(url, sheet.name) for url, _ in css_urls(css))
        return css if is_whole else None

    def _drop_hints(self) -> None:
        """A preload of a file that has gone in would only fail."""
        hints = [
            element
            for element in self.document.root.walk()
            for link in links_of(element.tag, element.attributes)
            if link.role == "hint"
            and (target := self._survey.file_at(link.url, self._name))
            and (self._everything or target.name in self.absorbed)
        ]
        _remove(self.document, hints)


def join_scripts(document: Document, trusting: bool) -> None:
    """Neighbouring scripts become one, so that the names which they share can be shortened.

    An error in one must not stop the next. If `trusting`, it is left to a browser to find one.
    """
    guarded = str if trusting else with_errors_reported
    for parent in list(document.root.walk()):
        for neighbours in _neighbouring_scripts(parent):
            for run in joined([script.text for script in neighbours]):
                first, *others = scripts = [neighbours[number] for number in run]
                code = "\n;".join([*(guarded(s.text) for s in scripts[:-1]), scripts[-1].text])
                if others and embeddable_script(code) == code:
                    first.children = [code]
                    parent.children = [child for child in parent.children if child not in others]


def _neighbouring_scripts(parent: Element) -> Iterator[list[Element]]:
    run: list[Element] = []
    for child in [*parent.children, "."]:
        is_blank = not child.strip() if isinstance(child, str) else child.tag == COMMENT
        if isinstance(child, Element) and _is_plain_classic(child):
            run.append(child)
        elif not is_blank:
            if len(run) > 1:
                yield run
            run = []


def _is_plain_classic(element: Element) -> bool:
    is_plain = element.attributes.keys() <= {"type"} and not element.is_foreign
    return element.is_script and is_plain and element.type != "module"


def _remove(document: Document, elements: list[Element]) -> None:
    gone = set(elements)
    for parent in document.root.walk() if gone else ():
        parent.children = [c for c in parent.children if isinstance(c, str) or c not in gone]


def _data_url(data: bytes, name: str, role: Role) -> str:
    kind = media_type(name)
    if role != "asset":
        kind = "text/css" if role == "sheet" else "text/javascript"
        if not data.isascii():
            kind += ";charset=utf-8"
    forms = f";base64,{base64.b64encode(data).decode()}", "," + quote(data, safe="/:;=!*+-{}[]|$@")
    return f"data:{kind}{min(forms, key=len)}"
