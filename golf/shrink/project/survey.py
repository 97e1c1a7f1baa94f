"""Which file of a project uses which, and what could not be followed."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Container, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple
from urllib.parse import quote

from golf.base import progress
from golf.base.errors import GolfError
from golf.base.folder import INDEX, Destination, Folder, is_page, is_private, resolve
from golf.base.javascript import nodes, source, syntax_tree
from golf.base.urls import Role, css_urls, links_of
from golf.shrink.checks.dependencies import Dependencies, Setting
from golf.shrink.checks.scripts import syntax_error
from golf.shrink.intake import read_page
from golf.shrink.project.guesses import Guesses
from golf.shrink.project.imports import NeedsBundler, import_map, is_source, loads_of
from golf.shrink.routes import SourcePage
from golf.shrink.texts import is_script, is_sheet, reader
from golf.shrink.tree import Document, Element
from golf.verify.layout import parse

_WHOLE_PAGE = re.compile(rb"<(!doctype|html|head|body|title)|^(\xff\xfe|\xfe\xff)", re.IGNORECASE)
_FILE_NAME = re.compile(r"\.\w{1,11}\b")
_NAME_NO_FILES = ("alt", "title", "download", "class", "id")
_PROSE = (".md", ".map")
_LONGEST_NAME = 250
_RUNS = ("script", "module", "import")
_UNSURE = ("string", "guess")


class FileUse(NamedTuple):
    origin: str
    name: str
    role: Role | Literal["import", "string", "guess"]
    """A `string` in a script or in data spells the whole name, and a `guess` a part of it."""


class ProjectSurvey:
    def __init__(
        self,
        folder: Folder,
        entry: SourcePage | None,
        *,
        alone: bool = False,
        guesses: bool = True,
        keeps_licences: bool = True,
    ) -> None:
        """From one page or from all. If `alone`, no other is read. `guesses` lists the folder."""
        self.folder = folder
        self.read = reader(folder)
        self.pages: dict[str, SourcePage] = {}
        self.uses_of: dict[str, list[FileUse]] = defaultdict(list)
        self.uses_in: dict[str, list[FileUse]] = defaultdict(list)
        self.problems: dict[str, None] = {}
        self.faults: dict[str, list[GolfError]] = defaultdict(list)
        """For each file, what stops a browser from running its scripts."""
        self.elsewhere: dict[str, None] = {}
        """URLs with a host of their own, from which a page loads something."""
        self.mapped: dict[str, str] = {}
        """Where the pages' import maps send each name."""
        self.starts = [entry.setting.name] if entry else self._whole_pages()
        self._entry, self._alone, self._may_guess = entry, alone, guesses
        self._setting = Setting(read=self.read, keeps_licences=keeps_licences)
        self._around: dict[str, Dependencies] = {}
        self._guesses = Guesses()
        self._vague: set[FileUse] = set()
        self._loaded_by_script: set[str] = set()
        self._pending = [FileUse(name, name, "page") for name in self.starts]
        # A page that is left as it is still needs its files, under their names.
        others = [] if entry else filter(is_page, folder.names)
        self._pending += [FileUse(name, name, "asset") for name in others]
        self._seen: set[tuple[str, str]] = set()
        self._follow_all()

    def add_files(self, page: str, names: Iterable[str]) -> None:
        """Files that the page was seen to load, or that its author says it needs."""
        for name in names:
            self._add(FileUse(page, name, "string"))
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

    def used_from(self, start: str, links: bool = True, skip: Container[str] = ()) -> list[str]:
        """The file and all that it leads to. Without `links`, other pages are not entered."""
        found = {start: None}
        pending = [start]
        for name in pending:
            for use in self.uses_in[name]:
                is_entered = use.role not in skip and (links or use.name not in self.pages)
                if is_entered and use.name not in found:
                    found[use.name] = None
                    pending.append(use.name)
        return pending

    def faults_from(self, page: str, links: bool = True) -> list[GolfError]:
        """The faults in the page and in the files that it is sure to load."""
        return [each for name in self.used_from(page, links, _UNSURE) for each in self.faults[name]]

    def file_at(self, url: str, origin: str) -> Destination | None:
        target = resolve(url, origin)
        name = self.folder.find(target) if target and url.strip()[:1] not in "#?" else None
        return Destination(name, target.rest) if target and name else None

    def _whole_pages(self) -> list[str]:
        """A file without any of these tags may be a piece of markup that a script fetches."""
        names = list(filter(is_page, self.folder.names))
        names.sort(key=lambda name: name != INDEX)
        return [
            name
            for name in names
            if len(names) == 1
            or posixpath.basename(name).startswith("index.")
            or _WHOLE_PAGE.search(self.folder.read(name))
        ]

    def _follow_all(self) -> None:
        while self._pending:
            for done, use in enumerate(self._pending):
                progress.report("Reading", done, len(self._pending))
                self._follow(use)
            self._pending = []
            used = {name for name, uses in self.uses_of.items() if uses}
            for name in self._guesses.among(self.folder, used) if self._may_guess else ():
                if name != self.starts[0]:
                    self._add(FileUse(self.starts[0], name, "guess"))

    def _follow(self, use: FileUse) -> None:
        name = use.name
        if is_page(name):
            is_linked = use.role == "page" or name in self.pages
            is_whole = is_linked or _WHOLE_PAGE.search(self.folder.read(name))
            kind = "page" if is_whole else "data"
            kind = "" if is_whole and self._alone and name != self.starts[0] else kind
        elif use.role in _RUNS or is_script(name):
            kind = use.role if use.role in _RUNS else "text of a script"
        elif use.role == "sheet" or is_sheet(name):
            kind = "sheet"
        else:
            kind = "" if name.lower().endswith(_PROSE) else "data"
        if not kind or (name, kind) in self._seen:
            return
        self._seen.add((name, kind))
        if kind == "page":
            self._read_page(name)
        elif kind == "data":
            self._read_data(name)
        elif (text := self.text_of(name)) is None:
            self.problems[f"{name} is not text, so it was left as it is"] = None
        elif kind == "sheet":
            self._read_sheet(text, name, name)
        else:
            self._read_script(text, name, use)

    def _read_page(self, name: str) -> None:
        if self._entry and name == self._entry.setting.name:
            page = self._entry
        else:
            data = self.folder.read(name)
            try:
                page = SourcePage(data, *read_page(data, name), self._setting._replace(name=name))
            except GolfError as error:
                if self.starts == [name]:
                    raise
                self.problems[f"{error.summary}; it was left as it is"] = None
                return self._read_data(name)
        self.pages[name] = page
        base = base_of(page.document, name)
        for element in page.document.root.walk():
            links = list(links_of(element.tag, element.attributes))
            for link in links:
                self._note(link.url, name, base, link.role)
            for attribute, value in element.attributes.items():
                if attribute == "style":
                    self._read_sheet(value, name, base)
                elif attribute.startswith("on") or value.lower().startswith("javascript:"):
                    self._read_strings(value, name, [base])
                elif attribute not in (*_NAME_NO_FILES, *(link.attribute for link in links)):
                    self._read_names(value, name, [base])
                else:
                    self._guesses.read_text(value)
            self._read_inside(element, page, base)

    def _read_data(self, name: str) -> None:
        data = self.folder.read(name)
        if b"\0" not in data[:1024] or data.startswith((b"\xff\xfe", b"\xfe\xff")):
            text = data.decode(errors="replace").replace("\0", "").replace("\\/", "/")
            self._read_names(text, name, [name, *self.starts[:1], ""])
            for quoted in re.findall(r'"([^"\n]{1,250})"', text):
                self._read_names(quoted, name, [name, *self.starts[:1], ""])

    def _read_inside(self, element: Element, page: SourcePage, base: str | None) -> None:
        name, kind = page.setting.name, element.type
        if element.tag == "style":
            self._read_sheet(element.text, name, base)
        elif element.is_script and "src" not in element.attributes:
            self._read_script(
                element.text, name, FileUse(name, name, "module" if kind == "module" else "script")
            )
        elif (element.tag, kind) == ("script", "importmap"):
            self.mapped |= import_map(element.text, base or name)
        elif element.tag in ("script", "template", "noscript"):
            self._read_names(element.text, name, [base])
        else:
            self._guesses.read_text(element.text)

    def _read_sheet(self, css: str, name: str, base: str | None) -> None:
        for url, role in css_urls(css):
            self._note(url, name, base, role)

    def _read_script(self, code: str, name: str, use: FileUse) -> None:
        if is_source(name):
            self.faults[name].append(NeedsBundler("is not JavaScript", file=name))
            return
        if use.role in _RUNS and (error := syntax_error(code, is_module=use.role != "script")):
            is_module = use.role == "script" and not syntax_error(code, is_module=True)
            fix = "load it with <script type=module>." if is_module else "mend that line."
            line = self._line_of(code, name) + error[0] - 1
            self.faults[name].append(GolfError(f"has {error[1]}", file=name, line=line, fix=fix))
        base = self.base(name) if name in self.pages else name
        for load in loads_of(code, self.mapped):
            if load.lack:
                line = self._line_of(load.url, name)
                self.faults[name].append(NeedsBundler(load.lack, file=name, line=line))
            elif load.url.startswith("import("):
                self.problems[f"{name} has {load.url[:60]}, which could not be followed"] = None
            else:
                self._note(load.url, name, base, load.role)
        # A URL in a script is taken from the page's folder, or by a worker from its own.
        self._read_strings(code, name, [base, use.origin, *self.starts[:1], ""])

    def _read_strings(self, code: str, name: str, bases: list[str | None]) -> None:
        self._guesses.read_script(code)
        for text in _strings(code):
            self._read_names(text, name, bases)

    def _read_names(self, text: str, name: str, bases: list[str | None]) -> None:
        """A file that is not listed must be named by itself, and not as a word of a sentence."""
        self._guesses.read_text(text)
        phrases = dict.fromkeys(map(str.strip, [text, *re.split(r"""["'`()<>=,\n]""", text)]))
        for url in dict.fromkeys([*phrases, *(word for each in phrases for word in each.split())]):
            if len(url) > _LONGEST_NAME or url[:1] in "#?" or not _FILE_NAME.search(url):
                continue
            targets = (resolve(url, base) for base in dict.fromkeys(bases) if base is not None)
            found = [target.name for target in targets if target and self.folder.has(target.name)]
            for each in dict.fromkeys(found):
                is_meant = url in phrases and ("/" in url or not is_private(each))
                is_this_page = each == name and name in self.pages
                if (is_meant or not self.folder.withheld(each)) and not is_this_page:
                    self._add(FileUse(name, each, "string"))
            if not found and url == text and url.rfind(".") > 0:
                self._guesses.read_name(url)

    def _note(self, url: str, name: str, base: str | None, role: Role | Literal["import"]) -> None:
        self._guesses.read_text(url)
        target = None if base is None else resolve(url, base)
        if target is None:
            if role != "page" and not re.match(r"\s*(data|blob|about):", url, re.IGNORECASE):
                self.elsewhere[url.strip()[:200]] = None
        elif url.strip()[:1] in "#?":
            pass
        elif found := self.folder.find(target):
            self._add(FileUse(name, found, role))
        elif role in _RUNS:
            self.faults[name].append(self._lack_of_script(url.strip(), name, target))
        else:
            self.problems[f"{name} refers to {url.strip()[:200]}, {self._lack(target)}"] = None

    def _lack_of_script(self, url: str, name: str, target: Destination) -> GolfError:
        line = self._line_of(url, name)
        stem = re.sub(r"\.js\Z|/\Z", "", target.name)
        endings = [
            f"{start}.{end}" for start in ("", "/index") for end in ("js", "ts", "jsx", "tsx")
        ]
        if any(self.folder.has(stem + ending) for ending in endings):
            return NeedsBundler(f"leaves a bundler to find {url:.200}", file=name, line=line)
        fix = "put that file in the folder, or take this out."
        return GolfError(f"loads {url:.200}, {self._lack(target)}", file=name, line=line, fix=fix)

    def _lack(self, target: Destination) -> str:
        if self.folder.is_excluded(target.name):
            return "which is excluded"
        if self.folder.leads_outside(target.name):
            return "which is outside the folder and was not read"
        return "which is missing"

    def _line_of(self, text: str, name: str) -> int:
        whole = self.pages[name].text if name in self.pages else self.text_of(name) or ""
        whole, text = (re.sub("\r\n?", "\n", each) for each in (whole, text))
        return whole.count("\n", 0, max(whole.find(text), 0)) + 1

    def _add(self, use: FileUse) -> None:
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
def _strings(code: str) -> tuple[str, ...]:
    tree = syntax_tree(code)
    if tree is None:
        return tuple(re.findall(r"""["'`]([^"'`\n]+)""", code))
    found = (source(node) for node in nodes(tree) if node.type == "string_fragment")
    return tuple(dict.fromkeys(text for text in found if "." in text))
