"""Which file of a project uses which, and what could not be followed."""

import posixpath
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, takewhile
from typing import Literal, NamedTuple
from urllib.parse import quote

from golf.base import progress
from golf.base.errors import GolfError
from golf.base.folder import Folder, Target, is_page, is_private, resolve
from golf.base.javascript import error_line, nodes, source, syntax_tree
from golf.base.urls import Role, css_urls, links_of
from golf.shrink.checks.dependencies import Dependencies, Setting
from golf.shrink.checks.scripts import compiles, imports_of
from golf.shrink.intake import read_page
from golf.shrink.routes import Source
from golf.shrink.texts import is_script, is_sheet, reader
from golf.shrink.tree import Document, Element
from golf.verify.layout import parse

_WHOLE_PAGE = re.compile(rb"<(!doctype|html|head|body|title)|^(\xff\xfe|\xfe\xff)", re.IGNORECASE)
_FILE_NAME = re.compile(r"[\w@%./-]*\.\w{1,5}\b")
_START_OF_NAME = re.compile(r"[\w./-]*\w/[\w.-]*\Z")
_END_OF_NAME = re.compile(r"\.[a-z]\w{1,4}")
_MAY_NAME_FILES = (".json", ".webmanifest", ".svg", ".xml")
_LONGEST_NAME = 250


class Use(NamedTuple):
    origin: str
    name: str
    role: Role | Literal["import", "string", "guess"]
    """A `string` in a script or in data spells the whole name, and a `guess` a part of it."""


