"""The vocabulary of a rules file. The functions that build pages are in `golf.api`."""

from golf.rules.board import Board
from golf.rules.words import Draw, Link, Solved, Win

__all__ = ["Board", "Draw", "Link", "Solved", "Win"]
