"""Finding the source of a function that the rules have made, and reading it."""

import ast
import inspect
from collections import defaultdict
from pathlib import Path
from types import CodeType, FunctionType

from golf.compiler.code.nodes import Routine
from golf.compiler.python.statements import read_function
from golf.rules.source import Source, parse_python

Definition = ast.FunctionDef | ast.Lambda


class Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._routines: dict[FunctionType, Routine | None] = {}
        self._in_rules: set[Routine] = set()
        self._files = {str(source.path): _definitions(source.tree)}

    def routine(self, function: object) -> Routine | None:
        """None for anything but a function of the rules file, or of a module beside it."""
        # A wrapper of the user's own may change what the function does; a cache does not.
        if hasattr(function, "cache_info") and callable(function):
            function = inspect.unwrap(function)
        if not isinstance(function, FunctionType):
            return None
        if function not in self._routines:
            path = Path(function.__code__.co_filename)
            is_own = path.is_file() and path.parent.resolve() == self.source.path.parent.resolve()
            self._routines[function] = self.read(function) if is_own else None
        return self._routines[function]

    def read(self, function: FunctionType) -> Routine | None:
        """A new tree each time, for a function from any file."""
        code = function.__code__
        if code.co_filename not in self._files:
            self._files[code.co_filename] = _definitions(parse_python(Path(code.co_filename)))
        found = self._files[code.co_filename][code.co_name, code.co_firstlineno]
        if len(found) > 1:
            found = [each for each in found if _holds(each, code)][-1:]
        routine = read_function(found[0], function) if found else None
        if routine and code.co_filename == str(self.source.path):
            self._in_rules.add(routine)
        return routine

    def is_in_rules(self, routine: Routine) -> bool:
        """Whether its lines are those of the rules file."""
        return self.is_in_rules(routine.parent) if routine.parent else routine in self._in_rules


def _definitions(tree: ast.Module) -> dict[tuple[str, int], list[Definition]]:
    """By name and first line, outer ones first."""
    found = defaultdict(list)
    for node in ast.walk(tree):
        if isinstance(node, Definition):
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            found[getattr(node, "name", "<lambda>"), first].append(node)
    return found


def _holds(definition: Definition, code: CodeType) -> bool:
    """Tells apart lambdas that share a line."""
    body = definition.body if isinstance(definition, ast.Lambda) else definition
    start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    spans = [span for span in code.co_positions() if span[3]]
    return bool(spans) and all(start <= span[::2] and span[1::2] <= end for span in spans)
