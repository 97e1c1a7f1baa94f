"""A complete small app: menu, levels and score against the computer, or undo for a puzzle."""

from functools import partial

from emitters.app.board import board_script
from emitters.app.page import app_page, has_fixed_board
from emitters.app.screens import screens_script
from golf.emitter import Candidate, Job, Unsupported
from golf.script import search, search_screens

# Every app has a title, a viewport and a way to restart, so those options are met already.
OPTIONS = frozenset({"cpu", "side", "readable", "title", "restart", "mobile"})
AUTO = False


def emit(job: Job) -> list[Candidate]:
    if job.options.cpu == "perfect":
        raise Unsupported(
            "the app's levels are Easy, Medium and Hard",
            fix="use --cpu hard to preselect Hard, or -e query or -e anchor for --cpu perfect.",
        )
    if has_fixed_board(job):
        return search(job, partial(board_script, job), partial(app_page, job), kind="app")
    return search_screens(job, partial(screens_script, job), partial(app_page, job))
