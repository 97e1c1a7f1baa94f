"""Each option is declared once, and is then a flag, a config key and a typed keyword."""

import inspect
import subprocess
import sys
from pathlib import Path

import pytest
from support.places import ROOT

from golf import api
from golf.base.options import CHOICES, FLAGS, Options, flag
from golf.cli.build import command
from golf.config.pages import parse_config


@pytest.mark.parametrize("name", FLAGS)
def test_an_option_is_a_flag_and_a_keyword(name):
    assert [each.help for each in command.params if flag(name) in each.opts] == [FLAGS[name].help]
    for function in (api.build, api.verify, api.compare):
        assert name in inspect.signature(function).parameters


@pytest.mark.parametrize("name", [name for name in FLAGS if name != "settings"])
def test_an_option_is_a_config_key(name):
    default = getattr(Options, name)
    other = {bool: True, int: 1}.get(type(default), CHOICES.get(name, ["text"])[-1])
    lines = {"path": "a.html", "game": "nim", "cpu": "hard", flag(name)[2:]: other}
    text = "\n".join(["[[page]]", *(f"{key} = {value!r}" for key, value in lines.items())])
    [page] = parse_config(Path("golf.toml"), text.replace("True", "true").encode()).pages
    assert getattr(page.options, name) == other != default


def test_an_unknown_keyword_names_the_function():
    with pytest.raises(TypeError, match=r"^build\(\) got an unexpected keyword argument 'efort'"):
        api.build("nim", efort=0)


@pytest.mark.slow
def test_mypy_checks_the_keywords():
    calls = {
        'api.build(game="nim", emitter="query", output="a", cpu="hard").size + 1': True,
        'api.verify(b"", "nim", browsers=["w3m"], settings={"A": 1})': True,
        'api.build("nim", efort=0)': False,
        'api.build("nim", effort="0")': False,
        'api.compare("nim", metric="zap")': False,
        'api.build("nim").sise': False,
    }
    program = "\n".join(["from golf import api", *calls])
    mypy = [
        sys.executable,
        "-m",
        "mypy",
        "--config-file=",
        "--follow-imports=silent",
        "-c",
        program,
    ]
    pytest.importorskip("mypy")
    lines = subprocess.run(mypy, capture_output=True, text=True, cwd=ROOT).stdout.splitlines()
    wrong = {int(line.split(":")[1]) for line in lines if ": error:" in line}
    assert [number not in wrong for number, _ in enumerate(calls, 2)] == list(calls.values())
