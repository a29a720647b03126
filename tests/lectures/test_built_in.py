"""The lectures that come with Paper Bag."""

import pytest

from sandbox.formats.lectures import built_in, read_lecture
from scenes import SCENES
from tests.lectures.claims import CLAIMS, Told
from tests.support.clips import times
from tests.support.frames import blemishes

LECTURES = {name: read_lecture(path, SCENES) for name, path in built_in().items()}
CUES = [
    pytest.param(name, cue, id=cue.title) for name, whole in LECTURES.items() for cue in whole.cues
]


@pytest.mark.parametrize(("lecture", "cue"), CUES)
def test_a_caption_is_true_of_its_run(lecture, cue):
    claims = list(CLAIMS[lecture][cue.title](Told(cue)))
    held = [claim in cue.caption if isinstance(claim, str) else claim for claim in claims]
    assert held and all(held), claims


def test_the_tour_visits_every_scene_once():
    assert sorted(cue.recipe.scene.name for cue in LECTURES["paper-bag"].cues) == sorted(SCENES)


@pytest.mark.parametrize("name", LECTURES)
def test_a_clicker_gives_the_whole_lecture_while_it_is_recorded(name, lecturer, tmp_path):
    cues, seen = LECTURES[name].cues, []
    presenter = lecturer.drop(built_in()[name]).press("v").player.presenter
    while "last cue" not in lecturer.notice:
        place = presenter.index, lecturer.session.step, lecturer.session.view.stage
        assert place not in seen and blemishes(lecturer.desk.ledger) == []
        assert cues[presenter.index].title in lecturer.words
        seen.append(place)
        lecturer.press("f5", "escape", ".", ".", "pagedown").frame(0.01)
    assert sorted({index for index, _, _ in seen}) == list(range(len(cues)))
    for _ in seen:
        lecturer.press("pageup")
    assert presenter.index == 0
    lecturer.app.close()
    [clip] = tmp_path.glob("captures/*.mp4")
    assert times(clip)[-1] >= len(seen) * 0.01 - 0.1
