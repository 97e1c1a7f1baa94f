"""Set `golf shrink` beside other minifiers on any folders or pages, and print the tables.

    python benchmarks/projects.py ~/my-game other/index.html
    python benchmarks/projects.py --site 300 1000 3000

The other tools get the page with its scripts and sheets already inlined, and the same zopfli.
"""

import argparse
import codecs
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

from rivals import PAGE_COLUMNS, Rivals

from golf.base.folder import INDEX
from golf.shrink import shrink
from golf.shrink.code.programs import find_programs
from golf.shrink.encodings import declares_encoding
from golf.shrink.project.inline import Inliner, join_scripts
from golf.shrink.project.judge import Judge
from golf.shrink.project.survey import ProjectSurvey
from golf.shrink.project.whole import shrink_project
from golf.shrink.request import Request, request_for
from golf.shrink.write import markup
from golf.size.metrics import measure

OURS = ("golf, wheels alone", "golf, with terser and Roadroller")


def row_for(path: Path, rivals: Rivals, scratch: Path) -> list[str]:
    page = path / INDEX if path.is_dir() else path
    request = request_for(page, "game.zip")
    cells = [str(path), *theirs(request, rivals)]
    with chdir(scratch):
        installed = find_programs()
    for programs in ({}, installed):
        start = time.perf_counter()
        shrunk = shrink_project(replace(request, programs=programs), {})
        cells.append(f"{measure(shrunk.page, 'zip'):,} in {time.perf_counter() - start:.0f} s")
    return cells


def theirs(request: Request, rivals: Rivals) -> Iterator[str]:
    """The inlined page and each tool's, which is played as ours is."""
    assert request.entry
    name, survey = request.entry.setting.name, ProjectSurvey(request.folder, request.entry)
    document = Inliner(survey, name, everything=False).document
    join_scripts(document, trusting=True)
    head = document.head
    head.children = [c for c in head.children if isinstance(c, str) or not declares_encoding(c)]
    inlined = markup(document, omit_tags=False)
    with Judge(survey, request, beside=request.folder) as judge:
        for text in (inlined, *rivals.pages(inlined)):
            page = codecs.BOM_UTF8 * (not text.isascii()) + text.encode() if text else b""
            fails = text and text != inlined and judge.difference({name: page}, {name: name})
            yield f"{measure(page, 'zip'):,}{' (differs)' * bool(fails)}" if text else ""


def site_row(pages: int, scratch: Path) -> list[str]:
    folder = scratch / f"site{pages}"
    folder.mkdir()
    (folder / "s.css").write_text("h1 { color: #000080; margin: 0px }\n")
    (folder / "a.js").write_text("function turnPage() { localStorage.page = document.title }\n")
    for number in range(pages):
        (folder / f"p{number}.html").write_text(
            f"<!DOCTYPE html>\n<title>Page {number}</title>\n<link rel=stylesheet href=s.css>\n"
            f"<script src=a.js></script>\n<h1>  Page {number}  </h1>\n"
            + f"<p>\n  Paragraph of page {number}.\n</p>\n" * 20
            + f'<a href="p{(number + 1) % pages}.html" onclick="turnPage()">Next</a>\n'
        )
    start = time.perf_counter()
    shrink(folder, output=scratch / f"out{pages}")
    seconds = time.perf_counter() - start
    return [f"{pages:,}", f"{seconds:.1f}", f"{seconds / pages * 1000:.1f}"]


def print_table(headings: Sequence[str], rows: Iterator[list[str]]) -> None:
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").partition("\n")[0])
    parser.add_argument("projects", nargs="*", type=Path, help="folders, or their first pages")
    parser.add_argument("--site", nargs="+", type=int, metavar="PAGES", help="time such sites")
    arguments = parser.parse_args()
    if not (arguments.projects or arguments.site):
        parser.error("give a folder, a page or --site")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if arguments.site:
            print_table(
                ["Pages", "Seconds", "ms a page"], (site_row(n, scratch) for n in arguments.site)
            )
        if arguments.projects:
            rivals = Rivals(scratch)
            rows = (row_for(path, rivals, scratch) for path in arguments.projects)
            print_table(["Zipped HTML", "Inlined", *PAGE_COLUMNS, *OURS], rows)


if __name__ == "__main__":
    main()
