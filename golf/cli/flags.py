"""The flags that several commands share. Each sets the `Options` field of its name."""

from collections.abc import Callable
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from golf.base.options import CHOICES, FLAGS, Options, flag

Command = TypeVar("Command", bound=Callable[..., Any])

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
        for name in reversed(names or list(FLAGS)):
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
    declared = FLAGS[name]
    if name == "settings":
        return click.option(
            flag(name), name, multiple=True, metavar=declared.metavar, help=declared.help
        )
    default = getattr(Options(), name)
    return click.option(
        flag(name),
        default=default,
        is_flag=default is False,
        type=click.Choice(CHOICES[name], case_sensitive=False) if name in CHOICES else None,
        metavar=declared.metavar,
        show_default=True,
        help=declared.help,
    )
