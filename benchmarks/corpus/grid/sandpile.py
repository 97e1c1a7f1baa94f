"""Sandpile: add a grain. A pile of four spills onto its neighbours. Make every pile 2."""

from golf import Board, Solved

GLYPHS = "0123"
START = Board.parse("132/303/231")


def click(board, cell):
    piles = [int(glyph) for glyph in board]
    piles[cell] += 1
    while max(piles) > 3:
        full = piles.index(max(piles))
        piles[full] -= 4
        for other in board.neighbours(full):
            piles[other] += 1
    for place, grains in enumerate(piles):
        board = board.put(place, str(grains))
    return board


def result(board):
    if board.count("2") == len(board):
        return Solved()
