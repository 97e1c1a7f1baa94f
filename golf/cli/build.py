"""`golf build`."""

import sys
from pathlib import Path
from typing import Any

import click

from golf import api
from golf.cli.flags import emitter_flag, given, option_flags
from golf.cli.summary import result_line, say_details
from golf.cli.terminal import say, working
from golf.files import write_atomically


@click.command("build")
@click.argument("game")
@emitter_flag
@click.option(
    "-o", "--output", metavar="FILE", help="- is stdout.  [default: out/GAME-EMITTER.html]"
)
@option_flags()
def command(game: str, emitter: str, output: str | None, **flags: Any) -> None:
    """Build and verify a page for GAME: a built-in name or a rules file."""
    with working():
        built = api.build(game, emitter, **given(flags))
    say_details(built)
    if output == "-":
        sys.stdout.buffer.write(built.page)
        say(result_line(built, "stdout"))
        return
    path = Path(output or f"out/{built.name}-{built.emitter}.html")
    write_atomically(path, built.page)
    click.echo(result_line(built, str(path)))
