"""Working out which files a program reads, from its source, and reading them for it."""

import ast
import os
import posixpath
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from golf.base.errors import GolfError, Unsupported
from golf.base.files import MAX_SOURCE_BYTES, decode_source, read_bytes
from golf.base.inputs import note_inputs
from golf.rules.source import Source
from golf.rules.terminal.game import TerminalGame, copied
from golf.rules.terminal.understood import full_name, imported_names

# The program's folder is the current one, so no path needs to be made absolute.
_PATH_FUNCTIONS: dict[str, Callable[..., str | PurePosixPath]] = {
    "pathlib.Path": PurePosixPath,
    "os.path.join": posixpath.join,
    "os.path.dirname": posixpath.dirname,
    **dict.fromkeys(["os.path.abspath", "os.path.realpath", "str"], str),
}
_DEEPEST = 20
_OPEN_PARAMETERS = ["file", "mode", "buffering", "encoding", "errors", "newline"]


class Files:
    """As one module names them."""

    def __init__(self, game: TerminalGame, source: Source) -> None:
        self._game, self._source = game, source
        self._meanings = imported_names(source.tree)
        self._values = _assigned_once(source.tree)

    def name(self, node: ast.expr, depth: int = 0) -> str | PurePosixPath | None:
        """The file or folder that an expression names, if that is the same in every game."""

        def name(part: ast.expr) -> str | PurePosixPath | None:
            return self.name(part, depth + 1) if depth < _DEEPEST else None

        match node:
            case ast.Constant(str() as text):
                return text
            case ast.Name("__file__"):
                return f"./{self._source.path.name}"
            case ast.Name(variable) if variable in self._values:
                return name(self._values[variable])
            case ast.BinOp(left, ast.Div(), right) if isinstance(path := name(left), PurePosixPath):
                return None if (last := name(right)) is None else path / last
            case ast.BinOp(left, ast.Add(), right) if isinstance(start := name(left), str):
                return start + end if isinstance(end := name(right), str) else None
            case ast.Attribute(owner, "parent") if isinstance(path := name(owner), PurePosixPath):
                return path.parent
            case ast.Call(ast.Attribute(owner, "resolve" | "absolute"), []):
                return path if isinstance(path := name(owner), PurePosixPath) else None
            case ast.Call(ast.Attribute(owner, "with_name"), [other]):
                return name(ast.BinOp(ast.Attribute(owner, "parent"), ast.Div(), other))
            case ast.Call(function, [_, *_] as arguments):
                make = _PATH_FUNCTIONS.get(full_name(function, self._meanings))
                parts = [name(each) for each in arguments] if make else []
                return make(*parts) if make and None not in parts else None
        return None

    def is_path(self, node: ast.expr) -> bool:
        return isinstance(self.name(node), PurePosixPath)

    def located(self, node: ast.expr) -> Path:
        name, folder = self.name(node), self._source.path.parent.resolve()
        if name is None:
            problem = "a file is put into the page as it is built, so its name must be a constant"
            raise self.refusal(node, problem, 'write the name in the call: open("words.txt").')
        try:
            path = Path(os.path.realpath(folder / name))
        except ValueError:
            raise self.refusal(node, f"no file can be called {name!r}", "mend the name.") from None
        if not path.is_relative_to(folder):
            problem = f"{name} is outside the program's folder"
            raise self.refusal(node, problem, "move it beside the program.")
        note_inputs([path])  # Even one that is missing, for `golf play` to watch.
        return path

    def read(
        self, call: ast.Call, inside: ast.FunctionDef | None, parse: Callable[[str], object]
    ) -> ast.expr:
        """What `open(name)`, `path.open()` or `path.read_text()` reads, parsed, as a literal.

        Where the name is a parameter of the function that it is `inside`, this is a dict's entry.
        """
        used = {node.id for node in ast.walk(call) if isinstance(node, ast.Name)}
        arguments = _arguments_of(self._game, self._source, inside) if inside else {}
        parameter = min(used & arguments.keys(), default=None)
        if parameter is None:
            return literal(self._contents(call, parse), call)
        table = {}
        for argument in arguments[parameter]:
            self._values[parameter] = argument
            table[str(self.name(argument))] = self._contents(call, parse)
        del self._values[parameter]
        if len(table) == 1:
            return literal(table.popitem()[1], call)
        key = ast.copy_location(ast.Name(parameter, ast.Load()), call)
        return ast.copy_location(ast.Subscript(literal(table, call), key, ast.Load()), call)

    def refusal(self, node: ast.expr, problem: str, fix: str) -> GolfError:
        return Unsupported(problem, file=self._source.path, line=node.lineno, fix=fix)

    def _contents(self, call: ast.Call, parse: Callable[[str], object]) -> object:
        order, owner = _OPEN_PARAMETERS, list[ast.expr]()
        if isinstance(call.func, ast.Attribute):
            owner = [call.func.value]
            order = ["file", *order[3:]] if call.func.attr == "read_text" else order
        given = dict(zip(order, [*owner, *call.args], strict=False))
        given |= {str(each.arg): each.value for each in call.keywords}
        given = {key: each for key, each in given.items() if ast.unparse(each) != "None"}
        if "mode" in given and self.name(given["mode"]) not in ("r", "rt"):
            raise self.refusal(call, "a page can only read text from a file", 'open it with "r".')
        path = self.located(given.get("file", call))
        if not os.path.isfile(path):
            problem = f"there is no file {self.name(given['file'])} beside the program"
            raise self.refusal(call, problem, "put it there. The page will hold its contents.")
        data = read_bytes(path, MAX_SOURCE_BYTES)
        if "newline" in given and b"\r" in data:
            problem = f"{path.name} has carriage returns, which a page reads as line ends"
            raise self.refusal(call, problem, "leave `newline` out.")
        encoding = self.name(given["encoding"]) if "encoding" in given else "utf-8"
        try:
            return parse(decode_source(data, path, str(encoding)))
        except (LookupError, UnicodeError):
            problem = "its encoding must be a constant that Python knows"
            raise self.refusal(call, problem, 'write encoding="utf-8".') from None
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", None)
            problem = f"the file is no JSON that can be read: {getattr(error, 'msg', error)}"
            raise Unsupported(problem, file=path, line=line, fix="mend the file.") from None


