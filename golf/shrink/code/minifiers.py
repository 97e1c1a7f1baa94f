"""Running the minifiers on one piece of code, alone and one after another."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from golf.base.javascript import source, syntax_tree
from golf.shrink.checks.minified import script_fault, sheet_fault
from golf.shrink.checks.scripts import script_meaning
from golf.shrink.checks.sheets import sheet_tokens
from golf.shrink.code.embed import embeddable_script, embeddable_sheet
from golf.shrink.code.enclose import STRICT, enclosed, enclosed_module, top_level_names
from golf.shrink.code.names import is_strict, reach_of
from golf.shrink.code.programs import run_program
from golf.shrink.css import tight_sheet
from golf.shrink.failures import ToolFailed
from golf.shrink.javascript import tight_script
from golf.shrink.minifier import LIBRARIES, is_installed, minify, worker

Chain = tuple[str, ...]
"""Minifiers in the order in which they run. With none, code keeps its tokens."""

# Each finds savings that the others miss, and tdewolff-minify picks the best names for DEFLATE.
SCRIPT_CHAINS: tuple[Chain, ...] = (
    ("tdewolff-minify",),
    ("minify-html", "tdewolff-minify"),
    ("minify-html",),
    ("terser",),
    ("terser", "tdewolff-minify"),
    ("minify-html", "terser"),
)
SHEET_CHAINS: tuple[Chain, ...] = (
    ("tdewolff-minify",),
    ("minify-html", "tdewolff-minify"),
    ("minify-html",),
)
_TERSER_FLAGS = ("--compress", "passes=3", "--mangle", "--ecma", "2020", "--comments", "false")
# node takes a while to start, so a site's thousands of little scripts go without it.
_MOST_PROGRAM_RUNS = 60
_CHANGER = "golfChangesGlobals"
# An attribute's code is given to the minifiers inside these.
_AROUND = {"handler": ("_=function(){", "}"), "style": ("a{", "}")}


class Piece(NamedTuple):
    code: str
    kind: Literal["script", "module", "handler", "sheet", "style"]
    kept: frozenset[str] | None = None
    """The top-level names that must stay. None if they all must."""

    @property
    def is_css(self) -> bool:
        return self.kind in ("sheet", "style")


class Minifiers:
    def __init__(self, programs: Mapping[str, str], will_be_played: bool = False) -> None:
        self._programs, self._will_be_played = programs, will_be_played
        self.tools = {*filter(is_installed, LIBRARIES), *programs}
        self.troubles: dict[str, None] = {}
        self._hung: set[str] = set()
        self._results: dict[tuple[str, Piece], str] = {}
        self._program_runs = 0

    def chains(self, is_css: bool) -> list[Chain]:
        known = SHEET_CHAINS if is_css else SCRIPT_CHAINS
        found = [chain for chain in known if self.tools.issuperset(chain)]
        if is_css or self._will_be_played:
            return found
        # minify-html gains a few percent, and has changed how real games play.
        return [chain for chain in found if "minify-html" not in chain] or found

    def minified(self, piece: Piece, chain: Chain, encloses: bool) -> str:
        """A tool that fails, or whose result is seen to be wrong, is skipped for this piece."""
        if piece.kind in _AROUND:
            return self._attribute(piece, chain)
        starts = [_tight(piece)]
        if chain and encloses and (inner := _enclosed(piece)) != starts[0]:
            # For a few short names, the function around them costs more than it saves.
            starts = [inner, *starts * (len(inner) < 1000)]
        for tool in chain:
            starts = [self._run(tool, piece._replace(code=code)) for code in starts]
        return min(*starts, _tight(piece), key=len)

    def _attribute(self, piece: Piece, chain: Chain) -> str:
        start, end = _AROUND[piece.kind]
        whole = Piece(f"{start}{piece.code}\n{end}", "sheet" if piece.is_css else "script")
        libraries = tuple(tool for tool in chain if tool in LIBRARIES)
        small = self.minified(whole, libraries, False).removesuffix(";")
        if libraries and small.startswith(start) and small.endswith(end):
            return min(piece.code, small[len(start) : -len(end)], key=len)
        return piece.code

    def _run(self, tool: str, piece: Piece) -> str:
        if (tool, piece) not in self._results:
            self._results[tool, piece] = piece.code
            try:
                if self._suits(tool, piece):
                    self._results[tool, piece] = self._checked(tool, piece)
            except ToolFailed as failure:
                self._hung |= {tool} if failure.hung else set()
                self.troubles[f"{failure}; it was skipped for `{piece.code[:30]}…`"] = None
        return self._results[tool, piece]

    def _suits(self, tool: str, piece: Piece) -> bool:
        if tool in self._hung or not piece.code.strip():
            return False
        if not piece.is_css and syntax_tree(piece.code) is None:
            return False
        self._program_runs += tool in self._programs
        return tool in LIBRARIES or self._program_runs <= _MOST_PROGRAM_RUNS

    def _checked(self, tool: str, piece: Piece) -> str:
        run = self._tool(tool, piece)
        small = run(piece.code) if piece.is_css or tool == "terser" else _around_eval(piece, run)
        if piece.is_css:
            fault = sheet_fault(piece.code, small)
        else:
            is_module = piece.kind == "module"
            if not is_module and _is_strict(piece.code) and not _is_strict(small):
                small = STRICT + small  # minify-html takes every script for a module.
            kept = frozenset[str]() if is_module else top_level_names(piece.code)
            fault = script_fault(piece.code, small, kept, is_module)
        if fault and tool not in LIBRARIES:
            raise ToolFailed(tool, f"gave a result that {fault}")
        return piece.code if fault else small

    def _tool(self, tool: str, piece: Piece) -> Callable[[str], str]:
        if tool == "terser":
            flags = [*_TERSER_FLAGS, *["--module"] * (piece.kind == "module")]
            return lambda code: run_program(tool, [self._programs[tool], *flags], code)
        if tool == "tdewolff-minify":
            kind = "text/css" if piece.is_css else "text/javascript"
            return lambda code: worker.ask(tool, kind, code)
        if piece.kind == "script":
            return _with_globals_shown
        return lambda code: _through_minify_html(code, "style" if piece.is_css else "script")


def _around_eval(piece: Piece, run: Callable[[str], str]) -> str:
    """Only terser spares the variables that `eval` can see, so its statements are left out."""
    if not _has_eval(piece.code):
        return run(piece.code)
    tree = syntax_tree(piece.code)
    if tree is None or piece.kind == "module":
        return piece.code
    parts = []
    for has_eval, statements in groupby(map(source, tree.named_children), _has_eval):
        code = "\n".join(statements)
        parts.append(code if has_eval else run(code))
    return ";".join(parts)


def _has_eval(code: str) -> bool:
    return "eval" in code and "eval" in reach_of(code).variables


def _with_globals_shown(code: str) -> str:
    """minify-html would take a global that this script never changes for a constant."""
    if not (names := top_level_names(code)):
        return _through_minify_html(code, "script")
    changer = f"function {_CHANGER}(){{{'='.join(sorted(names))}={_CHANGER}()}}"
    small, found, _ = _through_minify_html(f"{code}\n;{changer}", "script").partition(changer)
    return small.removesuffix(";") if found else code


def _through_minify_html(code: str, tag: str) -> str:
    inside = embeddable_sheet(code) if tag == "style" else embeddable_script(code)
    small = minify(f"<{tag}>{inside}</{tag}>") if inside else ""
    is_whole = small.startswith(f"<{tag}>") and small.endswith(f"</{tag}>")
    return small[len(tag) + 2 : -len(tag) - 3].removesuffix(";") if is_whole else code


@lru_cache(maxsize=4096)
def _tight(piece: Piece) -> str:
    """Where every minifier starts, since some would keep the comments."""
    return tight_sheet(piece.code) if piece.is_css else tight_script(piece.code)


def proved_tight(piece: Piece) -> str:
    """The same tokens without comments and spare white space, if that can be proved."""
    meaning = sheet_tokens if piece.is_css else script_meaning
    return _tight(piece) if meaning(_tight(piece)) == meaning(piece.code) else piece.code


@lru_cache(maxsize=4096)
def _enclosed(piece: Piece) -> str:
    if piece.kind == "module":
        return enclosed_module(_tight(piece))
    if piece.kept is None or _has_eval(piece.code):
        return _tight(piece)
    return enclosed(_tight(piece), piece.kept)


def _is_strict(code: str) -> bool:
    return bool((tree := syntax_tree(code)) and is_strict(tree))
