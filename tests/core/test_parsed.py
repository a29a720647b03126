"""A parsed value follows from its text, or the mismatch is refused."""

from dataclasses import replace

import numpy as np
import pytest

from sandbox.core.errors import InputError
from sandbox.core.run import begin
from sandbox.core.source import Source
from sandbox.kernels import climber, darts, descent, robot, salesman, swarm, tree
from scenes import SCENES

FILE = Source("data", b"")


@pytest.mark.parametrize(
    ("kernel", "values"),
    [
        (darts, {"outline": "0,0 1,0 0,1"}),
        (robot, {"program": "north"}),
        (swarm, {"formula": "x"}),
        (swarm, {"function": np.abs}),
        (climber, {"function": np.abs}),
        (descent, {"function": np.abs}),
        (darts, {"corners": np.eye(3, 2)}),
        (tree, {"file": FILE}),
        (salesman, {"file": FILE}),
    ],
)
def test_what_a_kernel_would_pass_over_is_refused(kernel, values):
    with pytest.raises(InputError, match=next(iter(values))):
        kernel.init(kernel.Params(**values), np.random.default_rng(0))


def test_a_function_does_not_outlive_its_formula():
    params = begin(SCENES["swarm"], 0, values={"formula": "x"}).params
    assert params.changed({"inertia": 0.5}).function is params.function
    for changed in params.changed({"formula": "y"}), replace(params, formula="y"):
        assert changed.function is None
        assert SCENES["swarm"].prepare(changed).function(np.array([[1.0, 2.0]])) == 2


def test_numpys_numbers_are_numbers():
    params = swarm.Params(particles=np.int64(20), inertia=np.float32(0.5))
    assert (type(params.particles), type(params.inertia)) == (int, float)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [("inertia", "0,5", 0.5), ("inertia", "1,125", 1.125), ("particles", "1,000", 1000)],
)
def test_a_comma_is_a_decimal_point_unless_it_groups_a_whole_number(name, text, value):
    assert swarm.Params.spec(name).parse(text) == value


def test_a_comma_that_could_be_either_is_refused():
    with pytest.raises(InputError, match="thousands or decimals"):
        swarm.Params.spec("reach").parse("1,000")
