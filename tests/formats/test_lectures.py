import tomllib
from contextlib import suppress

import pytest
import tomli_w
from hypothesis import given, settings

from sandbox.core.errors import InputError
from sandbox.formats.appending import append_cue
from sandbox.formats.lectures import read_lecture
from scenes import SCENES
from tests.support.damage import damaged

LECTURE = """format = 1
title = "Café"  # for Monday

[[cue]]
scene = "cannon"
caption = "It’s ½ done – naïvely"
preset = "crowd"
seed = 4
params = { mutation = 0 }
compare = { mutation = 0.5 }
step = 2
until = 5
view = "explain"
stage = "cross"
"""


def read(folder, text, encoding="utf-8"):
    (path := folder / "week 1.toml").write_bytes(text.encode(encoding))
    return read_lecture(path, SCENES)


def test_a_cue_has_what_was_written(tmp_path):
    [cue] = read(tmp_path, LECTURE).cues
    twins = [(run.seed, run.params.population, run.params.mutation) for run in cue.recipe.runs]
    assert twins == [(4, 60, 0), (4, 60, 0.5)]
    assert (cue.recipe.step, cue.until, cue.view, cue.stage) == (2, 5, "explain", 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_lecture_saved_by_notepad_reads_the_same(tmp_path, encoding):
    assert read(tmp_path, LECTURE.replace("\n", "\r\n"), encoding) == read(tmp_path, LECTURE)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('scene = "canon"', "Did you mean cannon"),
        ('scene = "cannon"\ncapton = ""', "Did you mean caption"),
        ('scene = "cannon"\nparams = { mutation = 2 }', "mutation must be"),
        ('scene = "cannon"\nview = "play"', "no play view"),
        ('scene = "cannon"\nstage = "mutat"', "Did you mean mutate"),
        ('scene = "cannon"\nstep = 4\nuntil = 2', "comes before"),
        ('run = "gone.json"', "gone.json"),
        ("seed = 1", "scene is missing"),
    ],
)
def test_an_error_names_its_cue(tmp_path, entry, cause):
    with pytest.raises(InputError, match=rf"week 1\.toml, cue 2 \(Two\): .*{cause}"):
        read(tmp_path, f'{LECTURE}[[cue]]\ntitle = "Two"\n{entry}')


@pytest.mark.parametrize(
    ("text", "cause"),
    [("format = 3", "newer"), ("format = 1\ntitle = “A”", "line 2"), ("", "format")],
)
def test_a_bad_file_says_why(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)


def test_appending_keeps_what_a_person_wrote(tmp_path):
    read(tmp_path, LECTURE)
    append_cue(path := tmp_path / "week 1.toml", {"scene": "cannon", "title": 'A "b"\n[[cue]]'})
    assert path.read_text("utf-8").startswith(LECTURE)
    assert [cue.title for cue in read_lecture(path, SCENES).cues] == ["", 'A "b"\n[[cue]]']


@settings(max_examples=settings().max_examples * 5)
@given(damaged(tomllib.loads(LECTURE)))
def test_a_damaged_lecture_opens_or_is_refused(tmp_path, document):
    with suppress(InputError):
        assert read(tmp_path, tomli_w.dumps(document)).cues
