"""From a plan to the files that it gives."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from golf.base import progress
from golf.base.charset import declared_encoding
from golf.base.folder import Folder
from golf.base.options import Options
from golf.base.urls import css_urls, links_of
from golf.shrink.code.embed import embeddable_script, embeddable_sheet
from golf.shrink.code.minifiers import Chain, Minifiers, MinifyPlan, Snippet
from golf.shrink.code.properties import short_properties, with_properties
from golf.shrink.pages import smallest
from golf.shrink.project.inline import Inliner, join_scripts
from golf.shrink.project.pieces import SnippetPlace, pieces_of
from golf.shrink.project.survey import ProjectSurvey
from golf.shrink.routes import Proved, SourcePage, tightened
from golf.shrink.texts import code_file, code_text, reader
from golf.shrink.tidy import tight_json
from golf.shrink.tree import Document, parse
from golf.shrink.write import markup
from golf.size.metrics import estimate

Layout = Literal["joined", "inlined", "linked"]
_MOST_BYTES_TO_RANK = 300_000


class Assembly(NamedTuple):
    """The defaults change nothing that cannot be proved."""

    layout: Layout = "linked"
    scripts: Chain = ()
    encloses: bool = False
    mangles: bool = False
    """Whether properties are renamed."""
    trusting: bool = False
    """Whether to leave it to the browser to find what some rewrites break."""

    @property
    def recipe(self) -> MinifyPlan:
        return MinifyPlan(self.scripts, self.encloses, self.trusting)

    def __str__(self) -> str:
        parts = {
            self.layout: self.layout != "linked",
            f"scripts by {' and '.join(self.scripts)}": self.scripts,
            "top-level names shortened": self.encloses,
            "properties shortened": self.mangles,
            "unsafe rewrites": self.trusting,
        }
        return ", ".join(part for part, is_done in parts.items() if is_done)


@dataclass(frozen=True)
class Assembled:
    plan: Assembly
    files: dict[str, bytes]
    proofs: dict[str, Proved]
    changed: frozenset[str]
    """The pages and files in which code was moved or rewritten, which no proof covers."""


class Assembler:
    def __init__(
        self,
        survey: ProjectSurvey,
        carried: Iterable[str],
        minifiers: Minifiers,
        options: Options,
        *,
        one_file: bool = False,
        read_only: bool = False,
        weigh: Callable[[str], int | None] = lambda code: None,
        built_in_names: Iterable[str] = (),
    ) -> None:
        """With `read_only`, the files beside the pages stay where and as they are.

        `weigh` gives a script's size once it is packed, if it will be.
        """
        self._weigh, self._built_in_names = weigh, built_in_names
        self._survey, self._minifiers = survey, minifiers
        # zopfli is slow, and gzip ranks candidates as it does.
        self.options = replace(options, metric="gzip") if options.metric == "zip" else options
        self._carried, self.is_one_file, self._read_only = list(carried), one_file, read_only
        self._layouts: dict[tuple[Layout, bool], _LaidOut] = {}
        self._mangled: dict[_LaidOut, dict[SnippetPlace, Snippet]] = {}
        self._assembled: dict[Assembly, Assembled] = {}

    def laid_out(self, plan: Assembly) -> "_LaidOut":
        key = plan.layout, plan.trusting
        if key not in self._layouts:
            self._layouts[key] = _LaidOut(
                self._survey, self._carried, plan, self.is_one_file, self._read_only
            )
        return self._layouts[key]

    def saving(self) -> int:
        """About how many bytes the minifiers would save."""
        sizes = self.sizes(Assembly(encloses=True))
        return sizes[()] - min(sizes.values())

    def sizes(self, plan: Assembly) -> dict[Chain, int]:
        """About how large the scripts get, by each chain whose result differs."""
        pieces = dict.fromkeys(self._pieces(plan).values())
        sample = _first_bytes(piece for piece in pieces if piece.kind != "sheet")
        results: dict[str, Chain] = {}
        for chain in [(), *self._minifiers.chains]:
            progress.report("Minifying", len(results))
            recipe = plan.recipe._replace(chain=chain)
            results.setdefault(
                "\n;".join(self._minifiers.minified(p, recipe) for p in sample), chain
            )
        metric = self.options.metric
        return {
            chain: (chain and self._weigh(code)) or estimate(code.encode(errors="replace"), metric)
            for code, chain in results.items()
        }

    def _pieces(self, plan: Assembly) -> dict[SnippetPlace, Snippet]:
        laid = self.laid_out(plan)
        if plan.mangles and laid not in self._mangled:
            scripts = {slot: each for slot, each in laid.pieces.items() if each.kind != "sheet"}
            names = short_properties(scripts.values(), {*self._built_in_names, *laid.words()})
            renamed = {slot: with_properties(piece, names) for slot, piece in scripts.items()}
            self._mangled[laid] = laid.pieces | renamed
        return self._mangled[laid] if plan.mangles else laid.pieces

    def assemble(self, plan: Assembly) -> Assembled:
        if plan not in self._assembled:
            self._assembled[plan] = self._assemble(plan)
        return self._assembled[plan]

    def _assemble(self, plan: Assembly) -> Assembled:
        laid = self.laid_out(plan)
        files, changed = dict(laid.files), set(laid.rearranged)
        in_pages: dict[str, dict[SnippetPlace, str]] = {name: {} for name in laid.documents}
        for slot, piece in self._pieces(plan).items():
            code = self._minifiers.minified(piece, plan.recipe)
            is_rewritten = code != self._minifiers.minified(laid.pieces[slot], MinifyPlan())
            changed |= {slot.file} if is_rewritten else set()
            if slot.element is not None:
                in_pages[slot.file][slot] = code
            elif is_rewritten or not laid.is_read_as_text(slot.file):
                small = code_file(code, files[slot.file])
                files[slot.file] = small if plan.mangles else min(files[slot.file], small, key=len)
        if plan.trusting:
            data = {name: _tight_data(files[name]) for name in files if name.endswith(".json")}
            changed |= {name for name in data if data[name] != files[name]}
            files |= data
        read = self._survey.read if self._read_only else reader(Folder(files))
        proofs = {}
        for done, (name, document) in enumerate(laid.documents.items()):
            progress.report("Shrinking pages", done, len(laid.documents))
            source = self._survey.pages[name]
            setting = source.setting._replace(read=read, trusting=plan.trusting)
            if name in changed:
                source = replace(_with_code(source, document, in_pages[name]), setting=setting)
                proofs[name] = _proved(source, self.options)
            else:
                source = replace(source, setting=setting)
                proofs[name] = smallest(source, self.options, keep_ids=True)
            if plan.trusting and source.content.dependencies.was_trusted:
                changed.add(name)
        files = {name: proved.page for name, proved in proofs.items()} | files
        return Assembled(plan, files, proofs, frozenset(changed))


class _LaidOut:
    """A project with some files moved into its pages, and nothing minified yet."""

    def __init__(
        self,
        survey: ProjectSurvey,
        carried: list[str],
        plan: Assembly,
        one_file: bool,
        read_only: bool,
    ) -> None:
        self._survey, layout = survey, plan.layout
        self.documents = {
            name: survey.pages[name].document for name in carried if name in survey.pages
        }
        self.absorbed: set[str] = set()
        self.rearranged: set[str] = set()
        for name, original in self.documents.items() if layout != "linked" else ():
            inliner = None if read_only else Inliner(survey, name, one_file, layout == "joined")
            document = inliner.document if inliner else original.copy()
            self.absorbed |= inliner.absorbed if inliner else set()
            if layout == "joined" and not survey.around(name).is_pinned:
                join_scripts(document, plan.trusting)
            if markup(document) != markup(original):
                self.documents[name] = document
                self.rearranged.add(name)
        needed = set(self._still_needed()) if one_file else set()
        others = [name for name in carried if name not in self.documents]
        self.files = {
            name: survey.folder.read(name)
            for name in others
            if name in needed or not (one_file or name in self.absorbed)
        }

    @cached_property
    def pieces(self) -> dict[SnippetPlace, Snippet]:
        return pieces_of(self._survey, self.documents, Folder(self.files))

    def words(self) -> Iterator[str]:
        """All that is spelt outside the scripts: in markup, in data, and in pinned scripts."""
        texts = [
            code_text(data) or ""
            for n, data in self.files.items()
            if SnippetPlace(n) not in self.pieces
        ]
        for name, document in self.documents.items():
            for number, element in enumerate(document.root.walk()):
                texts += [f"{key} {value}" for key, value in element.attributes.items()]
                if (
                    element.tag in ("script", "template")
                    and SnippetPlace(name, number) not in self.pieces
                ):
                    texts.append(element.text)
        return (word for text in texts for word in re.findall(r"[\w$]+", text))

    def is_read_as_text(self, name: str) -> bool:
        """Whether a script might fetch the file, and so see how it is spelt."""
        uses = self._survey.uses_of[name]
        return not uses or any(use.role in ("string", "guess", "page") for use in uses)

    def _still_needed(self) -> Iterator[str]:
        survey = self._survey
        for name, document in self.documents.items():
            urls = []
            for element in document.root.walk():
                urls += [link.url for link in links_of(element.tag, element.attributes)]
                css = element.text if element.tag == "style" else element.attributes.get("style")
                urls += [url for url, _ in css_urls(css or "")]
            base = survey.base(name)
            targets = [survey.file_at(url, base) for url in urls if base is not None]
            for target in filter(None, targets):
                yield from survey.used_from(target.name) if target.name != name else ()
        for uses in survey.uses_of.values():
            yield from (use.name for use in uses if use.role in ("import", "string", "guess"))


def _with_code(
    source: SourcePage, document: Document, codes: Mapping[SnippetPlace, str]
) -> SourcePage:
    document = document.copy()
    elements = list(document.root.walk())
    for slot, code in codes.items():
        element = elements[slot.element or 0]
        if slot.attribute:
            element.attributes[slot.attribute] = code
        elif element.tag == "style":
            element.children = [embeddable_sheet(code)]
        elif (inside := embeddable_script(code)) is not None:
            element.children = [inside]
        else:
            raise Unwritable(slot.file)
    text = markup(document, omit_tags=False)
    # `page` tells the proofs which encoding the page's forms and files rest on.
    has_own = declared_encoding(source.page) or not source.page.isascii() or text.isascii()
    return SourcePage(source.page if has_own else codecs.BOM_UTF8, text, parse(text))


def _proved(source: SourcePage, options: Options) -> Proved:
    found = [each for each in tightened(source, options) if source.has_its_licences_in(each.page)]
    if not found:
        raise Unwritable(source.setting.name)
    return min(found, key=lambda proved: proved.size)


class Unwritable(Exception):
    """The page's new code does not fit between its tags, or the encoding that it must keep."""


def _first_bytes(pieces: Iterable[Snippet]) -> list[Snippet]:
    """Enough of a large site to rank the minifiers by."""
    sample, room = [], _MOST_BYTES_TO_RANK
    for piece in sorted(pieces, key=lambda piece: -len(piece.code))[:200]:
        if room > 0:
            sample.append(piece)
            room -= len(piece.code)
    return sample


def _tight_data(data: bytes) -> bytes:
    text = code_text(data)
    return data if text is None else min(data, tight_json(text).encode(errors="replace"), key=len)
