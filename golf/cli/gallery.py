"""`golf gallery`."""

from pathlib import Path

import click

from golf.base.errors import CheckFailed, GolfError
from golf.base.files import write_atomically
from golf.cli.flags import config_flag
from golf.cli.terminal import say
from golf.config.pages import EXAMPLE, find_config


@click.command("gallery", short_help="Write a page that shows all of the config's games.")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="The page to write.  [default: out/index.html, beside the config]",
)
@config_flag
def command(output: str | None, config: str | None) -> None:
    """Write a page that shows the config's games, playable, with their pages' sizes and budgets."""
    from golf.share.gallery import cards_of, gallery_html, shown_page

    project = find_config(config)
    if project is None or not project.pages:
        raise GolfError(
            "there are no pages to show",
            file=project.path if project else None,
            fix=f"give golf.toml a {EXAMPLE}.",
        )
    path = Path(output) if output else project.folder / "out/index.html"
    cards = cards_of(project, path)
    write_atomically(path, gallery_html(cards, project.folder, path))
    click.echo(path)
    shown = [shown_page(card).page for card in cards]
    if bare := [page.game for page in shown if page.game and not page.options.polished]:
        say(f"  note: {', '.join(bare)} shown bare; a [[page]] with polished = true looks better")
    rows = (entry.rows[0] for card in cards for entry in card)
    if missing := [row.path for row in rows if row.fault == "missing"]:
        raise CheckFailed(
            f"the gallery lacks {', '.join(missing)}", fix="run `golf build`, and then this again."
        )
