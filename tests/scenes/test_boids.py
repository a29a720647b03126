"""The mouse, and that Explain's numbers are those of the step."""

import numpy as np
import pytest

from sandbox.core.actions import Edit
from sandbox.core.view import Pointer, View
from scenes.boids import SCENE
from scenes.boids.close_up import neighbourhood
from tests.support.runs import timeline


def test_the_neighbours_on_screen_give_the_pulls_that_the_kernel_used():
    line = timeline("boids")
    line.seek(40)
    for boid in range(0, 200, 20):
        seen = neighbourhood(line.moment(), View(selected=boid))
        shared = max(len(seen.neighbours), 1)
        close = seen.offsets[seen.too_close]
        pushes = -close / np.linalg.norm(close, axis=1, keepdims=True)
        assert seen.pulls["alignment"] == pytest.approx(0.3 * seen.velocities.sum(0) / shared)
        assert seen.pulls["cohesion"] == pytest.approx(0.02 * seen.offsets.sum(0) / shared)
        assert seen.pulls["separation"] == pytest.approx(0.15 * pushes.sum(0))


def test_the_mouse_picks_a_boid_is_a_predator_while_held_and_draws_obstacles():
    line = timeline("boids")
    line.seek(0)

    def mouse(kind, x, y, other=False):
        pointer = Pointer(kind, "sky", x, y, other=other, point=0.01)
        return SCENE.pointer(pointer, line.moment(), View())

    assert mouse("press", *line.now.state.positions[7]).selected == 7
    assert mouse("release", 5, 5) is None
    line.act(mouse("drag", 5, 120))
    assert mouse("release", 5, 5) == Edit("remove_predator")
    line.act(mouse("press", 30, 30, other=True))
    assert line.now.state.obstacles.tolist() == [[30, 30]]
    assert mouse("drag", 31, 30, other=True) is None
    line.act(SCENE.press("backspace", line.moment(), View()))
    assert not len(line.now.state.obstacles)
