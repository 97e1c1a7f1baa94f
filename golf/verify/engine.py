"""Running a page's scripts in QuickJS, within limits of time and memory."""

import json
from importlib.resources import files
from typing import Any, NamedTuple

import quickjs

from golf.verify.shown import Fault

SECONDS_PER_CALL = 20
MEMORY_BYTES = 512 << 20


class Hang(Fault):
    """The page would never finish loading."""


class Script(NamedTuple):
    scope: str
    """`script`, `body` for its onload handler, or `element` for any other onload handler."""
    code: str


class Output(NamedTuple):
    written: str
    closed: bool
    background: str


class Engine:
    def __init__(self, *libraries: str) -> None:
        """`libraries` are further script files from this folder."""
        self._context = quickjs.Context()
        self._context.set_memory_limit(MEMORY_BYTES)
        self._context.set_time_limit(SECONDS_PER_CALL)
        for name in ("sandbox.js", *libraries):
            self._context.eval(files("golf.verify").joinpath(name).read_text("utf-8"))
        self._functions: dict[str, Any] = {}

    def call(self, name: str, *arguments: object) -> Any:
        """Call a function of the sandbox's `__golf` object."""
        if name not in self._functions:
            self._functions[name] = self._context.eval(
                f"(json)=>__golf.{name}(...JSON.parse(json))"
            )
        try:
            return self._functions[name](json.dumps(arguments))
        except (quickjs.JSException, MemoryError) as error:
            reason = str(error).partition("\n")[0]
            if "interrupted" in reason or "memory" in reason or isinstance(error, MemoryError):
                raise Hang("the script does not finish within its time and memory") from None
            raise Fault(f"the script fails: {reason}") from None

    def run(self, script: Script) -> Output:
        self.call("run", *script)
        return self.output()

    def output(self) -> Output:
        return Output(*json.loads(self.call("result")))
