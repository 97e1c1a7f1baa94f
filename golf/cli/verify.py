"""`golf verify`."""

from pathlib import Path
from typing import Any

import click

from golf import api
from golf.browsers import BROWSERS
from golf.charset import MAX_PAGE_BYTES
from golf.cli.flags import given, option_flags
from golf.cli.summary import say_warnings
from golf.cli.terminal import say, working
from golf.errors import GolfError
from golf.files import read_bytes
from golf.options import Options
from golf.rules.load import load_game


@click.command("verify")
@click.argument("file")
@click.option("--game", help="The rules that the page should play: a built-in name or a file.")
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

    Give the options that the page was built with.
    """
    if screenshot and not browsers:
        raise GolfError("--screenshot needs a browser", fix="add --browser chromium.")
    with working():
        verification = api.verify(file, game, **given(flags))
    say_warnings(verification)
    click.echo(f"{file}: verified {verification}")
    if browsers:
        from golf.browsers.play import play_in_browsers

        options, page = Options(**given(flags)), read_bytes(Path(file), MAX_PAGE_BYTES)
        with working():
            rules = load_game(game, options.settings, options.start) if game else None
            runs = play_in_browsers(page, rules, options, file, browsers, screenshot)
        for run in runs:
            click.echo(f"{file}: {run}")
            for warning in run.warnings:
                say(f"  warning: {warning}")
