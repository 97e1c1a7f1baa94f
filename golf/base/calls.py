"""Public functions that take every option as a typed keyword, without listing the options again.

A function's parameters are written as a dataclass that extends `Options`. Type checkers and
`help()` then see the function with that dataclass's parameters.
"""

import inspect
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import ParamSpec, TypeVar, get_type_hints

from golf.base.options import Options

Parameters = ParamSpec("Parameters")
Call = TypeVar("Call", bound=Options)
Result = TypeVar("Result")


def called_like(
    parameters: Callable[Parameters, Call],
) -> Callable[[Callable[[Call, Options], Result]], Callable[Parameters, Result]]:
    """Decorates `function(call, options)`, which gets all arguments, and the options alone."""

    def decorate(function: Callable[[Call, Options], Result]) -> Callable[Parameters, Result]:
        types = get_type_hints(parameters)
        listed = inspect.signature(parameters).parameters.values()
        signature = inspect.signature(function).replace(
            parameters=[each.replace(annotation=types[each.name]) for each in listed]
        )

        @wraps(function)
        def public(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
            __tracebackhide__ = True  # For pytest, where `golf.testing` fails.
            try:
                signature.bind(*arguments, **keywords)
            except TypeError as error:
                raise TypeError(f"{function.__name__}() {error}") from None
            call = parameters(*arguments, **keywords)
            options = {option.name: getattr(call, option.name) for option in fields(Options)}
            return function(call, Options(**options))

        vars(public)["__signature__"] = signature
        return public

    return decorate
