"""Rewrites that keep a script's meaning. Each function says why it may.

They rest on one assumption: that no function reads a `let` or a `const` before its declaration has
run, which would be an error.
"""

import math
import operator
import re
from collections.abc import Callable, Container
from itertools import groupby, takewhile

from golf.shrink.checks.scopes import ScopedName, Scopes, declared_by
from golf.shrink.checks.syntax import (
    CLASSES,
    DECLARATIONS,
    FUNCTION_DECLARATIONS,
    FUNCTION_EXPRESSIONS,
    FUNCTIONS,
    JUMPS,
    Syntax,
    is_directive,
    read_script,
)
from golf.shrink.code.brackets import bracketed, drop_brackets

_MOST_ROUNDS = 5
_LEAST_GAIN = 1000  # Another round is not worth it after one that removed one node in so many.
_LITERALS = {"number", "string", "true", "false", "null"}
_BOOLEANS = {"true": "!0", "false": "!1"}
_TAKES_A_STATEMENT = {"if_statement", "else_clause", "for_statement", "for_in_statement"}
_TAKES_A_STATEMENT |= {"while_statement", "do_statement"}
_NEEDS_ITS_BLOCK = {*FUNCTION_DECLARATIONS, "lexical_declaration", "class_declaration"}
_NEEDS_ITS_BLOCK |= {"verbatim", "labeled_statement"}
_HOLDS_NO_IF = {*JUMPS, "expression_statement"}
_DECIMAL = re.compile(r"(0|[1-9]\d*)?(\.\d*)?(e[+-]?\d+)?|0x[\da-f]+", re.IGNORECASE)
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}


def simplify(program: Syntax, fixed: Container[str], owns_names: bool) -> None:
    """Variables whose names are `fixed` stay, and top-level ones unless the script `owns_names`."""
    size = 0
    for _ in range(_MOST_ROUNDS):
        scopes = Scopes(program)
        constants = [
            variable
            for variable in scopes.private(fixed, owns_names)
            if len(variable.declarations) == 1 and not variable.is_written
        ]
        unchanging = {variable.declarations[0] for variable in constants}
        order = {node: at for at, node in enumerate(program.walk())}
        for node in order:
            _const_to_let(node, unchanging)
        for variable in constants:
            _inline_constant(variable, order)
            _drop_if_unused(variable)
        nodes = list(program.walk())
        for node in reversed(nodes):
            kind = node.kind
            for rewrite in _REWRITES.get(kind, ()):
                if node.kind == kind:
                    rewrite(node)
        if abs(size - len(nodes)) <= len(nodes) // _LEAST_GAIN:
            break
        size = len(nodes)
    _spell_constants(program)


def cannot_fail(code: str) -> bool:
    program = read_script(code)
    return program is not None and all(map(_is_inert, program.operands))


def _const_to_let(node: Syntax, unchanging: set[Syntax]) -> None:
    """They differ only when something assigns to the variable."""
    keyword = node.get("kind") if node.kind in ("lexical_declaration", "for_in_statement") else None
    if keyword and keyword.text == "const" and unchanging.issuperset(declared_by(node)):
        keyword.text = "let"


def _inline_constant(variable: ScopedName, order: dict[Syntax, int]) -> None:
    """`let a = 5; f(a)` becomes `let a = 5; f(5)`, where nothing assigns to `a`."""
    declarator = variable.declarations[0].parent
    value = declarator.get("value") if declarator.kind == "variable_declarator" else None
    if not (value and _is_literal(value) and _stands_in_its_scope(declarator.parent, variable)):
        return
    spelling, count = "".join(leaf.text for leaf in value.walk()), len(variable.uses)
    pays = count * (len(spelling) - 2) <= len(spelling) + 4
    is_lexical = declarator.parent.kind == "lexical_declaration"
    comes_first = is_lexical and all(order[use] > order[declarator] for use in variable.uses)
    if pays and (comes_first or _runs_first(declarator)):
        for use in variable.uses:
            use.become(_expression(spelling))
        variable.uses = []


def _runs_first(declarator: Syntax) -> bool:
    """Whether nothing before it in its block can have read the variable, which is unset there."""
    statement = declarator.parent
    statements = takewhile(lambda each: each is not statement, statement.parent.operands)
    declarators = takewhile(lambda each: each is not declarator, statement.operands)
    return all(map(_is_inert, statements)) and all(map(_is_inert, declarators))


def _drop_if_unused(variable: ScopedName) -> None:
    owner = variable.declarations[0].parent
    if variable.uses or not _is_inert(owner):
        return
    if owner.kind in FUNCTION_DECLARATIONS and variable.declarations[0].role == "name":
        owner.become(_empty())
    elif owner.kind == "variable_declarator" and _stands_in_its_scope(owner.parent, variable):
        statement = owner.parent
        _set_declarators(statement, [each for each in statement.operands if each is not owner])


