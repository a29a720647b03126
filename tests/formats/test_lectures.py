import tomllib
from contextlib import suppress

import pytest
import tomlkit
from hypothesis import given, settings
from PIL import ExifTags, Image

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
SLIDES = """format = 2
[[cue]]
text = ["- One", "- Two"]
choices = ["Yes", 2]
answer = 1
notes = "Slowly"
section = "First"
minutes = 1.5
[[cue]]
scene = "nim"
speed = 2
band = true
control = true
reveal = "So"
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
    [("format = 4", "newer"), ("format = 1\ntitle = “A”", "line 2"), ("", "format")],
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
@given(damaged(tomllib.loads(LECTURE)) | damaged(tomllib.loads(SLIDES)))
def test_a_damaged_lecture_opens_or_is_refused(tmp_path, document):
    with suppress(InputError):
        assert read(tmp_path, tomlkit.dumps(document)).cues


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('choices = ["a", "b"]\nanswer = 3', "answer must be from 1 to 2"),
        ("answer = 1", "choices is missing"),
        ('caption = "Words"', "write text"),
        ('scene = "cannon"\ntext = "Words"', "for a slide"),
        ('scene = "cannon"\nspeed = 0', "speed must be"),
        ('scene = "nim"\ncontrol = true\ncompare = { pile = 9 }', "control is already the twin"),
        ('pages = "1-2"', "needs deck"),
        ('picture = "gone.png"', "gone.png"),
        ('picture = "week 1.toml"', "not a PNG or JPEG"),
        ('text = "$\\frac{a}{b}$"', "single quotes"),
        ('text = "$\\theta$"', "single quotes"),
        ("minutes = -1", "minutes must be"),
        ("minute = 1", "Did you mean minutes"),
    ],
)
def test_a_slip_in_a_slide_or_question_names_its_cue(tmp_path, entry, cause):
    with pytest.raises(InputError, match=rf"cue 1 \(One\): .*{cause}"):
        read(tmp_path, f'format = 2\n[[cue]]\ntitle = "One"\n{entry}')


def test_a_huge_or_cut_picture_is_refused_and_a_photograph_stands_upright(tmp_path):
    slide = 'format = 2\n[[cue]]\npicture = "p.png"'
    Image.new("1", (9000, 9000)).save(path := tmp_path / "p.png")
    with pytest.raises(InputError, match="million pixels"):
        read(tmp_path, slide)
    Image.effect_noise((99, 99), 50).save(path)
    path.write_bytes(path.read_bytes()[:999])
    with pytest.raises(InputError, match="damaged"):
        read(tmp_path, slide)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (40, 20), "red").save(path, "JPEG", exif=exif)
    assert read(tmp_path, slide).cues[0].picture.aspect == 0.5


def test_a_control_is_the_twin(tmp_path):
    [cue] = read(tmp_path, 'format = 2\n[[cue]]\nscene = "nim"\ncontrol = true').cues
    run, twin = cue.recipe.runs
    assert twin == run.controlled() != run
