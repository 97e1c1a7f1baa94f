"""Holding a result to its budgets, and writing it where it harms no input."""

import os
from dataclasses import replace
from glob import escape
from pathlib import Path

from golf.base import progress
from golf.base.errors import CheckFailed, GolfError
from golf.base.files import write_atomically
from golf.base.folder import Directory
from golf.base.inputs import note_inputs, refuse_to_overwrite
from golf.check.gate import OVER_BUDGET_FIX, enforce, enforce_sizes
from golf.check.weigh import is_zip
from golf.shrink.project.weigh import total_size
from golf.shrink.request import Request
from golf.shrink.result import Shrunk
from golf.size.budget import Budgets

# Files with these endings are what golf writes, so an earlier one is not part of the project.
_OUTPUTS = (".zip", ".min.html")


def protect_inputs(request: Request, output: Path) -> None:
    """Before any work. Every file of a folder is an input, whether or not it gets read."""
    folder = request.folder
    if request.path:
        refuse_to_overwrite(output, [request.path])
    if not isinstance(folder, Directory):
        return
    root, real = Path(os.path.realpath(folder.root)), Path(os.path.realpath(output))
    inside = real.relative_to(root).as_posix() if real.is_relative_to(root) else None
    if inside and request.form != "site" and inside.lower().endswith(_OUTPUTS):
        folder.excluded = [*folder.excluded, "/" + escape(inside)]
    elif inside and request.form == "site":
        taken = [name for name in folder.names if inside == "." or name.startswith(inside + "/")]
        if taken:
            other = "write to another folder"
            raise GolfError(
                f"holds {taken[0]}, which is an input",
                file=output,
                fix=f"{other}."
                if inside == "."
                else f"{other}, or add --exclude /{inside} if it holds only earlier output.",
            )
    inputs = [folder.root / name for name in folder.names]
    refuse_to_overwrite(output, inputs)
    note_inputs(inputs)


def within_budgets(shrunk: Shrunk, budgets: Budgets, name: str) -> Shrunk:
    if shrunk.archive is None and shrunk.files:
        if "qr" in budgets:
            raise CheckFailed("a site cannot be played from a QR code", fix="give -o NAME.html.")
        sizes = {metric: total_size(shrunk.files, metric) for metric in budgets}
        lines = enforce_sizes(sizes, name, budgets, OVER_BUDGET_FIX)
    else:
        lines = enforce(shrunk.archive or shrunk.page, name, budgets, OVER_BUDGET_FIX)
    return replace(shrunk, budgets=tuple(lines))


def write(shrunk: Shrunk, request: Request, output: Path) -> None:
    if shrunk.archive is not None or not shrunk.files:
        write_atomically(output, shrunk.archive or shrunk.page)
        return
    if request.path and not is_zip(request.path.name):
        # A link in the folder may lead back to an input, which is better found before any write.
        root = request.path.parent if request.entry else request.path
        inputs = {os.path.realpath(root / name) for name in shrunk.files}
        for name in shrunk.files:
            if (real := os.path.realpath(output / name)) in inputs:
                refuse_to_overwrite(output / name, [real])
    for done, (name, data) in enumerate(shrunk.files.items()):
        progress.report("Writing", done, len(shrunk.files))
        write_atomically(output / name, data)
