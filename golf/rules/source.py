"""Running a rules file, with `--set` applied, and pointing at its lines when it goes wrong."""

import ast
import io
import sys
import tokenize
import traceback
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from golf.base.errors import GolfError, suggest
from golf.base.files import MAX_SOURCE_BYTES, decode_source, read_bytes
from golf.rules.budget import OutOfSteps
from golf.rules.dice import MODULE_NAME, Roll, Tape, rolling
from golf.rules.entropy import UnknownChance
from golf.rules.imports import run_as_rules

_SETTINGS = "__golf_settings__"
# golf reads these itself, so they can be set where the file leaves them out.
_OPTIONAL = ("FONT_SIZE", "LABELS", "SHOW_TURN", "SOLUTION")


@dataclass(frozen=True)
class Source:
    """A rules file that has been run."""

    path: Path
    tree: ast.Module
    names: dict[str, Any]
    imports_random: bool = False
    fixed_roll: Roll | None = None
    """The first roll that top-level code made without a seed of its own."""

    def line_of(self, name: str) -> int | None:
        """Where a top-level constant or function is defined."""
        lines = [node.lineno for node in self.tree.body if name in bound_by(node)]
        return lines[-1] if lines else None

    @property
    def has_helpers(self) -> bool:
        """Whether it imports a module that is neither golf nor part of Python."""
        modules = set[str]()
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                modules.add(node.module or "")
        known = {"golf", *sys.stdlib_module_names}
        return any(module.partition(".")[0] not in known for module in modules)

    def uses(self, word: object) -> list[int]:
        """The lines that mention one of golf's words, under whatever name it was imported."""
        return sorted({line for meaning, line in self._mentions if meaning is word})

    @cached_property
    def _mentions(self) -> list[tuple[object, int]]:
        nodes = (n for n in ast.walk(self.tree) if isinstance(n, ast.Name | ast.Attribute))
        return [(self._meaning(node), node.lineno) for node in nodes]

    def calls(self, word: object) -> list[ast.Call]:
        """Where it is called, and not only imported or named in an annotation."""
        found = (node for node in ast.walk(self.tree) if isinstance(node, ast.Call))
        return [call for call in found if self._meaning(call.func) is word]

    def _meaning(self, node: ast.expr) -> object:
        match node:
            case ast.Name(id=name):
                return self.names.get(name)
            case ast.Attribute(value=owner, attr=name):
                module = self._meaning(owner)
                return vars(module).get(name) if isinstance(module, ModuleType) else None
        return None

    def error(self, name: str, problem: str, fix: str) -> GolfError:
        return GolfError(problem, file=self.path, line=self.line_of(name) or 1, fix=fix)

    def raised(self, error: BaseException, during: str) -> GolfError:
        """An exception from the rules, placed at their innermost line."""
        if isinstance(error, OutOfSteps):
            return GolfError(
                f"{during} {error}",
                file=error.file,
                line=error.line,
                fix="make this loop or recursion end, or give it less to do.",
            )
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
        line = lines[-1] if lines else None
        if isinstance(error, UnknownChance):
            return GolfError(f"{during} calls {error}", file=self.path, line=line, fix=error.fix)
        return GolfError(
            f"{during} raised {type(error).__name__}: {error}",
            file=self.path,
            line=line,
            fix="change this line, or the settings that it uses, so that it does not raise.",
        )


def run_source(path: Path, settings: Mapping[str, object]) -> Source:
    tree = parse_python(path)
    if not tree.body:
        raise GolfError(
            "the file is empty",
            file=path,
            line=1,
            fix="`golf new NAME` writes rules to start from.",
        )
    known = [*constants(tree), *_OPTIONAL]
    for name in settings:
        if name not in known:
            raise GolfError(f"there is no setting {name}", file=path, fix=suggest(name, known))

    module = ModuleType(MODULE_NAME)
    module.__file__ = str(path)
    source = Source(path, tree, vars(module))
    source.names.update({name: settings[name] for name in _OPTIONAL if name in settings})
    source.names[_SETTINGS] = settings
    try:
        # A tree of its own, because running changes it.
        runnable = _with_settings(parse_python(path), settings)
        imports_random, rolls = rolling(Tape(0), lambda: run_as_rules(runnable, module))
    except SyntaxError as error:
        raise syntax_error(error, path) from None
    except (Exception, SystemExit) as error:
        raise source.raised(error, "the file") from None
    return replace(source, imports_random=imports_random, fixed_roll=rolls[0] if rolls else None)


def parse_python(path: Path) -> ast.Module:
    data = read_bytes(path, MAX_SOURCE_BYTES)
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
    except SyntaxError:
        encoding = "utf-8"  # Decoding names the offending line.
    try:
        return ast.parse(decode_source(data, path, encoding), str(path))
    except SyntaxError as error:
        raise syntax_error(error, path) from None
    except (LookupError, UnicodeError):
        raise GolfError(
            f"the file cannot be read as {encoding}",
            file=path,
            line=1,
            fix="save it as UTF-8, with no `coding` comment.",
        ) from None
    except (RecursionError, MemoryError):
        raise GolfError(
            "the code is nested too deeply", file=path, fix="split long expressions up."
        ) from None


def constants(tree: ast.Module) -> list[str]:
    """The names that `--set` can replace."""
    assignments = (node for node in tree.body if isinstance(node, ast.Assign | ast.AnnAssign))
    return list(dict.fromkeys(name for node in assignments for name in bound_by(node)))


def parse_setting(text: str) -> tuple[str, object]:
    """`NAME=VALUE`, where the value is a Python literal or else a string."""
    name, equals, value = text.partition("=")
    if not equals or not name.strip():
        raise GolfError(f"--set {text} is not NAME=VALUE", fix="write it like --set WIDTH=4.")
    try:
        return name.strip(), ast.literal_eval(value.strip())
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return name.strip(), value


def _with_settings(tree: ast.Module, settings: Mapping[str, object]) -> ast.Module:
    """Each assignment to a setting is followed by one of the value that the user gave."""
    body = []
    for node in tree.body:
        body.append(node)
        for name in bound_by(node):
            if name in settings:
                override = ast.parse(f"{name} = {_SETTINGS}[{name!r}]").body[0]
                body.append(ast.increment_lineno(override, node.lineno - 1))
    return ast.Module(body, type_ignores=[])


def bound_by(node: ast.stmt) -> list[str]:
    match node:
        case ast.FunctionDef(name=name):
            return [name]
        case ast.Assign(targets=targets):
            pass
        case ast.AnnAssign(target=target, value=ast.expr()):
            targets = [target]
        case _:
            return []
    parts = (part for target in targets for part in ast.walk(target))
    return [p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)]


def syntax_error(error: SyntaxError, path: Path) -> GolfError:
    quoted = f"\n    {error.text.strip()[:120]}" if error.text else ""
    return GolfError(
        f"syntax error: {error.msg}{quoted}",
        file=error.filename or path,
        line=error.lineno,
        fix="correct the Python on this line; a rules file is an ordinary module.",
    )