def _stands_in_its_scope(statement: Syntax, variable: ScopedName) -> bool:
    """Not in a branch, a `case` or the head of a loop."""
    block = statement.parent
    return block is variable.scope.node and block.kind in ("program", "statement_block")


def _is_literal(node: Syntax) -> bool:
    if node.kind == "unary_expression" and node.parts[0].text in ("-", "!"):
        return _number(node.parts[1]) is not None
    return node.kind in _LITERALS


def _is_inert(code: Syntax) -> bool:
    """Whether running it does nothing but make values."""
    pending = [code]
    for node in pending:
        if node.kind in DECLARATIONS or node.kind in ("array", "object", "empty_statement"):
            pending += node.operands
        elif node.kind == "binary_expression" and node.parts[1].text in _ARITHMETIC:
            if None in map(_number, node.operands):
                return False
        elif node.kind in CLASSES and not any(p.kind == "class_heritage" for p in node.parts):
            pending += node["body"].operands
        elif node.kind in ("variable_declarator", "pair", "method_definition", "field_definition"):
            pending += [part for part in node.parts if part.role == "value"]
            if any(part.parts for part in node.parts if part.role in ("name", "key", "property")):
                return False
        elif not (node.kind in FUNCTIONS or _is_literal(node) or is_directive(node)):
            return False
    return True


def _shorten_number(node: Syntax) -> None:
    if (value := _number(node)) is not None:
        node.text = min(_spelt(value), node.text, key=len)


def _use_double_quotes(node: Syntax) -> None:
    if '"' not in node.text:
        node.text = f'"{node.text[1:-1]}"'


def _fold_arithmetic(node: Syntax) -> None:
    """Python's floats are the same doubles, and these four operations are exactly rounded."""
    left, sign, right = node.parts
    a, b = _number(left), _number(right)
    if a is not None and b and sign.text in _ARITHMETIC:
        value = _ARITHMETIC[sign.text](a, b)
        if 0 <= value < math.inf and len(_spelt(value)) <= len(left.text + right.text) + 1:
            node.become(Syntax("number", _spelt(value)))


def _take_known_branch(node: Syntax) -> None:
    """`1 && a` and `0 ? b : a` become `a`."""
    test, sign, *_ = node.parts
    truth = _truth(test)
    if truth is None or sign.text not in ("?", "&&", "||"):
        return
    if sign.text == "?":
        taken = node["consequence" if truth else "alternative"]
    else:
        taken = node["right"] if truth == (sign.text == "&&") else test
    user = next(each for each in node.above() if each.kind != "parenthesized_expression")
    # `(1 && a.b)()` has no `this`, `typeof (1 && a)` may throw, and `a = 1 && (() => 0)` no name.
    is_reference = user.kind in ("call_expression", "unary_expression")
    kinds = {each.kind for each in taken.walk(whole={"arguments"})}
    if not is_reference and kinds.isdisjoint({*FUNCTION_EXPRESSIONS, *CLASSES, "verbatim"}):
        node.become(bracketed(taken))


def _take_known_statement(node: Syntax) -> None:
    """`if (0) a; else b` becomes `{b}`, unless `a` declares something that is hoisted."""
    truth = _truth(node["condition"].parts[1])
    hoisted = {"variable_declaration", "verbatim", *FUNCTION_DECLARATIONS}
    inside = node.walk(FUNCTIONS) if truth is not None else ()
    if truth is None or any(each.kind in hoisted or each.text == "var" for each in inside):
        return
    otherwise = node.get("alternative")
    taken = node["consequence"] if truth else otherwise.parts[1] if otherwise else _empty()
    node.become(Syntax("statement_block", parts=[_token("{"), taken, _token("}")]))


def _put_functions_last(block: Syntax) -> None:
    """They are hoisted in any case, and the declarations between them can then be joined."""
    if block.kind == "program" or block.parent.kind in FUNCTIONS:
        block.parts.sort(key=lambda part: (part.text == "}", part.kind in FUNCTION_DECLARATIONS))


def _join_statements(node: Syntax) -> None:
    """Empty statements and needless blocks go, and neighbours of one kind become one."""
    parts: list[Syntax] = []
    for part in node.parts:
        is_open = part.kind == "statement_block" and not _declares(part)
        parts += part.operands if is_open else [part]
    joined = []
    for keyword, group in groupby((p for p in parts if p.kind != "empty_statement"), _joins_as):
        first, *others = group
        items = [item for each in (first, *others) for item in each.operands]
        if not (keyword and others):
            joined += [first, *others]
            continue
        if first.kind in DECLARATIONS:
            _set_declarators(first, items)
        else:
            items = [part for item in items for part in _in_sequence(item)]
            first.adopt([Syntax("sequence_expression", parts=_with_commas(items)), _token(";")])
        joined.append(first)
    node.adopt(joined)


def _joins_as(statement: Syntax) -> str | None:
    if statement.kind == "expression_statement":
        return None if is_directive(statement) else ","
    return statement.parts[0].text if statement.kind in DECLARATIONS else None


