import math

import pytest

from sandbox.core.errors import InputError
from tests.support.runs import timeline
from tests.support.walk import Params


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("stride", value) for value in (-0.1, 10.1, math.nan, math.inf, "1", True, None)),
        *(("walkers", value) for value in (0, 2.5, 10**400)),
        ("trouble", "some"),
        ("note", "x" * 5000),
        ("note", "a\0b"),
        ("file", "name.txt"),
    ],
)
def test_a_bad_value_is_refused_by_name(name, value):
    with pytest.raises(InputError, match=name):
        Params().changed({name: value})


def test_values_take_their_declared_type():
    params = Params(stride=2, walkers=3.0)
    assert (type(params.stride), type(params.walkers)) == (float, int)


def test_a_slip_in_a_name_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean stride"):
        Params().changed({"strides": 1})


@pytest.mark.parametrize(
    ("name", "text", "value"), [("stride", " 1e-3", 0.001), ("end", "1e3", 1000)]
)
def test_typed_numbers(name, text, value):
    spec = Params.spec(name)
    assert spec.parse(text) == value == spec.parse(spec.typed(value))


def test_a_parameter_that_serves_one_choice_makes_it_and_a_namesake_does_not():
    assert timeline("swarm", formula="x^2").params.goal == "formula"
    assert timeline("swarm", formula="x^2", goal="sphere").params.goal == "sphere"
    assert timeline("cannon").params.implied(["height"]) == {}  # the bag's, not the fitness
