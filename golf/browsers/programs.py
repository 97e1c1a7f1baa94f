"""Finding each browser and the programs that drive it, on PATH or by a setting."""

import os
import shutil
from collections.abc import Sequence
from glob import glob
from importlib.util import find_spec
from typing import NamedTuple

from golf.base.errors import GolfError, suggest
from golf.browsers import BROWSERS, GRAPHICAL


class BrowserUnavailable(GolfError):
    """A browser is not installed, or will not start."""


class Program(NamedTuple):
    install: str
    other_names: tuple[str, ...] = ()
    """Commands, or patterns for whole paths, to try after the program's own name."""


_PROGRAMS = {
    "chromium": Program(
        "apt install chromium",
        (
            "chromium-browser",
            "google-chrome",
            "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        ),
    ),
    "chromedriver": Program("apt install chromium-driver"),
    "firefox": Program(
        "apt install firefox-esr",
        ("firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox"),
    ),
    "geckodriver": Program("conda install -c conda-forge geckodriver"),
    "MiniBrowser": Program(
        "apt install webkit2gtk-driver",
        ("/usr/lib/*/webkit2gtk-4.*/MiniBrowser", "/usr/lib*/webkit2gtk-4.*/MiniBrowser"),
    ),
    "WebKitWebDriver": Program("apt install webkit2gtk-driver"),
    "Xvfb": Program("apt install xvfb"),
    "w3m": Program("apt install w3m"),
    "lynx": Program("apt install lynx"),
    "links": Program("apt install links", ("links2",)),
}
_NEEDS = {
    "chromium": ("chromium", "chromedriver"),
    "firefox": ("firefox", "geckodriver"),
    "webkit": ("MiniBrowser", "WebKitWebDriver", "Xvfb"),
}


def find_program(name: str) -> str:
    setting = f"GOLF_{name.upper()}"
    if chosen := os.environ.get(setting):
        if path := shutil.which(chosen):
            return path
        raise BrowserUnavailable(
            f"{setting} is {chosen}, which is not a program", fix=f"give the path of {name}."
        )
    program = _PROGRAMS[name]
    # On GitHub's Ubuntu runners, chromium has no usable sandbox, and Chrome has one.
    preferred = ["google-chrome"] if name == "chromium" and "GITHUB_ACTIONS" in os.environ else []
    for pattern in (*preferred, name, *program.other_names):
        for candidate in sorted(glob(pattern)) if os.path.isabs(pattern) else [pattern]:
            if path := shutil.which(candidate):
                return path
    raise BrowserUnavailable(
        f"{name} is not installed", fix=f"run `{program.install}`, or set {setting} to its path."
    )


def require(browser: str) -> None:
    """Raise `BrowserUnavailable`, saying how to install it, if anything is missing."""
    for module in ("selenium",) if browser in GRAPHICAL else ("pexpect", "pyte"):
        if find_spec(module) is None:
            raise BrowserUnavailable(
                f"driving {browser} needs the Python package {module}",
                fix="run `pip install selenium pexpect pyte`, which the `browsers` extra holds.",
            )
    for program in _NEEDS.get(browser, (browser,)):
        find_program(program)


def choose(names: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The browsers to try, and why each of the others that `all` stands for cannot be."""
    names = [name.lower() for name in ([names] if isinstance(names, str) else names)]
    for name in names:
        if name not in (*BROWSERS, "all"):
            raise GolfError(f"unknown browser {name!r}", fix=suggest(name, [*BROWSERS, "all"]))
    found, missing = [], {}
    for name in BROWSERS if "all" in names else dict.fromkeys(names):
        try:
            require(name)
            found.append(name)
        except BrowserUnavailable as error:
            if name in names:
                raise
            missing[name] = f"{error.problem}: {error.fix}"
    if missing and not found:
        reasons = "".join(f"\n  {reason}" for reason in missing.values())
        raise BrowserUnavailable(f"no browser can be tried:{reasons}", fix="install one of them.")
    return found, missing
