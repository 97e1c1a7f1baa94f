"""Running a terminal game in CPython, with no real keyboard, clock, shell or file to write."""

import ast
import builtins
import io
import os
import posixpath
import random
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, repeat
from math import inf
from operator import length_hint
from pathlib import Path, PurePosixPath
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple, NoReturn, Protocol

from golf.base.errors import GolfError, Unsupported
from golf.base.files import MAX_SOURCE_BYTES, decode_source, read_bytes
from golf.rules.budget import BUILTINS
from golf.rules.dice import Random, rolling
from golf.rules.entropy import STAND_INS, UnknownChance
from golf.rules.source import Source
from golf.rules.steps import count_steps
from golf.rules.terminal.game import TerminalGame, copied
from golf.rules.terminal.understood import CLOCKS, COMMANDS, MODULES, why_not_shown


class Console(Protocol):
    """The other side of the program. Any method may raise `Stop`."""

    def write(self, text: str) -> None: ...

    def read(self) -> str: ...

    def sleep(self, seconds: float) -> None: ...

    def now(self) -> float:
        """In seconds."""

    def roll(self) -> float:
        """A number from 0 up to 1."""


class Stop(BaseException):
    """Ends a run where it is. A program that catches this meets it again at its next step."""


class Ending(NamedTuple):
    cause: BaseException | None
    """None where the program ran to its last line."""
    file: str = ""
    line: int = 0
    is_endless: bool = False
    """Whether it ran out of steps, stack or memory."""

    @property
    def last_line(self) -> str:
        """What Python prints as it exits, less any traceback."""
        if isinstance(self.cause, SystemExit):
            code = self.cause.code
            return "" if code is None or isinstance(code, int) else f"{code}\n"
        if self.cause is None or isinstance(self.cause, Stop):
            return ""
        return "".join(traceback.format_exception_only(self.cause))


class Runner:
    def __init__(
        self, game: TerminalGame, altered: Callable[[Source, ast.Module], ast.Module] | None = None
    ) -> None:
        """`altered` may change a copy of each file's tree."""
        self.game = game
        self.after_each_write = "\x1b[0m" if game.resets_styles else ""
        self.codes: dict[str, CodeType] = {}
        for name, source in {"__main__": game.source, **game.modules}.items():
            tree = copied(source.tree)
            tree = count_steps(altered(source, tree) if altered else tree)
            self.codes[name] = compile(tree, str(source.path), "exec", dont_inherit=True)

    def run(
        self,
        console: Console,
        most_steps: int,
        helpers: Mapping[str, object] | None = None,
        in_all: float = inf,
    ) -> tuple[Ending, int]:
        """One game and its steps, with at most so many from one answer to the next.

        After `in_all` steps, it is stopped at its next question.
        `helpers` are further builtins, for altered code.
        """
        run = _Run(self, console, most_steps, helpers or {})
        run.in_all = in_all
        return rolling(run.roll, run.play)[0], run.steps


