import pytest

from scenes import SCENES
from tests.monkey import OWN, Monkey


@pytest.mark.parametrize("name", [*SCENES, OWN])
def test_a_short_turn_throws_nothing_and_replays_exactly(name, tmp_path):
    monkey = Monkey(tmp_path, seed=name)  # with one seed, every turn would begin alike
    try:
        monkey.turn(name, events=120)
    finally:
        monkey.app.close()
    assert not monkey.bugs


def test_a_turn_at_the_editor_throws_nothing_and_saves_what_is_shown(tmp_path):
    monkey = Monkey(tmp_path, seed=1)
    try:
        monkey.edit(events=120)
    finally:
        monkey.app.close()
    assert not monkey.bugs
