"""A page's sheets and scripts, and how much of its markup they could notice."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import filterfalse
from typing import Any, NamedTuple

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode

from golf.shrink.checks.reflection import reflection_of
from golf.shrink.checks.scripts import has_engine, imports_of, without_comments
from golf.shrink.checks.sight import Sees, doubts_about

_SHEETS = "link[rel*=style i][href], link[as=style i][href]"
_RUNNABLE = {"", "module", "text/javascript", "application/javascript"}
_RUNNABLE |= {"text/ecmascript", "application/ecmascript"}
_MAY_DEFINE = re.compile(r"=>|\{")
_READS_ALL_TEXT = re.compile(
    r"""(\b(body|head|documentElement|currentScript)|(scripts|["'](script|style)["']\))(\[.{1,9}\])?)"""
    r"\.(text|textContent|innerHTML|outerHTML)\b(?!\s*\+?=[^=])"
)
# Sheets on other hosts that are known to give only fonts and icons.
_ONLY_FONTS = re.compile(
    r"//(fonts\.(googleapis\.com|bunny\.net)/|use\.typekit\.net/.*\.css"
    r"|.*[/.](font-?awesome|bootstrap-icons|material-(icons|symbols)|@fontsource)\b.*\.css)"
)
_POLICIES = "meta[http-equiv=content-security-policy i]"


class SourceText(NamedTuple):
    """A script or a sheet, and the file that holds it."""

    text: str
    file: str


class Setting(NamedTuple):
    """What is known of a page besides its markup."""

    name: str = "the page"
    read: Callable[[str, str], SourceText | None] | None = None
    """What a URL leads to from the file of that name, if it can be read."""
    trusting: bool = False
    """Take it that code which is not understood, or cannot be read, minds no white space."""
    keeps_licences: bool = True


class Dependencies:
    def __init__(self, tree: LexborHTMLParser, setting: Setting | None = None) -> None:
        self._setting = setting = setting or Setting()
        self.has_outside_files = False
        self.unread = ["a shadow root"] if tree.css_first("template[shadowrootmode]") else []
        """Scripts and sheets that could not be read, and so could depend on anything."""
        self._has_base = bool(tree.css_first("base[href]"))
        scripts = [node for node in tree.css("script") if is_runnable(node)]
        urls = [node.attributes.get("src") or node.attributes.get("href") for node in scripts]
        inline = [*(script.text() for script in scripts), *_handlers(tree)]
        self.texts = self._with_all_they_load(inline, urls, imports_of)
        self.unread_scripts = [url for url in self.unread if url in urls]
        self.scripts = {script.text for script in self.texts}
        self.code = "\n".join(without_comments(script.text) for script in self.texts)
        urls = [node.attributes["href"] for node in tree.css(_SHEETS)]
        styles = [node.text() for node in tree.css("style")]
        sheets = [sheet.text for sheet in self._with_all_they_load(styles, urls, _imported)]
        self.css = "\n".join(map(_uncommented, sheets))
        self.sheets = tuple(sheets)
        self.rules = [rule for sheet in sheets for rule in rules_of(sheet)]
        """Each selector with its declarations, whatever condition it is under."""
        policy = " ".join(node.attributes.get("content") or "" for node in tree.css(_POLICIES))
        self.is_pinned = bool(re.search(r"'sha\d+-", policy, re.IGNORECASE))
        """Whether a policy admits code by its hash."""
        minded = {Sees.NODES, Sees.LAYOUT} if setting.trusting else set(Sees)
        found = list(doubts_about([script.text for script in self.texts], _data_in(tree)))
        self.was_trusted = setting.trusting and bool(found or self.unread)
        self._doubts = [(number, doubt) for number, doubt in found if doubt.sees in minded]
        seen = {doubt.sees for _, doubt in self._doubts}
        self._hidden = [] if setting.trusting else [*filterfalse(_ONLY_FONTS.search, self.unread)]
        self.reads_markup = (
            bool(seen & {Sees.NODES, Sees.MARKUP, Sees.TEXT}) and not setting.trusting
        )
        self.reads_its_code = bool(_READS_ALL_TEXT.search(self.code))
        """Whether a script reads the text of an element that may hold any script or sheet."""
        self.keeps_licences = setting.keeps_licences
        shown = reflection_of(self.scripts).texts if any(map(_MAY_DEFINE.search, inline)) else ()
        self._shows_code = any(text in code for text in shown for code in inline)
        self.keeps_code = self.reads_markup or self.is_pinned or self._shows_code
        self.keeps_nodes = bool(seen & {Sees.NODES, Sees.MARKUP, Sees.BUILT})
        """Whether comments must stay, and a space wherever there was white space."""
        self.keeps_spaces = bool(self._hidden) or bool(
            seen - {Sees.NODES} if setting.trusting else seen
        )

    def could_notice(self, attribute: str) -> bool:
        """Whether the attribute's exact spelling, or its presence, could matter."""
        is_code = attribute == "style" or attribute.startswith("on")
        return bool(self._hidden) or attribute in self._attributes or (self.is_pinned and is_code)

    def reasons(self, html: str) -> Iterator[str]:
        """What has to stay as it is, and why."""
        if self.is_pinned:
            yield "code was kept, as the page's Content-Security-Policy names its hash"
        if self._shows_code:
            yield "a function that a script turns into text was kept as it is"
        if self.scripts and not self._setting.trusting and not has_engine():
            yield "scripts were kept as they are, as their proof needs the package quickjs-ng"
        if self._hidden:
            yield f"white space was kept, as {self._hidden[0]} was not read and may depend on it"
        if self._doubts:
            order = list(Sees)
            number, doubt = max(self._doubts, key=lambda found: order.index(found[1].sees))
            kept = "comments and spaces between elements" if self.keeps_nodes else ""
            kept = "white space" if self.keeps_spaces else kept
            if self.keeps_nodes and self.keeps_spaces and not self.reads_markup:
                kept = "white space and comments"
            elif self.reads_markup:
                kept = f"white space{', comments' if self.keeps_nodes else ''} and code"
            place = self.place(self.texts[number], doubt.line, html)
            verb = "was" if kept == "white space" else "were"
            yield f"{kept} {verb} kept, as {place} uses {doubt.word}, which {doubt.sees.value}"

    @cached_property
    def _attributes(self) -> set[str]:
        named = re.findall(r"(?:\[|Attribute\(|attr\()\W*([\w-]+)", self.css + self.code)
        return {name.lower() for name in named} | ({"class"} if "className" in self.code else set())

    def place(self, script: SourceText, line: int, html: str) -> str:
        if script.file != self._setting.name:
            return f"{script.file}:{line + 1}"
        html = re.sub("\r\n?", "\n", html)
        # A handler may be spelt with references, so look for the longest start of it that is not.
        starts = (html.find(each) for each in (script.text, re.split("[&<>\"']", script.text)[0]))
        before = html.count("\n", 0, next((at for at in starts if at >= 0), 0))
        return f"{script.file}:{before + line + 1}"

    def _with_all_they_load(
        self, inline: list[str], urls: list[str | None], loads: Callable[[str], tuple[str, ...]]
    ) -> list[SourceText]:
        name, read = self._setting.name, self._setting.read
        found = dict.fromkeys(SourceText(text, name) for text in inline if text)
        wanted = [(url, name) for url in urls if url]
        wanted += [(url, name) for each in found for url in loads(each.text)]
        for url, origin in wanted:
            self.has_outside_files = True
            loaded = read(url, origin) if read and not self._has_base else None
            if loaded is None:
                self.unread.append(url[:200])
            elif loaded not in found:
                found[loaded] = None
                wanted += [(url, loaded.file) for url in loads(loaded.text)]
        return list(found)


def is_runnable(script: LexborNode) -> bool:
    return (script.attributes.get("type") or "").strip().lower() in _RUNNABLE


def _data_in(tree: LexborHTMLParser) -> Iterator[str]:
    """What a script could take a name from, as in `node[node.dataset.field]`."""
    for node in tree.css("*"):
        yield from (value or "" for name, value in node.attributes.items() if name[:2] != "on")
        if node.tag == "script" and not is_runnable(node):
            yield node.text()


def _handlers(tree: LexborHTMLParser) -> Iterator[str]:
    for node in tree.css("*"):
        for name, value in node.attributes.items():
            if value and (name.startswith("on") or value.strip().lower().startswith("javascript:")):
                yield value


@lru_cache(maxsize=256)  # The pages of a site share their sheets.
def _uncommented(css: str) -> str:
    return str(tinycss2.serialize(tinycss2.parse_component_value_list(css, skip_comments=True)))


@lru_cache(maxsize=256)
def _imported(css: str) -> tuple[str, ...]:
    urls = []
    for node in tinycss2.parse_stylesheet(css):
        if node.type == "at-rule" and node.lower_at_keyword == "import":
            tokens = [t for each in node.prelude for t in getattr(each, "arguments", [each])]
            urls += [token.value for token in tokens if token.type in ("url", "string")][:1]
    return tuple(urls)


@lru_cache(maxsize=256)
def rules_of(css: str) -> list[tuple[list[Any], list[Any]]]:
    rules: list[tuple[list[Any], list[Any]]] = [([], tinycss2.parse_stylesheet(css))]
    for selector, content in rules:
        for node in content:
            is_rule = node.type == "qualified-rule"
            if is_rule or (node.type == "at-rule" and "keyframes" not in node.lower_at_keyword):
                own = [token for token in node.prelude if token.type != "comment"]
                inside = tinycss2.parse_blocks_contents(node.content or [])
                rules.append((own if is_rule else selector, inside))
    return rules
