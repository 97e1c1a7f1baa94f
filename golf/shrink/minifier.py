"""minify-html in a child process, because some pages make it crash the interpreter."""

import subprocess
import sys

# The library recurses once for each open tag, so it gets a thread with a very large stack.
_CHILD = """
import sys, threading, minify_html

def run():
    code = sys.argv[1] == "True"
    html = sys.stdin.buffer.read().decode()
    small = minify_html.minify(html, minify_css=code, minify_js=code)
    sys.stdout.buffer.write(b"+" + small.encode())

threading.stack_size(512 << 20)
threading.Thread(target=run).start()
"""
_SECONDS = 300


def minify(html: str, *, code: bool = True) -> str | None:
    """The library's result, unchecked, or None if it fails. `code` includes scripts and CSS."""
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-c", _CHILD, str(code)],
            input=html.encode(errors="replace"),
            capture_output=True,
            timeout=_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    # A thread that fails leaves the exit code at 0, so the child marks a result with a plus.
    if child.returncode or not child.stdout.startswith(b"+"):
        return None
    return child.stdout[1:].decode()
