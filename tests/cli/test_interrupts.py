"""A signal stops a build, wherever in the rules it lands."""

import signal
from textwrap import dedent

import pytest

OPENING = """\
import signal, time, weakref
def send(*_):
    signal.raise_signal({number})
class Thing:
    pass
"""
CLOSING = """
while True:
    time.sleep(60)
"""
PLACES = {
    "plain code": "send()",
    "__del__": "Thing.__del__ = send; Thing()",
    "a weakref callback": "kept = weakref.ref(Thing(), send)",
    "a bare except": "try: send()\nexcept: pass",
}


def build(golf, tmp_path, code, number=signal.SIGINT):
    rules = OPENING.format(number=int(number)) + dedent(code) + CLOSING
    (tmp_path / "rules.py").write_text(rules)
    return golf("build", "rules.py", timeout=50)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=lambda each: each.name)
@pytest.mark.parametrize("place", PLACES)
def test_a_signal_stops_the_build(golf, tmp_path, place, number):
    done = build(golf, tmp_path, PLACES[place], number)
    assert (done.returncode, done.stderr) == (130, "error: interrupted\n")


def test_cleaning_up_is_left_to_end(golf, tmp_path):
    code = "try: send()\nfinally: time.sleep(0.35); print('tidy')"
    assert build(golf, tmp_path, code).stderr == "tidy\nerror: interrupted\n"


@pytest.mark.slow
def test_rules_that_swallow_every_interruption_are_stopped_too(golf, tmp_path):
    code = """
        steps = [send]
        while True:
            try:
                steps.pop()() if steps else time.sleep(60)
            except:
                pass
    """
    assert build(golf, tmp_path, code).returncode == 130
