"""The files of a project, by the names that its pages use for them. Nothing outside is read."""

import io
import os
import posixpath
import re
import zipfile
import zlib
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from golf.base.errors import GolfError
from golf.base.files import note_inputs, read_bytes

INDEX = "index.html"
MAX_FILE_BYTES = 200_000_000
MAX_FILES = 60_000
_HAS_HOST_OR_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
_EDGES = "".join(map(chr, range(33)))
_TOOLS_OWN = {"node_modules", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
_HIDDEN_BUT_SERVED = {".well-known", ".nojekyll", ".htaccess"}


class Target(NamedTuple):
    name: str
    """From the top. It begins with ../ where it leaves, and ends in / for a folder."""
    rest: str
    """The query and the fragment."""


def resolve(url: str, origin: str) -> Target | None:
    """Where a URL in the file `origin` leads. None if it has a scheme or a host of its own."""
    url = url.strip(_EDGES).translate(dict.fromkeys(b"\t\n\r"))
    path = re.split("[?#]", url)[0]
    rest, path = url[len(path) :], path.replace("\\", "/")
    if _HAS_HOST_OR_SCHEME.match(path):
        return None
    if not path:
        return Target(origin, rest)
    start = "" if path.startswith("/") else posixpath.dirname(origin)
    name = posixpath.normpath(
        posixpath.join(start, unquote(path, errors="surrogateescape").lstrip("/"))
    )
    is_folder = path.rpartition("/")[2] in ("", ".", "..")
    return Target("" if name == "." else name + "/" * is_folder, rest)


def url_from(origin: str, target: Target) -> str:
    """The relative URL that leads from the file `origin` to the target."""
    here, there = origin.split("/")[:-1], target.name.split("/")
    while here and len(there) > 1 and here[0] == there[0]:
        here, there = here[1:], there[1:]
    path = "../" * len(here) + "/".join(there)
    return (quote(path, safe="/@+,=", errors="surrogateescape") or "./") + target.rest


def is_page(name: str) -> bool:
    return name.lower().endswith((".html", ".htm"))


def is_private(name: str) -> bool:
    """Whether a file is hidden, or some tool's own."""
    return any(
        part in _TOOLS_OWN or (part.startswith(".") and part not in _HIDDEN_BUT_SERVED)
        for part in name.split("/")
    )


class Folder:
    """Files in memory. `Directory` has them on the disk."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self._files = files
        self.excluded: Sequence[str] = ()
        """Patterns for files that are taken not to be there. Set it before any other use."""
        self.left_out: dict[str, str] = {}
        """What `names` does not list, and why."""

    @cached_property
    def names(self) -> list[str]:
        return sorted(filter(self._is_listed, self._files))

    def has(self, name: str) -> bool:
        return name in self._files and not self.is_excluded(name)

    def has_folder(self, name: str) -> bool:
        return any(each.startswith(name + "/") for each in self._files)

    def read(self, name: str) -> bytes:
        return self._files[name]

    def size(self, name: str) -> int:
        return len(self.read(name))

    def find(self, target: Target) -> str | None:
        """The file that a web server would answer with."""
        name = target.name
        tried = [name + INDEX] if name[-1:] in ("", "/") else [name, f"{name}/{INDEX}"]
        return next(filter(self.has, tried), None)

    def is_excluded(self, name: str) -> bool:
        """A pattern may match the whole name or any part of it. A first / ties it to the top."""
        patterns = (posixpath.normpath(each.replace("\\", "/")) for each in self.excluded)
        whole = (f"{each}/*" if each[0] == "/" else f"*/{each}/*" for each in patterns)
        return any(fnmatchcase(f"/{name}/", pattern) for pattern in whole)

    def leads_outside(self, name: str) -> bool:
        return ".." in name.split("/")

    def _is_listed(self, name: str) -> bool:
        if is_private(name):
            self.left_out[name] = "hidden, or a tool's own"
        return not is_private(name) and not self.is_excluded(name)


class Directory(Folder):
    def __init__(self, root: Path) -> None:
        super().__init__({})
        self.root = root
        self._real_root = Path(os.path.realpath(root))
        self._known: dict[str, bool] = {}

    @cached_property
    def names(self) -> list[str]:
        found: list[str] = []
        pending: list[tuple[str, tuple[Path, ...]]] = [("", (self._real_root,))]
        for prefix, above in pending:
            for name in filter(self._is_listed, self._entries(prefix)):
                real = Path(os.path.realpath(self.root / name))
                if not real.is_relative_to(self._real_root):
                    self.left_out[name] = "a link out of the folder"
                elif os.path.isdir(real) and real not in above:
                    pending.append((name + "/", (*above, real)))
                elif os.path.isfile(real):
                    found.append(name)
                else:
                    self.left_out[name] = "not a file"
            if len(found) + len(pending) > MAX_FILES:
                raise _too_many(self.root)
        return sorted(found)

    def has(self, name: str) -> bool:
        if name not in self._known:
            is_there = not self.leads_outside(name) and os.path.isfile(self.root / name)
            note_inputs([self.root / name] * is_there)  # Something refers to it.
            self._known[name] = is_there and not self.is_excluded(name)
        return self._known[name]

    def read(self, name: str) -> bytes:
        if name not in self._files:
            assert self.has(name), name
            self._files[name] = read_bytes(self.root / name, MAX_FILE_BYTES)
        return self._files[name]

    def size(self, name: str) -> int:
        return os.path.getsize(self.root / name)

    def has_folder(self, name: str) -> bool:
        return not self.leads_outside(name) and os.path.isdir(self.root / name)

    def leads_outside(self, name: str) -> bool:
        if "\0" in name or super().leads_outside(name):
            return True
        return not Path(os.path.realpath(self.root / name)).is_relative_to(self._real_root)

    def _entries(self, prefix: str) -> list[str]:
        try:
            return [prefix + entry for entry in sorted(os.listdir(self.root / prefix))]
        except OSError as error:
            raise GolfError(
                f"cannot be read: {error.strerror}",
                file=self.root / prefix,
                fix="make it readable, or move it out of the folder.",
            ) from None


class Overlay(Folder):
    """Some files in memory, in front of a folder."""

    def __init__(self, files: dict[str, bytes], below: Folder) -> None:
        super().__init__(files)
        self._below, self.excluded = below, below.excluded

    @cached_property
    def names(self) -> list[str]:
        return sorted({*self._files, *self._below.names})

    def has(self, name: str) -> bool:
        return name in self._files or self._below.has(name)

    def has_folder(self, name: str) -> bool:
        return self._below.has_folder(name)

    def read(self, name: str) -> bytes:
        return self._files[name] if name in self._files else self._below.read(name)

    def leads_outside(self, name: str) -> bool:
        return self._below.leads_outside(name)


def open_folder(path: Path) -> Folder | None:
    """The files of a folder or of a zip. None for any other path."""
    if os.path.isdir(path):
        return Directory(path)
    if path.suffix.lower() == ".zip":
        return unzipped(read_bytes(path, MAX_FILE_BYTES), path)
    return None


def unzipped(data: bytes, path: Path) -> Folder:
    """An archive's files, without the one folder that may hold them all."""
    files: dict[str, bytes] = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = archive.infolist()
            if len(entries) > MAX_FILES:
                raise _too_many(path)
            if sum(entry.file_size for entry in entries) > MAX_FILE_BYTES:
                raise zipfile.BadZipFile(f"it holds more than {MAX_FILE_BYTES:,} bytes")
            for entry in entries:
                name = _entry_name(entry)
                if not name.endswith("/"):
                    files[name] = archive.read(entry)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError) as error:
        raise GolfError(
            f"cannot be unzipped: {error}", file=path, fix="give a plain zip, or its folder."
        ) from None
    tops = {name.partition("/")[0] + "/" for name in files if not is_private(name)}
    top = tops.pop() if len(tops) == 1 else ""
    inside = {name[len(top) :]: data for name, data in files.items() if name.startswith(top)}
    return Folder(inside or files)


def _entry_name(entry: zipfile.ZipInfo) -> str:
    utf8_name, name = 0x800, entry.filename.replace("\\", "/")
    if not entry.flag_bits & utf8_name:  # macOS writes UTF-8 without saying so.
        spelt = name.encode("cp437", "replace").decode(errors="replace")
        name = name if "\ufffd" in spelt else spelt
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(f"{name} is not stored or deflated")
    if re.match("/|[a-zA-Z]:", name) or ".." in name.split("/"):
        raise zipfile.BadZipFile(f"{name} lies outside it")
    plain = posixpath.normpath(name)
    return plain + "/" * (name.endswith("/") or plain == ".")


def _too_many(path: Path) -> GolfError:
    return GolfError(
        f"holds more than {MAX_FILES:,} files", file=path, fix="give the folder of one project."
    )
