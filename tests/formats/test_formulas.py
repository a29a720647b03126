import math
import re
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.core.errors import InputError
from sandbox.formats.formulas import FUNCTIONS, LARGEST_VALUE, LONGEST_FORMULA, read_formula

WORDS = [*FUNCTIONS, *"xyze()()+-*/^%., ²−π", "**", "x1", "pi", "0", "2", "007", "1e99", ".5"]


def value(text, *point):
    return read_formula(text, len(point))(np.array(point, float))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x^2", 9),
        ("1 + x^2 * 2", 19),
        ("-x^2", -9),
        ("2^x^2", 512),
        ("x**-1", 1 / 3),
        ("x - y - 1", -2),
        ("x1 * x2 % 5", 2),
        ("5*cos(x) - x", 5 * math.cos(3) - 3),
        ("ln(e) + log10(100) + sqrt(y)", 5),
        ("007 + .5 + 1e1", 17.5),
        (" x\t+\n y ", 7),
        ("x² − 2×y⁻¹ + cos(π)", 7.5),
        ("2·x₂ ÷ 4", 2),
        ("-" * (LONGEST_FORMULA - 1) + "x", -3),
        ("(" * 99 + "x" + ")" * 99, 3),
    ],
)
def test_arithmetic_reads_as_it_is_written(text, expected):
    assert value(text, 3, 4) == pytest.approx(expected)


@pytest.mark.parametrize("text", ["1/x", "-1/x", "log(x)", "sqrt(x - 1)", "x/x", "999999^999999"])
def test_where_there_is_no_value_the_height_is_infinite(text):
    assert value(text, 0) == math.inf


def test_even_a_constant_has_a_value_at_every_point():
    assert read_formula("7", 2)(np.zeros((3, 4, 2))).tolist() == [[7] * 4] * 3


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("2x", "Write 2*x."),
        ("2 sin(x)", "Write 2*sin(…)."),
        ("x(y + 1)", "Write x*(…)."),
        ("(x + 1)(x - 1)", "Write (…)*(…)."),
        ("xy", "Write x*y."),
        ("x²y", "Write 2*y."),
        ("sin x", "Write sin(x)."),
        ("sinx", "Did you mean sin?"),
        ("X^2", "Choose from: x, y"),
        ("|x|", "abs(x)"),
        ("y = x", "what follows the equals sign"),
        ("1,5*x", "Write decimals with a point"),
        ("x + z", "no z here, only x and y"),
        ("(x + 1", "do not match"),
        ("x +", "A number is missing"),
        ("sin()", "A number is missing"),
        ("1e999", "go up to 1e+100"),
        ("x # y", "'#' has no meaning"),
        (" ", "1 to 200 characters"),
        ("x+" * 100 + "x", "not 201"),
    ],
)
def test_a_slip_gets_a_hint(text, hint):
    with pytest.raises(InputError, match=re.escape(hint)):
        read_formula(text, 2)


@pytest.mark.parametrize(
    "text",
    [
        "x.real",
        "sin(x, x)",
        "sin(*x)",
        "sin(**x)",
        "'a'*9",
        "x[0]",
        "x if x else y",
        "open(1)",
        "()",
    ],
)
def test_python_that_is_not_arithmetic_is_refused(text):
    with pytest.raises(InputError):
        read_formula(text, 2)


def joined(parts):
    return st.builds("({}) {} ({})".format, parts, st.sampled_from("+-*/^%"), parts) | st.builds(
        "{}({})".format, st.sampled_from(list(FUNCTIONS)), parts
    )


def check_values(text):
    points = np.array([(0, 0), (-1, 2), (1e3, -1e3)], float)
    values = read_formula(text, 2)(points)
    assert ((np.abs(values) <= LARGEST_VALUE) | (values == np.inf)).tolist() == [True] * 3
    assert points.tolist() == [[0, 0], [-1, 2], [1e3, -1e3]]


@given(st.recursive(st.sampled_from(["x", "-y", "0", "1e99", "pi"]), joined, max_leaves=5))
def test_sound_formulas_give_heights(text):
    if len(text) <= LONGEST_FORMULA:
        check_values(text)


@settings(max_examples=5 * settings.default.max_examples)
@given(st.text(max_size=20) | st.lists(st.sampled_from(WORDS), max_size=8).map("".join))
def test_any_text_gives_heights_or_a_message(text):
    with suppress(InputError):
        check_values(text)
