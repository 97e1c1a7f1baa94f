"""Fragments of JavaScript, so that emitters can be written readably and still be golfed.

A name is a variable unless it is a known global. `$name` is filled from the keyword arguments.
"""

import re
from functools import cache

from golf.compiler.js import tree
from golf.compiler.js.layout import ASSIGNMENT, BINARY, COMMA, TERNARY, UNARY
from golf.compiler.js.tree import Js, node

# Reached through `document` in an event handler, and spelt out in a <script>.
DOCUMENT_NAMES = frozenset({"URL", "write", "close", "bgColor"})
_GLOBALS = DOCUMENT_NAMES | {"location", "document", "Math", "Array", "Number", "BigInt", "RegExp"}
_GLOBALS |= {"parseInt", "setTimeout", "clearTimeout"}
_TOKEN = re.compile(
    r"""\s*(?://\s.*\s*)*(
        [$\w]+(?:\.\d+)? | \.\d+ | '[^']*' | `[^`]*` | /\S+?/g
        | \.\.\. | => | \+\+ | -- | (?:\?\?|\|\||&&|\*\*|<<|>>>?|[=!]=|[-+*/%&|^<>])=? | \S | $
    )""",
    re.VERBOSE,
)
_ASSIGNMENTS = {"=", "+=", "-=", "*=", "^=", "|=", "&=", "??=", "||=", "&&="}


def js(code: str, **holes: Js) -> Js:
    """The fragment as a tree. A hole that holds a comma list is spliced into arguments."""

    def fill(part: Js) -> Js:
        if part.kind == "hole":
            return holes[part.value]
        if part.kind in ("block", "comma"):
            return (tree.block if part.kind == "block" else tree.comma)(*part.kids)
        if any(kid.kind == "splice" for kid in part.kids):
            kids = [k for kid in part.kids for k in (kid.kids if kid.kind == "splice" else [kid])]
            return part.with_kids(kids)
        return part

    return tree.transform(_parsed(code), fill)


def spliced(*parts: Js) -> Js:
    """For a hole that stands for several arguments, parameters or members."""
    return node("splice", None, *parts)


@cache
def _parsed(code: str) -> Js:
    parser = _Parser(code)
    statements = [parser.statement()]
    while parser.accept(";") and parser.next:
        statements.append(parser.statement())
    parser.expect("")
    return node("block", None, *statements) if len(statements) > 1 else statements[0]


class _Parser:
    def __init__(self, code: str) -> None:
        self._tokens: list[str] = [*_TOKEN.findall(code), ""][::-1]

    @property
    def next(self) -> str:
        return self._tokens[-1]

    def accept(self, token: str) -> bool:
        return self.next == token and self._tokens.pop() == token

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise SyntaxError(f"expected {token!r}, found {self.next!r}")

    def statement(self) -> Js:
        if not self.accept("for"):
            return self._expression(COMMA)
        self.expect("(")
        if self._tokens[-2] == "of":
            item = self._primary()
            self.expect("of")
            return node("forof", None, item, self._until(")"), self.statement())
        return node("for", None, *map(self._until, ";;)"), self.statement())

    def _until(self, end: str) -> Js:
        inside = tree.EMPTY if self.next == end else self._expression(COMMA)
        self.expect(end)
        return inside

    def _members(self, end: str) -> list[Js]:
        members = []
        while not self.accept(end):
            members.append(tree.EMPTY if self.next == "," else self._expression(ASSIGNMENT))
            self.accept(",")
        return members

    def _expression(self, level: int) -> Js:
        left = self._operand()
        while True:
            op = self.next
            if BINARY.get(op, -1) >= level:
                self.expect(op)
                left = node("binary", op, left, self._expression(BINARY[op] + (op != "**")))
            elif level <= TERNARY and self.accept("?"):
                left = tree.ternary(left, self._until(":"), self._expression(ASSIGNMENT))
            elif level <= ASSIGNMENT and op in _ASSIGNMENTS:
                self.expect(op)
                left = tree.assign(left, self._expression(ASSIGNMENT), op)
            elif level <= ASSIGNMENT and self.accept("=>"):
                params = left.kids if left.kind == "comma" else [left]
                left = node("arrow", None, *params, self._expression(ASSIGNMENT))
            elif level <= COMMA and self.accept(","):
                left = tree.comma(left, self._expression(ASSIGNMENT))
            else:
                return left

    def _operand(self) -> Js:
        if self.accept("..."):
            return tree.spread(self._expression(ASSIGNMENT))
        if self.next in ("!", "~", "-", "+", "++", "--"):
            op = self._tokens.pop()
            return node("step" if len(op) == 2 else "unary", op, self._expression(UNARY))
        operand = self._primary()
        while True:
            if self.accept("."):
                operand = tree.member(operand, self._tokens.pop())
            elif self.accept("("):
                operand = tree.call(operand, *self._members(")"))
            elif self.accept("["):
                operand = tree.index(operand, self._until("]"))
            elif self.next.startswith("`"):
                operand = tree.tagged(operand, self._tokens.pop()[1:-1])
            elif self.next in ("++", "--"):
                operand = node("postfix", self._tokens.pop(), operand)
            else:
                return operand

    def _primary(self) -> Js:
        token = self._tokens.pop()
        if token in ("(", "["):
            return self._until(")") if token == "(" else tree.array(*self._members("]"))
        if token.startswith("$"):
            return node("hole", token[1:])
        if token.startswith("'"):
            return tree.string(token[1:-1])
        return (
            tree.variable(token)
            if token.isidentifier() and token not in _GLOBALS
            else tree.raw(token)
        )
