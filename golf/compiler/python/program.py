"""Reading a whole program, its top level too, without running it.

Only imports, definitions and constants are run. Every other global becomes a `Local` of its
module's routine, and stands in the module in the place of a value, where functions find it.
"""

import __future__

import ast
import builtins
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import EnumType
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from golf.base.errors import Unsupported, suggest
from golf.compiler.code import nodes
from golf.compiler.code.classes import MISSING, open_up
from golf.compiler.code.nodes import Local, Routine, TopLevel
from golf.compiler.python.scope import Scope, bound_names
from golf.compiler.python.statements import read_top_level
from golf.compiler.python.static import is_declaring, static_value
from golf.compiler.python.top_level import built_in_at_first, rebound, with_classes_lifted
from golf.rules.budget import BUILTINS
from golf.rules.dice import MODULE_NAME
from golf.rules.source import Source
from golf.rules.terminal.game import TerminalGame, copied

_OWN_CLASS = ("cls", "__class__", "type(self)")


class Program(NamedTuple):
    source: Source
    main: TopLevel
    trees: Mapping[Path, ast.Module]


def read_program(game: TerminalGame) -> Program:
    files = _Files(game)
    main = files.module(game.source.path, MODULE_NAME)
    main.read()
    return Program(
        Source(game.source.path, main.tree, main.names), TopLevel(main.routine), files.trees
    )


class _Files:
    """The program's file, and those beside it that it imports."""

    def __init__(self, game: TerminalGame) -> None:
        self.beside = {name: each.path for name, each in game.modules.items()}.get
        self.trees = {each.path: with_classes_lifted(each.tree) for each in game.sources}
        self.modules: dict[str, _Module] = {}
        """By name, since Python runs the program's own file again if that is imported."""
        parts = [node for tree in self.trees.values() for node in ast.walk(tree)]
        spaces = {node.name for node in parts if isinstance(node, ast.ClassDef)}
        spaces |= {node.asname or node.name for node in parts if isinstance(node, ast.alias)}
        self._stores = stores = [
            n for n in parts if isinstance(n, ast.Attribute) and type(n.ctx) is ast.Store
        ]
        self.stored = {node.attr for node in stores}
        self.set_from_outside = {
            node.attr
            for node in stores
            if ast.unparse(node.value).rpartition(".")[2] in {*spaces, *_OWN_CLASS}
        }
        """The names that may be set as attributes of a module or a class."""
        self.untouched: set[int] = set()

    def set_on(self, owner: str) -> set[str]:
        return {node.attr for node in self._stores if ast.unparse(node.value) == owner}

    def module(self, path: Path, name: str) -> "_Module":
        self.modules[name] = _Module(self, path, name)
        return self.modules[name]


