"""`golf shrink`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from golf.base.errors import GolfError
from golf.base.files import write_atomically
from golf.cli.flags import given, option_flags
from golf.cli.terminal import say, working

if TYPE_CHECKING:
    from golf.shrink import Shrunk


@click.command("shrink")
@click.argument("file", required=False)
@click.option("-o", "--output", metavar="FILE", help="- is stdout.  [default: NAME.min.html]")
@option_flags("metric", "effort", "pack")
@click.option("--keep-ids", is_flag=True, help="Keep every id, for links from other pages.")
@click.option(
    "--browser",
    "browsers",
    multiple=True,
    metavar="NAME",
    help="Also compare the two pages on screen in this browser, or in all.",
)
def command(file: str | None, output: str | None, **flags: Any) -> None:
    """Make the page in FILE smaller, and prove that it is the same page.

    With - or no FILE, read stdin and write stdout.
    """
    from golf.shrink import shrink

    page = _stdin(is_named=file == "-") if file in (None, "-") else str(file)
    with working():
        shrunk = shrink(page, **given(flags))
    if output is None:
        output = "-" if isinstance(page, bytes) else _beside(Path(page))
    _say_details(shrunk)
    if output == "-":
        sys.stdout.buffer.write(shrunk.page)
        say(_result_line(shrunk, "stdout"))
        return
    write_atomically(Path(output), shrunk.page)
    click.echo(_result_line(shrunk, output))


def _stdin(is_named: bool) -> bytes:
    from golf.shrink.intake import MAX_BYTES

    if sys.stdin is None or (sys.stdin.isatty() and not is_named):
        raise GolfError("there is no page to shrink", fix="give a FILE, or pipe a page in.")
    return sys.stdin.buffer.read(MAX_BYTES + 1)


def _beside(path: Path) -> str:
    return str(path.with_name(f"{path.stem}.min.html"))


def _say_details(shrunk: "Shrunk") -> None:
    for name, left in shrunk.state_stages:
        say(f"  {left:>10,} states {name}")
    groups = {"note": shrunk.notes, "checked": shrunk.checked, "not checked": shrunk.not_checked}
    for label, lines in groups.items():
        for line in lines:
            say(f"  {label}: {line}")


def _result_line(shrunk: "Shrunk", destination: str) -> str:
    raw = f", {len(shrunk.page):,} raw" if shrunk.metric != "raw" else ""
    saved = shrunk.original_size - shrunk.size
    return (
        f"{destination}: {shrunk.size:,} bytes {shrunk.metric}{raw} ({shrunk.method}); "
        f"saved {saved:,} of {shrunk.original_size:,}, {saved / shrunk.original_size:.1%}"
    )
