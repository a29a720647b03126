import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.core.actions import Change, Edit
from sandbox.core.errors import InputError
from sandbox.core.geometry import Box
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.core.source import PASTED, Source
from sandbox.core.view import View
from sandbox.formats.files import read_source
from sandbox.formats.recipes import read_recipe, write_recipe
from sandbox.player.session import Session
from tests.support.damage import damaged
from tests.support.frames import paint
from tests.support.walk import WALK, WITH_WALK, Marks


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private")
    (folder / "marks.walk").write_text("Top secret")
    return folder


@pytest.fixture(scope="module")
def recipe(folder):
    run = begin(WALK, 5, "shifted", {"file": read_source(folder / "marks.walk"), "note": 'é"\n'})
    run = run.then(1, Edit("stamp", {"text": Source(PASTED, b"Hush")}))
    view = View(second=True, camera=Box(0, 1, 2, 3), selected=4).choosing(Marks((1, 2), 0.5))
    return Recipe((run, run.then(2, Change("stride", 3.0))), 3, view, 1, ("a", "b"))


def test_a_saved_run_comes_back_whole(recipe, folder):
    assert read_recipe(write_recipe(recipe, folder), folder / "run.json", WITH_WALK) == recipe


def test_a_captures_recipe_holds_no_path_and_no_data(recipe, folder):
    text = write_recipe(recipe)
    assert "marks.walk" in text
    assert not any(word in text for word in ("private", "secret", "Hush", "base64", "path"))
    assert "private" not in write_recipe(recipe, folder)
    with pytest.raises(InputError, match="pasted in"):
        read_recipe(text, folder / "still.png", WITH_WALK)


def test_a_captures_recipe_leaves_out_the_future(recipe):
    assert json.loads(write_recipe(replace(recipe, step=0)))["actions"] == [
        {"step": 0, "edit": "shift", "args": {"by": 5}}
    ]


def test_an_input_with_other_contents_is_not_taken(recipe, tmp_path):
    (tmp_path / "marks.walk").write_text("Something else")
    with pytest.raises(InputError, match=r"marks\.walk.*different contents"):
        read_recipe(write_recipe(recipe), tmp_path / "still.png", WITH_WALK)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "damaged"),
        ("[" * 100_000, "damaged"),
        ('{"name": "package"}', "no Paper Bag run"),
        ('{"format": 4, "scene": "walk"}', "newer"),
        ('{"format": 1, "scene": "wlak"}', "walk"),
    ],
    ids=["empty", "deep", "foreign", "newer", "scene"],
)
def test_what_cannot_be_opened_says_why(text, cause, folder):
    with pytest.raises(InputError, match=rf"run\.json.*{cause}"):
        read_recipe(text, folder / "run.json", WITH_WALK)


@settings(max_examples=settings().max_examples * 5)
@given(st.data())
def test_a_damaged_recipe_opens_or_is_refused(recipe, folder, data):
    text = json.dumps(data.draw(damaged(json.loads(write_recipe(recipe, folder)))))
    with suppress(InputError):
        opened = read_recipe(text, folder / "run.json", WITH_WALK)
        session = Session(replace(opened, step=min(opened.step, 5)))
        session.tick(0)
        assert not session.playback.failure and not paint(session, (320, 240))[1].bugs
