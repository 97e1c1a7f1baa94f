"""`golf compare`."""

from typing import Any

import click

from golf import api
from golf.base.errors import GolfError
from golf.base.options import CHOICES
from golf.cli.flags import given, option_flags
from golf.cli.terminal import working


@click.command("compare", short_help="List a game's size with every emitter.")
@click.argument("game")
@option_flags()
def command(game: str, **flags: Any) -> None:
    """Build GAME with every emitter, and list each page's size in every metric."""
    with working():
        rows = api.compare(game, **given(flags))
    width = max(len(name) for name in ["emitter", *[row.emitter for row in rows]])
    click.echo("emitter".ljust(width) + "".join(f"{metric:>12}" for metric in CHOICES["metric"]))
    for row in rows:
        sizes = "".join(f"{size:>12,}" for size in row.sizes.values())
        click.echo(row.emitter.ljust(width) + (sizes or f"  cannot: {row.reason}"))
    if not any(row.built for row in rows):
        raise GolfError(f"no emitter can build {game} as asked", fix="see each one's reason above.")
