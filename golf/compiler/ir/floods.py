"""Spreading over the board from some cells, and the recursion that it becomes."""

from collections.abc import Callable, Sequence

from golf.compiler.ir.boards import Direction, Grid, get
from golf.compiler.ir.lists import Region
from golf.compiler.ir.loops import Bundle, settle
from golf.compiler.ir.node import Binder, Node, Predicate, Rebuild, Type, var


class Flood(Binder):
    """The cells that can be reached from the starts, in no order, or a board with them painted.

    The params are a cell and, if there is a board, that board so far. The body has the tests for
    entering the cell and for spreading from it, and then any glyph to paint it.
    """

    starts: Node
    boards: tuple[Node, ...]
    steps: tuple[Direction, ...]
    grid: Grid

    def infer(self) -> Type:
        return self.params[1].type if self.boards else self.params[0].type.listed(0, self.grid.size)

    def rebuilt(self, new: Rebuild) -> Node:
        body, boards = self.function(new), tuple(map(new, self.boards))
        return flood(new(self.starts), boards, lambda *x: body(*x).args, self.steps, self.grid)

    def may_throw(self) -> bool:
        return True


def flood(
    starts: Node,
    boards: tuple[Node, ...],
    body: Callable[..., Sequence[Node]],
    steps: tuple[Direction, ...],
    grid: Grid,
) -> Node:
    params = var("cell", Type(0, grid.size - 1)), *[var("marks", each.type) for each in boards]
    return Flood(params, Bundle(tuple(body(*params))), starts, boards, steps, grid)


class Marks(Region):
    """The cells that hold 1, while a loop is being tried as a flood. No program keeps one."""

    board: Node

    def infer(self) -> Type:
        return Type(0, self.board.type.longest - 1).listed(0, self.board.type.longest)

    def has(self, number: Node) -> Node:
        return get(self.board, number)


class Added(Predicate):
    """Stands for adding a cell, and perhaps its paint, while a loop is being tried as a flood."""

    members: tuple[Node, ...]


class Recursion(Binder):
    """A function of a carried value and a number, which gives the next carried value."""

    carried: Node
    number: Node

    def infer(self) -> Type:
        return self.params[0].type

    def rebuilt(self, new: Rebuild) -> Node:
        return recursion(
            new(self.carried), new(self.number), self.params[1].type, self.function(new)
        )

    def may_throw(self) -> bool:
        return True


class Again(Node):
    """The call of the `Recursion` around it."""

    carried: Node
    number: Node

    def infer(self) -> Type:
        return self.carried.type


def recursion(
    carried: Node, number: Node, numbers: Type, body: Callable[[Node, Node], Node]
) -> Node:
    """`Again` has the type of what it is given, so the body must widen that before it calls."""
    param = var("number", numbers)

    def step(values: list[Node]) -> Sequence[Node]:
        return [body(values[0], param)]

    [own], [result] = settle([carried], step, 1, ())
    return Recursion((own, param), result, carried, number)


class Reach(Binder, Predicate):
    """Whether a goal can be reached from one of the starts, in steps that add one of the offsets.

    The body says of a position whether it may be entered, whether it is then a goal, and whether
    it is a goal in any case.
    """

    starts: Node
    offsets: tuple[int, ...]

    def rebuilt(self, new: Rebuild) -> Node:
        return reach(new(self.starts), self.offsets, self.params[0].type, self.function(new))

    def may_throw(self) -> bool:
        return True


def reach(
    starts: Node, offsets: tuple[int, ...], positions: Type, body: Callable[[Node], Node]
) -> Node:
    param = var("position", positions)
    return Reach((param,), body(param), starts, offsets)
