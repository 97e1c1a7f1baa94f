"""Working out integer expressions for many cases at once."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from operator import add

from golf.compiler.ir.arithmetic import Sum
from golf.compiler.ir.logic import All
from golf.compiler.ir.node import Const, Node, Scalar

# One value for each case. None is a value that cannot matter.
Column = Sequence[int | None]


class Cases:
    """Values for some atoms, and those of any expression of them, for all cases at once."""

    def __init__(
        self,
        columns: dict[Node, Column],
        count: int,
        origin: "tuple[Cases, Callable[[Column], Column]] | None" = None,
    ) -> None:
        """`origin` is the cases that these were made from, and how to convert its columns."""
        self._columns, self.count, self._origin = columns, count, origin

    def values(self, node: Node) -> Column:
        if node not in self._columns:
            if self._origin and self._origin[0]._has(node):
                cases, convert = self._origin
                self._columns[node] = convert(cases.values(node))
            else:
                assert isinstance(node, Scalar)
                self._columns[node] = self._worked_out(node)
        return self._columns[node]

    def _has(self, node: Node) -> bool:
        return node in self._columns or (self._origin is not None and self._origin[0]._has(node))

    def table(self, keys: Sequence[Node], values: Column) -> dict[tuple[int, ...], int] | None:
        """The values by the keys' values, if those decide them."""
        found: dict[tuple[int, ...], int] = {}
        for *key, value in dict.fromkeys(zip(*map(self.values, keys), values, strict=True)):
            if value is not None and (None in key or found.setdefault(tuple(key), value) != value):
                return None
        return found

    def agree(self, node: Node, other: Node) -> bool:
        """Whether the other has the node's value wherever that matters."""
        pairs = zip(self.values(node), self.values(other), strict=True)
        return all(ours is None or ours == theirs for ours, theirs in pairs)

    def where(self, condition: Node) -> "Cases":
        kept = [value != 0 for value in self.values(condition)]
        if all(kept):
            return self
        return Cases({}, sum(kept), (self, lambda column: list(compress(column, kept))))

    def times(self, atom: Node, domain: Sequence[int]) -> "Cases":
        """With one more atom, which takes each of these values."""
        own = [value for value in domain for _ in range(self.count)]
        return Cases({atom: own}, len(own), (self, lambda column: [*column] * len(domain)))

    def _worked_out(self, node: Scalar) -> Column:
        if isinstance(node, Const):
            return [node.value] * self.count
        args = list(map(self.values, node.args))
        if isinstance(node, Sum) and not any(None in arg for arg in args):
            total: Iterable[int] = [node.constant] * self.count
            for arg, factor in zip(args, node.factors, strict=True):
                total = map(add, total, map(factor.__mul__, arg))  # type: ignore[arg-type]
            return list(total)
        rows = zip(*args, strict=True)
        apply = _all if isinstance(node, All) else node.apply
        results = {row: apply(row) for row in set(rows)}
        return list(map(results.__getitem__, zip(*args, strict=True)))


def _all(parts: Sequence[int | None]) -> int | None:
    """A part that is false decides, wherever it stands."""
    return 0 if 0 in parts else None if None in parts else 1
