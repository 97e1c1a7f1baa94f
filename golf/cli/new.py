"""`golf new`."""

import shlex
from importlib.resources import files
from pathlib import Path

import click

from golf.base.errors import GolfError
from golf.base.files import write_atomically
from golf.cli.terminal import say


@click.command("new")
@click.argument("name")
def command(name: str) -> None:
    """Write NAME.py: a commented rules file that builds as it is."""
    path = Path(name if name.endswith(".py") else f"{name}.py")
    if path.name == ".py":
        raise GolfError("the game has no name", fix="give one, as in `golf new mygame`.")
    if path.is_symlink() or path.exists():
        raise GolfError("already exists", file=path, fix="choose another name, or move that file.")
    write_atomically(path, files("golf.rules").joinpath("template.py").read_bytes())
    click.echo(path)
    say(f"Next: golf play {shlex.quote(str(path))}")
