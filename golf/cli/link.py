"""`golf link`."""

from typing import Any

import click

from golf.base.options import Options
from golf.cli.flags import emitter_flag, given, option_flags
from golf.cli.terminal import working
from golf.pipeline.link import link_to
from golf.rules.load import load_game


@click.command("link", short_help="Print the URL that opens a position.")
@click.argument("game")
@click.argument("board")
@emitter_flag
@option_flags()
def command(game: str, board: str, emitter: str, **flags: Any) -> None:
    """Print what to add to the address of GAME's page so that it opens BOARD.

    Write BOARD as for --start. For a screen() game it is the first Grid's rows, or a state in
    Python, such as "State('vault')". Give the options that the page was built with.

    \b
    golf link tictactoe X__/_O_/___ --url digits
    """
    options = Options(**given(flags))
    with working():
        url = link_to(load_game(game, options.settings, options.start), board, emitter, options)
    click.echo(url)
