"""A search along a ray as a walk that carries its position, which is shorter to write.

Counting steps gives `at+d*board.findIndex((_,n)=>board[at+n*d]^1)`, and walking gives
`(f=at=>board[at]^1?at:f(at+d))(at)`.
"""

from typing import NamedTuple

from golf.compiler.ir import lists
from golf.compiler.ir.arithmetic import Mul, Sum, add, linear, scaled, sub, unnarrowed
from golf.compiler.ir.evaluate import atoms
from golf.compiler.ir.logic import Eq, all_of, eq, negate
from golf.compiler.ir.loops import Bundle, Fold, repeat
from golf.compiler.ir.node import (
    ONE,
    ZERO,
    Const,
    Node,
    Rebuild,
    Var,
    replace,
    substitute,
    var,
    walk,
)
from golf.compiler.ir.sequences import OrZero


class _Ray(NamedTuple):
    search: lists.First
    position: lists.Body
    """After so many steps."""
    step: Node

    def by_position(self, node: Node, steps: Node) -> lists.Body | None:
        """The node as a function of the position, if it needs the count of steps for no more."""
        reached = self.position(steps)
        at = var("reached", reached.type)

        def moved(part: Node, _: Rebuild) -> Node | None:
            if isinstance(part, Eq):
                for difference in (sub(part.a, part.b), sub(part.b, part.a)):
                    if steps not in (other := sub(reached, difference)).free:
                        return eq(at, other)
            if isinstance(part, Sum) and steps not in (rest := sub(part, reached)).free:
                return add(at, rest)
            return None

        made = substitute(node, {}, moved)
        return None if steps in made.free else lists.as_body(made, at)

    def walked(self, goes_on: lists.Body) -> Node:
        """The first position at which a test fails. It must fail where the search stops."""
        start, most = self.position(ZERO), self.search.source.type.longest

        def step(at: list[Node]) -> list[Node]:
            return [add(at[0], self.step), goes_on(at[0])]

        return repeat([start], step, most_rounds=most)[0]


def as_walk(node: Node) -> Node | None:
    """For where a ray ends, and for a search or a loop over the cells before that."""
    ray = next(filter(None, map(_ray, _counts_in(node))), None)
    if not (ray and (is_open := ray.by_position(negate(ray.search.body), ray.search.params[0]))):
        return None
    match node:
        case lists.Some([steps], test) if is_goal := ray.by_position(test, steps):
            return is_open(ray.walked(lambda at: all_of(is_open(at), negate(is_goal(at)))))
        case Fold([steps, carried], Bundle([after]), _, [start]) if change := ray.by_position(
            after, steps
        ):

            def step(values: list[Node]) -> list[Node]:
                so_far, at = values
                return [substitute(change(at), {carried: so_far}), add(at, ray.step), is_open(at)]

            most = ray.search.source.type.longest
            return repeat([start, ray.position(ZERO)], step, most_rounds=most)[0]
        case Sum():
            rest = sub(node, ray.position(ray.search))
            return None if ray.search in walk(rest) else add(ray.walked(is_open), rest)
    return None


def _counts_in(node: Node) -> list[lists.First]:
    """The searches that tell it how many steps to take."""
    counts: list[Node] = []
    if isinstance(node, Sum):
        counts = [part for term in node.terms for part in (term, *term.args)]
    elif isinstance(node, lists.Loop) and isinstance(node.source, lists.Indexes):
        counts = [node.source.count]
    return [count for count in counts if isinstance(count, lists.First)]


def _ray(search: lists.First) -> _Ray | None:
    """The walk must end from anywhere, since it may be worked out where its value is not used."""
    [steps] = search.params
    reads = [part for part in walk(search.body) if isinstance(part, OrZero)]
    if not (len(reads) == 1 and isinstance(search.source, lists.Indexes)) or search.risky:
        return None
    position = unnarrowed(reads[0].args[1])
    match [(term, factor) for term, factor in linear(position)[0].items() if steps in term.free]:
        case [(Mul(a, b), factor)] if steps in (a, b):
            direction = b if a is steps else a
        case [(term, factor)] if term is steps:
            direction = ONE
        case _:
            return None
    moves = isinstance(direction, Var | Const) and 0 not in (direction.domain() or [0])
    reads_no_more = all(isinstance(atom, Var) or atom in reads for atom in atoms(search.body))
    if not (moves and reads_no_more and replace(search.body, reads[0], ZERO) is ONE):
        return None
    return _Ray(search, lists.as_body(position, steps), scaled(direction, factor))
