"""Merging states and shortening ids in an anchor page that holds more than text and links.

The tree keeps its order and all its content. Only screens that repeat an earlier one go.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import count, product
from string import ascii_lowercase, digits
from urllib.parse import unquote

from golf.graph.minimise import equivalence_classes
from golf.graph.model import Stage, reachable
from golf.graph.read import find_target, fragment_of, is_game
from golf.shrink.checks.dependencies import Dependencies
from golf.shrink.references import References
from golf.shrink.tree import COMMENT, SPACE, Document, Element

Node = Element | str

# No capitals, because the links browser ignores case, and nothing that begins an escape.
_ID_ALPHABET = ascii_lowercase + digits + "$()*+,-.:;?@_=[]^{|}"
# Two copies of these look alike and are not: each has a state, an effect or a number of its own.
_ONE_OF_A_KIND = {"input", "select", "textarea", "details", "dialog", "audio", "video", "canvas"}
_ONE_OF_A_KIND |= {"iframe", "object", "embed", "script", "style", "link", "meta", "title"}
_NOT_IN_GAMES = {"base", "cite", "time", "address"}
_OF_FOOTNOTES = re.compile(r"(foot|end|side|cite)[_-]?note|noteref|#(fn|fnref|note|ref)[:_-]?\d")
_END_TAG = "\0"
_PARTS_OF_A_WHOLE = {"li", "dt", "dd", "tr", "td", "th"}
_HOLDS_SCREENS = {"body", "main", "div", "section", "article", "center", "pre"}
# With these, removing a screen could change how another one looks.
_DEPENDS_ON_ORDER = re.compile(r"counter|:target[^,{]*\+", re.IGNORECASE)


class Anchors:
    """A copy of a page, as screens: each runs from a target that is linked to, up to the next."""

    def __init__(self, document: Document, dependencies: Dependencies) -> None:
        self.document = document.copy()
        self._elements = elements = list(self.document.root.walk())
        self._css, self._references = dependencies.css, References(elements, dependencies)
        self._parent = {c: e for e in elements for c in e.children if isinstance(c, Element)}
        self._target_of, self._unresolved = _resolve_links(elements)
        linked = set(self._target_of.values())
        self._targets = [element for element in elements if element in linked]
        self._number = {target: number for number, target in enumerate(self._targets, 1)}
        self._links: list[list[int]] = [[]]
        for element in elements:
            if element in linked:
                self._links.append([])
            if element in self._target_of:
                self._links[-1].append(self._number[self._target_of[element]])

    @property
    def is_game(self) -> bool:
        if not self._targets or any(element.tag in _NOT_IN_GAMES for element in self._elements):
            return False
        if any(map(self._is_footnote_mark, self._target_of)):
            return False
        # A heading with no links above the first screen is read on the way to it.
        return is_game([self._links[0] or [1], *self._links[1:]])

    @property
    def has_fixed_ids(self) -> bool:
        return self._references.unknown

    def merge_states(self) -> list[Stage]:
        before = len(self._links)
        runs = {} if _DEPENDS_ON_ORDER.search(self._css) else self._removable_runs()
        looks: list[Hashable] = list(range(before))
        rows: list[list[int]] = [[] for _ in looks]
        for number, (parent, run) in runs.items():
            looks[number] = (parent, self._look(run, self._targets[number - 1]))
            links = (link for link in _elements(run) if link in self._target_of)
            rows[number] = [self._number[self._target_of[link]] for link in links]
        first: dict[int, int] = {}
        leader = [
            first.setdefault(kind, n) for n, kind in enumerate(equivalence_classes(looks, rows))
        ]
        for link, target in self._target_of.items():
            self._target_of[link] = self._targets[leader[self._number[target]] - 1]
        self._remove([runs[number] for number in runs if leader[number] != number])
        unused = not self._links[0]  # What comes before the first target is then only a heading.
        counts = {"in the page": before, "look-alikes merged": len(first)}
        return [Stage(name, states - unused) for name, states in counts.items()]

    def shorten_ids(self) -> None:
        """The most linked get the shortest, and ids that nothing uses go."""
        elements = list(self.document.root.walk())
        links = [link for link in elements if link in self._target_of]
        kept = {
            name.lower()
            for e in elements
            for name in _names(e).values()
            if name in self._references
        }
        taken = kept | self._unresolved | {"top"}
        fresh = (new for new in _short_ids() if new not in taken and new not in self._references)
        uses = Counter(self._target_of[link] for link in links)
        fixed = {element for element in elements if self._is_fixed(element)}
        for element in elements:
            for attribute in _names(element) if element not in fixed else ():
                del element.attributes[attribute]
        for target, _ in uses.most_common():
            if target not in fixed:
                target.attributes["id"] = next(fresh)
        for link in links:
            target = self._target_of[link]
            if target not in fixed:
                link.attributes["href"] = "#" + target.attributes["id"]

    def _is_footnote_mark(self, link: Element) -> bool:
        near = [*link.walk(), self._parent[link]]
        words = " ".join(value for each in near for value in each.attributes.values())
        return any(each.tag == "sup" for each in near) or bool(_OF_FOOTNOTES.search(words))

    def _is_fixed(self, element: Element) -> bool:
        return any(name in self._references for name in _names(element).values())

    def _is_unique(self, element: Element) -> bool:
        return element.tag in _ONE_OF_A_KIND or self._is_fixed(element)

    def _removable_runs(self) -> dict[int, tuple[Element, list[Node]]]:
        """The screens that are whole siblings, hold nothing unique, and are reached by links."""
        inside: Counter[Element] = Counter()
        for target in self._targets:
            inside.update(self._lineage(target))
        heads = {self._head(t, inside): number for t, number in self._number.items()}
        live = set(reachable([[*self._links[0], 1], *self._links[1:]]))
        runs = {}
        for parent in dict.fromkeys(self._parent[head] for head in heads if head in self._parent):
            for head, run, following in _split(parent.children, inside):
                is_whole = inside[head] == 1 and all(h in heads for h in (head, following) if h)
                is_free = not any(map(self._is_unique, _elements(run)))
                is_alone = parent.tag in _HOLDS_SCREENS and head.tag not in _PARTS_OF_A_WHOLE
                if is_whole and is_free and is_alone and heads[head] in live:
                    runs[heads[head]] = (parent, run)
        return dict(sorted(runs.items()))

    def _lineage(self, element: Element) -> Iterator[Element]:
        yield element
        while element in self._parent:
            element = self._parent[element]
            yield element

    def _head(self, target: Element, inside: Counter[Element]) -> Element:
        """The outermost element that begins with this target and holds no other."""
        head = target
        while (parent := self._parent.get(head)) and inside[parent] == 1 and parent.tag != "body":
            if next(node for node in parent.children if not _is_blank(node)) is not head:
                break
            head = parent
        return head

    def _look(self, run: list[Node], target: Element) -> tuple[Hashable, ...]:
        """All that shows, without the names, the links' targets, and separators at the edges."""
        shown = [index for index, node in enumerate(run) if not _is_separator(node, target)]
        pending, look = run[shown[0] : shown[-1] + 1][::-1], list[Hashable]()
        if isinstance(pending[0], str):
            pending[0] = pending[0].rstrip(SPACE)
        while pending:
            node = pending.pop()
            if isinstance(node, str):
                look.append(node)
            elif node.tag != COMMENT:
                ignored = {*_names(node), "href"} if node in self._target_of else {*_names(node)}
                rest = sorted(pair for pair in node.attributes.items() if pair[0] not in ignored)
                look.append((node.tag, *rest, node is target, node in self._target_of))
                pending += [_END_TAG, *reversed(node.children)]
        return tuple(look)

    def _remove(self, runs: list[tuple[Element, list[Node]]]) -> None:
        starts = {next(n for n in run if isinstance(n, Element)): run for _, run in runs}
        for parent in dict.fromkeys(parent for parent, _ in runs):
            kept, at = [], 0
            while at < len(parent.children):
                node = parent.children[at]
                if isinstance(node, Element) and node in starts:
                    at += len(starts[node])
                else:
                    kept.append(node)
                    at += 1
            parent.children = kept


