"""Calls of functions that were translated statement by statement. Nothing is known inside them."""

from golf.compiler.ir.node import BOOLEAN, Node, Rebuild, Type


class Call(Node):
    """The function changes nothing that its caller can see."""

    function: str
    """The JavaScript variable that holds it."""
    arguments: tuple[Node, ...]
    result: Type

    def infer(self) -> Type:
        return self.result

    def rebuilt(self, new: Rebuild) -> Node:
        return Call(self.function, tuple(map(new, self.arguments)), self.result)

    def may_throw(self) -> bool:
        return True


class Truthy(Node):
    """Whether a call's result, or one of its properties, is truthy in JavaScript."""

    call: Node
    property: str | None

    def infer(self) -> Type:
        return BOOLEAN

    def rebuilt(self, new: Rebuild) -> Node:
        return Truthy(new(self.call), self.property)
