"""The name under which a game with a fixed board was known. Use `Game.fixed_board`."""

from collections.abc import Callable

from golf.rules.board import Board
from golf.rules.fixed_board import Position
from golf.rules.game import Game

__all__ = ["GridGame", "Position"]


class GridGame(Game):
    start: Position
    width: int
    height: int
    size: int
    glyphs: tuple[str, ...]
    shows_turn: bool
    labels: dict[str, str]
    padding: dict[str, str]
    board: Callable[[Position], Board]
    parse_position: Callable[[str], Position]
