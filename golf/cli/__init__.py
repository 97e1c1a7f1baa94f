"""The command line: parse, call, print."""

import atexit
import gc

from golf.base.collector import collecting_seldom
from golf.cli.hash_seed import fix_hash_seed
from golf.cli.interrupts import stopping_on_signals


def main() -> None:
    fix_hash_seed()
    atexit.register(gc.freeze)  # Python need not look for garbage as it exits.
    with collecting_seldom(), stopping_on_signals():
        from golf.cli.group import cli

        # A quoted glob must reach golf, which also matches it against files that are gone.
        cli(prog_name="golf", windows_expand_args=False)
