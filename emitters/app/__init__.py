"""A complete small app: menu, levels and score against the computer, or undo for a puzzle."""

from functools import partial

from emitters.app.page import app_page
from emitters.app.script import app_script
from golf.emitter import Candidate, Job, Unsupported
from golf.script import search

# Every app has a title, a viewport and a way to restart, so those options are met already.
OPTIONS = frozenset({"cpu", "side", "readable", "title", "restart", "mobile"})
AUTO = False


def emit(job: Job) -> list[Candidate]:
    job.game.need_board("the app emitter", fix="use -e query or -e anchor for a screen() game.")
    if job.options.cpu == "perfect":
        raise Unsupported(
            "the app's levels are Easy, Medium and Hard",
            fix="use --cpu hard to preselect Hard, or -e query or -e anchor for --cpu perfect.",
        )
    return search(job, partial(app_script, job), partial(app_page, job), kind="app")
