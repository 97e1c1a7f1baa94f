"""The command line: parse, call, print."""

import gc
import os
import sys

from golf.cli.interrupts import stopping_on_signals


def main() -> None:
    # Rules that loop over a set of strings would otherwise build other bytes on every run.
    if os.name == "posix" and os.environ.get("PYTHONHASHSEED") != "0" and _can_restart():
        os.execve(sys.executable, sys.orig_argv, {**os.environ, "PYTHONHASHSEED": "0"})
    # A large game is millions of objects with no cycles, which the collector would scan in vain.
    gc.set_threshold(200_000)
    with stopping_on_signals():
        from golf.cli.group import cli

        cli(prog_name="golf")


def _can_restart() -> bool:
    """Only a plain run of the command: a program that calls main() must not start over."""
    arguments = sys.argv[1:]
    is_command = "golf" in sys.argv[0] and sys.orig_argv[-len(arguments) :] == arguments
    # `check` runs no rules in this process, and should answer at once.
    return is_command and arguments[:1] != ["check"] and not sys.flags.ignore_environment
