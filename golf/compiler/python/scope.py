"""Which variable, or which constant, a name stands for."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from golf.compiler.code.nodes import Constant, Local, Read, Routine, Unknown


class Scope:
    """The names of one function, or of one comprehension in it."""

    def __init__(
        self, routine: Routine, outer: Scope | Mapping[str, object], is_comprehension: bool = False
    ) -> None:
        self.routine, self._outer, self._is_comprehension = routine, outer, is_comprehension
        self._locals: dict[str, Local] = {}
        self._in_loop = is_comprehension

    def declare(self, name: str) -> Local:
        if name not in self._locals:
            self._locals[name] = self.hidden(name)
        return self._locals[name]

    def hidden(self, name: str) -> Local:
        """A variable that no name in the source reaches."""
        self.routine.locals.append(Local(name, self.routine, self._is_comprehension))
        return self.routine.locals[-1]

    def read(self, name: str, line: int) -> Read | Constant | Unknown:
        scope: Scope | Mapping[str, object] = self
        while isinstance(scope, Scope):
            if local := scope._locals.get(name):
                local.captured |= local.owner is not self.routine
                return Read(local, line=line)
            scope = scope._outer
        for names in (scope, vars(builtins)):
            if name in names:
                return Constant(names[name], name, line=line)
        return Unknown(f"`{name}`, which is not defined", "define it, or import it.", line=line)

    def store(self, name: str, line: int) -> Read | Unknown:
        found = self.read(name, line)
        if not isinstance(found, Read):
            fix = "pass the value as an argument and return the new one, or keep it in the state."
            return Unknown(f"setting `{name}`, which lives outside the function", fix, line=line)
        repeats = self._in_loop or found.local.owner is not self.routine
        found.local.assignments += 1 + repeats
        return found

    @contextmanager
    def looping(self) -> Iterator[None]:
        before, self._in_loop = self._in_loop, True
        yield
        self._in_loop = before


def own_names(definition: ast.FunctionDef | ast.Lambda) -> list[str]:
    """The names that a function sets, and does not declare `global` or `nonlocal`."""
    names, foreign = [], set()
    stack: list[ast.AST] = (
        [*definition.body] if isinstance(definition.body, list) else [definition.body]
    )
    while stack:
        match node := stack.pop(0):
            case ast.Name(name, ast.Store() | ast.Del()):
                names.append(name)
            case ast.Global(declared) | ast.Nonlocal(declared):
                foreign.update(declared)
            case ast.FunctionDef(name) | ast.ClassDef(name):
                names.append(name)
            case ast.comprehension(_, source, conditions):
                stack[:0] = [source, *conditions]
            case ast.alias(name, other):
                names.append(other or name.partition(".")[0])
            case ast.Lambda():
                pass
            case _:
                if isinstance(node, ast.MatchAs | ast.MatchStar) and node.name:
                    names.append(node.name)
                stack[:0] = ast.iter_child_nodes(node)
    return [name for name in names if name not in foreign]
