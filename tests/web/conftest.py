import pytest

from sandbox.core.registry import Registry
from sandbox.formats.files import asset
from sandbox.formats.lectures import read_lecture
from sandbox.user_scenes import open_scene
from scenes import SCENES

LECTURE = r"""
format = 3
title = "Week 3 <b>"

[[cue]]
title = "Genes </script><img src=x>"
text = '- Chosen with chance $f_i / \sum_j f_j$'
notes = "for-the-speaker-alone"

[[cue]]
scene = "cannon"
title = "Which side wins"
choices = ["Left", "Right"]
answer = 2
until = 1
speed = 8
reveal = "The right side does."
notes = "for-the-speaker-alone"

[[cue]]
scene = "tree"
params = { file = "private-folder/pets.csv" }

[[cue]]
scene = "weasel.py"
"""
IMPORTS = "\nimport helper\n\ndef plot():\n    import scipy.stats\n"
PETS = "legs,barks,pet\n" + "4,yes,dog\n4,no,cat\n2,no,bird\n" * 4


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """A lecture with a slide, a question, a table and a scene file, and all of its scenes."""
    folder = tmp_path_factory.mktemp("home-of-the-lecturer")
    (folder / "private-folder").mkdir()
    (folder / "private-folder/pets.csv").write_text(PETS)
    (folder / "week3.toml").write_text(LECTURE)
    (folder / "weasel.py").write_text(asset("examples", "weasel.py").read_text() + IMPORTS)
    (folder / "helper.py").write_text("SIZE = int(open('size.txt').read())")
    (folder / "size.txt").write_text("3")
    (folder / "solution.py").write_bytes(asset("examples", "queens.py").read_bytes())
    scenes = SCENES.including(open_scene(folder / "weasel.py"), open_scene(folder / "solution.py"))
    return read_lecture(folder / "week3.toml", scenes), scenes


@pytest.fixture(scope="session")
def small_course(course):
    lecture, scenes = course
    names = ["cannon", "tree", *(scene.name for scene in scenes.own())]
    return lecture, Registry({name: scenes[name] for name in names})
