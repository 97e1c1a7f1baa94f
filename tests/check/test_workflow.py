"""The workflow template's step that comments, run against a stand-in for GitHub's `gh`."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from support.places import ROOT

TEMPLATE = (ROOT / ".github/workflow-templates/size.yml").read_text("utf-8")
BOT = {"login": "github-actions[bot]"}
GH = """
import json, subprocess, sys
comments, arguments = json.load(open("comments.json")), sys.argv[1:]
path = next(each for each in arguments if each.startswith("repos/"))
if "--jq" in arguments:
    sys.exit(subprocess.run(["jq", "-r", arguments[-1], "comments.json"]).returncode)
body = arguments[-1].removeprefix("body=")
if "PATCH" in arguments:
    [comment] = [each for each in comments if path == f"repos/o/r/issues/comments/{each['id']}"]
    comment["body"] = body
else:
    assert path == "repos/o/r/issues/7/comments"
    comments.append({"id": 99, "user": {"login": "github-actions[bot]"}, "body": body})
json.dump(comments, open("comments.json", "w"))
"""


def test_it_installs_from_a_git_url():
    assert 'pip install "$GOLF"' in TEMPLATE and "  GOLF: git+https://" in TEMPLATE


@pytest.mark.skipif(not (shutil.which("jq") or os.environ.get("CI")), reason="needs jq")
def test_it_edits_only_its_own_comment(tmp_path):
    marker = re.search("MARKER: (.*)", TEMPLATE)[1]
    script = dedent(TEMPLATE.rpartition("run: |\n")[2])
    Path("gh").write_text(f"#!{sys.executable}{GH}")
    Path("gh").chmod(0o755)
    env = {"MARKER": marker, "GH_REPO": "o/r", "NUMBER": "7", "RUNNER_TEMP": str(tmp_path)}
    env["PATH"] = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    comments = [
        {"id": 1, "user": BOT, "body": "Coverage: 90%"},
        {"id": 2, "user": {"login": "someone"}, "body": f"{marker} as quoted"},
    ]

    def comment(report):
        Path("sizes.md").write_text(report)
        Path("comments.json").write_text(json.dumps(comments))
        subprocess.run(["bash", "-eo", "pipefail", "-c", script], env=env, check=True)
        comments[:] = json.loads(Path("comments.json").read_text())
        return [each["body"] for each in comments]

    others = comment("")
    assert comment("`first` $HOME") == [*others, f"{marker}\n\n`first` $HOME"]
    comments.append({"id": 100, "user": BOT, "body": "Later"})
    assert comment("second") == [*others, f"{marker}\n\nsecond", "Later"]
