"""Cross out the primes."""

from golf import Board

GLYPHS = "_X"
START = Board.filled("_", width=4, height=2)


def is_prime(number):
    return sum(number % divisor == 0 for divisor in range(1, number + 1)) == 2


def click(board, cell):
    return board.put(cell, "X") if is_prime(cell) else None
