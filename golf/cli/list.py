"""`golf list`."""

import ast
import shlex

import click

from golf.base.errors import GolfError
from golf.cli.terminal import complain
from golf.pipeline.plugins import emitter_names, load_emitter
from golf.rules.load import built_in_games
from golf.rules.source import parse_python


@click.command("list", short_help="List the built-in games and the emitters.")
def command() -> None:
    """List the built-in games with their settings, and the installed emitters."""
    click.echo("Games")
    for name, path in built_in_games().items():
        tree = parse_python(path)
        click.echo(f"  {name:11} {ast.get_docstring(tree)}")
        if settings := _settings(tree):
            click.echo(f"  {'':11} {' '.join(settings)}")
    click.echo("\nEmitters")
    for name in emitter_names():
        try:
            click.echo(f"  {name:11} {load_emitter(name).summary}")
        except GolfError as error:
            complain(str(error))


def _settings(tree: ast.Module) -> list[str]:
    """The constants that are given as numbers, sizes or boards, not worked out from others."""
    return [
        f"--set {name}={shlex.quote(_spelling(node.value))}"
        for node in tree.body
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant | ast.Tuple)
        for name in [ast.unparse(node.targets[0])]
        if name.isidentifier() and name not in ("GLYPHS", "PLAYERS")
        if "\n" not in _spelling(node.value)
    ]


def _spelling(value: ast.expr) -> str:
    if isinstance(value, ast.Tuple):
        return ",".join(map(ast.unparse, value.elts))
    return str(ast.literal_eval(value))
