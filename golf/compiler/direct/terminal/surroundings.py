"""Rewriting what a program asks of its computer into plain Python, before it is translated.

A file's contents become a literal, an open file an iterator over its lines, and the system Linux.
"""

import ast
import json
import os
import re
from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import Any

from golf.compiler.direct.terminal.files import Files, literal
from golf.rules.source import Source, bound_by
from golf.rules.terminal.game import TerminalGame, copied
from golf.rules.terminal.understood import full_name, imported_names

# Under names of their own, since a program may have a variable called `next`.
_BUILTINS = "from builtins import iter as _golf_iter, next as _golf_next, print as _golf_print"
_READERS = {"read": "''.join(IT)", "readlines": "[*IT]", "readline": "_golf_next(IT, '')"}
_FILE_TESTS = {"exists": os.path.exists, "isfile": os.path.isfile, "is_file": os.path.isfile}
_DEEPEST_JSON = 21
_REPEATING = (ast.For, ast.While, ast.comprehension, ast.FunctionDef, ast.Lambda)


def self_contained(game: TerminalGame) -> TerminalGame:
    def rewritten(source: Source) -> Source:
        tree = _Rewriter(game, source).visit(copied(source.tree))
        tree.body.insert(ast.get_docstring(tree) is not None, *ast.parse(_BUILTINS).body)
        return replace(source, tree=ast.fix_missing_locations(tree), names={})

    modules = {name: rewritten(source) for name, source in game.modules.items()}
    return TerminalGame(rewritten(game.source), modules)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, game: TerminalGame, source: Source) -> None:
        self._files, self._meanings = Files(game, source), imported_names(source.tree)
        self._constants = {"os.name": "posix", "sys.platform": "linux"}
        self._defines_open = any("open" in bound_by(node) for node in source.tree.body)
        self._argv = [game.source.path.name]
        self._function: ast.FunctionDef | None = None
        self._open: dict[str, ast.Call] = {}
        """The call that each variable has last had its file from."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        outer, self._function = self._function, copied(node)
        self.generic_visit(node)
        self._function = outer
        return node

    def visit_With(self, node: ast.With) -> Any:
        match node.items:
            case [ast.withitem(ast.Call() as call, ast.Name() as file), *rest] if self._opens(call):
                body: list[ast.stmt] = [ast.With(rest, node.body)] if rest else node.body
                block = ast.copy_location(ast.If(ast.Constant(True), body, []), node)
                if not _put_at_only_use(block, file.id, call):
                    block.body.insert(0, ast.copy_location(ast.Assign([file], call), node))
                self.generic_visit(ast.fix_missing_locations(block))
                return block.body
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> Any:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call() as call) if self._opens(call):
                self._open[name] = call
            case ast.Assign([ast.Name(name)]):
                self._open.pop(name, None)
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute | ast.Name | ast.BinOp) -> Any:
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            return self.generic_visit(node)
        meaning = self._meaning(node)
        if meaning in self._constants or meaning == "sys.argv":
            return literal(self._constants.get(meaning, self._argv), node)
        return self._as_text(node) or self.generic_visit(node)

    visit_Name = visit_BinOp = visit_Attribute

    def visit_Call(self, node: ast.Call) -> Any:
        function, files = self._meaning(node.func), self._files
        if self._opens(node):
            return _filled("_golf_iter(IT)", node, self._read(node, _lines))
        match node:
            case ast.Call(args=[file]) if function == "json.load":
                return self._parsed(self._opening(file), node)
            case ast.Call(args=[text]) if function == "json.loads":
                return self._parsed(self._whole(text, through_variables=True), node)
            case ast.Call(args=[name]) if function in ("os.path.exists", "os.path.isfile"):
                return literal(_FILE_TESTS[function.rpartition(".")[2]](files.located(name)), node)
            case ast.Call(ast.Attribute(name, test)) if test in _FILE_TESTS and files.is_path(name):
                return literal(_FILE_TESTS[test](files.located(name)), node)
            case _ if whole := self._whole(node):
                return self._read(whole, str)
            case ast.Call(ast.Attribute(file, "close")) if self._opening(file):
                return literal(None, node)
            case ast.Call(ast.Attribute(file, how), []) if how in _READERS and self._opening(file):
                return _filled(_READERS[how], node, self.visit(file))
            case ast.Call(args=[text]) if function in ("sys.stdout.write", "sys.stderr.write"):
                return _filled("_golf_print(IT, end='')", node, self.visit(text))
        if function in ("sys.stdout.flush", "sys.stderr.flush"):
            return literal(None, node)
        if function == "platform.system":
            return literal("Linux", node)
        if function == "print":
            self._simplify_print(node)
        return self._as_text(node) or self.generic_visit(node)

    def _simplify_print(self, call: ast.Call) -> None:
        """Both streams are one, and `*values` are joined first."""
        call.keywords = [
            each
            for each in call.keywords
            if not (
                each.arg == "file" and self._meaning(each.value) in ("sys.stdout", "sys.stderr")
            )
        ]
        if any(isinstance(each, ast.Starred) for each in call.args):
            given = [each for each in call.keywords if each.arg == "sep"]
            call.keywords = [each for each in call.keywords if each not in given]
            texts = _filled("[f'{each!s}' for each in IT]", call, ast.List(call.args, ast.Load()))
            join = _filled("IT.join", call, given[0].value if given else literal(" ", call))
            call.args = [ast.copy_location(ast.Call(join, [texts], []), call)]

    def _meaning(self, node: ast.expr) -> str:
        return full_name(node, self._meanings)

    def _as_text(self, node: ast.expr) -> ast.expr | None:
        """A path is only of use for reading, which is done by now, so its text will do."""
        if (name := self._files.name(node)) is None:
            return None
        names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
        is_path = any(re.match("pathlib|os|__file__", self._meaning(each)) for each in names)
        return literal(str(name), node) if is_path or not isinstance(name, str) else None

    def _opens(self, call: ast.Call) -> bool:
        match call.func:
            case ast.Attribute(name, "open"):
                return self._files.is_path(name)
        return self._meaning(call.func) == "open" and not self._defines_open

    def _opening(self, file: ast.expr) -> ast.Call | None:
        if isinstance(file, ast.Call) and self._opens(file):
            return file
        return self._open.get(file.id) if isinstance(file, ast.Name) else None

    def _whole(self, text: ast.expr, through_variables: bool = False) -> ast.Call | None:
        """The call that opens a file, if the text is all of that file."""
        match text:
            case ast.Call(ast.Attribute(name, "read_text")) if self._files.is_path(name):
                return text
            case ast.Call(ast.Attribute(file, "read"), []):
                is_fresh = through_variables or isinstance(file, ast.Call)
                return self._opening(file) if is_fresh else None
        return None

    def _read(self, call: ast.Call, parse: Callable[[str], object]) -> ast.expr:
        return self._files.read(call, self._function, parse)

    def _parsed(self, opening: ast.Call | None, place: ast.Call) -> ast.expr:
        if opening is None:
            problem = "JSON is read as the page is built, so it must come straight from a file"
            raise self._files.refusal(place, problem, 'write json.load(open("data.json")).')
        if place.keywords:
            problem = "JSON is read as the page is built, with no options"
            raise self._files.refusal(place, problem, "convert the values after loading them.")
        return self._read(opening, _json)


def _json(text: str) -> object:
    value = json.loads(text)
    members = [value]
    for _ in range(_DEEPEST_JSON):
        inner = (
            each.values() if isinstance(each, dict) else each
            for each in members
            if isinstance(each, list | dict)
        )
        members = [*chain.from_iterable(inner)]
    if members:
        raise ValueError(f"it is nested over {_DEEPEST_JSON} deep")
    return value


def _lines(text: str) -> list[str]:
    return re.findall(".*\n|.+", text)


def _put_at_only_use(block: ast.If, file: str, call: ast.Call) -> bool:
    """Opens the file where it is read, if that happens once. The page then holds no iterator."""

    def uses(node: ast.AST) -> list[ast.AST]:
        return [each for each in ast.walk(node) if getattr(each, "id", None) == file]

    found = uses(block)
    loops = [each for each in ast.walk(block) if isinstance(each, _REPEATING) and uses(each)]
    makers = [each for each in ast.walk(block) if hasattr(each, "generators") and uses(each)]
    sources = [getattr(each, "iter", None) for each in loops]
    sources += [each.generators[0].iter for each in makers]
    if len(found) != 1 or not all(source and uses(source) for source in sources):
        return False
    _Replacer(file, call).visit(block)
    return True


class _Replacer(ast.NodeTransformer):
    def __init__(self, name: str, value: ast.expr) -> None:
        self._name, self._value = name, value

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._value if node.id == self._name else node


def _filled(code: str, place: ast.AST, value: ast.expr) -> ast.expr:
    """The expression, with this in the place of `IT`."""
    made = ast.parse(code, mode="eval").body
    for node in ast.walk(made):
        ast.copy_location(node, place)
    filled: ast.expr = _Replacer("IT", value).visit(made)
    return filled
