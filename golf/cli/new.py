"""`golf new`."""

import shlex
from importlib.resources import files
from pathlib import Path

import click

from golf.base.errors import GolfError, suggest
from golf.base.files import write_atomically
from golf.cli.terminal import say
from golf.rules.load import built_in_games


@click.command("new", short_help="Write a rules file to start from.")
@click.argument("name")
@click.option("--from", "game", metavar="GAME", help="Start from a copy of a built-in game.")
def command(name: str, game: str | None) -> None:
    """Write NAME.py: a commented rules file that builds as it is."""
    path = Path(name if name.endswith(".py") else f"{name}.py")
    if path.name == ".py":
        raise GolfError("the game has no name", fix="give one, as in `golf new mygame`.")
    games = built_in_games()
    if game is not None and game not in games:
        raise GolfError(f"{game!r} is not a built-in game", fix=suggest(game, games))
    if path.is_symlink() or path.exists():
        raise GolfError("already exists", file=path, fix="choose another name, or move that file.")
    original = files("golf.rules").joinpath("template.py") if game is None else games[game]
    write_atomically(path, original.read_bytes())
    click.echo(path)
    say(f"Next: golf play {shlex.quote(str(path))}")
