"""The vocabulary of a rules file. The functions that build pages are in `golf.api`."""

from golf.rules.board import Board
from golf.rules.look import Look
from golf.rules.words import Bold, Draw, Grid, Heading, Italic, Link, Lost, Solved, Turn, Win

__all__ = [
    "Board",
    "Bold",
    "Draw",
    "Grid",
    "Heading",
    "Italic",
    "Link",
    "Look",
    "Lost",
    "Solved",
    "Turn",
    "Win",
]
