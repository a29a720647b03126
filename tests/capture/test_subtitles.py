from itertools import pairwise

import pytest

from sandbox.capture.subtitles import Subtitler
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.player.frame import Appearance, Frame, Slide
from sandbox.player.session import Session
from scenes import SCENES


@pytest.fixture
def subtitler(tmp_path):
    return Subtitler(tmp_path / "a.vtt")


def cue(number, title="", caption="", **more):
    return Frame(slide=Slide(title, caption, f"{number} / 9", modified=False), **more)


def watch(subtitler, *scenes):
    """Each is a frame and its tenths of a second."""
    frames = [frame for frame, tenths in scenes for _ in range(tenths)]
    for tenth, frame in enumerate(frames):
        subtitler.see(frame, tenth / 10)
    subtitler.end(len(frames) / 10)


def test_narration_that_changes_with_each_step_is_shown_at_a_pace_that_can_be_read(subtitler):
    session = Session(Recipe((begin(SCENES["darts"], 1),)))
    for tenth in range(150):
        session.tick(0.1)
        subtitler.see(Frame(session.showing()), tenth / 10)
    shown = subtitler.subtitles
    assert len(shown) >= 2 and all(a.end <= b.start for a, b in pairwise(shown))
    assert all(end - start > max(2, len(text) / 17) - 0.01 for start, end, text in shown)


def test_a_long_caption_is_given_whole_in_pieces_and_once(subtitler):
    caption = " ".join(f"word{number}" for number in range(40))
    watch(subtitler, (cue(1, "Long", caption), 400))
    pieces = [subtitle.text for subtitle in subtitler.subtitles]
    assert " ".join(pieces) == caption and max(map(len, pieces)) <= 84


def test_cues_that_were_only_paged_through_get_no_chapter(subtitler):
    watch(subtitler, (cue(1, "A"), 20), (cue(2, "B", "b"), 1), (cue(3, "A"), 20), (cue(4), 1))
    assert subtitler.chapters == [(0, 2, "A"), (2, 4.1, "A"), (4.1, 4.2, "Slide 4 / 9")]
    assert not subtitler.subtitles


def test_a_blank_screen_has_no_subtitle(subtitler):
    watch(
        subtitler, (cue(1, "", "Seen"), 10), (cue(1, "", "Hidden", look=Appearance(blank=True)), 30)
    )
    assert subtitler.subtitles == [(0, 1, "Seen")]


def test_a_lecturers_text_stays_text(subtitler):
    watch(subtitler, (cue(1, "x --> y", "- a <b> & c\r\r00:01.000 --> 00:02.000"), 15))
    assert subtitler.path.read_text("utf-8") == (
        "WEBVTT\n\n00:00:00.000 --> 00:00:01.500\n"
        "a &lt;b&gt; &amp; c 00:01.000 --&gt; 00:02.000\n\nNOTE 00:00:00 x --&gt; y\n"
    )


def test_going_back_to_a_slide_adds_no_chapter(subtitler):
    one, two, three = (cue(number, title) for number, title in enumerate("ABC", 1))
    watch(subtitler, (one, 20), (two, 20), (one, 20), (two, 20), (three, 1), (two, 9), (three, 20))
    assert subtitler.chapters == [(0, 2, "A"), (2, 9, "B"), (9, 11, "C")]
    assert subtitler.path.read_text().count("NOTE") == 3


def test_the_list_for_youtube_starts_at_zero_and_has_no_short_chapter(subtitler, tmp_path):
    tenths = {"Title": 30, "A & <b>": 650, "Skipped": 50, "C": 120, "End": 20}
    watch(subtitler, *((cue(n, title), tenths[title]) for n, title in enumerate(tenths, 1)))
    assert (tmp_path / "a-chapters.txt").read_text() == "0:00 A & <b>\n1:13 C\n"


def test_a_question_is_given_with_its_choices_and_without_bare_equations(subtitler):
    slide = Slide("Which?", "Look.\n$x^2$", "1 / 1", choices=("This", "That"))
    watch(subtitler, (Frame(slide=slide), 100))
    assert [line.text for line in subtitler.subtitles] == ["Which?", "Look.", "1. This", "2. That"]
