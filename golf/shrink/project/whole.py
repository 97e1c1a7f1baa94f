"""A project from its files to the result: survey, plan, play, pack and weigh."""

import re
from collections.abc import Mapping
from dataclasses import replace

from golf.base.errors import CheckFailed, GolfError
from golf.base.folder import INDEX, Folder, is_page, is_private
from golf.shrink.checks.dependencies import Setting
from golf.shrink.code.minifiers import Minifiers
from golf.shrink.code.roadroller import rolled
from golf.shrink.failures import ToolFailed
from golf.shrink.intake import read_page
from golf.shrink.pages import has_policy, has_scripts, packed, smallest
from golf.shrink.project import report
from golf.shrink.project.assemble import Assembled, Assembler, Layout, Plan, Unwritable
from golf.shrink.project.judge import Judge
from golf.shrink.project.search import boldest_plan
from golf.shrink.project.survey import Survey
from golf.shrink.project.weigh import archive_of, total_size
from golf.shrink.request import Request
from golf.shrink.result import Shrunk
from golf.shrink.routes import Proved, Source
from golf.shrink.texts import reader
from golf.size.metrics import estimate


def shrink_project(request: Request) -> Shrunk:
    folder, entry = request.folder, request.entry
    first = entry.setting.name if entry else _first_page(request)
    # A page that is given and written alone leaves the files beside it as they are.
    stays_put = entry is not None and request.form == "page"
    if request.form == "page" and entry is None:
        data = folder.read(first)
        entry = Source(data, *read_page(data, first), Setting(first, reader(folder)))
    survey = Survey(folder, entry, alone=request.form == "page", guesses=not stays_put)
    with Judge(survey, request, beside=folder if stays_put else None) as judge:
        return _Job(request, survey, judge, first, stays_put).result()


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
        fix=f"give the page to start from, such as {report.some(at_top or pages)}.",
    )


