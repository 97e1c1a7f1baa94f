"""A `match` statement as the chain of `if`s that means the same."""

import ast

from golf.compiler.symbolic.values import OutsideSubset

_SUBJECT = "<subject>"


def as_ifs(node: ast.Match) -> list[ast.stmt]:
    """Cases may be values, alternatives, tuples of those, and `_`, with any guard."""
    subject = ast.Name(_SUBJECT, ast.Load())
    chain: list[ast.stmt] = []
    for case in reversed(node.cases):
        tests = [_test(case.pattern, subject), *([case.guard] if case.guard else [])]
        chain = [ast.If(ast.BoolOp(ast.And(), tests), case.body, chain)]
    statements = [ast.Assign([ast.Name(_SUBJECT, ast.Store())], node.subject), *chain]
    return [ast.fix_missing_locations(ast.copy_location(each, node)) for each in statements]


def _test(pattern: ast.pattern, subject: ast.expr) -> ast.expr:
    match pattern:
        case ast.MatchValue():
            return ast.Compare(subject, [ast.Eq()], [pattern.value])
        case ast.MatchSingleton():
            return ast.Compare(subject, [ast.Is()], [ast.Constant(pattern.value)])
        case ast.MatchOr():
            return ast.BoolOp(ast.Or(), [_test(each, subject) for each in pattern.patterns])
        case ast.MatchAs(pattern=None, name=None):
            return ast.Constant(True)
        case ast.MatchSequence():
            length = ast.Call(ast.Name("len", ast.Load()), [subject], [])
            fits = ast.Compare(length, [ast.Eq()], [ast.Constant(len(pattern.patterns))])
            members = [
                _test(each, ast.Subscript(subject, ast.Constant(at), ast.Load()))
                for at, each in enumerate(pattern.patterns)
            ]
            return ast.BoolOp(ast.And(), [fits, *members])
    raise OutsideSubset(f"the pattern `{ast.unparse(pattern)}`", pattern.lineno)
