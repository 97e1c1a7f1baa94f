"""The `golf` command: finds subcommands lazily, and turns errors into messages and exit codes."""

import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from golf.base.errors import GolfError, suggest
from golf.base.inputs import keeping_inputs
from golf.cli.interrupts import INTERRUPTED
from golf.cli.terminal import allow_any_glyph, complain

# Each is the `command` of the module of that name in this package.
COMMANDS = (
    "build",
    "shrink",
    "verify",
    "check",
    "compare",
    "list",
    "new",
    "play",
    "link",
    "qr",
    "gallery",
)


class Golf(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            raise click.UsageError(f"no command {cmd_name!r}; {suggest(cmd_name, COMMANDS)}", ctx)
        command: click.Command = import_module(f"golf.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        allow_any_glyph()
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()  # A failure must come while it can still be reported.
        except GolfError as error:
            complain(str(error))
            ctx.exit(error.exit_code)
        except BrokenPipeError:
            raise  # The reader has seen enough, and click ends quietly.
        except OSError as error:
            fix = "check that the output goes somewhere writable, with free space."
            complain(str(GolfError(error.strerror or str(error), file=error.filename, fix=fix)))
            _drop_unwritten_output()
            ctx.exit(GolfError.exit_code)
        except KeyboardInterrupt:
            complain("interrupted")
            ctx.exit(INTERRUPTED)


def _drop_unwritten_output() -> None:
    """Python would try again as it exits, and fail with a message of its own."""
    with suppress(OSError):
        sys.stdout.close()


@click.group(cls=Golf, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="html-golf")
@click.pass_context
def cli(context: click.Context) -> None:
    """Turn a game's rules into the smallest HTML file that plays it.

    To begin, run `golf new mygame` and then `golf play mygame.py`. Every command has a --help.
    """
    # The gallery reads its old output, to be sure that it replaces only a gallery.
    if context.invoked_subcommand != "gallery":
        context.with_resource(keeping_inputs())
