"""Ways to keep any state in a URL. Each field has one of its own, and the search picks it."""

from functools import cache

from golf.compiler.choices import Choice, Choices
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.types import Type, describe
from golf.script.screens.encodings.constant import Constant
from golf.script.screens.encodings.digits import Digits
from golf.script.screens.encodings.encoding import Encoding
from golf.script.screens.encodings.escaped import EscapedLetters
from golf.script.screens.encodings.fields import Fields, Parts, WidthAndCells
from golf.script.screens.encodings.floats import Float
from golf.script.screens.encodings.letters import Letters, SpacedLetters
from golf.script.screens.encodings.listed import EnumNumber, Listed
from golf.script.screens.encodings.members import EscapedMembers, ListedMembers, Members
from golf.script.screens.encodings.nested import Nested
from golf.script.screens.encodings.number import MaskedNumber, Number, PackedSet
from golf.script.screens.encodings.numbers import Numbers
from golf.script.screens.encodings.optional import OptionalNumber

# The first that fits is the default.
ENCODINGS: tuple[type[Encoding], ...] = (
    Constant,
    PackedSet,
    MaskedNumber,
    Number,
    WidthAndCells,
    Numbers,
    Letters,
    EscapedLetters,
    Members,
    EscapedMembers,
    OptionalNumber,
    EnumNumber,
    Listed,
    Float,
    Fields,
    Digits,
    SpacedLetters,
    ListedMembers,
    Nested,
)
_DEEPEST = 3


@cache
def _choice(place: tuple[int, ...], among_commas: bool) -> Choice[type[Encoding]]:
    return Choice(f"encoding of field {place}{' among commas' if among_commas else ''}")


def pick_encoding(
    ctx: Context, type: Type, choices: Choices, among_commas: bool, place: tuple[int, ...] = ()
) -> Encoding:
    fitting = {kind: made for kind in ENCODINGS if (made := kind(ctx, type)).fits()}
    if len(place) > _DEEPEST:
        fitting.pop(Fields, None)
    if not fitting:
        fix = (
            "give each field of the state one type, and keep large numbers in fields of their own."
        )
        raise Refusal(f"a state that holds {describe(type)}", fix)
    # Unescaping makes every text on the page need escaping, so it is never a mere choice.
    kinds = [kind for kind, made in fitting.items() if not made.unescapes] or list(fitting)
    if among_commas:  # A list may be the rest of the words, unless it may be one empty word.
        lists = [k for k in kinds if issubclass(k, Members | Numbers) and not type.arity]
        lists = [k for k in lists if fitting[k].is_never_empty or not type.length.lo]
        kinds = [kind for kind in kinds if not fitting[kind].has_commas] + lists
    decided = [
        kind for kind in kinds if kind in (Constant, PackedSet, MaskedNumber, WidthAndCells)
    ][:1]
    encoding = fitting[choices.pick(_choice(place, among_commas), decided or kinds)]
    encoding.among_commas = among_commas
    if isinstance(encoding, Parts):
        types = enumerate(encoding.part_types())
        parts = [pick_encoding(ctx, t, choices, among_commas, (*place, at)) for at, t in types]
        encoding.take(parts)
    return encoding
