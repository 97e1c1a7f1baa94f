"""Everything that can be asked of a build. Flags and config keys mirror these fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields

from golf.base.errors import GolfError, suggest

CHOICES = {
    "metric": ("raw", "gzip", "brotli", "zip"),
    "cpu": ("perfect", "hard"),
    "side": ("first", "second", "choose"),
    "url": ("short", "digits"),
}
MAX_EFFORT = 9
# golf itself sees to these, so every emitter honours them.
UNIVERSAL = frozenset({"settings", "start", "metric", "effort", "max_states", "pack"})


@dataclass(frozen=True, kw_only=True)
class Options:
    settings: Mapping[str, object] = field(default_factory=dict, hash=False)
    start: str | None = None
    metric: str = "raw"
    effort: int = 3
    max_states: int = 100_000
    cpu: str | None = None
    side: str = "first"
    url: str = "short"
    focus: bool = False
    merge_endings: bool = False
    fold_symmetry: bool = False
    skip_forced: bool = False
    readable: bool = False
    pack: bool = False
    title: str | None = None
    restart: bool = False
    mobile: bool = False

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            if value not in choices and (name, value) != ("cpu", None):
                raise GolfError(f"unknown {name} {value!r}", fix=suggest(str(value), choices))
        if not 0 <= self.effort <= MAX_EFFORT:
            raise GolfError(
                f"--effort {self.effort} is out of range", fix=f"give 0 to {MAX_EFFORT}."
            )
        if self.max_states < 1:
            raise GolfError(
                f"--max-states {self.max_states} allows no state", fix="give 1 or more."
            )
        if self.side != "first" and not self.cpu:
            raise GolfError("--side needs an opponent", fix="add --cpu perfect or --cpu hard.")
        if self.pack and self.readable:
            raise GolfError("a packed page cannot be readable", fix="drop --pack or --readable.")

    def requested(self) -> list[str]:
        """The fields that are off their defaults and that an emitter must honour."""
        return [
            option.name
            for option in fields(self)
            if option.name not in UNIVERSAL and getattr(self, option.name) != option.default
        ]


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
