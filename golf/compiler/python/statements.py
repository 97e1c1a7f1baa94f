"""Reading Python's statements and functions."""

import ast
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from types import FunctionType

from golf.compiler.code import nodes
from golf.compiler.code.nodes import (
    Block,
    Constant,
    Expression,
    Parameter,
    Routine,
    Statement,
    Unknown,
)
from golf.compiler.python.expressions import OPERATORS, Expressions
from golf.compiler.python.patterns import pattern_test
from golf.compiler.python.scope import Scope, own_names

Definition = ast.FunctionDef | ast.Lambda
_FIXES: dict[type, str] = {
    ast.Try: "test for the case with `if` before it can raise.",
    ast.Import: "import it at the top of the file.",
    ast.ImportFrom: "import it at the top of the file.",
    ast.ClassDef: "define the class at the top level of the file.",
    ast.Delete: "leave the variable as it is.",
}


def read_function(definition: Definition, function: FunctionType) -> Routine:
    """A function that exists already, so its defaults and captured variables are constants."""
    captured = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # It was never set.
            captured[name] = cell.cell_contents
    names = [each.arg for each in (*definition.args.posonlyargs, *definition.args.args)]
    values = dict(zip(names[::-1], (function.__defaults__ or ())[::-1], strict=False))
    values |= function.__kwdefaults__ or {}
    defaults = {n: Constant(value, n, line=definition.lineno) for n, value in values.items()}
    return _routine(definition, ChainMap(captured, function.__globals__), defaults)


def _closure(definition: Definition, outer: Expressions) -> Expression:
    given = definition.args
    pairs = [
        *zip([*given.posonlyargs, *given.args][::-1], given.defaults[::-1], strict=False),
        *zip(given.kwonlyargs, given.kw_defaults, strict=True),
    ]
    defaults = {each.arg: outer.read(value) for each, value in pairs if value}
    return nodes.Function(_routine(definition, outer.scope, defaults), line=definition.lineno)


def _routine(
    definition: Definition, outer: Scope | Mapping[str, object], defaults: Mapping[str, Expression]
) -> Routine:
    line, given = definition.lineno, definition.args
    parent = outer.routine if isinstance(outer, Scope) else None
    routine = Routine(getattr(definition, "name", "lambda"), line, parent)
    scope = Scope(routine, outer)
    routine.parameters = (
        *[
            Parameter(scope.declare(a.arg), "positional", defaults.get(a.arg))
            for a in (*given.posonlyargs, *given.args)
        ],
        *[Parameter(scope.declare(a.arg), "rest", None) for a in [given.vararg] if a],
        *[
            Parameter(scope.declare(a.arg), "keyword", defaults.get(a.arg))
            for a in given.kwonlyargs
        ],
    )
    for parameter in routine.parameters:
        parameter.local.assignments = 1
    for name in own_names(definition):
        scope.declare(name)
    python = Expressions(scope, _closure)
    if given.kwarg:
        routine.body = (_unknown(f"`**{given.kwarg.arg}`", "name each parameter.", line),)
    elif isinstance(definition, ast.Lambda):
        routine.body = (nodes.Return(python.read(definition.body), line=line),)
    else:
        routine.body = _block(definition.body, python)
    return routine


def _block(statements: Sequence[ast.stmt], python: Expressions) -> Block:
    return tuple(made for node in statements for made in _statement(node, python))


def _statement(node: ast.stmt, python: Expressions) -> Iterator[Statement]:
    read, scope, line = python.read, python.scope, node.lineno
    match node:
        case ast.Assign(targets, value):
            yield nodes.Assign(python.each(targets), read(value), line=line)
        case ast.AnnAssign(target, _, ast.expr() as value):
            yield nodes.Assign((read(target),), read(value), line=line)
        case ast.AugAssign(target, op, value) if type(op) in OPERATORS:
            yield nodes.Update(read(target), OPERATORS[type(op)], read(value), line=line)
        case ast.FunctionDef(name, decorator_list=decorators):
            # A cache changes nothing in a function that always gives the same answer.
            if all(_is_cache(each, python) for each in decorators):
                yield nodes.Assign((scope.store(name, line),), _closure(node, python), line=line)
            else:
                yield _unknown("a decorator on an inner function", "leave it out.", line)
        case ast.Delete(targets) if all(isinstance(each, ast.Subscript) for each in targets):
            for place in python.each(targets):
                assert isinstance(place, nodes.Item | nodes.Slice)
                yield nodes.Delete(place, line=line)
        case ast.Assert(test):
            yield nodes.Aside((read(test),), line=line)
        case ast.Expr(ast.Yield(given)):
            scope.routine.is_generator = True
            yield nodes.Yield(read(given) if given else Constant(None, line=line), line=line)
        case ast.Expr(ast.YieldFrom(source)):
            scope.routine.is_generator = True
            item = nodes.Read(scope.hidden("yielded"), line=line)
            item.local.assignments = 2
            yield nodes.For(item, read(source), (nodes.Yield(item, line=line),), (), line=line)
        case (
            ast.Expr(ast.Constant()) | ast.Pass() | ast.AnnAssign() | ast.Nonlocal() | ast.Global()
        ):
            pass
        case ast.Expr(value):
            match expression := read(value):
                case nodes.Call(Constant(function), arguments) if function is print:
                    yield nodes.Aside(arguments, line=line)
                case _:
                    yield nodes.Evaluate(expression, line=line)
        case ast.If(test, yes, no):
            yield nodes.If(read(test), _block(yes, python), _block(no, python), line=line)
        case ast.For(target, source, body, otherwise):
            members = read(source)
            with scope.looping():
                place, inside = read(target), _block(body, python)
            yield nodes.For(place, members, inside, _block(otherwise, python), line=line)
        case ast.While(test, body, otherwise):
            with scope.looping():
                goes_on, inside = read(test), _block(body, python)
            yield nodes.While(goes_on, inside, _block(otherwise, python), line=line)
        case ast.Match():
            yield from _as_ifs(node, python)
        case ast.Return(given):
            yield nodes.Return(read(given) if given else Constant(None, line=line), line=line)
        case ast.Break():
            yield nodes.Break(line=line)
        case ast.Continue():
            yield nodes.Continue(line=line)
        case ast.Raise():
            yield nodes.Raise(line=line)
        case _:
            word = ast.unparse(node).split()[0].rstrip(":")
            fix = _FIXES.get(type(node), "write it with plainer statements.")
            yield _unknown(f"a `{word}` statement", fix, line)


def _as_ifs(node: ast.Match, python: Expressions) -> Block:
    subject = nodes.Read(python.scope.hidden("subject"), line=node.lineno)
    subject.local.assignments = 2
    chain: Block = ()
    for case in reversed(node.cases):
        test, line = pattern_test(case.pattern, subject, python), case.pattern.lineno
        if case.guard:
            test = nodes.Logical("and", (test, python.read(case.guard)), line=line)
        chain = (nodes.If(test, _block(case.body, python), chain, line=line),)
    return (nodes.Assign((subject,), python.read(node.subject), line=node.lineno), *chain)


def _is_cache(decorator: ast.expr, python: Expressions) -> bool:
    found = python.read(decorator.func if isinstance(decorator, ast.Call) else decorator)
    return isinstance(found, Constant) and found.value in (cache, lru_cache)


def _unknown(what: str, fix: str, line: int) -> Statement:
    return nodes.Evaluate(Unknown(what, fix, line=line), line=line)
