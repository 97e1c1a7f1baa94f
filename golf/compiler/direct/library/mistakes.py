"""Whether Python takes an operation on such types, found by trying it on a sample of each."""

import operator
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence
from copy import copy
from itertools import product

from golf.compiler.code.classes import has_instances, written
from golf.compiler.direct.inference.types import NONE, Type, class_of, kinds
from golf.compiler.direct.library import instances, records

_ORDINARY = ("__init__", "__post_init__", "__str__", "__repr__", "__eq__", "__hash__")
_SAMPLES: dict[type, object] = {
    **{each.__class__: each for each in (None, True, 1, 1.5, "1", [1], (1,), {1: 1}, {1})},
    **{cls: cls([1]) for cls in (frozenset, deque, Counter)},
    range: range(1),
    defaultdict: defaultdict(int),
}


def mistakes(in_python: Callable[..., object], types: Sequence[Type]) -> list[Exception | None]:
    """The `TypeError` or `AttributeError`, if any, for each mix of the operands' classes."""
    by_class = [{class_of(kind): kind for kind in kinds(each)}.values() for each in types]
    return [_mistake(in_python, mix) for mix in product(*by_class)]


def _mistake(in_python: Callable[..., object], mix: Sequence[Type]) -> Exception | None:
    try:
        in_python(*map(_sample, mix))
    except (TypeError, AttributeError) as error:
        # Whatever the other operand is, None can only be looked for in it.
        is_for_none = NONE in mix and isinstance(error, TypeError)
        is_sure = is_for_none and in_python is not operator.contains
        return error if is_sure or all(map(_has_sample, mix)) else None
    except Exception:
        return None
    return None


def _has_sample(kind: Type) -> bool:
    """A class with special methods of its own may do what a plain object cannot."""
    cls = class_of(kind)
    if not (has_instances(cls) or records.field_names(cls)):
        return cls in _SAMPLES
    special = (name for name in dir(cls) if name.endswith("__") and name not in _ORDINARY)
    return not (any(written(cls, name) for name in special) or instances.has_option(cls, "order"))


def _sample(kind: Type) -> object:
    """For one of the rules' classes, an object of an empty class that has its name."""
    cls = class_of(kind)
    if kind.atoms or cls in _SAMPLES:
        return kind.atoms[0] if kind.atoms else copy(_SAMPLES[cls])
    if issubclass(cls, tuple):
        return type(cls.__name__, (tuple,), {})([1])
    return type(cls.__name__, (), {})()