class Survey:
    def __init__(
        self, folder: Folder, entry: Source | None, *, alone: bool = False, guesses: bool = True
    ) -> None:
        """From one page or from all. If `alone`, no other is read. `guesses` lists the folder."""
        self.folder = folder
        self.read = reader(folder)
        self.pages: dict[str, Source] = {}
        self.uses_of: dict[str, list[Use]] = defaultdict(list)
        self.uses_in: dict[str, list[Use]] = defaultdict(list)
        self.problems: dict[str, None] = {}
        self.faulty_scripts: dict[str, None] = {}
        self.elsewhere: dict[str, None] = {}
        """URLs with a host of their own, from which a page loads something."""
        self.starts = [entry.setting.name] if entry else self._whole_pages()
        self._entry, self._alone, self._guesses = entry, alone, guesses
        self._around: dict[str, Dependencies] = {}
        self._guessed: set[str] = set()
        self._vague: set[Use] = set()
        self._loaded_by_script: set[str] = set()
        self._pending = [Use(name, name, "page") for name in self.starts]
        # A page that is left as it is still needs its files, under their names.
        others = [] if entry else filter(is_page, folder.names)
        self._pending += [Use(name, name, "asset") for name in others]
        self._seen: set[tuple[str, str]] = set()
        self._follow_all()

    def add_requested(self, page: str, names: list[str]) -> None:
        """Files that the page was seen to load."""
        for name in names:
            self._add(Use(page, name, "string"))
        self._follow_all()

    def around(self, page: str) -> Dependencies:
        """What the page's code depends on, as far as it is known to."""
        if page not in self._around:
            source = self.pages[page]
            setting = source.setting._replace(trusting=True)
            self._around[page] = Dependencies(parse(source.text), setting)
        return self._around[page]

    def is_loaded_by_script(self, name: str) -> bool:
        return name in self._loaded_by_script

    def base(self, page: str) -> str | None:
        return base_of(self.pages[page].document, page)

    def text_of(self, name: str) -> str | None:
        found = self.read("/" + quote(name, errors="surrogateescape"), "")
        return found.text if found else None

    def is_missing(self, url: str, origin: str) -> bool:
        target = resolve(url, origin)
        return bool(
            target and not self.folder.leads_outside(target.name) and not self.file_at(url, origin)
        )

    def used_from(self, start: str, links: bool = True) -> list[str]:
        """The file and all that it leads to. Without `links`, other pages are not entered."""
        found = {start: None}
        pending = [start]
        for name in pending:
            for use in self.uses_in[name]:
                if use.name not in found and (links or use.name not in self.pages):
                    found[use.name] = None
                    pending.append(use.name)
        return pending

    def file_at(self, url: str, origin: str) -> Target | None:
        target = resolve(url, origin)
        name = self.folder.find(target) if target and url.strip()[:1] not in "#?" else None
        return Target(name, target.rest) if target and name else None

    def _whole_pages(self) -> list[str]:
        """A file without any of these tags may be a piece of markup that a script fetches."""
        names = list(filter(is_page, self.folder.names))
        return [
            name
            for name in names
            if len(names) == 1
            or posixpath.basename(name).startswith("index.")
            or _WHOLE_PAGE.search(self.folder.read(name))
        ]

    def _follow_all(self) -> None:
        for done, use in enumerate(self._pending):
            progress.report("Reading", done, len(self._pending))
            self._follow(use)
        self._pending = []

    def _follow(self, use: Use) -> None:
        name = use.name
        if is_page(name):
            is_linked = use.role == "page" or name in self.pages
            is_whole = is_linked or _WHOLE_PAGE.search(self.folder.read(name))
            kind = "page" if is_whole else "data"
            kind = "" if is_whole and self._alone and name != self.starts[0] else kind
        elif use.role in ("script", "module", "import") or is_script(name):
            kind = "script"
        elif use.role == "sheet" or is_sheet(name):
            kind = "sheet"
        else:
            kind = "data" if name.lower().endswith(_MAY_NAME_FILES) else ""
        if not kind or (name, kind) in self._seen:
            return
        self._seen.add((name, kind))
        if kind == "page":
            self._read_page(name)
        elif kind == "data":
            self._read_data(name)
        elif (text := self.text_of(name)) is None:
            self.problems[f"{name} is not text, so it was left as it is"] = None
        elif kind == "script":
            self._read_script(text, name, use.origin)
        else:
            self._read_sheet(text, name, name)

    def _read_page(self, name: str) -> None:
        if self._entry and name == self._entry.setting.name:
            page = self._entry
        else:
            data = self.folder.read(name)
            try:
                page = Source(data, *read_page(data, name), Setting(name, self.read))
            except GolfError as error:
                if self.starts == [name]:
                    raise
                self.problems[f"{error.summary}; it was left as it is"] = None
                return self._read_data(name)
        self.pages[name] = page
        base = base_of(page.document, name)
        for element in page.document.root.walk():
            for link in links_of(element.tag, element.attributes):
                self._note(link.url, name, base, link.role)
            for attribute, value in element.attributes.items():
                if attribute == "style":
                    self._read_sheet(value, name, base)
                elif attribute.startswith("on"):
                    self._read_strings(value, name, [base])
                elif attribute.startswith("data-") or attribute in ("value", "content"):
                    self._read_names(value, name, [base])
            self._read_inside(element, page, base)

    def _read_data(self, name: str) -> None:
        text = self.folder.read(name).decode(errors="replace").replace("\0", "")
        self._read_names(text, name, [name, *self.starts[:1], ""])

    def _read_inside(self, element: Element, page: Source, base: str | None) -> None:
        name = page.setting.name
        if element.tag == "style":
            self._read_sheet(element.text, name, base)
        elif element.is_script:
            self._read_script(element.text, name, name)
        elif element.tag in ("script", "template", "noscript"):
            self._read_names(element.text, name, [base])

    def _read_sheet(self, css: str, name: str, base: str | None) -> None:
        for url, role in css_urls(css):
            self._note(url, name, base, role)

    def _read_script(self, code: str, name: str, user: str) -> None:
        if line := _error_line(code):
            if page := self.pages.get(name):
                text = re.sub("\r\n?", "\n", page.text)
                line += text.count("\n", 0, max(text.find(code), 0))
            what = "syntax that golf cannot read" if compiles(code) else "a syntax error"
            self.faulty_scripts[f"{name}:{line} has {what}, so that script was left as it is"] = (
                None
            )
        for url in imports_of(code):
            if re.match(r"\.{0,2}/|\w+:", url):
                self._note(url, name, name, "import")
            elif url.startswith("import("):
                self.problems[f"{name} has {url[:60]}, which could not be followed"] = None
        # A URL in a script is taken from the page's folder, or by a worker from its own.
        self._read_strings(code, name, [name, user, *self.starts[:1], ""])

    def _read_strings(self, code: str, name: str, bases: list[str | None]) -> None:
        for text in _strings(code):
            self._read_names(text, name, bases)
            if self._guesses and len(text) <= _LONGEST_NAME:
                for found in self._names_like(text, bases):
                    self._add(Use(name, found, "guess"))

    def _read_names(self, text: str, name: str, bases: list[str | None]) -> None:
        words = (word for word in re.split(r"""[\s"'`()<>=,]""", text) if "." in word)
        for url in dict.fromkeys([text, *words]):
            if len(url) <= _LONGEST_NAME and _FILE_NAME.search(url):
                targets = (resolve(url, base) for base in dict.fromkeys(bases) if base is not None)
                for found in dict.fromkeys(target.name for target in targets if target):
                    is_this_page = found == name and name in self.pages
                    if not (is_this_page or is_private(found)) and self.folder.has(found):
                        self._add(Use(name, found, "string"))

    def _names_like(self, text: str, bases: list[str | None]) -> Iterator[str]:
        """The files that `"levels/" + n` or `name + ".png"` may stand for."""
        if _END_OF_NAME.fullmatch(text) and not is_page(text) and text not in self._guessed:
            self._guessed.add(text)
            yield from (n for n in self.folder.names if n.endswith(text) and "/" not in n)
        elif start := _START_OF_NAME.search(text):
            for base in dict.fromkeys(bases):
                target = None if base is None else resolve(start[0], base)
                if target and not self.folder.has(prefix := target.name) and "/" in prefix:
                    yield from self._names_starting(prefix)

    def _names_starting(self, prefix: str) -> Iterator[str]:
        is_new = prefix not in self._guessed
        self._guessed.add(prefix)
        if is_new and self.folder.has_folder(prefix.rpartition("/")[0]):
            names = self.folder.names
            later = islice(names, bisect_left(names, prefix), None)
            yield from takewhile(lambda name: name.startswith(prefix), later)

    def _note(self, url: str, name: str, base: str | None, role: Role | Literal["import"]) -> None:
        target = None if base is None else resolve(url, base)
        if target is None:
            if role != "page" and not re.match(r"\s*(data|blob|about):", url, re.IGNORECASE):
                self.elsewhere[url.strip()[:200]] = None
        elif url.strip()[:1] in "#?":
            pass
        elif found := self.folder.find(target):
            self._add(Use(name, found, role))
        else:
            self.problems[f"{name} refers to {url.strip()[:200]}, {self._lack(target)}"] = None

    def _lack(self, target: Target) -> str:
        if self.folder.is_excluded(target.name):
            return "which is excluded"
        if self.folder.leads_outside(target.name):
            return "which is outside the folder and was not read"
        return "which is missing"

    def _add(self, use: Use) -> None:
        # An import is a string too, and it is noted first.
        if use not in self._vague:
            if use.role in ("import", "string", "guess"):
                self._loaded_by_script.add(use.name)
                self._vague |= {use._replace(role="string"), use._replace(role="guess")}
            self.uses_of[use.name].append(use)
            self.uses_in[use.origin].append(use)
            self._pending.append(use)


def base_of(document: Document, name: str) -> str | None:
    """The name from which a page's relative URLs are taken. None if that is on another host."""
    bases = (e.attributes.get("href") for e in document.root.walk() if e.tag == "base")
    target = resolve(next(filter(None, bases), ""), name)
    return target.name if target else None


@lru_cache(maxsize=1024)
def _error_line(code: str) -> int | None:
    return error_line(code)


@lru_cache(maxsize=1024)
def _strings(code: str) -> tuple[str, ...]:
    tree = syntax_tree(code)
    if tree is None:
        return tuple(re.findall(r"""["'`]([^"'`\n]+)""", code))
    found = (source(node) for node in nodes(tree) if node.type == "string_fragment")
    return tuple(dict.fromkeys(text for text in found if "." in text or "/" in text))
