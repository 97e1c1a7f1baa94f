"""Merging the screens that a player cannot tell apart, however long they play."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from golf.graph.model import Screen, reachable


def minimise(screens: Sequence[Screen]) -> list[Screen]:
    """The fewest screens that play the same way from screen 0, in breadth-first order."""
    return list(fewest(screens, [screen.parts for screen in screens]).values())


def fewest(screens: Sequence[Screen], looks: Sequence[Hashable]) -> dict[int, Screen]:
    """As `minimise`, by each screen's old number, for screens that look alike where `looks` do."""
    targets = [screen.targets for screen in screens]
    block_of = equivalence_classes(looks, targets)
    first: dict[int, int] = {}
    leader = [first.setdefault(block, node) for node, block in enumerate(block_of)]
    merged = [tuple(map(leader.__getitem__, row)) for row in targets]
    order = reachable(merged)
    number = {node: index for index, node in enumerate(order)}
    return {n: Screen(screens[n].parts, tuple(map(number.__getitem__, merged[n]))) for n in order}


def equivalence_classes(looks: Sequence[Hashable], targets: Sequence[Sequence[int]]) -> list[int]:
    """A class for each node: the same where looks are equal and links lead to the same classes.

    Nodes that look alike start in one block, and a block splits when its members' links disagree.
    Only the parents of nodes that moved are looked at again, and the largest part of a block never
    moves, so long chains and cycles cost n log n.
    """
    numbers: dict[Hashable, int] = {}
    block_of = [numbers.setdefault(look, len(numbers)) for look in looks]
    blocks: list[set[int]] = [set() for _ in numbers]
    for node, block in enumerate(block_of):
        blocks[block].add(node)
    suspects = {node for members in blocks if len(members) > 1 for node in members}
    parents = defaultdict(list)
    for node in suspects:
        for target in targets[node]:
            parents[target].append(node)

    while suspects:
        splits: dict[int, dict[tuple[int, ...], set[int]]] = defaultdict(lambda: defaultdict(set))
        for node in suspects:
            splits[block_of[node]][tuple(block_of[t] for t in targets[node])].add(node)
        suspects = set()
        for block, groups in splits.items():
            blocks[block].difference_update(*groups.values())
            *leaving, blocks[block] = sorted([blocks[block], *groups.values()], key=len)
            for members in filter(None, leaving):
                for node in members:
                    block_of[node] = len(blocks)
                    suspects.update(parents[node])
                blocks.append(members)
    return block_of
