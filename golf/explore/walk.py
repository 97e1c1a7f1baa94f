"""The one way through a graph: breadth first."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def walk(
    roots: Iterable[Node], following: Callable[[Node], Iterable[Node]], nodes: list[Node]
) -> Iterator[tuple[int, ...]]:
    """Adds each node to `nodes` as it is met, and yields each one's targets as places there."""
    nodes += dict.fromkeys(roots)
    places = {node: place for place, node in enumerate(nodes)}
    for node in nodes:
        targets = []
        for after in following(node):
            place = places.setdefault(after, len(nodes))
            if place == len(nodes):
                nodes.append(after)
            targets.append(place)
        yield tuple(targets)


def reached(roots: Iterable[Node], following: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """The roots and all that they lead to."""
    nodes: list[Node] = []
    for _ in walk(roots, following, nodes):
        pass
    return nodes
