"""What a module's source tells about its globals."""

import ast
import builtins
from collections import Counter

from golf.compiler.python.scope import bound_names, declared_names, own_nodes
from golf.rules.terminal.game import copied

# Each call of a function would make these afresh for its class.
_MAKE_OBJECTS = ast.Call | ast.List | ast.Dict | ast.Set


def rebound(tree: ast.Module) -> set[str]:
    """The globals that are set more than once. To import a name again changes nothing."""
    counts = Counter(bound_names(tree.body))
    imports = [node for node in own_nodes(tree.body) if isinstance(node, ast.alias)]
    counts -= Counter(bound_names(imports))
    counts.update(set(bound_names(imports)))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            names = declared_names(node.body, ast.Global).intersection(bound_names(node.body))
            counts.update([*names, *names])
    return {name for name, times in counts.items() if times > 1}


def built_in_at_first(tree: ast.Module) -> list[str]:
    """The globals that are called before they are set, as in `sum = sum(scores)`."""
    called, bound = set[str](), dict[str, bool]()
    for node in own_nodes(tree.body):
        for call in ast.walk(node.value) if isinstance(node, ast.Assign) else [node]:
            if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
                called.add(call.func.id)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bound.setdefault(node.id, node.id in called)
    return [name for name, is_early in bound.items() if is_early and hasattr(builtins, name)]


def with_classes_lifted(tree: ast.Module) -> ast.Module:
    """A copy, in which a function's class that needs nothing of it stands at the top level."""
    tree = copied(tree)
    for function in [each for each in tree.body if isinstance(each, ast.FunctionDef)]:
        for node in [each for each in function.body if isinstance(each, ast.ClassDef)]:
            others = [each for each in function.body if each is not node]
            own = _variables(function, others)
            used = _free_names(node)
            is_plain = not any(isinstance(each, _MAKE_OBJECTS) for each in own_nodes(node.body))
            if (
                is_plain
                and own.isdisjoint({*used, node.name})
                and node.name not in bound_names(tree.body)
            ):
                function.body = others or [ast.copy_location(ast.Pass(), node)]
                needed = [
                    at
                    for at, each in enumerate(tree.body)
                    if each is function or (isinstance(each, ast.ClassDef) and each.name in used)
                ]
                tree.body.insert(needed[-1] + 1, node)
    return tree


def _free_names(node: ast.ClassDef) -> set[str]:
    found = set[str]()
    for part in [*node.bases, *node.decorator_list, *node.body]:
        names = {each.id for each in ast.walk(part) if isinstance(each, ast.Name)}
        if isinstance(part, ast.FunctionDef):
            own = _variables(part, part.body)
            names -= own - declared_names(part.body, ast.Nonlocal)
        found |= names
    return found


def _variables(function: ast.FunctionDef, body: list[ast.stmt]) -> set[str]:
    parameters = (each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg))
    return {*parameters, *bound_names(body)}
