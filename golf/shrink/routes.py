"""The three ways to a smaller page. Each proposes candidates and keeps only what is proved."""

import codecs
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

from golf.base import progress
from golf.base.charset import decode_page, page_encoding
from golf.base.options import Options
from golf.base.wording import counted, some
from golf.emitter import Job
from golf.graph.model import Stage
from golf.graph.read import NotPlain, read_graph
from golf.pipeline.plugins import load_emitter
from golf.shrink.checks.dependencies import Dependencies, Setting
from golf.shrink.checks.licences import page_licences
from golf.shrink.checks.same_content import Content
from golf.shrink.checks.same_links import check_same_links
from golf.shrink.checks.same_screens import check_same_screens
from golf.shrink.checks.same_text import text_in_place_of
from golf.shrink.encodings import files_of
from golf.shrink.failures import ToolFailed
from golf.shrink.minifier import minify
from golf.shrink.relink import Anchors
from golf.shrink.tidy import LEVELS, tidied
from golf.shrink.tree import Document, Element, TooDeep, parse
from golf.shrink.write import markup
from golf.size.metrics import estimate, measure
from golf.verify.layout import parse as parse_for_proof
from golf.verify.shown import Fault

_SAME_CONTENT = "the same elements, attributes, text and significant white space"
SAME_CODE = "styles hold the same tokens, and scripts the same syntax"
_IDS_CHANGED = "ids changed; --keep-ids keeps links from other pages working"


@dataclass(frozen=True)
class SourcePage:
    page: bytes
    text: str
    document: Document
    setting: Setting = field(default_factory=Setting)

    @cached_property
    def content(self) -> Content:
        return Content(self.text, setting=self.setting)

    @cached_property
    def licences(self) -> list[str]:
        return page_licences(self.text) if self.setting.keeps_licences else []

    def has_its_licences_in(self, page: bytes) -> bool:
        return not self.licences or set(self.licences) <= set(
            page_licences(decode_page(page, guess_utf8=True))
        )


@dataclass(frozen=True)
class Proved:
    page: bytes
    size: int
    method: str
    checked: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    state_stages: tuple[Stage, ...] = ()


def redrawn(source: SourcePage, options: Options) -> Iterator[Proved]:
    """A game of plain text and links, read into a graph and drawn again by the anchor emitter."""
    try:
        graph = read_graph(source.text)
    except NotPlain:
        return
    root = source.document.root
    bare = Element("html", root.attributes, [source.document.head, Element("body")])
    head = tidied(replace(source.document, root=bare), LEVELS[0], _dependencies(source))
    for candidate in load_emitter("anchor").propose(Job(graph, options)):
        body = candidate.data.removeprefix(codecs.BOM_UTF8)
        page = markup(head, "ascii" if body.isascii() else "utf-8").encode() + body
        if not page.isascii():
            page = codecs.BOM_UTF8 + page
        with suppress(Fault):
            played, dropped = check_same_screens(source.text, text_in_place_of(source.page, page))
            notes = [_IDS_CHANGED, _dropped_note(dropped)] if dropped else [_IDS_CHANGED]
            size = measure(page, options.metric)
            yield Proved(page, size, "redrawn", (played,), tuple(notes), tuple(graph.stages))


def relinked(source: SourcePage, options: Options) -> Iterator[Proved]:
    """Any other game of anchors, with its states merged and its ids shortened in place."""
    for merge in (True, False):
        anchors = Anchors(source.document, _dependencies(source))
        if not anchors.is_game:
            return
        if anchors.has_fixed_ids:
            note = "states and ids were kept, as a sheet or a script may depend on any of them"
            yield from (replace(p, notes=(*p.notes, note)) for p in tightened(source, options))
            return
        stages = anchors.merge_states() if merge else []
        anchors.shorten_ids()
        text = markup(anchors.document, omit_tags=False)
        try:
            played = check_same_links(source.text, text)
            between = SourcePage(source.page, text, parse(text), source.setting)
        except (Fault, TooDeep):
            continue
        for proved in tightened(between, options):
            yield replace(
                proved,
                method=f"relinked, {proved.method}",
                checked=(played, *proved.checked),
                notes=(_IDS_CHANGED, *proved.notes),
                state_stages=tuple(stages),
            )
        return


def tightened(source: SourcePage, options: Options) -> Iterator[Proved]:
    """Any page, as the same tree in fewer bytes: by our own tricks, and by minify-html."""
    content, around = source.content, source.content.dependencies
    troubles: list[str] = []
    checked = (_SAME_CONTENT, SAME_CODE) if around.code or around.css else (_SAME_CONTENT,)

    def smallest(method: str, pages: Iterable[bytes]) -> list[Proved]:
        for _, page in sorted((estimate(page, options.metric), page) for page in set(pages)):
            with suppress(Fault):
                lost = content.check(text_in_place_of(source.page, page))
                notes = [f"comments removed: {lost:,}", *troubles] if lost else troubles
                return [Proved(page, measure(page, options.metric), method, checked, tuple(notes))]
        return []

    by_library = []
    try:
        for code in (True, False) if around.code or around.css else (False,):
            by_library.append(minify(source.text, code=code))
    except ToolFailed as failure:
        troubles.append(f"{failure}, so its candidate was left out")
    encoding = page_encoding(source.page, guess_utf8=True)
    for done, tricks in enumerate(LEVELS):
        progress.report("Tightening", done, len(LEVELS))
        document = tidied(source.document, tricks, around)
        files = (files_of(document, encoding, omit_tags) for omit_tags in (True, False))
        if found := smallest("tightened", (page for pages in files for page in pages)):
            yield from found
            break
    else:
        yield from smallest("re-encoded", _unicode_files([source.text]))
    yield from smallest("minify-html", _unicode_files(by_library))


def _unicode_files(texts: Iterable[str]) -> Iterator[bytes]:
    for text, mark in product(texts, (b"", codecs.BOM_UTF8)):
        yield mark + text.encode()


def _dropped_note(dropped: list[str]) -> str:
    texts = some([repr(text[:40]) for text in dropped], 3)
    lost = counted(len(dropped), "screen")
    return f"dropped {lost} that no link leads to ({texts}); --keep-ids keeps every screen"


def _dependencies(source: SourcePage) -> Dependencies:
    return Dependencies(parse_for_proof(source.text), source.setting)
