"""Whatever a release made public is still there, and can be called in the same way."""

import json
from pathlib import Path

import pytest
from compatibility.surface import surface

RELEASED = json.loads((Path(__file__).parent / "release_1.json").read_text("utf-8"))
TODAY = json.loads(json.dumps(surface()))


def breaks(old, new):
    """Members and optional parameters may be added; nothing may go, move or change its default."""
    if new is None:
        return ["is gone"]
    found = [key for key in old.keys() - {"members", "parameters"} if new.get(key) != old[key]]
    for name, member in old.get("members", {}).items():
        found += [f"{name} {problem}" for problem in breaks(member, new["members"].get(name))]
    before, after = old.get("parameters", []), new.get("parameters", [])
    for place, (name, kind, default) in enumerate(before):
        twins = after if kind == "KEYWORD_ONLY" else after[place : place + 1]
        if not any(
            each[0] == name and default in ("required", "optional", each[2]) for each in twins
        ):
            found.append(f"parameter {name}")
    known = {name for name, _, _ in before}
    needed = [n for n, kind, default in after if default == "required" and "VAR" not in kind]
    return found + [f"needs {name}" for name in needed if "parameters" in old and name not in known]


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_name_keeps_working(name):
    assert breaks(RELEASED[name], TODAY.get(name)) == []


POSITIONAL = "POSITIONAL_OR_KEYWORD"
A, B = ["a", POSITIONAL, "required"], ["b", POSITIONAL, "1"]


@pytest.mark.parametrize(
    "changed",
    [
        None,
        {"parameters": [A], "members": {"size": {}}},
        {"parameters": [B, A], "members": {"size": {}}},
        {"parameters": [A, ["b", POSITIONAL, "2"]], "members": {"size": {}}},
        {"parameters": [A, B, ["c", POSITIONAL, "required"]], "members": {"size": {}}},
        {"parameters": [A, B], "members": {}},
    ],
)
def test_a_break_is_noticed(changed):
    assert breaks({"parameters": [A, B], "members": {"size": {}}}, changed)
