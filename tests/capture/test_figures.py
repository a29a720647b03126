"""A vector figure is held against the PNG of the same moment."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageFilter

from sandbox.capture.render import Options, render
from sandbox.capture.vectors import write_pdf, write_svg
from sandbox.core.geometry import Box
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.devices.drawing import Drawing
from sandbox.formats.files import read_source
from sandbox.formats.stored import CARRIERS, is_figure, open_stored
from sandbox.paint.page import Page
from sandbox.paint.theme import THEMES
from scenes import SCENES


def seen(path, page=0):
    return pypdfium2.PdfDocument(Path(path).read_bytes())[page].render(2).to_pil().convert("RGB")


def written(path):
    document = pypdfium2.PdfDocument(Path(path).read_bytes())
    return [page.get_textpage().get_text_range() for page in document]


def lettered(*lines, **manner):
    drawing = Drawing((600, 200))
    for row, line in enumerate(lines):
        Page.on(drawing, THEMES["print"], 1).text(line, (300, 180 - 40 * row), **manner)
    return drawing


@pytest.mark.parametrize("name", ["cannon", "life", "swarm", "brownian"])
def test_a_figure_looks_like_its_still_and_reopens_as_its_run(name, tmp_path):
    recipe = Recipe((begin(SCENES[name], 1),), step=3)
    paths = [tmp_path / f"a.{kind}" for kind in ("png", "pdf", "svg")]
    assert not any(render(recipe, path, Options(clean=True)).bugs for path in paths)
    blur = ImageFilter.BoxBlur(4)
    still, figure = (
        np.asarray(i.filter(blur), int) for i in (Image.open(paths[0]), seen(paths[1]))
    )
    assert (np.abs(still - figure).max(axis=2) > 40).mean() < 0.002
    reopened = [open_stored(path, SCENES) for path in paths]
    assert reopened == [reopened[0]] * 3 and reopened[0].runs == recipe.runs


def test_a_users_text_stays_text(tmp_path):
    lines = ["<script>a & b</script>", r"$5 (\frac) $x$", "遗传算法"]
    write_svg(tmp_path / "a.svg", lettered(*lines))
    write_pdf(tmp_path / "a.pdf", [lettered(*lines)])
    svg = ElementTree.parse(tmp_path / "a.svg")
    assert [text.text for text in svg.iterfind(".//{*}text")] == lines
    assert written(tmp_path / "a.pdf")[0].splitlines()[:2] == lines[:2]


def test_an_svg_keeps_indentation_and_needs_no_font_for_an_equation(tmp_path):
    write_svg(tmp_path / "a.svg", lettered("  if a:", r"$\sqrt{x}$ is", maths=True))
    texts = ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}text")
    assert [text.text for text in texts] == ["\xa0\xa0if a:", "\xa0is"]


def test_several_drawings_make_the_pages_of_a_deck(tmp_path):
    write_pdf(tmp_path / "a.pdf", (lettered(words, maths=True) for words in ("One", "Two $x^2$")))
    assert [text.split()[0] for text in written(tmp_path / "a.pdf")] == ["One", "Two"]
    assert not is_figure(tmp_path / "a.pdf")


def test_a_deck_that_was_made_from_a_figure_is_not_taken_for_one(tmp_path):
    write_pdf(tmp_path / "a.pdf", [lettered("One")], recipe="{}")
    deck = pypdfium2.PdfDocument((tmp_path / "a.pdf").read_bytes())
    deck.new_page(100, 100)
    deck.save(tmp_path / "deck.pdf")
    assert is_figure(tmp_path / "a.pdf") and not is_figure(tmp_path / "deck.pdf")


def test_a_picture_is_the_right_way_up(tmp_path):
    drawing = Drawing((100, 100))
    pixels = np.zeros((20, 20, 3), np.uint8)
    pixels[:10, :10] = 255, 0, 0
    Page.on(drawing, THEMES["print"], 1).picture(pixels, Box(0, 0, 100, 100))
    write_pdf(tmp_path / "a.pdf", [drawing])
    reds = np.asarray(seen(tmp_path / "a.pdf"))[25::50, 25::50, 0]
    assert reds.tolist() == [[255, 0], [0, 0]]


def test_the_same_figure_makes_the_same_file_and_names_no_folder(tmp_path):
    (data := tmp_path / "marks.rle").write_text("x = 3, y = 1\n3o!")
    recipe = Recipe((begin(SCENES["life"], 1, values={"file": read_source(data)}),), step=1)
    for kind in "svg", "pdf":
        first, second = (tmp_path / f"{name}.{kind}" for name in "ab")
        for path in first, second:
            render(recipe, path, Options(size=(640, 360)))
        assert first.read_bytes() == second.read_bytes()
        assert tmp_path.name not in first.read_text("latin-1") + CARRIERS[first.suffix](first)
