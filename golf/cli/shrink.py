"""`golf shrink`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from golf.base.errors import GolfError
from golf.base.wording import counted
from golf.cli.flags import budget_flag, given, option_flags
from golf.cli.terminal import say, working

if TYPE_CHECKING:
    from golf.shrink import Shrunk


@click.command("shrink", short_help="Make any page, folder or zip smaller.")
@click.argument("file", required=False)
@click.option(
    "-o",
    "--output",
    metavar="NAME",
    help="NAME.zip, NAME.html, a folder, or - for stdout.  "
    "[default: NAME.min.html, or NAME.min.zip for a project]",
)
@click.option(
    "--code",
    type=click.Choice(["keep", "minify", "mangle"], case_sensitive=False),
    help="keep: only tighten scripts and CSS. minify: also shorten scripts, keeping their meaning. "
    "mangle: also shorten properties, as far as a browser sees no difference.  "
    "[default: minify for a folder or a zip, else keep]",
)
@budget_flag
@click.option("--exclude", multiple=True, metavar="PATTERN", help="Leave out files, such as *.md.")
@click.option("--include", multiple=True, metavar="PATTERN", help="Add files that were left out.")
@click.option("--drop-licences", is_flag=True, help="Drop /*! and @license comments too.")
@click.option("--overwrite", is_flag=True, help="Replace files that golf did not write.")
@option_flags("metric", "effort", "pack")
@click.option("--keep-ids", is_flag=True, help="Keep every id, for links from other pages.")
@click.option(
    "--browser",
    "browsers",
    multiple=True,
    metavar="NAME",
    help="Compare the result with the original in this browser, in all, or in none.  "
    "[default: any that is installed, if code was changed]",
)
@click.option("--play", metavar="FILE", help="Keys and clicks for the browser check to play first.")
def command(file: str | None, output: str | None, **flags: Any) -> None:
    """Make a page, a folder or a zip smaller, and check it against the original.

    With - or no FILE, read a page from stdin and write to stdout.

    \b
    golf shrink page.html
    golf shrink mygame/ -o mygame.zip --budget js13k
    """
    from golf.shrink import OverBudget, shrink

    page = _stdin(is_named=file == "-") if file in (None, "-") else str(file)
    if output is None:
        output = "-" if isinstance(page, bytes) else _beside(Path(page))
    try:
        with working():
            shrunk = shrink(page, output=output, **given(flags))
    except OverBudget as error:
        _say_details(error.shrunk)
        raise
    # The result is safe before anything is said, since the reader of a pipe may leave early.
    if output == "-":
        sys.stdout.buffer.write(shrunk.page)
        sys.stdout.flush()
    _say_details(shrunk)
    (say if output == "-" else click.echo)(_result_line(shrunk, output))


def _stdin(is_named: bool) -> bytes:
    from golf.shrink.intake import MAX_BYTES

    if sys.stdin is None or (sys.stdin.isatty() and not is_named):
        raise GolfError("there is no page to shrink", fix="give a FILE, or pipe a page in.")
    return sys.stdin.buffer.read(MAX_BYTES + 1)


def _beside(path: Path) -> str:
    if os.path.isdir(path):
        named = path if path.name not in ("", "..") else Path(os.path.abspath(path))
        return str(named.parent / f"{named.name}.min.zip")
    ending = "zip" if path.suffix.lower() == ".zip" else "html"
    return str(path.with_name(f"{path.stem}.min.{ending}"))


def _say_details(shrunk: "Shrunk") -> None:
    for name, left in shrunk.state_stages:
        say(f"  {left:>10,} states {name}")
    groups = {"note": shrunk.notes, "checked": shrunk.checked, "not checked": shrunk.not_checked}
    for label, lines in (groups | {"budget": shrunk.budgets}).items():
        for line in lines:
            say(f"  {label}: {line}")


def _result_line(shrunk: "Shrunk", output: str) -> str:
    more = "" if shrunk.metric == "raw" else f", {len(shrunk.page):,} raw"
    if shrunk.files:
        more = f" in {counted(len(shrunk.files), 'file')}"
    saved = shrunk.original_size - shrunk.size
    change = f"saved {saved:,} of" if saved >= 0 else f"added {-saved:,} to"
    return (
        f"{'stdout' if output == '-' else output}: {shrunk.size:,} bytes {shrunk.metric}{more} "
        f"({shrunk.method}); {change} {shrunk.original_size:,}, "
        f"{abs(saved) / max(shrunk.original_size, 1):.1%}"
    )
