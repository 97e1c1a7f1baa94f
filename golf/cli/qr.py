"""`golf qr`."""

import os
import shutil
import sys
from pathlib import Path

import click

from golf.base.css_limits import refusing_excessive_css
from golf.base.errors import GolfError
from golf.base.files import write_atomically
from golf.cli.terminal import say
from golf.size.budget import QR_CAPACITY


@click.command("qr", short_help="Put a whole page in a QR code.")
@click.argument("file")
@click.option("-o", "--output", metavar="FILE", help="A .png or .svg.  [default: the terminal]")
@click.option("--print-url", is_flag=True, help="Print the data: URL in place of a code.")
def command(file: str, output: str | None, print_url: bool) -> None:
    """Make a QR code that holds the whole page FILE, as a data: URL that plays."""
    from golf.share.qr import code_image, code_text, page_url

    if print_url and output:
        raise GolfError("--print-url writes no image", fix="drop --print-url or -o.")
    with refusing_excessive_css(file):
        url = page_url(Path(file))
    size = f"a URL of {len(url):,} bytes, of the {QR_CAPACITY:,} that a code holds"
    if print_url:
        click.echo(url)
    elif output:
        write_atomically(Path(output), code_image(url, Path(output)))
        click.echo(f"{output}: {size}")
    else:
        _show(code_text(url).split("\n"))
        say(size)


def _show(lines: list[str]) -> None:
    columns = shutil.get_terminal_size().columns
    if sys.stdout.isatty() and len(lines[0]) > columns:
        raise GolfError(
            f"the code is {len(lines[0])} columns wide, and the terminal {columns}",
            fix="widen the window, or write an image with -o code.png.",
        )
    if not os.environ.get("NO_COLOR"):  # A light theme would show the code inverted.
        lines = [click.style(line, fg="bright_white", bg="black") for line in lines]
    click.echo("\n".join(lines))
