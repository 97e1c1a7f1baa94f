"""What there is to say about a shrunk project."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence

from golf.base.errors import GolfError
from golf.base.folder import is_page
from golf.base.wording import some
from golf.shrink.code.minifiers import OURS
from golf.shrink.code.names import reach_of
from golf.shrink.code.roadroller import WORTH_ROLLING
from golf.shrink.pages import encoding_notes
from golf.shrink.project.assemble import Assembled, Assembly
from golf.shrink.project.survey import ProjectSurvey
from golf.shrink.request import Request
from golf.shrink.routes import SAME_CODE, Proved
from golf.shrink.texts import is_script

_MOST_LINES, _MOST_LEFT_OUT = 10, 30
_UNUSED = "no page uses them"
_COMMENTS = "comments removed: "
_WORTH_A_MINIFIER = 1000


def capped(lines: Sequence[str]) -> list[str]:
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], f"and {more:,} more of that kind"] if more > 0 else list(lines)


def method(plan: Assembly, proofs: Mapping[str, Proved], is_bundled: bool) -> str:
    steps = ["esbuild"] if is_bundled else []
    steps += [plan.layout, *(["mangled"] if plan.mangles else []), *plan.scripts]
    steps += [step for proved in proofs.values() for step in proved.method.split(", ")]
    done = dict.fromkeys(step for step in steps if step not in ("linked", "unchanged"))
    return ", ".join("minified" if step == OURS else step for step in done) or "unchanged"


def proved(proofs: Mapping[str, Proved], is_changed: bool) -> list[str]:
    """A page's proof begins once its code has been moved and rewritten."""
    lines = dict.fromkeys(line for each in proofs.values() for line in each.checked)
    return [line for line in lines if not (is_changed and line == SAME_CODE)]


def not_seen(survey: ProjectSurvey, was_to_be_played: bool) -> Iterator[str]:
    if was_to_be_played and survey.elsewhere:
        yield f"what comes from other hosts, which is never fetched: {some(list(survey.elsewhere))}"
    if not was_to_be_played:
        yield "how the pages are drawn; --browser compares them on screen"


def left_out(
    survey: ProjectSurvey, carried: Sequence[str], bundled: Container[str]
) -> dict[str, str]:
    """Each file that is left out, and why. A folder that is wholly unused is named once."""
    folder = survey.folder
    reasons = dict.fromkeys(folder.names, _UNUSED) | folder.left_out
    used = {*carried, *filter(bundled.__contains__, reasons)}
    holding = {above for name in used for above in _folders_above(name)}
    found: dict[str, str] = {}
    for name, reason in sorted(reasons.items()):
        if name in holding:
            found[f"the rest of {name}"] = reason
        elif name not in used:
            spare = (above for above in _folders_above(name) if above not in holding)
            found.setdefault(next(spare, name) if reason == _UNUSED else name, reason)
    return found


def _folders_above(name: str) -> list[str]:
    return [name[: slash.end()] for slash in re.finditer("/", name)]


def on_files(
    survey: ProjectSurvey, carried: Sequence[str], left_out: Mapping[str, str], request: Request
) -> Iterator[str]:
    faults = (fault for name in survey.starts for fault in survey.faults_from(name, links=False))
    yield from capped([*survey.problems, *dict.fromkeys(fault.summary for fault in faults)])
    guessed = [n for n in carried[1:] if {use.role for use in survey.uses_of[n]} == {"guess"}]
    if guessed and not request.is_whole_site:
        yield f"carried, as a script may load them by a name that it builds: {some(guessed)}"
    by_reason: dict[str, list[str]] = {}
    for name, reason in left_out.items():
        by_reason.setdefault(reason, []).append(name)
    for reason, names in by_reason.items():
        yield f"left out ({reason}): {some(names, _MOST_LEFT_OUT)}"
    if left_out and request.form != "page":
        yield "--include PATTERN adds files that were left out"


def on_pages(survey: ProjectSurvey, plan: Assembly, proofs: Mapping[str, Proved]) -> Iterator[str]:
    comments, lines = 0, dict[str, None]()
    for name, each in proofs.items():
        page = survey.pages[name]
        around = survey.around(name) if plan.trusting else page.content.dependencies
        notes = [*each.notes, *around.reasons(page.text), *encoding_notes(page.page, each.page)]
        for note in [*notes, *(_names_kept(survey, name) if plan.scripts else ())]:
            if note.startswith(_COMMENTS):
                comments += int(note.removeprefix(_COMMENTS).replace(",", ""))
            elif len(proofs) == 1 or " uses " in note:
                lines[note] = None
            elif not note.startswith("nothing smaller"):
                lines[f"in {name}, {note}"] = None
    if comments:
        yield f"{_COMMENTS}{comments:,}"
    yield from capped(list(lines))


def _names_kept(survey: ProjectSurvey, name: str) -> Iterator[str]:
    around = survey.around(name)
    for url in around.unread_scripts[:1]:
        if not survey.is_missing(url, name):
            yield f"top-level names were kept, as {url} was not read and may use any of them"
    for script in around.texts:
        if (reach := reach_of(script.text)).any_name:
            place = around.place(script, reach.any_name_line, survey.pages[name].text)
            yield f"top-level names were kept, as {place} uses eval or Function, which may use any"
            return


def on_tools(request: Request, survey: ProjectSurvey, assembled: Assembled) -> Iterator[str]:
    """A tool's absence is mentioned only where it would have had work to do."""
    scripts = [data for name, data in assembled.files.items() if is_script(name)]
    pages = [data for name, data in assembled.files.items() if is_page(name) and b"<script" in data]
    size = sum(map(len, scripts + pages))
    if not request.minifies or size < _WORTH_A_MINIFIER:
        return
    is_entry = request.form != "site"
    imports = any(use.role == "import" for uses in survey.uses_of.values() for use in uses)
    is_useful = {
        "esbuild": is_entry and imports,
        "terser": True,
        "Roadroller": is_entry and request.options.metric != "raw" and size in WORTH_ROLLING,
    }
    if missing := [tool for tool in is_useful if is_useful[tool] and tool not in request.programs]:
        names = " ".join(missing).lower()
        yield f"not found: {' and '.join(missing)}; `npm install {names}` may save more"


def cannot_be_one_file(survey: ProjectSurvey, left: Sequence[str], request: Request) -> GolfError:
    reasons = {
        "page": "{} links to it",
        "import": "{} imports it as a module",
        "string": "{} names it, so a script may load it",
        "guess": "a script of {} may load it by a name that it builds",
    }
    lines = []
    for name in left:
        use = min(survey.uses_of[name], key=lambda use: use.role not in reasons)
        reason = reasons.get(use.role, "{} needs it as a file of its own").format(use.origin)
        lines.append(f"\n  {name}: {reason}")
    listed = "".join(lines[: 5 * _MOST_LINES])
    if (more := len(lines) - 5 * _MOST_LINES) > 0:
        listed += f"\n  and {more:,} more"
    return GolfError(
        f"these cannot go into one page:{listed}",
        file=request.path,
        fix="write an archive with -o NAME.zip, or --exclude the files that are not needed.",
    )