def _modules_of(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [each.name for each in node.names]
    return [node.module or ""] if isinstance(node, ast.ImportFrom) else []


class _Module:
    def __init__(self, files: _Files, path: Path, name: str) -> None:
        self._files, self._path, self.tree = files, path, files.trees[path]
        self.module, self.routine = ModuleType(name), Routine(path.stem, 1, file=path)
        self.names: dict[str, Any] = vars(self.module)
        self.names.update(__file__=str(path), __builtins__=BUILTINS)
        self._scope = Scope(self.routine, self.names)
        self.names["__doc__"] = ast.get_docstring(self.tree, clean=False)
        if name == MODULE_NAME:
            self._scope.imported["__name__"] = "__main__"
        self._left: list[ast.stmt | nodes.Statement] = []
        """What runs on the page."""
        self._changed = rebound(self.tree)

    def read(self) -> None:
        for name in sorted(self._changed):
            self._variable(name)
        for name in built_in_at_first(self.tree):
            self._changed.add(name)
            self._bind(name, vars(builtins)[name], 1)
        with self._listed():
            for statement in self.tree.body:
                self._statement(statement)
        self.routine.body = tuple(
            made
            for each in self._left
            for made in (
                read_top_level([each], self._scope) if isinstance(each, ast.stmt) else [each]
            )
        )

    @contextmanager
    def _listed(self) -> Iterator[None]:
        """Dataclasses look their module up by name."""
        name = self.module.__name__
        listed, sys.modules[name] = sys.modules.get(name), self.module
        try:
            yield
        finally:
            del sys.modules[name]
            if listed:
                sys.modules[name] = listed

    def _variable(self, name: str) -> Local:
        held = self.names.get(name)
        if not (isinstance(held, Local) and held.owner is self.routine):
            held = self.names[name] = Local(name, self.routine, is_global=True)
            self.routine.locals.append(held)
        return held

    def _leave(self, node: ast.stmt | nodes.Statement) -> None:
        for name in bound_names([node]) if isinstance(node, ast.stmt) else ():
            self._variable(name)
        self._left.append(node)
        self._files.untouched.clear()

    def _value(self, node: ast.expr) -> Any:
        known = {name: ast.Constant(str(value)) for name, value in self._scope.imported.items()}
        node = ast.fix_missing_locations(_Substitution(known).visit(copied(node)))
        return static_value(node, self.names, self._files.untouched)

    def _is_fixed(self, name: str) -> bool:
        is_main = self.module.__name__ == MODULE_NAME
        return name not in self._changed and (is_main or name not in self._files.set_from_outside)

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr(ast.Constant()) | ast.Pass() | ast.Global() | ast.AnnAssign(value=None):
                pass
            case ast.Import() | ast.ImportFrom():
                self._import(node)
            case ast.Try(body, [handler], otherwise, []) if all(map(_modules_of, body)):
                try:
                    for each in body:
                        self._statement(each)
                    chosen = otherwise
                except Unsupported:
                    chosen = handler.body
                for each in chosen:
                    self._statement(each)
            case ast.If(test, yes, no) if isinstance(holds := self._value(test), bool):
                for each in yes if holds else no:
                    self._statement(each)
            case ast.FunctionDef(name) if name not in self._changed and self._is_declared(node):
                self._define(node)
            case ast.ClassDef():
                self._class(node)
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                ast.Name(name), _, ast.expr() as value
            ):
                found = self._value(value) if self._is_fixed(name) else MISSING
                if found is MISSING:
                    self._leave(node)
                else:
                    self.names[name] = found
                    if not isinstance(value, ast.Name | ast.Attribute):
                        self._files.untouched.add(id(found))
            case _:
                self._leave(node)

    def _run(self, node: ast.stmt, names: dict[str, Any]) -> None:
        tree = ast.fix_missing_locations(ast.Module([node], []))
        try:
            flags = __future__.annotations.compiler_flag
            exec(compile(tree, str(self._path), "exec", flags, dont_inherit=True), names)
        except Exception as error:
            is_missing = isinstance(error, ImportError)
            raise Unsupported(
                f"this line raised {type(error).__name__}: {error}",
                file=self._path,
                line=node.lineno,
                fix="import only Python's own modules, and files beside this one."
                if is_missing
                else "build it from constants that stand above it.",
            ) from None

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            source = alias.name if isinstance(node, ast.Import) else node.module or ""
            if not (path := self._files.beside(source)):
                found: dict[str, Any] = {"__builtins__": BUILTINS}
                one = (
                    ast.Import([alias])
                    if isinstance(node, ast.Import)
                    else ast.ImportFrom(source, [alias], node.level)
                )
                self._run(ast.copy_location(one, node), found)
                for name, held in found.items():
                    self._bind(name, held, node.lineno)
                continue
            if source not in self._files.modules:
                self._start(self._files.module(path, source), node.lineno)
            other = self._files.modules[source]
            if isinstance(node, ast.Import):
                self._bind(alias.asname or source, other.module, node.lineno)
                continue
            public = other.names.get("__all__", [n for n in other.names if not n.startswith("_")])
            for name in public if alias.name == "*" else [alias.name]:
                if name not in other.names:
                    fix = suggest(name, public)
                    raise Unsupported(
                        f"{source} has no {name}", file=self._path, line=node.lineno, fix=fix
                    )
                self._bind(alias.asname or name, other.names[name], node.lineno)

    def _start(self, other: "_Module", line: int) -> None:
        other.read()
        if other.routine.body:
            call = nodes.Call(nodes.Constant(TopLevel(other.routine), line=line), (), line=line)
            self._leave(nodes.Evaluate(call, line=line))

    def _bind(self, name: str, held: object, line: int) -> None:
        """Another module's variable is imported with the value that it has at this moment."""
        if not isinstance(held, Local) and name not in self._changed:
            self.names[name] = held
            return
        self._variable(name)
        place, value = self._scope.store(name, line), self._scope.meaning(held, name, line)
        self._left.append(nodes.Assign((place,), value, line=line))

    def _is_declared(self, node: ast.FunctionDef | ast.ClassDef) -> bool:
        return all(is_declaring(each, self.names) for each in node.decorator_list)

    def _define(self, node: ast.FunctionDef) -> None:
        self._run(self._with_defaults(node), self.names)

    def _with_defaults(
        self, node: ast.FunctionDef, own: frozenset[str] = frozenset()
    ) -> ast.FunctionDef:
        def held(default: ast.expr) -> ast.expr:
            is_own = any(isinstance(n, ast.Name) and n.id in own for n in ast.walk(default))
            is_constant = is_own or self._value(default) is not MISSING
            return default if is_constant else self._in_variable("default", default)

        copy = copied(node)
        copy.args.defaults = list(map(held, node.args.defaults))
        copy.args.kw_defaults = [each and held(each) for each in node.args.kw_defaults]
        return copy

    def _in_variable(self, stem: str, value: ast.expr, may_change: bool = False) -> ast.expr:
        """Has the page work the value out here, and gives a name for the variable that holds it."""
        name = f"{stem} {len(self.routine.locals)}"
        local = self._variable(name)
        local.captured, local.set_elsewhere = True, may_change
        local.assignments += may_change
        target = ast.copy_location(ast.Name(name, ast.Store()), value)
        self._leave(ast.copy_location(ast.Assign([target], value), value))
        return ast.copy_location(ast.Name(name, ast.Load()), value)

    def _class(self, node: ast.ClassDef) -> None:
        """Its body runs now, but for the values that only the page can work out."""
        copy, own = copied(node), dict[str, ast.expr]()
        bases = [self._value(each) for each in node.bases]
        is_enum = any(isinstance(base, EnumType) for base in bases)
        for at, member in enumerate(copy.body):
            match member:
                case ast.FunctionDef() if self._is_declared(member):
                    copy.body[at] = self._with_defaults(member, frozenset(own))
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                    ast.Name(name), _, ast.expr() as value
                ):
                    value = _Substitution(own).visit(copied(value))
                    may_change = name in self._files.set_from_outside
                    is_alias = isinstance(value, ast.Name) and value.id in bound_names(node.body)
                    if not is_alias and (may_change or self._value(value) is MISSING):
                        if is_enum:
                            raise self._refusal(
                                member, "an enum's value that is no constant", "write it out."
                            )
                        value = member.value = self._in_variable(name, value, may_change)
                    own[name] = value
                case ast.ClassDef() if _is_literal_class(member):
                    pass
                case ast.Expr(ast.Constant()) | ast.Pass() | ast.AnnAssign(value=None):
                    pass
                case ast.FunctionDef():
                    raise self._refusal(
                        member, "this decorator on a method", "call it in the method."
                    )
                case _:
                    raise self._refusal(
                        member, "this statement in a class", "move it out of the class."
                    )
        if node.name in self._changed or not self._is_declared(node):
            fix = "define the class once, with no decorator of your own."
            raise self._refusal(node, f"the class {node.name}, which is replaced", fix)
        self._run(copy, self.names)
        for name in sorted(self._files.set_on(node.name)):
            if not hasattr(self.names[node.name], name):
                local = self._variable(f"{name} {len(self.routine.locals)}")
                setattr(self.names[node.name], name, local)
        open_up(self.names[node.name], self._files.stored)

    def _refusal(self, node: ast.stmt, what: str, fix: str) -> Unsupported:
        return Unsupported(
            f"the compiler does not know {what}", file=self._path, line=node.lineno, fix=fix
        )


def _is_literal_class(node: ast.ClassDef) -> bool:
    """Whether its body calls nothing of the program's, as an enum inside a class does not."""
    values = (each for each in node.body if not isinstance(each, ast.FunctionDef))
    calls = (part for each in values for part in ast.walk(each) if isinstance(part, ast.Call))
    return all(ast.unparse(call.func).rpartition(".")[2] in ("auto", "field") for call in calls)


class _Substitution(ast.NodeTransformer):
    """Puts in the place of each of a class's earlier names what it was set to."""

    def __init__(self, values: Mapping[str, ast.expr]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._values.get(node.id, node) if isinstance(node.ctx, ast.Load) else node
