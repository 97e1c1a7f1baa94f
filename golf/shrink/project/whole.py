"""A project from its files to the result: survey, plan, play, pack and weigh."""

import re
from collections.abc import Mapping
from dataclasses import replace

from golf.base.errors import CheckFailed, GolfError
from golf.base.folder import INDEX, Folder
from golf.check.gate import refuse_unfit_entry
from golf.shrink.code.minifiers import Minifiers
from golf.shrink.code.roadroller import rolled, rolled_size
from golf.shrink.failures import ToolFailed
from golf.shrink.intake import read_page
from golf.shrink.pages import has_policy, has_scripts, packed, smallest
from golf.shrink.project import report
from golf.shrink.project.assemble import Assembled, Assembler, Assembly, Layout, Unwritable
from golf.shrink.project.judge import Judge
from golf.shrink.project.prepare import Project, prepared
from golf.shrink.project.search import boldest_plan
from golf.shrink.project.weigh import archive_of, total_size
from golf.shrink.request import Request
from golf.shrink.result import Shrunk
from golf.shrink.routes import Proved, SourcePage
from golf.shrink.texts import reader
from golf.size.budget import Budgets
from golf.size.metrics import estimate

# Browsers ask for it by themselves.
_ICON = "favicon.ico"


def shrink_project(request: Request, budgets: Budgets) -> Shrunk:
    project = prepared(request)
    beside = request.folder if request.stays_put else None
    original = None if project.bundling.was_needed else request.folder
    with Judge(project.survey, request, beside, original) as judge:
        return _Job(request, project, judge).result(budgets)


class _Job:
    def __init__(self, request: Request, project: Project, judge: Judge) -> None:
        self._request, self._project, self._judge = request, project, judge
        self._survey, self._first = project.survey, project.first
        self._notes: list[str] = []
        self._minifiers = Minifiers(request.programs, request.keeps_licences)
        self._carried = self._files_to_carry()
        self._roadroller = self._find_roadroller()
        self._assembler = Assembler(
            self._survey,
            self._carried,
            self._minifiers,
            request.options,
            one_file=request.form == "page" and not request.stays_put,
            read_only=request.stays_put,
            weigh=self._packed_size,
            built_in_names=judge.built_in_names() if request.code == "mangle" else (),
        )

    def result(self, budgets: Budgets) -> Shrunk:
        request, metric = self._request, self._request.options.metric
        assembled = self._assemble()
        # Once a page is packed, what it loads can no longer be seen.
        warnings = refuse_unfit_entry(self._as_written(assembled.files), budgets, request.path)
        proofs = {name: self._finished(name, assembled) for name in assembled.proofs}
        played = self._judge.pages_to_play(list(proofs), assembled.changed)
        if self._first in proofs and (packed_page := self._rolled(assembled, proofs[self._first])):
            proofs[self._first] = packed_page
            played = played or [self._first]
        files = self._as_written(assembled.files | {n: each.page for n, each in proofs.items()})
        originals = {name: self._survey.folder.read(name) for name in self._carried}
        page = files[self._name_of(self._first)]
        if request.form == "page":
            files = {self._first: page}
        archive = archive_of(files) if request.form == "zip" else None
        is_changed = bool(assembled.changed) or any(
            "Roadroller" in p.method for p in proofs.values()
        )
        checked, not_checked = self._judge.report(played, is_changed)
        sources = self._project.bundling.sources
        left_out = (
            {} if request.stays_put else report.left_out(self._survey, self._carried, sources)
        )
        return Shrunk(
            page=page,
            metric=metric,
            size=len(archive) if archive else total_size(files, metric),
            original_size=total_size(originals, metric, is_plain=True),
            method=report.method(assembled.plan, proofs, bool(sources)),
            checked=(*report.proved(proofs, is_changed), *checked),
            not_checked=(*not_checked, *report.not_seen(self._survey, bool(played))),
            state_stages=proofs[self._first].state_stages if self._first in proofs else (),
            notes=(
                *report.on_files(self._survey, self._carried, left_out, request),
                *self._project.bundling.notes,
                *report.on_pages(self._survey, assembled.plan, proofs),
                *report.capped(list(self._minifiers.troubles)),
                *report.capped(self._notes),
                *warnings,
                *report.on_tools(request, self._survey, assembled),
            ),
            files={} if request.form == "page" else files,
            left_out=left_out,
            archive=archive,
        )

    def _files_to_carry(self) -> list[str]:
        request, survey, first = self._request, self._survey, self._first
        if request.stays_put:
            return [first]
        if request.is_whole_site:
            used = sorted(name for name, uses in survey.uses_of.items() if uses)
            listed = [n for n in survey.folder.names if n not in self._project.bundling.sources]
            return list(dict.fromkeys([first, *listed, *used]))
        if has_scripts(survey.pages[first]):
            known = {*survey.used_from(first), *self._project.bundling.sources}
            survey.add_files(first, sorted(self._judge.requested(first) - known - {_ICON}))
        return survey.used_from(first)

    def _find_roadroller(self) -> str | None:
        source = self._survey.pages.get(self._first)
        may_roll = source and has_scripts(source) and not has_policy(source)
        is_wanted = may_roll and self._request.form != "site"
        return self._request.programs.get("Roadroller") if is_wanted else None

    def _packed_size(self, code: str) -> int | None:
        is_worth_it = len(self._minifiers.chains) > 1 and self._request.options.metric != "raw"
        return rolled_size(code, self._roadroller) if self._roadroller and is_worth_it else None

    def _assemble(self) -> Assembled:
        request, assembler = self._request, self._assembler
        layouts: list[Layout] = ["inlined"] if request.form == "zip" else []
        layouts.append("inlined" if assembler.is_one_file else "linked")
        layouts = ["joined", *layouts] if request.minifies and request.form != "site" else layouts
        if assembler.is_one_file and (left := assembler.laid_out(Assembly("inlined")).files):
            raise report.cannot_be_one_file(self._survey, list(left), request)
        plan = boldest_plan(assembler, layouts, request.code, self._passes)
        if plan is not None:
            return assembler.assemble(plan)
        if assembler.is_one_file or self._judge.is_asked_for:
            raise CheckFailed(
                f"no smaller result passed: {self._notes[-1]}",
                file=request.path,
                fix="keep the original, or skip this check with --browser none.",
            )
        files = {name: self._survey.folder.read(name) for name in self._carried}
        pages = {n: Proved(files[n], 0, "unchanged") for n in files if n in self._survey.pages}
        return Assembled(Assembly(), files, pages, frozenset())

    def _passes(self, plan: Assembly) -> bool:
        try:
            assembled = self._assembler.assemble(plan)
        except Unwritable as page:
            problem: str | None = f"{page} cannot hold that code"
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
        keep_ids = request.keep_ids or request.form == "site" or not has_screens
        if keep_ids and not request.pack:
            return best
        read = reader(request.folder if request.stays_put else Folder(assembled.files))
        setting = self._survey.pages[name].setting._replace(read=read)
        source = SourcePage(best.page, *read_page(best.page, name), setting)
        options = self._assembler.options
        again = smallest(source, options, keep_ids)
        if again.state_stages:
            checked = tuple(dict.fromkeys([*again.checked, *best.checked]))
            best = replace(again, checked=checked, notes=(*best.notes, *again.notes))
        return packed(best, source, options, keep_ids) if request.pack else best

    def _rolled(self, assembled: Assembled, best: Proved) -> Proved | None:
        request, first = self._request, self._first
        if not (program := self._roadroller):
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
