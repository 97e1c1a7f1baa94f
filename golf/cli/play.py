"""`golf play`."""

import webbrowser
from contextlib import closing
from pathlib import Path
from threading import Thread
from typing import Any

import click

from golf.base.errors import GolfError
from golf.base.options import Options
from golf.cli.flags import emitter_flag, given, option_flags
from golf.cli.summary import result_line, say_warnings
from golf.cli.terminal import complain, say
from golf.config.pages import Page
from golf.pipeline.plugins import load_emitter
from golf.rules.load import find_rules
from golf.share.play import Building, PlayServer, builds


@click.command("play", short_help="Play a game in the browser, and rebuild it on every save.")
@click.argument("game")
@emitter_flag
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    help="The port to serve on.  [default: a free one]",
)
@click.option("--no-open", is_flag=True, help="Only print the addresses.")
@option_flags()
def command(game: str, emitter: str, port: int, no_open: bool, **flags: Any) -> None:
    """Play GAME in the browser, and rebuild it whenever its rules are saved.

    Builds are quick ones, at --effort 0, unless --effort is given.
    """
    options = Options(**{"effort": 0, **given(flags)})
    options.check_side(emitter)
    page = Page(path="", game=game, emitter=emitter, options=options)
    sources = [find_rules(game)]
    if emitter.lower().endswith(".py"):
        sources.append(Path(emitter))
    elif emitter != "auto":
        load_emitter(emitter)  # No save would mend a misspelt name.
    with PlayServer(port) as server, closing(builds(page, sources)) as outcomes:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            click.echo(server.url)
            click.echo(server.url + "live")
            say(f"Watching {sources[0]}. {server.url}live follows saves. Press Ctrl+C to stop.")
            if not no_open:  # A text browser would not return until it is closed.
                Thread(target=webbrowser.open, args=(server.url + "live",), daemon=True).start()
            for outcome in outcomes:
                server.show(outcome)
                if isinstance(outcome, Building):
                    say(f"{game}: {outcome}")
                elif isinstance(outcome, GolfError):
                    complain(str(outcome))
                else:
                    say(result_line(outcome, game))
                    say_warnings(outcome.verification)
        finally:
            server.shutdown()