def _drop_braces(block: Syntax) -> None:
    """`while (a) {b}` becomes `while (a) b`, and `() => {return a}` becomes `() => a`."""
    statements, owner = block.operands, block.parent
    kinds = [statement.kind for statement in statements]
    if owner.kind == "arrow_function" and kinds == ["return_statement"] and statements[0].operands:
        block.become(bracketed(statements[0].parts[1]))
    is_alone = owner.kind in _TAKES_A_STATEMENT and len(kinds) == 1 and not _declares(block)
    if is_alone and (kinds[0] in _HOLDS_NO_IF or not _meets_else(block)):
        block.become(statements[0])


def _drop_last_comma(node: Syntax) -> None:
    """After an item, and not after a hole as in `[a,,]`."""
    if len(node.parts) > 3 and node.parts[-2].text == "," and node.parts[-3].kind != "token":
        del node.parts[-2]


def _drop_parameter_brackets(node: Syntax) -> None:
    if node.parent.kind == "arrow_function" and [p.kind for p in node.operands] == ["identifier"]:
        node.become(node.operands[0])
        node.role = "parameter"


def _spell_constants(program: Syntax) -> None:
    """`true` becomes `!0`, and `undefined` becomes `void 0` if the script has none of its own."""
    nodes = list(program.walk())
    spellings = {node: _BOOLEANS[node.kind] for node in nodes if node.kind in _BOOLEANS}
    if any(node.text == "undefined" for node in nodes):
        scopes = Scopes(program)
        variable = scopes.top.variables.get("undefined")
        is_plain = variable and not (variable.declarations or variable.is_written)
        if variable and is_plain and variable.name not in scopes.fixed:
            spellings |= dict.fromkeys(variable.uses, "void 0")
    for node, spelling in spellings.items():
        node.become(_expression(spelling))
        drop_brackets(node)


_REWRITES: dict[str, tuple[Callable[[Syntax], None], ...]] = {
    **dict.fromkeys(("switch_case", "switch_default"), (_join_statements,)),
    "program": (_put_functions_last, _join_statements),
    "statement_block": (_put_functions_last, _join_statements, _drop_braces),
    **dict.fromkeys(("array", "object", "arguments"), (_drop_last_comma,)),
    "number": (_shorten_number,),
    "string": (_use_double_quotes,),
    "binary_expression": (_fold_arithmetic, _take_known_branch),
    "ternary_expression": (_take_known_branch,),
    "if_statement": (_take_known_statement,),
    "formal_parameters": (_drop_parameter_brackets,),
    "parenthesized_expression": (drop_brackets,),
}


def _number(node: Syntax) -> float | None:
    """None for a BigInt, an old octal, and all that is no number."""
    if node.kind != "number" or len(node.text) > 99 or not _DECIMAL.fullmatch(node.text):
        return None
    value = float(int(node.text, 16)) if node.text[1:2] in ("x", "X") else float(node.text)
    return value if value < math.inf else None


def _spelt(value: float) -> str:
    """The shortest of `1500`, `15e2`, `.015` and `15e-3`."""
    digits, _, exponent = repr(value).partition("e")
    whole, _, fraction = digits.partition(".")
    significant = (whole + fraction).rstrip("0")
    power = int(exponent or 0) + len(whole) - len(significant)
    plain = repr(value).removesuffix(".0").removeprefix("0") or "0"
    return min(plain, f"{significant.lstrip('0') or 0}e{power}", key=len)


def _truth(node: Syntax) -> bool | None:
    if node.kind == "unary_expression" and node.parts[0].text == "!" and _is_literal(node):
        return not _number(node.parts[1])
    if (value := _number(node)) is not None:
        return bool(value)
    return {"true": True, "false": False, "null": False}.get(node.kind)


def _declares(block: Syntax) -> bool:
    return any(statement.kind in _NEEDS_ITS_BLOCK for statement in block.parts)


def _meets_else(statement: Syntax) -> bool:
    """Whether an `else` comes next, which an `if` at the end of the statement would take."""
    while statement.parent.parts[-1] is statement:
        statement = statement.parent
    return statement.role == "consequence"


def _set_declarators(statement: Syntax, declarators: list[Syntax]) -> None:
    statement.adopt([statement.parts[0], *_with_commas(declarators), _token(";")])
    if not declarators:
        statement.become(_empty())


def _in_sequence(expression: Syntax) -> list[Syntax]:
    return expression.operands if expression.kind == "sequence_expression" else [expression]


def _with_commas(items: list[Syntax]) -> list[Syntax]:
    return [part for item in items for part in (_token(","), item)][1:]


def _expression(code: str) -> Syntax:
    program = read_script(f"({code})")
    assert program, code
    return program.parts[0].parts[0]


def _empty() -> Syntax:
    return Syntax("empty_statement", parts=[_token(";")])


def _token(text: str) -> Syntax:
    return Syntax("token", text)