class _Job:
    def __init__(
        self, request: Request, survey: Survey, judge: Judge, first: str, stays_put: bool
    ) -> None:
        self._request, self._survey, self._judge = request, survey, judge
        self._first, self._stays_put = first, stays_put
        self._notes: list[str] = []
        self._minifiers = Minifiers(request.programs, judge.can_play(len(survey.pages)))
        self._carried = self._files_to_carry()
        self._assembler = Assembler(
            survey,
            self._carried,
            self._minifiers,
            request.options,
            one_file=request.form == "page" and not stays_put,
            read_only=stays_put,
        )

    def result(self) -> Shrunk:
        request, metric = self._request, self._request.options.metric
        assembled = self._assemble()
        proofs = {name: self._finished(name, assembled) for name in assembled.proofs}
        played = self._judge.pages_to_play(list(proofs), assembled.changed)
        if self._first in proofs and (packed_page := self._rolled(assembled, proofs[self._first])):
            proofs[self._first] = packed_page
            played = played or [self._first]
        files = self._as_written(assembled.files | {n: each.page for n, each in proofs.items()})
        originals = {name: request.folder.read(name) for name in self._carried}
        page = files[self._name_of(self._first)]
        if request.form == "page":
            files = {self._first: page}
            originals = {self._first: originals[self._first]} if self._stays_put else originals
        archive = archive_of(files) if request.form == "zip" else None
        is_changed = bool(assembled.changed) or any(
            "Roadroller" in p.method for p in proofs.values()
        )
        checked, not_checked = self._judge.report(played, is_changed)
        return Shrunk(
            page=page,
            metric=metric,
            size=len(archive) if archive else total_size(files, metric),
            original_size=total_size(originals, metric, is_plain=True),
            method=report.method(assembled.plan, proofs),
            checked=(*report.proved(proofs, is_changed), *checked),
            not_checked=(*not_checked, *report.not_seen(self._survey, bool(played))),
            state_stages=proofs[self._first].state_stages if self._first in proofs else (),
            notes=(
                *report.on_files(self._survey, self._carried, request),
                *report.on_pages(self._survey, assembled.plan, proofs),
                *report.capped(list(self._minifiers.troubles)),
                *report.capped(self._notes),
                *report.on_tools(request, self._minifiers.tools, assembled),
            ),
            files={} if request.form == "page" else files,
            archive=archive,
        )

    def _files_to_carry(self) -> list[str]:
        request, survey, first = self._request, self._survey, self._first
        if request.entry is None and request.form != "page":
            used = sorted(name for name, uses in survey.uses_of.items() if uses)
            return list(dict.fromkeys([first, *request.folder.names, *used]))
        if not self._stays_put and has_scripts(survey.pages[first]):
            unforeseen = self._judge.requested(first) - set(survey.used_from(first))
            survey.add_requested(first, sorted(n for n in unforeseen if not is_private(n)))
        return [first] if self._stays_put else survey.used_from(first)

    def _assemble(self) -> Assembled:
        request, assembler = self._request, self._assembler
        layouts: list[Layout] = ["inlined"] if request.form == "zip" else []
        layouts.append("inlined" if assembler.is_one_file else "linked")
        layouts = ["joined", *layouts] if request.minifies and request.form != "site" else layouts
        if assembler.is_one_file and (left := assembler.laid_out("inlined").files):
            raise report.cannot_be_one_file(self._survey, list(left), request)
        plan = boldest_plan(assembler, layouts, request.minifies, self._passes)
        if plan is not None:
            return assembler.assemble(plan)
        if assembler.is_one_file or self._judge.is_asked_for:
            raise CheckFailed(
                f"no smaller result passed: {self._notes[-1]}",
                file=request.path,
                fix="keep the original, or skip this check with --browser none.",
            )
        files = {name: request.folder.read(name) for name in self._carried}
        pages = {n: Proved(files[n], 0, "unchanged") for n in files if n in self._survey.pages}
        return Assembled(Plan(), files, pages, frozenset())

    def _passes(self, plan: Plan) -> bool:
        try:
            assembled = self._assembler.assemble(plan)
        except Unwritable as page:
            problem: str | None = f"{page} cannot hold that code in its encoding"
        else:
            pages = self._judge.pages_to_play(list(assembled.proofs), assembled.changed)
            problem = self._difference(assembled.files, pages)
        note = f"dropped a candidate ({str(plan) or 'tightened'}): {problem}"
        if problem and not any(each.endswith(problem) for each in self._notes):
            self._notes.append(note)
        return not problem

    def _difference(self, files: Mapping[str, bytes], pages: list[str]) -> str | None:
        names = {name: self._name_of(name) for name in pages}
        return self._judge.difference(self._as_written(files), names)

    def _finished(self, name: str, assembled: Assembled) -> Proved:
        """With what needs no browser, as it is proved against the page that was played."""
        request, best = self._request, assembled.proofs[name]
        has_screens = re.search(rb"""href=["']?#""", best.page) and len(assembled.proofs) == 1
        keep_ids = request.keep_ids or not has_screens
        if keep_ids and not request.pack:
            return best
        setting = Setting(
            name, reader(request.folder if self._stays_put else Folder(assembled.files))
        )
        source = Source(best.page, *read_page(best.page, name), setting)
        options = self._assembler.options
        again = smallest(source, options, keep_ids)
        if again.state_stages:
            checked = tuple(dict.fromkeys([*again.checked, *best.checked]))
            best = replace(again, checked=checked, notes=(*best.notes, *again.notes))
        return packed(best, source, options, keep_ids) if request.pack else best

    def _rolled(self, assembled: Assembled, best: Proved) -> Proved | None:
        request, first = self._request, self._first
        program, source = request.programs.get("Roadroller"), self._survey.pages[first]
        if not program or request.form == "site" or has_policy(source) or not has_scripts(source):
            return None
        metric, start = request.options.metric, assembled.proofs[first]
        try:
            for page in rolled(start.page, program, metric, request.options.effort):
                if total_size({INDEX: page}, metric) >= total_size({INDEX: best.page}, metric):
                    break
                if not (problem := self._difference(assembled.files | {first: page}, [first])):
                    method = f"{start.method}, Roadroller"
                    return replace(start, page=page, size=estimate(page, metric), method=method)
                self._notes.append(f"dropped a candidate (Roadroller): {problem}")
        except ToolFailed as failure:
            self._notes.append(f"{failure}; the page was not packed with it")
        return None

    def _name_of(self, name: str) -> str:
        return INDEX if name == self._first and self._request.form == "zip" else name

    def _as_written(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """An archive starts at index.html. The old name stays too, if something links to it."""
        first, name = self._first, self._name_of(self._first)
        if name != first and name in files:
            raise GolfError(
                f"would become {INDEX}, and it uses another file of that name",
                file=first,
                fix=f"start from {INDEX}, or leave that out with --exclude {INDEX}.",
            )
        is_linked = any(use.role == "page" for use in self._survey.uses_of[first])
        return {name: files[first]} | {n: files[n] for n in files if n != first or is_linked}
