"""Our own markup tricks, each a change to the tree that the page's reader cannot see."""

import json
import re
from dataclasses import replace

from golf.shrink.checks.dependencies import Dependencies
from golf.shrink.checks.licences import is_licence, script_licences, sheet_licences, with_licences
from golf.shrink.checks.scripts import has_engine
from golf.shrink.css import tight_declarations, tight_sheet
from golf.shrink.encodings import declares_encoding
from golf.shrink.javascript import tight_script
from golf.shrink.spaces import drop_spaces
from golf.shrink.tree import COMMENT, SPACE, Document, Element

# From the boldest to the most timid. When a proof fails, the next one is tried.
LEVELS: tuple[frozenset[str], ...] = (
    frozenset({"comments", "attributes", "css", "scripts", "collapse", "trim"}),
    frozenset({"comments", "attributes", "css", "collapse", "trim"}),
    frozenset({"comments", "attributes", "css", "scripts", "collapse"}),
    frozenset({"comments", "css", "scripts"}),
    frozenset({"comments", "collapse"}),
    frozenset(),
)
_DEFAULTS = {
    ("script", "type"): "text/javascript",
    ("style", "type"): "text/css",
    ("link", "type"): "text/css",
    ("form", "method"): "get",
    ("input", "type"): "text",
}
_BOOLEANS = {"async", "autofocus", "autoplay", "checked", "controls", "defer", "disabled", "loop"}
_BOOLEANS |= {"hidden", "multiple", "muted", "open", "readonly", "required", "selected"}
_JSON_STRING_OR_SPACE = re.compile(r'("(?:\\.|[^"\\])*")|\s+')


def tidied(document: Document, tricks: frozenset[str], dependencies: Dependencies) -> Document:
    """With those of the tricks that the page's sheets and scripts could not notice."""
    document = document.copy()
    if not dependencies.keeps_licences:
        document = replace(document, licences="")
    if dependencies.keeps_code:
        tricks -= {"css", "scripts"}
    if not has_engine():
        tricks -= {"scripts"}
    if dependencies.keeps_nodes:
        tricks -= {"comments", "trim"}
    if dependencies.keeps_spaces:
        tricks -= {"collapse"}
    for element in list(document.root.walk()):
        _drop_children(element, "comments" in tricks, dependencies.keeps_licences)
        if "attributes" in tricks:
            _shorten_attributes(element, dependencies)
        if "css" in tricks:
            _tighten_css(element, dependencies)
        if "scripts" in tricks:
            _tighten_scripts(element, dependencies)
    if "collapse" in tricks:
        drop_spaces(document, dependencies, trim="trim" in tricks)
    for element in (document.root, document.head):
        element.children = [child for child in element.children if not isinstance(child, str)]
    return document


def _drop_children(element: Element, drop_comments: bool, keeps_licences: bool) -> None:
    """Comments go, and so does the declared encoding, which is chosen afresh."""
    kept: list[Element | str] = []
    for child in element.children:
        if isinstance(child, str):
            kept.append(f"{kept.pop()}{child}" if kept and isinstance(kept[-1], str) else child)
        elif child.tag == COMMENT:
            if not drop_comments or (keeps_licences and is_licence(child.text)):
                kept.append(child)
        elif not declares_encoding(child):
            kept.append(child)
    element.children = kept


def _shorten_attributes(element: Element, around: Dependencies) -> None:
    attributes = element.attributes
    for name, value in list(attributes.items()):
        if around.could_notice(name):
            continue
        if _DEFAULTS.get((element.tag, name)) == value.lower():
            del attributes[name]
        elif name in _BOOLEANS and value.lower() == name and "-" not in element.tag:
            attributes[name] = ""
        elif name == "class":
            attributes[name] = re.sub(f"[{SPACE}]+", " ", value).strip(" ")
    if element.tag == "meta" and attributes.get("name") == "viewport" and "content" in attributes:
        attributes["content"] = re.sub(r" *, *", ",", attributes["content"])


def _tighten_css(element: Element, around: Dependencies) -> None:
    is_css = element.attributes.get("type", "text/css").lower() == "text/css"
    if element.tag == "style" and is_css and element.children == [element.text]:
        licences = sheet_licences(element.text) if around.keeps_licences else ()
        element.children = [with_licences(tight_sheet(element.text), licences)]
    if "style" in element.attributes and not around.could_notice("style"):
        element.attributes["style"] = tight_declarations(element.attributes["style"])


def _tighten_scripts(element: Element, around: Dependencies) -> None:
    if element.is_script and element.children == [element.text]:
        licences = script_licences(element.text) if around.keeps_licences else ()
        element.children = [with_licences(tight_script(element.text), licences)]
    elif element.tag == "script" and element.attributes.get("type", "").endswith("json"):
        element.children = [tight_json(element.text)]
    for name, value in element.attributes.items():
        if element.has_handler(name) and not around.could_notice(name):
            element.attributes[name] = tight_script(value)


def tight_json(text: str) -> str:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return text
    return _JSON_STRING_OR_SPACE.sub(r"\1", text)
