"""Seeing a game as a fixed board by what it shows and does, whichever form its rules have."""

from contextlib import suppress

from golf.compiler.choices import Inapplicable
from golf.rules.game import Game
from golf.script.board.views.listing import by_listing
from golf.script.board.views.screens import on_symbols
from golf.script.board.views.view import View


def view_of(game: Game) -> View | None:
    """None unless every screen is one grid, and under it at most a result or the turn."""
    if game.source.imports_random or game.deal:
        return None
    with suppress(Inapplicable):
        return by_listing(game)
    with suppress(Inapplicable):
        return None if game.fixed_board else on_symbols(game)
    return None
