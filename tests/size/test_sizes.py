"""Sizes and budgets as people type them."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golf.base.errors import GolfError
from golf.size.budget import parse_budgets, parse_growth, parse_size

seeded = settings(derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    ("typed", "size"),
    [
        (1010, 1010),
        ("0", 0),
        ("1010", 1010),
        ("1,010 B", 1010),
        ("1010 bytes", 1010),
        ("1.01 kB", 1010),
        ("1KB", 1000),
        ("13 KiB", 13_312),
        (" 13\u00a0kib\n", 13_312),
        ("13\u202f312", 13_312),
        ("13_312", 13_312),
        (".5kB", 500),
        ("1.1 KiB", 1126),
        ("4.35 kB", 4350),  # 4349.999… in floating point.
        ("2 MB", 2_000_000),
        ("1.5MiB", 1_572_864),
    ],
)
def test_sizes(typed, size):
    assert parse_size(typed) == size


@pytest.mark.parametrize(
    "typed",
    [
        *("", " ", "kB", "-1", "−5 kB", "13k", "1 GB", "1e3", "0x10", "inf", "nan", "none"),
        *("1,5 kB", "1,01", "0,500 kB", "1.000", "1.5 B", "1.2.3 kB", "10 20", "1 kB 2", "5%"),
        *("²", "9" * 5000, -1, 1.5, True, None, {}, []),
    ],
    ids=lambda typed: repr(typed)[:12],
)
def test_an_unclear_budget_is_refused_with_a_fix(typed):
    with pytest.raises(GolfError) as caught:
        parse_budgets(typed)
    assert caught.value.exit_code == 2
    assert caught.value.fix


@pytest.mark.parametrize(
    ("spec", "budgets"),
    [
        ("js1k", {"raw": 1024}),
        ("JS13K", {"zip": 13_312}),
        ("qr", {"qr": 2953}),
        ("1 kB", {"brotli": 1000}),
        (["js1k", "GZIP = 600"], {"raw": 1024, "gzip": 600}),
        ({"raw": "1KiB", "zip": "js13k"}, {"raw": 1024, "zip": 13_312}),
    ],
)
def test_presets_and_named_metrics_override_the_default_one(spec, budgets):
    assert parse_budgets(spec, "brotli") == budgets


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("js13", "did you mean js13k"),
        ("gzp=1", "did you mean gzip"),
        (["1", "js1k"], "two raw budgets"),
        ({"gzip": "js13k"}, "js13k is a zip budget"),
    ],
)
def test_budget_mistakes(spec, message):
    with pytest.raises(GolfError, match=message):
        parse_budgets(spec)


@pytest.mark.parametrize(
    ("typed", "allowed"), [(0, 0), ("+37", 37), ("1 kB", 1000), ("5%", 50), ("2.55 %", 25)]
)
def test_growth_from_a_thousand_bytes(typed, allowed):
    assert parse_growth(typed).allowed(1000) == allowed


@seeded
@given(st.integers(0, 10**12), st.sampled_from(["", " ", "\u00a0"]))
def test_every_spelling_of_a_size_reads_back(size, space):
    spellings = [
        f"{size}",
        f"{size:,}{space}B",
        f"{size // 1000}.{size % 1000:03}{space}kB",
        f"{size // 1024}.{size % 1024 * 5**10:010}{space}KiB",
    ]
    assert {parse_size(spelling) for spelling in spellings} == {size}


@settings(seeded, max_examples=400)
@given(st.text("0123456789.,_ -+=%ekKMiBbjsqr\u00a0", max_size=9) | st.text(max_size=6))
def test_any_text_is_a_limit_or_a_golf_error(text):
    with suppress(GolfError):
        [limit] = parse_budgets(text).values()
        assert type(limit) is int and limit >= 0 and "-" not in text
    with suppress(GolfError):
        assert parse_growth(text).allowed(100) >= 0
