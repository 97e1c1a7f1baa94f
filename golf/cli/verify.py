"""`golf verify`."""

from pathlib import Path
from typing import Any

import click

from golf import api
from golf.browsers import BROWSERS
from golf.cli.flags import given, option_flags
from golf.cli.summary import say_unchecked, say_warnings
from golf.cli.terminal import working


@click.command("verify", short_help="Play a page against its rules, or look for dead links.")
@click.argument("file")
@click.option(
    "--game", metavar="GAME", help="The rules that the page should play: a built-in name or a file."
)
@click.option(
    "--browser",
    "browsers",
    multiple=True,
    metavar="NAME",
    help=f"Also play it in {', '.join(BROWSERS)} or all. May be repeated.",
)
@click.option(
    "--screenshot",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Save what each browser showed at the end of each game, or at a fault.",
)
@option_flags()
def command(
    file: str, game: str | None, browsers: tuple[str, ...], screenshot: Path | None, **flags: Any
) -> None:
    """Play FILE against a game's rules, or look for dead links and unreachable screens.

    Give the options that the page was built with. Without a game, FILE may be a folder or a zip.

    \b
    golf verify out/nim-query.html --game nim
    golf verify site/
    """
    with working():
        verification = api.verify(
            file, game, browsers=browsers, screenshot=screenshot, **given(flags)
        )
    say_warnings(verification)
    for line in (f"verified {verification}", *verification.browsers):
        click.echo(f"{file}: {line}")
    say_unchecked(verification)
