"""Following links from page to page, whatever scripts the pages have."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from golf.base import progress
from golf.base.folder import INDEX, Destination, Directory, Folder, Overlay, is_page, resolve
from golf.base.urls import Role, css_urls, links_of
from golf.base.wording import some
from golf.verify.crawl import check_page, problem_list
from golf.verify.layout import parse
from golf.verify.report import Verification
from golf.verify.shown import Fault
from golf.verify.unpack import page_text

_NEEDS_NO_ID = re.compile(r"|top|[/!].*", re.IGNORECASE)


def verify_links(page: bytes, path: Path | None) -> Verification:
    """A page's own screens, and then all that it leads to in its folder."""
    if path is None:
        return check_page(page)
    start = path.name + ("" if is_page(path.name) else ".html")
    site = _Site(Overlay({start: page}, Directory(path.parent)), start)
    site.visit_from(start)
    own = check_page(page, site.linked)
    site.raise_problems()
    return replace(
        own,
        states=own.states + sum(map(is_page, site.seen)) - 1,
        links=own.links + site.links,
        unchecked=tuple(dict.fromkeys([*own.unchecked, *site.unchecked])),
    )


def verify_site(folder: Folder) -> Verification:
    """Every page of a folder, including those that nothing links to."""
    pages = list(filter(is_page, folder.names))
    if not pages:
        raise Fault("holds no HTML page")
    site = _Site(folder, None)
    site.visit_from(INDEX if INDEX in pages else pages[0])
    lost = [name for name in pages if name not in site.seen]
    for name in lost:
        site.visit_from(name)
    site.raise_problems()
    return Verification(
        complete=True,
        states=sum(map(is_page, site.seen)),
        links=site.links,
        against="dead links and missing files only",
        warnings=(f"no link leads to {some(lost)}",) if lost else (),
        unchecked=tuple(site.unchecked),
    )


class _Site:
    def __init__(self, folder: Folder, given: str | None) -> None:
        """`given` is the one page that was named, if the folder was not."""
        self._folder, self._given = folder, given
        self.linked: set[str] = set()
        """The ids in that page which links with its file name lead to."""
        self._tree = cache(lambda name: parse(page_text(folder.read(name))))
        self._ids = cache(self._ids_in)
        self._code = cache(self._code_in)
        self.seen: set[str] = set()
        self.links = 0
        self.problems: dict[str, None] = {}
        self.unchecked: dict[str, None] = {}

    def visit_from(self, start: str) -> None:
        pending = [start] if start not in self.seen else []
        self.seen.add(start)
        for name in pending:
            progress.report("Following links", len(self.seen))
            for url, base, role in self._urls_in(name):
                # For one page, `golf.verify.crawl` knows more about its own screens.
                is_own = url.strip()[:1] in "#?" and name == self._given
                found = None if is_own else self._follow(url, name, base, role)
                if found and found not in self.seen and (is_page(found) or role == "sheet"):
                    self.seen.add(found)
                    pending.append(found)

    def raise_problems(self) -> None:
        if self.problems:
            raise problem_list("has dead links:", list(self.problems))

    def _urls_in(self, name: str) -> Iterator[tuple[str, str, Role]]:
        """Each URL, with the name that it is taken from."""
        if not is_page(name):
            css = self._folder.read(name).decode(errors="replace")
            yield from ((url, name, role) for url, role in css_urls(css) if url[0] != "#")
            return
        tree = self._tree(name)
        stated = tree.css_first("base[href]")
        base = resolve((stated and stated.attributes["href"]) or "", name)
        if base is None:
            self.unchecked[f"the links of {name}, whose <base> is on another host"] = None
            return
        if tree.css_first("script") and name != self._given:
            self.unchecked["links that scripts make or follow"] = None
        for node in tree.css("*"):
            attributes = node.attributes
            links = links_of(node.tag or "", attributes)
            yield from ((k.url, base.name, k.role) for k in links if k.attribute != "action")
            css = node.text() if node.tag == "style" else attributes.get("style") or ""
            yield from ((url, base.name, role) for url, role in css_urls(css) if url[0] != "#")

    def _follow(self, url: str, name: str, base: str, role: Role) -> str | None:
        target = resolve(url, base)
        if target is None:
            if re.match(r"\s*(https?:)?//", url, re.IGNORECASE):
                self.unchecked["links to other hosts"] = None
            return None
        if self._folder.leads_outside(target.name) or (url.strip()[0] == "/" and self._given):
            self.unchecked["links that lead out of the folder"] = None
            return None
        self.links += role == "page"
        # Many hosts serve about.html as /about.
        found = self._folder.find(target) or self._folder.find(
            Destination(target.name + ".html", "")
        )
        if found is None:
            self.problems[f"in {name}, {url.strip():.200} is dead: there is no such file"] = None
        elif is_page(found) and not self._has_target(found, target.rest.partition("#")[2]):
            self.problems[f"in {name}, {url.strip():.200} is dead: nothing has that id"] = None
        return found

    def _has_target(self, page: str, fragment: str) -> bool:
        fragment = fragment.partition(":~:")[0]
        self.linked |= {unquote(fragment)} if page == self._given else set()
        if _NEEDS_NO_ID.fullmatch(fragment) or {fragment, unquote(fragment)} & self._ids(page):
            return True
        # A script may make the element, or take the fragment for a route.
        if re.search(rf"\.hash\b|hashchange|\bid\W+{re.escape(fragment)}\b", self._code(page)):
            self.unchecked["fragments that a script may answer"] = None
            return True
        return False

    def _ids_in(self, page: str) -> set[str | None]:
        tree: LexborHTMLParser = self._tree(page)
        return {n.id for n in tree.css("[id]")} | {
            n.attributes["name"] for n in tree.css("a[name]")
        }

    def _code_in(self, page: str) -> str:
        texts = []
        for script in self._tree(page).css("script"):
            target = resolve(script.attributes.get("src") or "", page)
            is_file = target and target.name != page and self._folder.has(target.name)
            data = self._folder.read(target.name) if target and is_file else script.text().encode()
            texts.append(data.decode(errors="replace"))
        return "\n".join(texts)
