"""Where each cell sits in a word or a sequence."""

from dataclasses import dataclass
from functools import cached_property

from golf.compiler.choices import Choice, Choices, flag
from golf.compiler.ir.arithmetic import add, div, mod, scaled, sub, within
from golf.compiler.ir.boards import Grid
from golf.compiler.ir.logic import Cond, cond
from golf.compiler.ir.node import Const, Node, Rebuild, Type, const

GUARD = flag("guard column", major=True)
BACKWARDS = flag("backwards", major=True)
OFFSET = Choice("offset", (0, 1), major=True)


@dataclass(frozen=True)
class Layout:
    """Cells go row by row into slots, and a position is a slot times `scale`."""

    grid: Grid
    guard: bool = False
    """A spare slot between rows. Lines and neighbours then cannot wrap round the edge."""
    backwards: bool = False
    """The last cell first, so that a loop that counts down draws the first cell first."""
    offset: int = 0
    """Spare slots before the first."""
    scale: int = 1

    @property
    def stride(self) -> int:
        return self.grid.width + self.guard

    @property
    def slots(self) -> int:
        """With a guard column and an offset, each row's guard is the slot before it."""
        return self.stride * self.grid.height + (0 if self.guard else self.offset)

    @property
    def step(self) -> int:
        """From a cell's position to that of the cell on its right."""
        return -self.scale if self.backwards else self.scale

    @cached_property
    def positions(self) -> tuple[int, ...]:
        return tuple(self.position(const(cell)).lo for cell in range(self.grid.size))

    @cached_property
    def type(self) -> Type:
        return Type(min(self.positions), max(self.positions))

    def position(self, cell: Node) -> Node:
        if isinstance(cell, CellAt):
            return cell.position
        if isinstance(cell, Cond):
            return cond(cell.test, self.position(cell.yes), self.position(cell.no))
        cell = within(cell, (0, self.grid.size - 1))
        rank = scaled(cell, -1, self.grid.size - 1) if self.backwards else cell
        slot = add(rank, div(rank, const(self.grid.width))) if self.guard else rank
        return scaled(slot, self.scale, self.offset * self.scale)

    def cell(self, position: Node) -> Node:
        """Left unexpanded, so that `position` can undo it without arithmetic."""
        if self == Layout(self.grid) or isinstance(position, Const):
            return self.expanded(position)
        return CellAt(within(position, self.type.bounds), self)

    def expanded(self, position: Node) -> Node:
        slot = scaled(div(position, const(self.scale)), 1, -self.offset)
        rank = sub(slot, div(slot, const(self.stride))) if self.guard else slot
        cell = scaled(rank, -1, self.grid.size - 1) if self.backwards else rank
        return within(cell, (0, self.grid.size - 1))

    def column(self, position: Node) -> Node:
        """Counted from the right if `backwards`, and in units of `scale`."""
        return mod(scaled(position, 1, -self.offset * self.scale), const(self.stride * self.scale))


def pick_layout(grid: Grid, choices: Choices, scale: int = 1) -> Layout:
    guard, backwards = choices.pick(GUARD), choices.pick(BACKWARDS)
    return Layout(grid, guard, backwards, choices.pick(OFFSET, prefer=int(guard)), scale)


class CellAt(Node):
    """The number of the cell at a position."""

    position: Node
    layout: Layout

    def infer(self) -> Type:
        return Type(0, self.layout.grid.size - 1)

    def rebuilt(self, new: Rebuild) -> Node:
        return self.layout.cell(new(self.position))
