"""Recognising a file that is only too large because git changed its line ends."""

import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

_MOST_FILES_ASKED = 200


def line_end_advice(root: Path, paths: Sequence[str]) -> str | None:
    """The cause and the cure, if a checkout gave any of these files or folders CRLF line ends."""
    if not (changed := _converted(root, paths[:_MOST_FILES_ASKED])):
        return None
    name = changed[0] if len(changed) == 1 else f"{os.path.commonpath(changed) or '**'}/**"
    name = name.replace(os.sep, "/").replace("**/**", "**")
    line = f"{json.dumps(name, ensure_ascii=False) if ' ' in name else name} -text"
    return (
        "git changed its line ends to CRLF at checkout (core.autocrlf), which adds a byte to each "
        f"line\nFix: add the line `{line}` to the repository's .gitattributes, then delete "
        "the file and check it out again."
    )


def _converted(root: Path, paths: Sequence[str]) -> list[str]:
    """From the top of the repository. Those that .gitattributes asks to be so are left out."""
    real = [os.path.realpath(root / path) for path in paths]
    command = ["git", "--literal-pathspecs", "ls-files", "--eol", "--full-name", "-z", "--", *real]
    try:
        listing = subprocess.run(command, cwd=root, capture_output=True).stdout
    except OSError:
        return []
    entries = (entry.partition("\t") for entry in os.fsdecode(listing).split("\0"))
    return [
        name
        for about, _, name in entries
        if about.split()[:2] == ["i/lf", "w/crlf"] and "eol=crlf" not in about
    ]
