"""Spelling an array of constants."""

from collections.abc import Sequence

from golf.compiler.js import tree
from golf.compiler.js.expressions import Literal, String
from golf.compiler.js.parse import js
from golf.compiler.js.tree import Js


def array_of(members: Sequence[Js]) -> Js:
    """The shortest code for a new array of these."""
    ways = [tree.array(*members)]
    if len(members) < 3:
        return ways[0]
    count = tree.number(len(members))
    if len(set(members)) == 1 and isinstance(members[0], Literal | String):
        ways.append(js("Array($count).fill($member)", count=count, member=members[0]))
    if list(members) == list(map(tree.number, range(len(members)))):
        ways.append(js("[...Array($count).keys()]", count=count))
    texts = [member.text for member in members if isinstance(member, String)]
    if len(texts) == len(members):
        if all(len(text) == 1 for text in texts):
            ways.append(tree.array(tree.spread(_repeating("".join(texts)))))
        for mark in [mark for mark in " ,|~" if mark not in "".join(texts)][:1]:
            ways.append(tree.tagged(tree.member(tree.string(mark.join(texts)), "split"), mark))
    return tree.shortest(*ways)


def _repeating(text: str) -> Js:
    period = (text * 2).index(text, 1)
    repeated = tree.method(tree.string(text[:period]), "repeat", tree.number(len(text) // period))
    return tree.shortest(tree.string(text), repeated)
