"""What a terminal game may use of the world around it. The rest is refused before anything runs."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence

from golf.base.errors import Unsupported
from golf.rules.source import Source

# These touch nothing outside the program, or have stand-ins that do not.
_MODULES = """
    __future__ abc bisect collections collections.abc copy dataclasses datetime decimal enum
    contextlib fractions functools heapq itertools json math numbers operator os os.path pathlib
    platform random re secrets statistics string sys textwrap time typing unicodedata
"""
MODULES = frozenset(_MODULES.split())
# Of these modules, only some names.
NAMES = {
    "os": ("name", "path", "system"),
    "os.path": ("abspath", "dirname", "exists", "isfile", "join", "realpath"),
    "pathlib": ("Path",),
    "platform": ("system",),
    "sys": ("argv", "exit", "maxsize", "platform", "stderr", "stdout"),
}
# Those of `time`. On a page they are all one clock, which counts milliseconds.
CLOCKS = ("time", "monotonic", "perf_counter")
# What each command for `os.system` prints. An empty one turns colours on in Windows.
COMMANDS = {"clear": "\x1bc", "cls": "\x1bc", "": ""}
_NO_NETWORK = "a page of golf's makes no requests", "put what it would fetch in a file beside it."
_NO_KEYS = "a page reads whole lines", "use print() and input(). ANSI codes give colours."
_NO_SAVING = "a page cannot write files", "keep the data in a variable, or leave the saving out."
_WHY_NOT = {
    **dict.fromkeys(["socket", "http", "urllib", "requests", "ssl", "smtplib"], _NO_NETWORK),
    **dict.fromkeys(["curses", "msvcrt", "termios", "tty", "getpass", "sys.stdin"], _NO_KEYS),
    **dict.fromkeys(["pickle", "shelve", "sqlite3", "tempfile"], _NO_SAVING),
}
_NO_CURSOR = "a page cannot move the cursor", "clear the screen, and print all of it again."
_MOVES_CURSOR = re.compile(r"\x1b\[([\d;]*[A-GSTfsu]|[\d;]*([2-9]|1\d)[\d;]*H)")
_NO_STYLE = "a page cannot hide text or strike it out", "use a colour, or clear the screen."
# The numbers after a 38 or a 48 are those of a colour.
_HIDES_OR_STRIKES = re.compile(r"\x1b\[((?![34]8;)\d*;)*0*[89][;m]")
_IMPORT_ERRORS = r"\b(ImportError|ModuleNotFoundError|Exception)\b"
_WRITERS = ("write_text", "write_bytes")


def check_understood(sources: Sequence[Source], modules_beside: Collection[str]) -> None:
    """Raises the first refusal, and lists the others after its fix."""
    found: list[Unsupported] = []
    for source in sources:
        by_line = {each.line or 0: each for each in [*_refusals(source, modules_beside)][::-1]}
        found += [by_line[line] for line in sorted(by_line)]
    if found:
        found[0].fix = "\n".join([str(found[0].fix), *map(str, found[1:])])
        raise found[0]


def why_not_shown(printed: str) -> tuple[str, str] | None:
    """The problem and its fix, for text that a program puts together in play or reads."""
    if _MOVES_CURSOR.search(printed):
        return _NO_CURSOR
    return _NO_STYLE if _HIDES_OR_STRIKES.search(printed) else None


def without_optional_imports(tree: ast.Module, modules_beside: Collection[str]) -> ast.Module:
    """Where a program tries to import what a page does not have, its `except` runs.

    If that ends the program, the import stays, and is refused.
    """

    def is_missing(node: ast.stmt) -> bool:
        uses = (
            _uses(ast.Module([node], [])) if isinstance(node, ast.Import | ast.ImportFrom) else ()
        )
        return not all(_is_understood(used, modules_beside) for _, used in uses)

    def taken(node: ast.stmt) -> list[ast.stmt]:
        match node:
            case ast.Try([first, *_], [ast.ExceptHandler(caught, None, body), *_], _, last):
                catches = not caught or re.search(_IMPORT_ERRORS, ast.unparse(caught))
                gives_up = re.match(r"raise|(sys\.)?(exit|quit)\(", ast.unparse(body[-1]))
                return [*body, *last] if catches and is_missing(first) and not gives_up else [node]
        return [node]

    return ast.Module([each for node in tree.body for each in taken(node)], [])


def _is_understood(used: str, modules_beside: Collection[str]) -> bool:
    module, _, name = used.rpartition(".")
    is_member = module in MODULES and name in NAMES.get(module, [name])
    return is_member or used in MODULES or (module or name) in modules_beside


def _refusals(source: Source, modules_beside: Collection[str]) -> Iterator[Unsupported]:
    for node, used in _uses(source.tree):
        if not _is_understood(used, modules_beside):
            module = used.rpartition(".")[0]
            fix = (
                f"do without it. Of `{module}`, a page has {', '.join(NAMES[module])}."
                if module in NAMES
                else "do without it, or put a module of that name beside the program."
            )
            general = "a page does not have it", fix
            why, fix = _WHY_NOT.get(used) or _WHY_NOT.get(used.partition(".")[0], general)
            yield _refusal(source, node, f"`{used}` cannot be used: {why}", fix)
    for part in ast.walk(source.tree):
        if isinstance(part, ast.Call) and _writes(part):
            yield _refusal(source, part, *_NO_SAVING)
        if isinstance(part, ast.Constant | ast.JoinedStr) and _MOVES_CURSOR.search(_text(part)):
            yield _refusal(source, part, *_NO_CURSOR)


def imported_names(tree: ast.Module) -> dict[str, str]:
    """What each name that an import binds stands for, such as `os.path.join`."""
    meanings = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                meanings[alias.asname or top] = alias.name if alias.asname else top
        elif isinstance(node, ast.ImportFrom):
            meanings |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
    return meanings


def full_name(node: ast.expr, meanings: dict[str, str]) -> str:
    """Empty for anything but a name, or an attribute of one."""
    if isinstance(node, ast.Attribute) and (owner := full_name(node.value, meanings)):
        return f"{owner}.{node.attr}"
    return meanings.get(node.id, node.id) if isinstance(node, ast.Name) else ""


def _uses(tree: ast.Module) -> Iterator[tuple[ast.stmt | ast.expr, str]]:
    meanings = imported_names(tree)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((node, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            yield node, module
            yield from ((node, f"{module}.{a.name}") for a in node.names if a.name != "*")
        elif isinstance(node, ast.Attribute):
            owner = full_name(node.value, meanings)
            if owner in NAMES and ast.unparse(node).partition(".")[0] in meanings:
                yield node, f"{owner}.{node.attr}"


def _text(node: ast.Constant | ast.JoinedStr) -> str:
    """With a number in each hole of an f-string."""
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return "".join(str(part.value) if isinstance(part, ast.Constant) else "9" for part in parts)


def _writes(call: ast.Call) -> bool:
    match call.func:
        case ast.Name("open"):
            modes = call.args[1:2]
        case ast.Attribute(attr="open"):
            modes = call.args[:1]
        case _:
            return isinstance(call.func, ast.Attribute) and call.func.attr in _WRITERS
    modes += [keyword.value for keyword in call.keywords if keyword.arg == "mode"]
    letters = [set(str(mode.value)) for mode in modes if isinstance(mode, ast.Constant)]
    return any(each <= set("rwaxbt+") and each & set("wax+") for each in letters)


def _refusal(source: Source, node: ast.stmt | ast.expr, problem: str, fix: str) -> Unsupported:
    return Unsupported(problem, file=source.path, line=node.lineno, fix=fix)
