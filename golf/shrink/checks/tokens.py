"""What CSS and JavaScript say, without how they are spelt. Equal tokens mean equal code."""

import re
from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import tinycss2

_JS_BLANK = re.compile(r"\s+|//[^\r\n\u2028\u2029]*|/\*[\s\S]*?\*/")
_JS_TOKEN = re.compile(
    r"""(?:\d[\d_]*\.?|\.\d)(?:[eE][+-]\d|\w)*|[\w$#\\]+|(["'])(?:(?!\1)[^\\\n]|\\[\s\S])*\1"""
    r"|\.\.\.|=>|\+\+|--|\?\.(?!\d)|(?:>>>|<<|>>|\*\*|&&|\|\||\?\?|[=!]=|[-+*/%&|^<>=!])=?"
    r"|[{}()\[\];,~?:.]"
)
_JS_REGEXP = re.compile(r"/(?:[^\\/\[\n]|\\.|\[(?:[^\\\]\n]|\\.)*\])+/[\w$]*")
_JS_TEMPLATE = re.compile(r".(?:[^\\]|\\.)*?(?:`|\$\{)", re.DOTALL)
_JS_OPERATOR = re.compile(r"[-+*/%&|^<>=!~?:;,.(\[{]+")
_JS_NEVER_BEGINS = re.compile(r"[)\]},;:?=<>%&|^.]+")
_JS_KEYWORD_OPERATORS = {"case", "delete", "do", "else", "in", "instanceof", "new", "return"}
_JS_KEYWORD_OPERATORS |= {"throw", "typeof", "void"}


def script_tokens(code: str) -> Hashable:
    """The tokens, and each line end that could end a statement. If in doubt, the text itself."""
    if "<!--" in code or "-->" in code:
        return code
    tokens, at, line_ended = [";"], 0, False
    brackets: list[str] = []
    ends_value = False
    while at < len(code):
        if blank := _JS_BLANK.match(code, at):
            line_ended |= any(end in blank[0] for end in "\r\n\u2028\u2029")
            at = blank.end()
            continue
        last, character = tokens[-1], code[at]
        inner = brackets.pop() if character in ")}" and brackets else ""
        if character == "/" and last in ("}", "++", "--", "await", "of", "yield"):
            return code
        if character == "`" or inner == "${":
            found = _JS_TEMPLATE.match(code, at)
        else:
            found = (_JS_REGEXP if character == "/" and not ends_value else _JS_TOKEN).match(
                code, at
            )
        if not found:
            return code
        token, at = found[0], found.end()
        if line_ended and not _awaits_operand(last) and not _JS_NEVER_BEGINS.fullmatch(token):
            tokens.append("\n")
        if token in ("(", "{"):
            brackets.append(last + token)
        elif token.endswith("${"):
            brackets.append("${")
        is_keyword = token in _JS_KEYWORD_OPERATORS and last not in (".", "?.")
        ends_condition = inner in ("if(", "for(", "while(", "with(")
        ends_value = not (_awaits_operand(token) or is_keyword or ends_condition)
        tokens.append(token)
        line_ended = False
    return tuple(tokens)


def _awaits_operand(token: str) -> bool:
    is_regexp = token[0] == "/" and len(token) > 2
    is_operator = _JS_OPERATOR.fullmatch(token) and token not in ("++", "--") and not is_regexp
    return bool(is_operator) or token.endswith("${")


def sheet_tokens(css: str) -> Hashable:
    return _unless_broken(css, tinycss2.parse_stylesheet(css))


def declaration_tokens(css: str) -> Hashable:
    return _unless_broken(css, tinycss2.parse_blocks_contents(css))


def _unless_broken(css: str, nodes: list[Any]) -> Hashable:
    try:
        return tuple(_statements(nodes))
    except (SyntaxError, RecursionError):
        return css


def _statements(nodes: Iterable[Any]) -> Iterator[Hashable]:
    for node in nodes:
        if node.type == "error":
            raise SyntaxError
        if node.type == "declaration":
            is_text = node.name.startswith("--") or node.lower_name in ("unicode-range", "filter")
            value = (
                tinycss2.serialize(node.value).strip()
                if is_text
                else _values(node.value, ",/*", True)
            )
            yield node.name, value, node.important
        elif node.type in ("at-rule", "qualified-rule"):
            keyword = getattr(node, "lower_at_keyword", None)
            separators = {None: ",>+~", "media": ",:"}.get(keyword, "")
            block = node.content and tuple(
                _statements(tinycss2.parse_blocks_contents(node.content))
            )
            yield (
                keyword,
                _values(node.prelude, separators, False),
                node.content is None,
                block or (),
            )


def _values(tokens: Iterable[Any], separators: str, by_value: bool) -> tuple[Hashable, ...]:
    """White space counts, except at the ends and beside one of the separators."""
    values: list[Hashable] = []
    is_spaced, after_separator = False, True
    for token in tokens:
        if token.type in ("whitespace", "comment"):
            is_spaced |= token.type == "whitespace"
            continue
        is_separator = token.type == "literal" and token.value in list(separators)
        values += [" "] * (is_spaced and not after_separator and not is_separator)
        values.append(_value(token, separators, by_value))
        is_spaced, after_separator = False, is_separator
    return tuple(values)


def _value(token: Any, separators: str, by_value: bool) -> Hashable:
    if token.type == "error":
        raise SyntaxError
    if token.type == "function":
        return token.name, _values(token.arguments, separators, by_value)
    if token.type.endswith("block"):
        return token.type, _values(token.content, separators, by_value)
    if (
        by_value
        and token.type == "hash"
        and re.fullmatch("[0-9a-fA-F]{3}|[0-9a-fA-F]{6}", token.value)
    ):
        return "#", "".join(digit * (6 // len(token.value)) for digit in token.value.lower())
    if by_value and token.type in ("number", "percentage", "dimension"):
        kind = token.is_integer if token.type == "number" else getattr(token, "unit", "%")
        return token.value, kind
    return token.type, token.serialize()
