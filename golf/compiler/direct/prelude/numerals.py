"""Arithmetic, and numbers as text."""

import math
import statistics
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

Items = Iterable[Any]
_COMPENSATES_INTS = sys.version_info >= (3, 14)


def multiplied(members: Items) -> Any:
    product = 1
    for member in members:
        product *= member
    return product


def greatest_divisor(a: int, b: int) -> int:
    while b:
        a, b = b, a % b
    return abs(a)


def whole_in_base(text: str, base: int) -> int:
    result = 0
    for digit in text.lower():
        result = result * base + "0123456789abcdefghijklmnopqrstuvwxyz".index(digit)
    return result


def any_whole_in_base(text: str, base: int) -> int:
    """With spaces, a sign, a prefix and underscores, or with a mistake."""
    word = text.strip().lower()
    digits = word[1:] if word[:1] in ("+", "-") else word
    if digits[:2] == ("0b" if base == 2 else "0o" if base == 8 else "0x" if base == 16 else "?"):
        digits = digits[2:].removeprefix("_")
    known = "0123456789abcdefghijklmnopqrstuvwxyz"[:base]
    if not all(part and all(digit in known for digit in part) for part in digits.split("_")):
        raise ValueError(f"invalid literal for int() with base {base}: {text!r}")
    result = 0
    for digit in digits.replace("_", ""):
        result = result * base + known.find(digit)
    return -result if word[0] == "-" else result


def hexadecimal(number: int) -> str:
    return f"{'-' if number < 0 else ''}0x{abs(number):x}"


def octal(number: int) -> str:
    return f"{'-' if number < 0 else ''}0o{abs(number):o}"


def binary(number: int) -> str:
    return f"{'-' if number < 0 else ''}0b{abs(number):b}"


def rounded_whole(number: int, places: int) -> int:
    """A half goes to the even multiple."""
    unit: int = 10 ** max(-places, 0)
    units, rest = divmod(number, unit)
    return (units + (rest * 2 + units % 2 > unit)) * unit


def rounded_fraction(number: Any, places: int) -> Any:
    """To tens and more, what follows the point only breaks a tie."""
    if not isinstance(number, float):
        return round(number, places)
    if places >= 0 or not math.isfinite(number):
        return round(number, max(places, 0))
    tenths = math.floor(number) * 10 + (number % 1 > 0)
    return math.copysign(round(tenths, places - 1) // 10, number)


def whole_root(number: int) -> int:
    """Newton's method, from above."""
    root, better = number, (number + 1) // 2
    while 0 < better < root:
        root, better = better, (better + number // better) // 2
    return root


def least_multiple(a: int, b: int) -> int:
    return abs(a * b) // (math.gcd(a, b) or 1)


def factorial(count: int) -> int:
    if count < 0:
        raise ValueError("factorial() not defined for negative values")
    return math.perm(count, count)


def arrangements(count: int, taken: int) -> int:
    ways = 1
    for done in range(taken):
        ways *= max(count - done, 0)
    return ways


def selections(count: int, taken: int) -> int:
    ways = 1
    for done in range(taken):
        ways = ways * max(count - done, 0) // (done + 1)
    return ways


def modular_power(base: int, exponent: int, modulus: int) -> int:
    result = 1 % modulus
    for digit in f"{exponent:b}":
        result = result * result * (base if digit == "1" else 1) % modulus
    return result


def is_close(a: float, b: float, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    gap = math.fabs(a - b)
    return a == b or (gap < math.inf and gap <= max(rel_tol * max(abs(a), abs(b)), abs_tol))


def compensated_sum(members: Items, total: Any) -> Any:
    """`sum` from Python 3.12 on, which carries what each addition of floats rounds away."""
    lost = 0.0
    for member in members:
        after = total + member
        if isinstance(total, float) and (_COMPENSATES_INTS or isinstance(member, float)):
            is_larger = abs(total) >= abs(member)
            lost += total - after + member if is_larger else member - after + total
        total = after
    return total + lost if math.isfinite(lost) and lost else total


def mean(data: Items) -> Any:
    """Python adds the members exactly, and gives an int for ints that divide evenly."""
    members = list(data)
    if not members:
        raise statistics.StatisticsError("mean requires at least one data point")
    total, unit = 0, 1
    for member in members:
        if not math.isfinite(member):
            return sum(members)
        scaled = member * unit if isinstance(member, int) else member * float(unit)
        while scaled % 1:
            scaled, total, unit = scaled * 2, total * 2, unit * 2
        total += int(scaled)
    if total % len(members) or any(isinstance(member, float) for member in members):
        return total / (unit * len(members))
    return total // len(members)


def median(data: Items) -> Any:
    ordered = sorted(data)
    if not ordered:
        raise statistics.StatisticsError("no median for empty data")
    middle = len(ordered) // 2
    return ordered[middle] if len(ordered) % 2 else (ordered[middle - 1] + ordered[middle]) / 2


def mode(data: Items) -> Any:
    if not (commonest := Counter(data).most_common(1)):
        raise statistics.StatisticsError("no mode for empty data")
    return commonest[0][0]


FUNCTIONS: dict[object, Callable[..., Any]] = {
    math.gcd: greatest_divisor,
    math.lcm: least_multiple,
    math.prod: multiplied,
    math.factorial: factorial,
    math.perm: arrangements,
    math.comb: selections,
    math.isclose: is_close,
    statistics.mean: mean,
    statistics.median: median,
    statistics.mode: mode,
    hex: hexadecimal,
    oct: octal,
}
