"""`golf build`."""

import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from golf import api
from golf.base.errors import GolfError
from golf.base.files import write_atomically
from golf.base.inputs import refuse_to_overwrite
from golf.check.gate import OVER_BUDGET_FIX, enforce
from golf.check.weigh import file_for, is_zip
from golf.cli.flags import budget_flag, config_flag, emitter_flag, given, option_flags
from golf.cli.summary import result_line, say_details, say_warnings, say_what_polish_adds
from golf.cli.terminal import complain, say, working
from golf.config.pages import Config, find_config
from golf.pipeline.batch import build_pages
from golf.rules.load import find_rules
from golf.size.budget import Budgets, parse_budgets


@click.command("build", short_help="Build a game's smallest page, and verify it.")
@click.argument("game", required=False)
@emitter_flag
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="- is stdout, and NAME.zip an archive.  [default: out/GAME-EMITTER.html]",
)
@budget_flag
@option_flags()
@config_flag
def command(
    game: str | None,
    emitter: str,
    output: str | None,
    budget: tuple[str, ...],
    config: str | None,
    **flags: Any,
) -> None:
    """Build and verify a page for GAME: a built-in name or a rules file.

    Without GAME, build every page in the config.

    \b
    golf build tictactoe
    golf build mygame.py --polished -o site/index.html
    golf build connect4 --cpu search --set WIDTH=6
    """
    if game is None:
        _refuse_flags_without_game()
        click.get_current_context().exit(_build_all(find_config(config), budget))
    if config is not None:
        raise GolfError("--config builds the config's pages", fix="leave out GAME, or --config.")
    budgets = parse_budgets(budget, flags["metric"]) if budget else {}
    if output and output != "-":
        if output.endswith(("/", os.sep)):
            fix = f"name a file in it, as in -o {output}index.html."
            raise GolfError("is a folder, and a page is one file", file=output, fix=fix)
        refuse_to_overwrite(Path(output), [find_rules(game)])
    with working():
        built = api.build(game, emitter, **given(flags))
    say_details(built)
    if output == "-":
        _say_budgets(enforce(built.page, "stdout", budgets, OVER_BUDGET_FIX))
        sys.stdout.buffer.write(built.page)
        say(result_line(built, "stdout"))
    else:
        _write(built, Path(output or f"out/{built.name}-{built.emitter}.html"), budgets)
    if not flags["polished"]:
        say_what_polish_adds(built)


def _refuse_flags_without_game() -> None:
    context = click.get_current_context()
    for parameter in context.command.params:
        source = context.get_parameter_source(parameter.name or "")
        if source == ParameterSource.COMMANDLINE and parameter.name not in ("config", "budget"):
            raise GolfError(
                f"{parameter.opts[-1]} describes one page, and no game is named",
                fix="name a game, as in `golf build tictactoe`, or put the option in the config.",
            )


def _build_all(config: Config | None, budget: tuple[str, ...]) -> int:
    """Write every page that can be built, and return the worst exit code."""
    pages = [page for page in config.pages if page.game] if config else []
    if config is None or not pages:
        raise GolfError(
            "there is nothing to build",
            file=config.path if config else None,
            fix="name a game, as in `golf build tictactoe`, or give golf.toml a [[page]] with "
            "a path and a game. `golf list` shows the built-in games.",
        )
    limits = [parse_budgets(budget, p.options.metric) if budget else p.budgets for p in pages]
    failures = []
    with closing(build_pages(config, pages)) as outcomes:
        for page, budgets in zip(pages, limits, strict=True):
            path = config.folder / page.path
            built = next(outcomes)
            try:
                if isinstance(built, GolfError):
                    say(f"{path}: not built")
                    raise built
                _write(built, path, budgets)
                say_warnings(built.verification)
            except GolfError as error:
                complain(str(error))
                failures.append(error.exit_code)
    if failures:
        complain(f"{len(failures)} of {len(pages)} pages failed")
    return max(failures, default=0)


def _write(built: api.Built, path: Path, budgets: Budgets) -> None:
    data = file_for(built.page, path.name)
    lines = enforce(data, str(path), budgets, OVER_BUDGET_FIX)
    write_atomically(path, data)
    if is_zip(path.name):
        click.echo(f"{path}: {len(data):,} bytes zip, {len(built.page):,} raw ({built.emitter})")
    else:
        click.echo(result_line(built, str(path)))
    _say_budgets(lines)


def _say_budgets(lines: list[str]) -> None:
    for line in lines:
        say(f"  budget: {line}")
