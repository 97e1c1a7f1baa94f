"""Running esbuild on one page's modules, and holding it to the project's own files."""

import json
import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from golf.base.errors import GolfError
from golf.base.folder import Folder
from golf.base.inputs import note_inputs
from golf.shrink.checks.licences import script_licences, sheet_licences, with_licences
from golf.shrink.code.programs import run_program
from golf.shrink.failures import ToolFailed
from golf.shrink.texts import code_text

_AS_URLS = "png jpg jpeg gif webp avif svg ico mp3 ogg wav m4a mp4 webm woff woff2 ttf otf wasm bin"
_AS_TEXT = "txt glsl vert frag vs fs wgsl html"
_LOADERS = dict.fromkeys(_AS_URLS.split(), "dataurl") | dict.fromkeys(_AS_TEXT.split(), "text")
# What Vite's suffixes ask for.
_SUFFIXES = {"raw": "text", "url": "dataurl", "inline": "dataurl"}
_ENVIRONMENT = {"DEV": False, "PROD": True, "SSR": False, "MODE": "production", "BASE_URL": "./"}
_DEFINED = {f"import.meta.env.{name}": json.dumps(value) for name, value in _ENVIRONMENT.items()}
_DEFINED |= {"import.meta.hot": "undefined", "process.env.NODE_ENV": '"production"'}
_FLAGS = ["--bundle", "--format=esm", "--charset=utf8", "--legal-comments=none", "--color=false"]
_FLAGS += [
    "--log-level=error",
    "--log-limit=0",
    *(f"--define:{name}={value}" for name, value in _DEFINED.items()),
]
_ERROR = re.compile(r"\[ERROR\] (.*)\n(?:\n +(.+?):(\d+):\d+:)?")
# Vite takes these from the top of the project, and gives the script their URLs.
_URL = rf'/((?!/)[^"\\]+\.(?:{"|".join(_AS_URLS.split())}))'
_ASSET_FROM_THE_TOP = re.compile(rf'Could not resolve "{_URL}"')
_IMPORT_OF_A_URL = re.compile(rf'^import ([\w$]+) from "{_URL}";', re.MULTILINE)
_STDIN = "<stdin>"
BUILD_IT_FIRST = "build the project, and shrink the folder that it is built into."


class EsbuildOutput(NamedTuple):
    script: str
    sheet: str
    sources: dict[str, str]
    """The text of each file that went in, by its name from the top of the project."""


