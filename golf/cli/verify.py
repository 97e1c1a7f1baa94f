"""`golf verify`."""

from typing import Any

import click

from golf import api
from golf.cli.flags import given, option_flags
from golf.cli.summary import say_warnings
from golf.cli.terminal import working


@click.command("verify")
@click.argument("file")
@click.option("--game", help="The rules that the page should play: a built-in name or a file.")
@option_flags()
def command(file: str, game: str | None, **flags: Any) -> None:
    """Play FILE against a game's rules, or look for dead links and unreachable screens.

    Give the options that the page was built with.
    """
    with working():
        verification = api.verify(file, game, **given(flags))
    say_warnings(verification)
    click.echo(f"{file}: verified {verification}")
