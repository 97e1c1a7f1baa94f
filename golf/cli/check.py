"""`golf check`."""

from pathlib import Path
from typing import Any

import click

from golf.base.errors import GolfError
from golf.check.formats import FORMATS, error_as_json
from golf.check.run import check
from golf.cli.flags import budget_flag, config_flag
from golf.size.budget import METRICS, UNITS


@click.command("check", short_help="Hold files to byte budgets.")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@budget_flag
@click.option("--metric", metavar=f"[{'|'.join(METRICS)}]", help="What to count.  [default: raw]")
@click.option("--total", is_flag=True, help="Apply the budget to the sum of the files.")
@click.option("--against", metavar="REF", help="Compare with a git revision or a JSON report.")
@click.option("--max-growth", metavar="SIZE", help="Fail past this growth, such as 0, 50B or 2%.")
@click.option("--fresh", is_flag=True, help="Fail if a page is not what its rules build now.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    default="text",
    show_default=True,
    help="How to print the report.",
)
@config_flag
def command(
    files: tuple[str, ...], budget: tuple[str, ...], format_name: str, **flags: Any
) -> None:
    """Check files, folders and globs against a budget, or else the config's pages.

    \b
    golf check dist --budget js13k
    golf check dist '!*.map' --total --budget 50kB
    golf check --against origin/main --max-growth 2%
    """
    try:
        for unit in (name for name in files if name.lower() in UNITS and not Path(name).exists()):
            raise GolfError(f"{unit} is no file", fix=f"leave out the space, as in 50{unit}.")
        report = check(files, budget=budget or None, **flags)
    except GolfError as error:
        if format_name == "json":
            click.echo(error_as_json(error))
        raise
    click.echo(FORMATS[format_name](report))
    click.get_current_context().exit(report.exit_code)
