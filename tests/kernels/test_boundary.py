import numpy as np
import pytest

from sandbox.core.actions import Edit
from sandbox.core.errors import InputError
from sandbox.kernels.boundary import loss
from tests.support.runs import moment, timeline
from tests.support.seeds import over_seeds


@pytest.mark.parametrize("data", ["apart", "overlap", "xor", "bag"])
@pytest.mark.parametrize("batch", [1, 7, 100])
def test_a_step_goes_against_the_gradient_by_finite_differences(data, batch):
    now = moment("boundary", 3, data=data, batch=batch)
    old, picked = now.before.weights, now.state.update.batch
    x, y = now.state.points[picked], now.state.labels[picked]
    slope = [(loss(old + h, x, y) - loss(old - h, x, y)) / 2e-6 for h in 1e-6 * np.eye(3)]
    assert now.state.weights == pytest.approx(old - 0.1 * np.array(slope), abs=1e-8)


def test_the_loss_is_cross_entropy_and_never_overflows():
    x, y = np.array([(1.0, 0), (1, 0)]), np.array([1, 0])
    assert loss(np.array([np.log(3), 0, 0]), x, y) == pytest.approx(-np.log(0.75 * 0.25) / 2)
    assert loss(np.array([1e4, 0, 0]), x, y) == 5e3


def test_each_epoch_takes_every_point_once_in_a_new_order():
    steps = list(timeline("boundary", batch=30).run.play(99))[1:]
    orders = np.concatenate([now.state.update.batch for now in steps]).reshape(4, 100)
    assert len(steps) == 16 and steps[-1].done
    assert (np.sort(orders) == np.arange(100)).all() and len(np.unique(orders, axis=0)) == 4


@pytest.mark.parametrize(
    ("data", "accuracy", "margin"),
    [("apart", 0.998, 0.01), ("overlap", 0.855, 0.03), ("xor", 0.58, 0.1), ("bag", 0.55, 0.1)],
)
def test_the_accuracy_that_a_line_reaches(data, accuracy, margin):
    ends = [now.metrics["accuracy"] for now in over_seeds("boundary", 400, data=data)]
    assert np.mean(ends) == pytest.approx(accuracy, abs=margin)


def test_a_random_step_is_as_long_as_the_true_one():
    runs = [moment("boundary", 1, direction=way) for way in ("downhill", "random")]
    true, random = (now.state.weights - now.before.weights for now in runs)
    assert np.linalg.norm(true) == pytest.approx(np.linalg.norm(random))
    assert not np.allclose(true, random)


@pytest.mark.parametrize("step", [0, 30, 100, 400])
def test_an_added_point_pulls_next_and_costs_no_epoch(step):
    line = timeline("boundary")
    line.seek(step)
    line.act(Edit("add", {"x": -2, "y": -2, "label": 1}))
    assert line.seek(step + 1).state.update.batch.tolist() == [100]
    assert line.seek(999).step > 400 and line.now.state.epoch == 4
    with pytest.raises(InputError, match="class 0 or 1"):
        line.act(Edit("add", {"x": 0, "y": 0, "label": 2}))
