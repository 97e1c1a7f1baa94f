"""Running Python as rules: its steps are counted, its dice are golf's, and so are its helpers'."""

import ast
import builtins
import sys
from collections.abc import Mapping, Sequence
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from golf.rules.budget import BUILTINS, count_steps
from golf.rules.dice import RANDOM

# The modules beside the latest rules file that it imported, by name.
_helpers: dict[str, ast.Module] = {}


def run_as_rules(tree: ast.Module, module: ModuleType) -> bool:
    """Run a rules file, whose tree is changed. Says whether it or a helper imports `random`."""
    while _helpers:  # They may have been edited, or belong to another game.
        sys.modules.pop(_helpers.popitem()[0], None)
    folder = str(Path(str(module.__file__)).parent)
    sys.path.append(folder)
    try:
        _run(tree, module)
    finally:
        sys.path.remove(folder)
    return any(map(_imports_random, [tree, *_helpers.values()]))


def _run(tree: ast.Module, module: ModuleType) -> None:
    vars(module)["__builtins__"] = BUILTINS
    sys.modules[module.__name__] = module  # Dataclasses look their module up by name.
    exec(compile(count_steps(tree), str(module.__file__), "exec"), vars(module))


def _import(
    name: str,
    globals: Mapping[str, Any] | None = None,
    locals: Mapping[str, Any] | None = None,
    fromlist: Sequence[str] = (),
    level: int = 0,
) -> ModuleType:
    if name == "random" and not level:
        return RANDOM
    importer = globals and globals.get("__file__")
    if importer and not level and name.isidentifier() and name not in sys.modules:
        beside = Path(importer).with_name(f"{name}.py").resolve()
        spec = find_spec(name)
        if spec and spec.origin and Path(spec.origin).resolve() == beside:
            _helpers[name] = ast.parse(beside.read_bytes(), spec.origin)
            _run(_helpers[name], module_from_spec(spec))
    return builtins.__import__(name, globals, locals, fromlist, level)


def _imports_random(tree: ast.Module) -> bool:
    for node in ast.walk(tree):
        match node:
            case ast.alias(name="random") | ast.ImportFrom(module="random"):
                return True
            case ast.Call(func=ast.Name(id="__import__")):
                return True
    return False


BUILTINS["__import__"] = _import