class Esbuild:
    def __init__(self, program: str, folder: Folder, root: Path) -> None:
        """`root` holds the folder's files on the disk."""
        self._program, self._folder, self._root = program, folder, root

    def bundle(self, entry: str, page: str, flags: list[str]) -> EsbuildOutput:
        """`entry` is a module that lies beside the page."""
        bundle, suffixed = self._run(entry, page, flags, _LOADERS)
        loaders: dict[str, str] = {}
        for name, suffix in suffixed:
            ending = name.rpartition(".")[2]
            wanted = _SUFFIXES.get(suffix, "") if suffix else _LOADERS.get(ending, "own")
            is_code = suffix in ("url", "inline") and ending not in _LOADERS
            if not wanted or is_code or loaders.setdefault(ending, wanted) != wanted:
                raise GolfError(
                    f"is imported {f'with ?{suffix}' if suffix else 'in two ways'}, "
                    "which only the project's own bundler understands",
                    file=name,
                    fix=BUILD_IT_FIRST,
                )
        loaders = _LOADERS | {ending: how for ending, how in loaders.items() if how != "own"}
        return bundle if loaders == _LOADERS else self._run(entry, page, flags, loaders)[0]

    def _run(
        self, entry: str, page: str, flags: list[str], loaders: dict[str, str]
    ) -> tuple[EsbuildOutput, list[tuple[str, str]]]:
        """The bundle, and each file that went in with what followed its `?`."""
        beside = posixpath.dirname(page)
        with TemporaryDirectory(prefix="golf-") as scratch:
            script, sheet, meta = (Path(scratch, f"a.{end}") for end in ("js", "css", "json"))
            command = [self._program, *_FLAGS, *flags, f"--outfile={script}", f"--metafile={meta}"]
            command += [f"--loader:.{ending}={loader}" for ending, loader in loaders.items()]
            try:
                run_program("esbuild", command, entry, slowness=5, cwd=self._root / beside)
                about = json.loads(meta.read_bytes())
                code = script.read_text("utf-8")
                css = sheet.read_text("utf-8") if sheet.exists() else ""
            except (ToolFailed, OSError, ValueError) as failure:
                said = failure.problem if isinstance(failure, ToolFailed) else ""
                external = {f"--external:/{url}" for url in _ASSET_FROM_THE_TOP.findall(said)}
                if external.issubset(flags):
                    raise _explained(failure, page) from None
                return self._run(entry, page, [*flags, *sorted(external)], loaders)
        code = _IMPORT_OF_A_URL.sub(rf'var \1 = "{"../" * page.count("/")}\2";', code)
        paths = {key: key.partition("?") for key in about["inputs"] if _is_a_file(key)}
        names = {key: posixpath.normpath(posixpath.join(beside, p[0])) for key, p in paths.items()}
        texts = {name: self._text(name, page) for name in names.values()}
        used = [names[key] for key in _contributing(about) if key in names]
        for name in reversed(used):
            if name.endswith(".css"):
                css = with_licences(css, sheet_licences(texts[name]))
            elif re.search(r"\.[cm]?[jt]sx?\Z", name):
                code = with_licences(code, script_licences(texts[name]))
        return EsbuildOutput(code, css, texts), [(names[key], paths[key][2]) for key in paths]

    def _text(self, name: str, page: str) -> str:
        """Packages may lie above the project. Nothing else may come from outside it."""
        path = self._root / name
        if "node_modules" in Path(os.path.realpath(path)).parts and "node_modules/" in name:
            note_inputs([path])
            return code_text(path.read_bytes()) or ""
        if not self._folder.has(name):
            why = "excluded" if self._folder.is_excluded(name) else "outside the folder"
            fix = "keep the page in a folder that holds all of its sources, and exclude none."
            raise GolfError(f"imports {name}, which is {why}", file=page, fix=fix)
        return code_text(self._folder.read(name)) or ""


@contextmanager
def on_the_disk(folder: Folder) -> Iterator[Path]:
    """A real folder with these files, for esbuild. A zip is unpacked into a temporary one."""
    if folder.root:
        yield folder.root
        return
    with TemporaryDirectory(prefix="golf-") as scratch:
        for name in (pending := folder.entries("")):
            if name.endswith("/"):
                Path(scratch, name).mkdir(exist_ok=True)
                pending += folder.entries(name)
            else:
                Path(scratch, name).write_bytes(folder.read(name))
        yield Path(scratch)


def _is_a_file(key: str) -> bool:
    """Others are the entry, `data:` URLs, and the lists that `import(`./${a}.js`)` stands for."""
    return not key.startswith((_STDIN, "<data:", "(disabled):")) and "*" not in key


def _contributing(about: dict[str, Any]) -> list[str]:
    inputs = (pair for output in about["outputs"].values() for pair in output["inputs"].items())
    return [key for key, part in inputs if part["bytesInOutput"]]


def _explained(failure: Exception, page: str) -> GolfError:
    found = _ERROR.search(failure.problem) if isinstance(failure, ToolFailed) else None
    if found is None:
        fix = "check that `npx esbuild --version` works."
        return GolfError(f"could not be bundled: {failure}", file=page, fix=fix)
    problem, file, line = found.groups()
    if re.match(r'Could not resolve "[^./]', problem):
        fix = "run `npm install` in the project, or mend that import."
    elif problem.startswith("No loader"):
        fix = BUILD_IT_FIRST
    else:
        fix = "mend that line."
    if file in (None, _STDIN):
        return GolfError(f"esbuild: {problem}", file=page, fix=fix)
    name = posixpath.normpath(posixpath.join(posixpath.dirname(page), file))
    return GolfError(f"esbuild: {problem}", file=name, line=int(line), fix=fix)
