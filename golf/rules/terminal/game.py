"""Telling a terminal game from its source, and loading it. None of it is run."""

import ast
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, cast

from golf.base.errors import GolfError, Unsupported, suggest
from golf.rules.look import title_and_help, title_of
from golf.rules.source import Source, bound_by, constants, parse_python, syntax_error
from golf.rules.terminal.understood import MODULES, check_understood, without_optional_imports

Part = TypeVar("Part")
_PACKAGES = Path(__file__).with_name("packages")
_DEEPEST = 250
# A file beside the program stands in for any other, as in Python.
_OWN_MODULES = {*MODULES, *sys.builtin_module_names}


@dataclass(frozen=True, eq=False)
class TerminalGame:
    source: Source
    """The program, with `--set` applied. It has not been run, so it has no names."""
    modules: dict[str, Source]
    """Those beside it that it imports, directly or not, and stand-ins for packages."""

    @property
    def sources(self) -> list[Source]:
        return [self.source, *self.modules.values()]

    @property
    def own_modules(self) -> list[Source]:
        return [source for source in self.modules.values() if source.path.parent != _PACKAGES]

    @property
    def resets_styles(self) -> bool:
        """Whether it calls colorama's `init(autoreset=True)`, so that a style lasts one write."""
        calls = (node for node in self.nodes() if isinstance(node, ast.Call))
        pattern = re.compile(r"(\w+\.)?init\((True|.*autoreset=True)")
        return "colorama" in self.modules and any(pattern.match(ast.unparse(c)) for c in calls)

    def nodes(self) -> Iterator[ast.AST]:
        return (node for source in self.sources for node in ast.walk(source.tree))

    @property
    def name(self) -> str:
        return self.source.path.stem

    @property
    def title(self) -> str:
        return title_of(self.source)

    @property
    def help(self) -> str:
        return title_and_help(self.source)[1]


def is_terminal_game(path: Path) -> bool:
    """Whether it reads the keyboard, and is no rules file with a terminal loop for testing."""
    source = Source(path, parse_python(path), {})
    names = {name for node in source.tree.body for name in bound_by(node)}
    if "golf" in _imported(source.tree) or ("START" in names and names & {"screen", "click"}):
        return False
    sources = [source, *_modules_beside(source).values()]
    return any(_reads_keys(each.tree) and "golf" not in _imported(each.tree) for each in sources)


def load_terminal_game(path: Path, settings: Mapping[str, object]) -> TerminalGame:
    source = Source(path, _with_settings(parse_python(path), settings, path), {})
    beside = _modules_beside(source)
    source, *modules = (
        Source(each.path, without_optional_imports(each.tree, beside), {})
        for each in (source, *beside.values())
    )
    game = TerminalGame(source, dict(zip(beside, modules, strict=True)))
    for each in game.sources:
        _check_depth(each)
        try:  # Some mistakes, such as a `return` outside a function, get past the parser.
            compile(each.tree, str(each.path), "exec")
        except SyntaxError as error:
            raise syntax_error(error, each.path) from None
    check_understood(game.sources, game.modules)
    return game


def _check_depth(source: Source) -> None:
    """Each pass over the code takes a few frames of Python's stack for each level."""
    level: list[ast.AST] = [source.tree]
    for _ in range(_DEEPEST):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if lines := [node.lineno for node in level if isinstance(node, ast.stmt | ast.expr)]:
        raise Unsupported(
            f"the code is nested over {_DEEPEST} deep, where each `elif` or `+` counts as a level",
            file=source.path,
            line=lines[0],
            fix="split it up, or look the cases up in a dict.",
        )


def _reads_keys(tree: ast.Module) -> bool:
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name("input")) | ast.Attribute(ast.Name("sys"), "stdin"):
                return True
    return not {"curses", "getpass", "msvcrt"}.isdisjoint(_imported(tree))


def _imported(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


def _modules_beside(source: Source) -> dict[str, Source]:
    modules: dict[str, Source] = {}
    sources = [source]
    for each in sources:
        for name in _imported(each.tree):
            path = source.path.with_name(f"{name}.py")
            path = path if path.is_file() else _PACKAGES / path.name
            if name not in modules and name not in _OWN_MODULES and path.is_file():
                modules[name] = Source(path, parse_python(path), {})
                sources.append(modules[name])
    return modules


def _with_settings(tree: ast.Module, settings: Mapping[str, object], path: Path) -> ast.Module:
    """The first assignment to a setting gives it the user's value. Play may change it later."""
    for name, value in settings.items():
        if name not in constants(tree):
            raise GolfError(
                f"there is no setting {name}", file=path, fix=suggest(name, constants(tree))
            )
        try:
            ast.literal_eval(repr(value))
        except (ValueError, SyntaxError):
            raise GolfError(
                f"the setting {name} is no literal", fix="give numbers, strings, or lists of them."
            ) from None
        at, first = next((at, node) for at, node in enumerate(tree.body) if name in bound_by(node))
        override = ast.parse(f"{name} = {value!r}").body[0]
        is_alone = bound_by(first) == [name]
        tree.body[at + (not is_alone) : at + 1] = [ast.increment_lineno(override, first.lineno - 1)]
    return tree


def copied(node: Part) -> Part:
    """Quicker than `deepcopy`, and with fewer frames for each level of a long `elif`."""
    if isinstance(node, list):
        return cast(Part, [*map(copied, node)])
    if not isinstance(node, ast.AST):
        return node
    return type(node)(**dict(zip(vars(node), map(copied, vars(node).values()), strict=True)))
