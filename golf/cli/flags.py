"""The flags that several commands share. Each sets the `Options` field of its name."""

from collections.abc import Callable
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from golf.base.options import CHOICES, MAX_EFFORT, Options, flag

Command = TypeVar("Command", bound=Callable[..., Any])

_HELP = {
    "start": "Start from this board, such as X__/_O_/___ or X__/___/___:O.",
    "metric": "The size to minimise.",
    "effort": f"0 to {MAX_EFFORT}: trade time for bytes.",
    "max_states": "Refuse to list more states than this.",
    "cpu": "Play against the computer.",
    "side": "The person's side against the computer.",
    "url": "short: the smallest page. digits: URLs that stay the same in every release.",
    "focus": "Show only the current screen.",
    "merge_endings": "One screen, without a board, for each result.",
    "fold_symmetry": "A click may show the board turned or mirrored.",
    "skip_forced": "A sole move plays itself.",
    "readable": "Lay the page out for people to read.",
    "pack": "Compress the page into a script, where that is smaller.",
    "title": "Give the page a title.",
    "restart": "Put a link to the start on endings.",
    "mobile": "Add a doctype and a viewport for phones.",
}
ALL = ("settings", *_HELP)

emitter_flag = click.option(
    "-e",
    "--emitter",
    default="auto",
    show_default=True,
    help="anchor, query, app, a plug-in's name or file, or auto for the smallest.",
)


def option_flags(*names: str) -> Callable[[Command], Command]:
    """Add the flags for these `Options` fields, or for all of them."""

    def decorate(command: Command) -> Command:
        for name in reversed(names or ALL):
            command = _option(name)(command)
        return command

    return decorate


def given(flags: dict[str, Any]) -> dict[str, Any]:
    """The options that the user typed, as keyword arguments for `Options` or `golf.api`."""
    from golf.rules.source import parse_setting

    source = click.get_current_context().get_parameter_source
    typed = {
        name: value for name, value in flags.items() if source(name) != ParameterSource.DEFAULT
    }
    if "settings" in typed:
        typed["settings"] = dict(map(parse_setting, typed["settings"]))
    return typed


def _option(name: str) -> Callable[[Command], Command]:
    if name == "settings":
        text = "Replace a constant of the rules file."
        return click.option("--set", name, multiple=True, metavar="NAME=VALUE", help=text)
    default = getattr(Options(), name)
    return click.option(
        flag(name),
        default=default,
        is_flag=default is False,
        type=click.Choice(CHOICES[name], case_sensitive=False) if name in CHOICES else None,
        metavar="BOARD" if name == "start" else None,
        show_default=True,
        help=_HELP[name],
    )
