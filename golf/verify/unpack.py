"""The markup that a browser ends up with when it opens a file, packed or not."""

import json
import re
import zlib
from importlib.resources import files
from typing import Any, NamedTuple

from golf.charset import MAX_PAGE_BYTES, decode_page
from golf.verify.layout import parse
from golf.verify.shown import Fault

_PROLOGUE = r"(?:\s|<!--.*?-->|<\?[^>]*>)*+<!doctype[^>]*>"
_DOCTYPE = re.compile(_PROLOGUE, re.IGNORECASE | re.DOTALL)
_ONLY_A_SCRIPT = re.compile(
    rf"({_PROLOGUE})?(?:<script>.*</script>|<style onload=.*>)\s*", re.IGNORECASE | re.DOTALL
)
# Running every script page twice would be slow, and all unpackers use one of these.
_SIGNS_OF_PACKING = ("DecompressionStream", "join(shift())")
_WINDOW_BITS = {"deflate-raw": -15, "deflate": 15, "gzip": 31}


class Unpacked(NamedTuple):
    markup: str
    variables: list[str]
    """The globals that the unpacker leaves behind."""


def page_text(data: bytes) -> str:
    text = decode_page(data)
    try:
        return _unpack(text).markup
    except Fault:
        return text


def check_unpacks(packed: bytes, original: bytes) -> None:
    """Run the unpacker, and raise a `Fault` unless it gives exactly the original's markup."""
    markup, variables = _unpack(decode_page(packed))
    if markup != decode_page(original, guess_utf8=True):
        raise Fault("the packed page unpacks to other markup than the original's")
    for name in variables:
        if re.search(rf"(?<![\w$]){re.escape(name)}(?![\w$])", markup):
            raise Fault(f"the unpacker's variable {name} is a name that the page uses")


def _unpack(text: str) -> Unpacked:
    shape = any(sign in text for sign in _SIGNS_OF_PACKING) and _ONLY_A_SCRIPT.fullmatch(text)
    elements = parse(text).css("head *, body *") if shape else []
    if not shape or len(elements) != 1:
        raise Fault("the page is not one script that writes markup")
    is_handler = elements[0].tag == "style"
    code = elements[0].attributes["onload"] if is_handler else elements[0].text()
    written, closed, variables = _run(code or "", is_handler)
    if not written or (is_handler and not closed):
        raise Fault("the unpacker writes nothing, or never closes the document")
    if is_handler:
        return Unpacked(written, variables)
    # A doctype that a <script> writes comes too late to count.
    late = _DOCTYPE.match(written)
    return Unpacked((shape[1] or "") + written[late.end() if late else 0 :], variables)


def _run(code: str, is_handler: bool) -> tuple[str, bool, list[str]]:
    import quickjs

    from golf.verify.engine import MEMORY_BYTES, SECONDS_PER_CALL

    context = quickjs.Context()
    context.set_memory_limit(MEMORY_BYTES)
    context.set_time_limit(SECONDS_PER_CALL)

    def call(name: str, *arguments: object) -> Any:
        function = context.eval(f"(a)=>JSON.stringify(__unpack.{name}(...JSON.parse(a))??null)")
        return json.loads(function(json.dumps(arguments)))

    try:
        context.eval(files("golf.verify").joinpath("unpack.js").read_text("utf-8"))
        if request := call("run", is_handler, code):
            call("deliver", _inflate(bytes(request["bytes"]), request.get("format")))
            context.execute_pending_job()
        written, closed, variables = call("result")
    except (quickjs.JSException, MemoryError) as error:
        raise Fault(f"the unpacker fails: {str(error).splitlines()[0]}") from None
    return written, closed, variables


def _inflate(stream: bytes, kind: str | None) -> str:
    """As strict as a browser, which refuses a stream that is cut short or has bytes to spare."""
    if kind not in _WINDOW_BITS:
        raise Fault(f"browsers cannot inflate the format {kind!r}")
    inflater = zlib.decompressobj(_WINDOW_BITS[kind])
    try:
        data = inflater.decompress(stream, MAX_PAGE_BYTES)
    except zlib.error as error:
        raise Fault(f"the packed stream is damaged: {error}") from None
    if not inflater.eof or inflater.unused_data:
        raise Fault("the packed stream is cut short, too large, or has bytes after its end")
    return data.decode("utf-8-sig", "replace")
