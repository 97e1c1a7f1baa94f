"""Reading files as people save them, and writing so that a failure loses nothing."""

import codecs
import os
import stat
from contextlib import suppress
from pathlib import Path

from golf.base.errors import GolfError
from golf.base.inputs import refuse_if_read

StrPath = str | os.PathLike[str]

MAX_SOURCE_BYTES = 4_000_000
# UTF-32 comes first: its little-endian mark begins with UTF-16's.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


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


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file in one step, keeping its permissions and any symbolic link to it."""
    refuse_if_read(path)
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
