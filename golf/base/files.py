"""Reading files as people save them, and writing so that a failure loses nothing."""

import codecs
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from golf.base.errors import GolfError

MAX_SOURCE_BYTES = 4_000_000
_STDIN = 0
# UTF-32 comes first: its little-endian mark begins with UTF-16's.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class Inputs:
    """The files that have been read. Each is looked at once, however many files are written."""

    def __init__(self) -> None:
        self.paths: list[str] = []
        self._by_inode: dict[int, set[str]] = {}
        self._looked_at = 0

    def like(self, output: Path) -> list[str]:
        """The few that may be the same file."""
        fresh = self.paths[self._looked_at :]
        self._looked_at += len(fresh)
        for path in set(fresh):
            with suppress(OSError, ValueError):
                self._by_inode.setdefault(os.stat(path).st_ino, set()).add(path)
        return sorted(self._by_inode.get(output.stat().st_ino, ()))


_inputs: ContextVar[Inputs | None] = ContextVar("inputs", default=None)


def file_name(text: str) -> str:
    """A path from a file's text. In an ASCII locale, the names on the disk are still UTF-8."""
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        return os.fsdecode(text.encode(errors="surrogatepass"))
    return text


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise GolfError(
            f"cannot be read: {error.strerror}", file=path, fix="give the path of a readable file."
        ) from None
    if len(data) > limit:
        raise GolfError(
            f"is larger than the limit of {limit:,} bytes", file=path, fix="use a smaller file."
        )
    return data


def decode_source(data: bytes, path: Path, encoding: str = "utf-8") -> str:
    """The text of a rules or config file, with any BOM dropped and plain line ends."""
    marked = (name for mark, name in BYTE_ORDER_MARKS.items() if data.startswith(mark))
    encoding = next(marked, encoding)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise GolfError(
            f"byte 0x{error.object[error.start]:02X} is not valid {encoding.upper()}",
            file=path,
            line=data.count(b"\n", 0, error.start) + 1,
            fix="save the file as UTF-8.",
        ) from None
    if "\0" in text:
        raise GolfError(
            "holds NUL bytes, so it is binary, or UTF-16 without a byte order mark",
            file=path,
            line=text.count("\n", 0, text.index("\0")) + 1,
            fix="save the file as UTF-8 text.",
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def keeping_inputs() -> Iterator[Inputs]:
    """Inside this, `write_atomically` refuses every file that has been read. Also a decorator.

    Python reports each file as it is opened, so this covers what rules and plug-ins read too.
    """
    _listen_for_reading()
    inputs = _inputs.get() or Inputs()
    token = _inputs.set(inputs)
    try:
        yield inputs
    finally:
        _inputs.reset(token)


def note_inputs(paths: Iterable[str | os.PathLike[str]]) -> None:
    """Have `keeping_inputs` keep these too: files that another process reads."""
    if inputs := _inputs.get():
        inputs.paths += [os.path.join(os.getcwd(), path) for path in paths]


@cache
def _listen_for_reading() -> None:
    def listen(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            path, _, flags = arguments
            if not isinstance(path, int) and not flags & os.O_WRONLY:
                with suppress(OSError, ValueError):  # That is for `open` to raise.
                    name = os.fsdecode(path)
                    note_inputs([source_from_cache(name) if name.endswith(".pyc") else name])

    sys.addaudithook(listen)


def refuse_to_overwrite(output: Path, inputs: Iterable[str | os.PathLike[str] | int]) -> None:
    """Files are compared, and not their names, so no link or other spelling gets past."""
    if not os.path.isfile(output):
        return
    for source in inputs:
        with suppress(OSError, ValueError):
            if os.path.samestat(os.stat(source), os.stat(output)):
                raise GolfError(
                    f"writing here would overwrite {_input_name(source)}, which is an input",
                    file=output,
                    fix="remove this link, or write to another file."
                    if output.is_symlink()
                    else "write to another file.",
                )


def _input_name(source: str | os.PathLike[str] | int) -> str:
    if isinstance(source, int):
        return "the file on stdin"
    path = Path(source).absolute()
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file in one step, keeping its permissions and any symbolic link to it."""
    if (inputs := _inputs.get()) and os.path.isfile(path):
        refuse_to_overwrite(path, [*inputs.like(path), _STDIN])
    try:
        with suppress(FileNotFoundError):
            path.stat()  # A loop of links fails here, where `exists` would only say no.
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe must not be replaced by a file.
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise GolfError(
            f"cannot be written: {error.strerror}",
            file=path,
            fix="name a file in a writable folder with free space.",
        ) from None


def _replace(path: Path, data: bytes) -> None:
    if not path.parent.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(13, "the file is read-only")
    scratch = path.with_name(f".golf-{os.urandom(6).hex()}.tmp")
    try:
        with scratch.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            scratch.chmod(stat.S_IMODE(path.stat().st_mode))
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
