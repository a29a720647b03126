import pygame
import pytest

from scenes import SCENES
from tests.support.frames import blemishes


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_every_stage_is_clean_beside_the_source(name, size, lecturer):
    lecturer.surface = pygame.Surface(size, depth=32)
    stages = lecturer.open(name, seed=1, step=2).press("shift+e").session.stages()
    assert stages and lecturer.player.look.main_view == "source"
    for stage, title in enumerate(stages):
        lecturer.session.explain(stage)
        assert not blemishes(lecturer.frame().ui.painted), title