class _Run:
    in_all = inf

    def __init__(
        self, runner: Runner, console: Console, most_steps: int, helpers: Mapping[str, object]
    ) -> None:
        self._runner, self._console, self._most_steps = runner, console, most_steps
        self._folder = runner.game.source.path.parent.resolve()
        self._stopped: Ending | GolfError | None = None
        self._stdout = SimpleNamespace(write=self._write, flush=lambda: None)
        self._modules = self._stand_ins()
        self._builtins = BUILTINS | dict(helpers)
        self._builtins |= {"print": self._print, "input": self._input, "open": self._open}
        self._builtins |= {"exit": _exit, "quit": _exit, "__import__": self._import}
        del self._builtins["breakpoint"], self._builtins["help"]  # Both read the real keyboard.
        self.steps, self._left = 0, repeat(True, most_steps)
        self._renew_steps()

    def play(self) -> Ending:
        ending = Ending(None)
        try:
            self._execute("__main__")
        except UnknownChance as error:
            file, line = self._place_of(error)
            raise Unsupported(f"it calls {error}", file=file, line=line, fix=error.fix) from None
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt):
                raise
            is_endless = isinstance(error, RecursionError | MemoryError)
            ending = Ending(error, *self._place_of(error), is_endless)
        self._renew_steps()
        if isinstance(self._stopped, GolfError):
            raise self._stopped
        return self._stopped or ending

    def roll(self, _: int, sides: int | None) -> Any:
        number = self._asking(self._console.roll)
        return number if sides is None else min(int(number * sides), sides - 1)

    def _execute(self, name: str) -> ModuleType:
        code = self._runner.codes[name]
        module = self._modules[name] = ModuleType(name)
        vars(module).update(
            __builtins__=self._builtins, __file__=f"./{Path(code.co_filename).name}"
        )
        is_listed = sys.modules.setdefault(name, module) is module  # Dataclasses look it up.
        try:
            exec(code, vars(module))
        finally:
            if is_listed:
                del sys.modules[name]
        return module

    def _renew_steps(self) -> None:
        self.steps += self._most_steps - length_hint(self._left)
        self._left = repeat(True, self._most_steps)
        self._builtins["__steps__"] = chain(self._left, iter(self._out_of_steps, None))

    def _out_of_steps(self) -> NoReturn:
        self._stop(Ending(Stop(), *self._place(), is_endless=True))

    def _stop(self, outcome: Ending | GolfError) -> NoReturn:
        self._stopped = self._stopped or outcome
        self._builtins["__steps__"] = iter(self._out_of_steps, None)
        raise Stop

    def _refuse(self, problem: str, fix: str) -> NoReturn:
        file, line = self._place()
        self._stop(Unsupported(problem, file=file, line=line, fix=fix))

    def _place(self) -> tuple[str, int]:
        return self._innermost(traceback.walk_stack(sys._getframe()))

    def _place_of(self, error: BaseException) -> tuple[str, int]:
        return self._innermost(reversed([*traceback.walk_tb(error.__traceback__)]))

    def _innermost(self, frames: Iterator[Any]) -> tuple[str, int]:
        own = ((f.f_code.co_filename, n) for f, n in frames if f.f_builtins is self._builtins)
        return next(own, ("", 0))

    def _asking(self, method: Callable[..., Any], *arguments: object) -> Any:
        if self._stopped:
            raise Stop
        try:
            return method(*arguments)
        except Stop as stop:
            self._stop(Ending(stop, *self._place()))

    def _write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if "\x1b" in text and (reason := why_not_shown(text)):
            self._refuse(*reason)
        self._asking(self._console.write, text + self._runner.after_each_write)
        return len(text)

    def _print(self, *values: object, file: Any = None, **options: Any) -> None:
        print(*values, file=file or self._stdout, **options)

    def _input(self, prompt: object = "", /) -> str:
        self._write(str(prompt))
        answer: str = self._asking(self._console.read)
        self._renew_steps()
        if self.steps > self.in_all:
            self._stop(Ending(Stop()))
        return answer

    def _sleep(self, seconds: float, /) -> None:
        if not 0 <= seconds < inf:
            time.sleep(seconds)  # It raises at once, in this Python's words.
        self._asking(self._console.sleep, seconds)

    def _system(self, command: str) -> int:
        if command.strip().lower() not in COMMANDS:
            self._refuse(f"a page cannot run {command!r}", 'only "clear" and "cls" work there.')
        self._write(COMMANDS[command.strip().lower()])
        return 0

    def _beside(self, file: Any) -> Path:
        path = Path(os.path.realpath(self._folder / file))
        if not path.is_relative_to(self._folder):
            self._refuse(f"{file} is outside the program's folder", "move it beside the program.")
        return path

    def _open(self, file: Any, mode: str = "r", encoding: str | None = None, **_: Any) -> Any:
        if mode not in ("r", "rt"):
            self._refuse(f"a page cannot open a file with {mode!r}", "only read text from files.")
        path = self._beside(file)
        if not os.path.isfile(path):
            raise FileNotFoundError(2, "No such file or directory", os.fspath(file))
        data = read_bytes(path, MAX_SOURCE_BYTES)
        return io.StringIO(decode_source(data, path, encoding or "utf-8"))

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        bound = name if fromlist else name.partition(".")[0]
        if bound in self._modules:
            return self._modules[bound]
        if bound in self._runner.codes:
            return self._execute(bound)
        if name not in MODULES:
            self._refuse(f"`{name}` cannot be used: a page does not have it", "do without it.")
        return STAND_INS.get(bound) or builtins.__import__(name, fromlist=fromlist)

    def _stand_ins(self) -> dict[str, ModuleType]:
        """The program runs as if on Linux, from its own folder, with no arguments."""
        run, dice = self, Random()

        def exists(file: Any) -> bool:
            return os.path.exists(run._beside(file))

        def isfile(file: Any) -> bool:
            return os.path.isfile(run._beside(file))

        class ReadOnlyPath(PurePosixPath):
            def open(self, *given: Any, **named: Any) -> Any:
                return run._open(self, *given, **named)

            def read_text(self, encoding: str | None = None) -> Any:
                return run._open(self, "r", encoding).read()

            def resolve(self) -> "ReadOnlyPath":
                return self

            def exists(self) -> bool:
                return exists(self)

            absolute, is_file = resolve, isfile

        paths = {
            "join": posixpath.join,
            "dirname": posixpath.dirname,
            "abspath": str,
            "realpath": str,
        }
        path = _module("os.path", paths | {"exists": exists, "isfile": isfile})
        system = {"argv": [self._runner.game.source.path.name], "platform": "linux"}
        system_too = {"stdout": self._stdout, "stderr": self._stdout, "maxsize": sys.maxsize}
        clocks = dict.fromkeys(CLOCKS, self._console.now)
        modules = [
            _module("random", {name: getattr(dice, name, Random) for name in random.__all__}),
            _module("time", vars(STAND_INS["time"]) | clocks | {"sleep": self._sleep}),
            _module("os", {"name": "posix", "path": path, "system": self._system}),
            _module("pathlib", {"Path": ReadOnlyPath}),
            _module("platform", {"system": lambda: "Linux"}),
            _module("sys", {"exit": sys.exit, **system, **system_too}),
            path,
        ]
        return {module.__name__: module for module in modules}


def _exit(code: Any = None) -> NoReturn:
    """The built-in one also closes the real keyboard."""
    raise SystemExit(code)


def _module(name: str, names: Mapping[str, object]) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(names)
    return module
