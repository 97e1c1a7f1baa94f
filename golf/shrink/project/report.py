"""What there is to say about a shrunk project."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from golf.base.errors import GolfError
from golf.base.folder import is_page
from golf.shrink.code.names import reach_of
from golf.shrink.code.roadroller import WORTH_ROLLING
from golf.shrink.pages import encoding_notes
from golf.shrink.project.assemble import Assembled, Plan
from golf.shrink.project.survey import Survey
from golf.shrink.request import Request
from golf.shrink.routes import SAME_CODE, Proved
from golf.shrink.texts import is_script

_MOST_LINES, _MOST_NAMES = 10, 5
_COMMENTS = "comments removed: "
_WORTH_A_MINIFIER = 1000


def some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + f" and {more:,} more" * (more > 0)


def capped(lines: Sequence[str]) -> list[str]:
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], *[f"and {more:,} more of that kind"] * (more > 0)]


def method(plan: Plan, proofs: Mapping[str, Proved]) -> str:
    steps: list[str] = [plan.layout] * (plan.layout != "linked")
    steps += [*plan.scripts, *plan.sheets]
    steps += [step for proved in proofs.values() for step in proved.method.split(", ")]
    return ", ".join(dict.fromkeys(step for step in steps if step != "unchanged")) or "unchanged"


def proved(proofs: Mapping[str, Proved], is_changed: bool) -> list[str]:
    """A page's proof begins once its code has been moved and rewritten."""
    lines = dict.fromkeys(line for each in proofs.values() for line in each.checked)
    return [line for line in lines if not (is_changed and line == SAME_CODE)]


def not_seen(survey: Survey, was_to_be_played: bool) -> Iterator[str]:
    if was_to_be_played and survey.elsewhere:
        yield f"what comes from other hosts, which is never fetched: {some(list(survey.elsewhere))}"
    if not was_to_be_played:
        yield "how the pages are drawn; --browser compares them on screen"


def on_files(survey: Survey, carried: Sequence[str], request: Request) -> Iterator[str]:
    yield from capped([*survey.problems, *survey.faulty_scripts])
    if request.entry is not None:
        guessed = [n for n in carried[1:] if all(u.role == "guess" for u in survey.uses_of[n])]
        if guessed:
            yield f"carried, as a script may load them by a name that it builds: {some(guessed)}"
        return
    folder = request.folder
    used = set(survey.used_from(carried[0]))
    spare = sorted(set(folder.names) - used, key=lambda name: (-folder.size(name), name))
    if spare and request.form == "page":
        yield f"left out, as nothing names them: {some(spare)}"
    elif spare and request.form == "zip":
        size = sum(map(folder.size, spare))
        yield (
            f"carried {size:,} bytes that nothing names: {some(spare)}; "
            "--exclude PATTERN leaves files out"
        )
    by_reason: dict[str, list[str]] = {}
    for name, reason in folder.left_out.items():
        if not survey.uses_of[name]:
            by_reason.setdefault(reason, []).append(name)
    yield from (f"left out ({reason}): {some(names)}" for reason, names in by_reason.items())


def on_pages(survey: Survey, plan: Plan, proofs: Mapping[str, Proved]) -> Iterator[str]:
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
    yield from [f"{_COMMENTS}{comments:,}"] * bool(comments)
    yield from capped(list(lines))


def _names_kept(survey: Survey, name: str) -> Iterator[str]:
    around = survey.around(name)
    for url in around.unread_scripts[:1]:
        if not survey.is_missing(url, name):
            yield f"top-level names were kept, as {url} was not read and may use any of them"
    for script in around.texts:
        if (reach := reach_of(script.text)).any_name:
            place = around.place(script, reach.any_name_line, survey.pages[name].text)
            yield f"top-level names were kept, as {place} uses eval or Function, which may use any"
            return


def on_tools(request: Request, tools: Iterable[str], assembled: Assembled) -> Iterator[str]:
    """A tool's absence is mentioned only where it would have had work to do."""
    scripts = [data for name, data in assembled.files.items() if is_script(name)]
    pages = [data for name, data in assembled.files.items() if is_page(name) and b"<script" in data]
    size = sum(map(len, scripts + pages))
    if not request.minifies or size < _WORTH_A_MINIFIER:
        return
    if not {"tdewolff-minify", "terser"} & set(tools):
        yield "no names were shortened: tdewolff-minify has no wheel here, so install terser"
    wanted = ["terser"]
    if request.form != "site" and request.options.metric != "raw" and size in WORTH_ROLLING:
        wanted.append("Roadroller")
    if missing := [tool for tool in wanted if tool not in tools]:
        names = " ".join(missing).lower()
        yield f"not found: {' and '.join(missing)}; `npm install {names}` may save more"


def cannot_be_one_file(survey: Survey, left: Sequence[str], request: Request) -> GolfError:
    reasons = {
        "page": "{} links to it",
        "import": "{} imports it as a module",
        "string": "{} names it, so a script may load it",
        "guess": "a script in {} may load it by a name that it builds",
    }
    lines = []
    for name in left:
        use = min(survey.uses_of[name], key=lambda use: use.role not in reasons)
        reason = reasons.get(use.role, "{} needs it as a file of its own").format(use.origin)
        lines.append(f"\n  {name}: {reason}")
    more = len(lines) - 5 * _MOST_LINES
    listed = "".join(lines[: 5 * _MOST_LINES]) + f"\n  and {more:,} more" * (more > 0)
    return GolfError(
        f"these cannot go into one page:{listed}",
        file=request.path,
        fix="write an archive with -o NAME.zip, or --exclude the files that are not needed.",
    )