def _resolve_links(elements: list[Element]) -> tuple[dict[Element, Element], set[str]]:
    """Each link's target, and the fragments of the links that have none."""
    ids = {e.attributes["id"]: e for e in reversed(elements) if e.attributes.get("id")}
    names = {name: e for e in reversed(elements) if (name := _names(e).get("name"))}
    target_of, unresolved = {}, set()
    for link in (element for element in elements if element.tag in ("a", "area")):
        fragment = fragment_of(link.attributes.get("href", ""))
        if fragment and ":~:" not in fragment:
            if target := find_target(fragment, ids, names):
                target_of[link] = target
            else:
                unresolved.add(unquote(fragment).lower())
    return target_of, unresolved


def _split(
    siblings: list[Node], inside: Counter[Element]
) -> Iterator[tuple[Element, list[Node], Element | None]]:
    """Each sibling that holds a target, its run with any rule above, and the next such sibling."""
    heads = [(at, n) for at, n in enumerate(siblings) if isinstance(n, Element) and inside[n]]
    starts = []
    for at, _ in heads:
        above = at - 1 - (at > 1 and _is_blank(siblings[at - 1]))
        rule = siblings[above] if above >= 0 else ""
        has_rule = isinstance(rule, Element) and rule.tag == "hr" and not inside[rule]
        starts.append(above if has_rule else at)
    # A footer or a script below the last screen belongs to the page.
    below = enumerate(siblings[heads[-1][0] + 1 :], heads[-1][0] + 1)
    ends = (at for at, n in below if isinstance(n, Element) and n.tag in ("footer", "script"))
    stops = [*starts[1:], next(ends, len(siblings))]
    following = [*(head for _, head in heads[1:]), None]
    for (_, head), start, stop, after in zip(heads, starts, stops, following, strict=True):
        yield head, siblings[start:stop], after


def _elements(run: list[Node]) -> Iterator[Element]:
    return (element for node in run if isinstance(node, Element) for element in node.walk())


def _names(element: Element) -> dict[str, str]:
    keys = ("id", "name") if element.tag == "a" else ("id",)
    return {key: element.attributes[key] for key in keys if key in element.attributes}


def _is_blank(node: Node) -> bool:
    return not node.strip(SPACE) if isinstance(node, str) else node.tag == COMMENT


def _is_separator(node: Node, target: Element) -> bool:
    is_break = isinstance(node, Element) and node.tag in ("hr", "br") and not node.attributes
    return node is not target and (is_break or _is_blank(node))


def _short_ids() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(_ID_ALPHABET, repeat=length))
