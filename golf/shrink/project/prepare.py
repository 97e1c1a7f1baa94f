"""From a request to a project that a browser can run, or to the reason why there is none."""

import posixpath
import re
from dataclasses import replace
from typing import NamedTuple

from golf.base.errors import GolfError
from golf.base.folder import INDEX, Folder, is_page, matches
from golf.base.wording import some
from golf.shrink.checks.dependencies import Setting
from golf.shrink.intake import read_page
from golf.shrink.project.bundle import Bundled, bundled
from golf.shrink.project.imports import NeedsBundler, is_source
from golf.shrink.project.survey import ProjectSurvey
from golf.shrink.request import Request
from golf.shrink.routes import SourcePage
from golf.shrink.texts import reader

_ENTRY_MODULE = re.compile(r"(src/)?(main|index)\.([jt]sx?|mjs)")
_LEAST_GAME = 500


class Project(NamedTuple):
    survey: ProjectSurvey
    first: str
    """The page to start from."""
    bundling: Bundled


def prepared(request: Request) -> Project:
    first = request.entry.setting.name if request.entry else _first_page(request)
    survey, bundling = _survey(request, request.folder, first), Bundled(request.folder)
    if request.stays_put:
        return Project(survey, first, bundling)
    starts = survey.starts if request.is_whole_site else [first]
    if program := request.programs.get("esbuild"):
        reached = starts if request.is_whole_site else survey.used_from(first, skip=["guess"])
        pages = [name for name in reached if name in survey.pages]
        bundling = bundled(survey, pages, program, request.minifies and request.form != "site")
        survey = (
            _survey(request, bundling.folder, first)
            if bundling.sources or bundling.was_needed
            else survey
        )
    faults = [fault for name in starts for fault in survey.faults_from(name)]
    # A site with a broken script is still a site, and its report names the script.
    for fault in faults:
        if request.form != "site" or isinstance(fault, NeedsBundler):
            raise fault
    if request.form != "site":
        _refuse_page_without_its_script(survey, first, bundling.sources)
    return Project(survey, first, bundling)


def _survey(request: Request, folder: Folder, first: str) -> ProjectSurvey:
    entry = request.entry
    if not request.is_whole_site and (entry is None or folder is not request.folder):
        data = folder.read(first)
        entry = SourcePage(data, *read_page(data, first))
        setting = Setting(first, reader(folder), keeps_licences=request.keeps_licences)
        entry = replace(entry, setting=setting)
    survey = ProjectSurvey(
        folder,
        entry,
        alone=request.form == "page",
        guesses=not request.stays_put,
        keeps_licences=request.keeps_licences,
    )
    for pattern in request.include:
        names = [name for name in folder.names if matches(name, [pattern])]
        if not names:
            fix = "give a name such as /levels, or a pattern such as '*.json'."
            raise GolfError(f"--include {pattern} matches no file", file=request.path, fix=fix)
        survey.add_files(first, [name for name in names if name != first])
    return survey


def _first_page(request: Request) -> str:
    pages = list(filter(is_page, request.folder.names))
    at_top = [name for name in pages if "/" not in name]
    if INDEX in pages or len(at_top) == 1 or (pages and request.form == "site"):
        return INDEX if INDEX in pages else (at_top or pages)[0]
    if not pages:
        raise GolfError("holds no HTML page", file=request.path, fix=f"add an {INDEX} to it.")
    raise GolfError(
        f"has no {INDEX} at its top",
        file=request.path,
        fix=f"give the page to start from, such as {some(at_top or pages)}.",
    )


def _refuse_page_without_its_script(
    survey: ProjectSurvey, first: str, bundled: frozenset[str]
) -> None:
    """Some bundlers add the script to a page that has none."""
    around = survey.around(first)
    if len(survey.pages) > 1 or around.unread_scripts or len(around.code) > _LEAST_GAME:
        return
    for name in survey.folder.names:
        is_wanted = is_source(name) or not around.scripts
        is_unused = not survey.uses_of[name] and name not in bundled
        if _ENTRY_MODULE.fullmatch(name) and is_wanted and is_unused:
            url = posixpath.relpath(name, posixpath.dirname(first) or ".")
            raise GolfError(
                f"does not load {name}, which looks like its main script",
                file=first,
                fix=f"add <script type=module src={url}></script> to it, or --exclude /{name}.",
            )