def literal(value: Any, place: ast.AST) -> ast.expr:
    made: ast.expr = ast.Constant(value)
    if isinstance(value, dict):
        values = [literal(each, place) for each in value.values()]
        made = ast.Dict([literal(key, place) for key in value], values)
    elif isinstance(value, list):
        made = ast.List([literal(each, place) for each in value], ast.Load())
    return ast.copy_location(made, place)


def _assigned_once(tree: ast.Module) -> dict[str, ast.expr]:
    """The variables whose names nothing else in the file binds, with their values."""
    counts, values = Counter[str](), {}
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                counts[name] += 1
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), value=value):
                values[name] = value
    return {name: copied(value) for name, value in values.items() if value and counts[name] == 1}


def _arguments_of(
    game: TerminalGame, source: Source, function: ast.FunctionDef
) -> Mapping[str, list[ast.expr]]:
    """All that each parameter can be, if the function is only ever called by name in its file."""
    calls = [
        node
        for node in ast.walk(source.tree)
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == function.name
    ]
    mentions = (getattr(node, field, None) for node in game.nodes() for field in ("id", "attr"))
    if not calls or [*mentions].count(function.name) != len(calls):
        return {}
    names = [each.arg for each in function.args.args]
    defaults = dict(zip(names[::-1], function.args.defaults[::-1], strict=False))
    given = [
        defaults
        | dict(zip(names, call.args, strict=False))
        | {str(each.arg): each.value for each in call.keywords}
        for call in calls
    ]
    names_inside = (node for node in ast.walk(function) if isinstance(node, ast.Name))
    changed = {node.id for node in names_inside if isinstance(node.ctx, ast.Store)}
    return {
        name: [each[name] for each in given]
        for name in names
        if name not in changed and all(name in each for each in given)
    }
