"""With little room, a scene draws only its main picture."""

import pytest

from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.player.session import Session
from scenes import SCENES
from tests.support.frames import flaws, paint, session_at

BESIDE = {  # words of something that stands beside the main picture
    "turtle": "Moves made",
    "flock": "The whole bag",
    "ants": "Best of this iteration",
    "bees": "What each bee knows",
    "darts": "darts thrown",
    "brownian": "Moving particles at each x",
    "stocks": "Paths now",
    "life": "Stamp",
    "langton": "turn right",
    "colours": "eaten by the next",
    "climber": "Last move",
    "descent": "follows the slope",
    "tree": "Gains for",
    "boundary": "The loss, mapped",
}


def words(session):
    return " ".join(label.words for label in paint(session, (1024, 768))[1].labels)


@pytest.mark.parametrize("name", BESIDE)
def test_twins_leave_out_what_stands_beside_the_main_picture(name):
    twins = Session(Recipe((begin(SCENES[name], 0),) * 2, 2), paused=True)
    twins.tick(0)
    assert BESIDE[name] in words(session_at(name, 2))
    assert BESIDE[name] not in words(twins) and not flaws(twins, (1024, 768))
