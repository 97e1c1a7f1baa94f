"""The code in a project's pages and files, each piece with the names that must stay in it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from golf.base.charset import page_encoding
from golf.base.folder import Folder
from golf.base.urls import links_of
from golf.shrink.checks.reflection import reflection_of
from golf.shrink.code.enclose import reached_names
from golf.shrink.code.minifiers import Snippet
from golf.shrink.code.names import ReachableNames, reach_of, reach_of_text
from golf.shrink.project.survey import ProjectSurvey, base_of
from golf.shrink.texts import code_text, is_script, is_sheet
from golf.shrink.tree import Document


class SnippetPlace(NamedTuple):
    """Where a piece stands: in a file, or in a page's element or one of its attributes."""

    file: str
    element: int | None = None
    attribute: str | None = None


def pieces_of(
    survey: ProjectSurvey, documents: Mapping[str, Document], files: Folder
) -> dict[SnippetPlace, Snippet]:
    """`files` holds the other files that may be rewritten."""
    pieces = dict(_in_files(survey, files))
    by_page = {name: dict(_in_page(survey, name, page)) for name, page in documents.items()}
    for own in by_page.values():
        pieces |= own
    kept: dict[SnippetPlace, set[str]] = defaultdict(set)
    anywhere, loose = _from_other_pages(pieces, survey), _from_loose_scripts(pieces, survey)
    for name, own in by_page.items():
        company, around = _company(survey, name, documents[name], own)
        reaches = {slot: reach_of(code) for slot, code in company.items()}
        around.add(anywhere)
        if any(reach.loads_scripts for reach in (around, *reaches.values())):
            around.add(loose)
        classic = [slot for slot in company if slot in pieces and pieces[slot].kind == "script"]
        for slot in reaches.keys() - classic:
            around.add(reaches[slot])
        for slot in classic:
            reach = ReachableNames()
            reach.add(around)
            for other in classic:
                reach.add(reaches[other], is_own=other == slot)
            kept[slot] |= reached_names(company[slot], reach)
    for slot, names in kept.items():
        # Nothing is known of the company that a script keeps when another one loads it.
        uses = survey.uses_of[slot.file] if slot.element is None else []
        if all(use.role in ("script", "hint") for use in uses):
            pieces[slot] = pieces[slot]._replace(kept=frozenset(names))
    scripts = {slot: piece for slot, piece in pieces.items() if piece.kind != "sheet"}
    has_unread = any(survey.around(name).unread_scripts for name in documents)
    reflection = reflection_of([piece.code for piece in scripts.values()], has_unread)
    return pieces | {slot: each._replace(reflection=reflection) for slot, each in scripts.items()}


def _in_files(survey: ProjectSurvey, files: Folder) -> Iterator[tuple[SnippetPlace, Snippet]]:
    pinned = {
        target.name
        for name, page in survey.pages.items()
        if "integrity" in page.text.lower()
        for element in page.document.root.walk()
        for link in links_of(element.tag, element.attributes)
        if "integrity" in element.attributes
        and (target := survey.file_at(link.url, base_of(page.document, name) or name))
    }
    encodings = {page_encoding(page.page, guess_utf8=True) for page in survey.pages.values()}
    for name in files.names:
        roles = {use.role for use in survey.uses_of[name]}
        is_css = "sheet" in roles or is_sheet(name)
        if name in pinned or not (is_css or is_script(name) or roles & {"script", "module"}):
            continue
        data = files.read(name)
        text = code_text(data)
        if text is not None and (data.isascii() or encodings == {"utf-8"}):
            is_module = roles & {"module", "import"} or name.endswith(".mjs")
            piece = Snippet(text, "module" if is_module and "script" not in roles else "script")
            yield SnippetPlace(name), piece._replace(kind="sheet") if is_css else piece


def _in_page(
    survey: ProjectSurvey, name: str, document: Document
) -> Iterator[tuple[SnippetPlace, Snippet]]:
    around = survey.around(name)
    if around.is_pinned:
        return
    reads_text = survey.pages[name].content.dependencies.reads_markup
    for number, element in enumerate(document.root.walk()):
        is_read = around.reads_its_code or (reads_text and "id" in element.attributes)
        if element.children == [element.text] and "src" not in element.attributes and not is_read:
            if element.is_script:
                piece = Snippet(element.text, "module" if element.type == "module" else "script")
                yield SnippetPlace(name, number), piece
            elif element.tag == "style" and element.type in ("", "text/css"):
                yield SnippetPlace(name, number), Snippet(element.text, "sheet")
        for attribute, value in element.attributes.items():
            if element.has_handler(attribute) and not around.could_notice(attribute):
                yield SnippetPlace(name, number, attribute), Snippet(value, "handler")


def _company(
    survey: ProjectSurvey, name: str, document: Document, own: Mapping[SnippetPlace, Snippet]
) -> tuple[dict[SnippetPlace, str], ReachableNames]:
    """The scripts that run in a page, and what its markup and unread scripts can reach."""
    scripts = {slot: p.code for slot, p in own.items() if p.kind in ("script", "module")}
    markup, base = ReachableNames(), base_of(document, name)
    for number, element in enumerate(document.root.walk()):
        for link in links_of(element.tag, element.attributes):
            if link.role in ("script", "module"):
                found = None if base is None else survey.read(link.url, base)
                # A missing script reaches nothing. One that is elsewhere may call anything.
                markup.any_name |= found is None and not (
                    base and survey.is_missing(link.url, base)
                )
                scripts |= {SnippetPlace(found.file): found.text} if found else {}
        for attribute, value in element.attributes.items():
            if attribute.startswith("on") or value.lstrip()[:11].lower() == "javascript:":
                markup.add(reach_of(value))
                markup.loads_scripts |= reach_of(value).loads_scripts
            elif attribute == "srcdoc":
                markup.add(reach_of_text([value]))
        if element.is_script and SnippetPlace(name, number) not in scripts:
            markup.add(reach_of(element.text))
        elif element.tag in ("script", "template") and not element.is_script:
            markup.add(reach_of_text([element.text]))
    for file in survey.used_from(name, links=False):
        is_loaded = survey.is_loaded_by_script(file)
        if is_loaded and (text := survey.text_of(file)) is not None:
            if is_script(file):
                scripts.setdefault(SnippetPlace(file), text)
            elif file.lower().endswith((".html", ".htm", ".svg")):
                markup.add(reach_of_text([text]))
    return scripts, markup


def _from_other_pages(
    pieces: Mapping[SnippetPlace, Snippet], survey: ProjectSurvey
) -> ReachableNames:
    """A page may call into its frames, and into the page that holds or opened it."""
    total = ReachableNames()
    for piece in pieces.values() if len(survey.pages) > 1 else ():
        if piece.kind != "sheet" and (reach := reach_of(piece.code)).other_windows:
            total.members |= reach.members
            total.any_member |= reach.any_member
    return total


def _from_loose_scripts(
    pieces: Mapping[SnippetPlace, Snippet], survey: ProjectSurvey
) -> ReachableNames:
    """Script files that no page names, which a page may still load by a name that it computes."""
    total = ReachableNames()
    for slot, piece in pieces.items():
        is_file = slot.element is None and piece.kind != "sheet"
        if is_file and all(use.role == "guess" for use in survey.uses_of[slot.file][:9]):
            total.add(reach_of(piece.code))
    return total
