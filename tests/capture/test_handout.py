"""Each command is read off its page and typed, in a folder that has only what a student has."""

import re
import shlex
import shutil
import zlib
from contextlib import chdir, suppress
from pathlib import Path

import pygame
import pypdfium2
import pytest

from sandbox.capture.commands import run_command
from sandbox.cli import windowed
from sandbox.cli.options import Parser, add_subject, read_subject
from sandbox.core.actions import Edit
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.core.source import PASTED, Source
from sandbox.formats.lectures import read_lecture
from sandbox.formats.migrations import begin_stored
from sandbox.formats.recipes import write_recipe
from scenes import SCENES
from tests.support.commands import ROOT, paperbag
from tests.support.decks import DECKS, write_deck
from tests.support.walk import WITH_WALK

STORED = ROOT / "tests/stored"
WALK = 'scene = "walk"\nuntil = 5\n'
SECRET = "for the speaker alone"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lecture(*cues, head=""):
    path = Path("talk.toml").resolve()
    path.write_text(f"format = 2\n{head}\n" + "".join(f"[[cue]]\n{c}\n" for c in cues), "utf-8")
    return path


def pages(path="h.pdf"):
    book = pypdfium2.PdfDocument(Path(path).read_bytes())
    return [page.get_textpage().get_text_range().replace("\r", "") for page in book]


def handed_out(path, *flags, status=0):
    outcome = paperbag("present --jobs 1 --handout h.pdf", path, *flags)
    assert outcome.status == status, outcome.err
    return pages()


def everything(path="h.pdf"):
    """With its streams inflated."""
    parts = [data := Path(path).read_bytes()]
    for stream in re.findall(rb"stream\r?\n(.*?)endstream", data, re.DOTALL):
        with suppress(zlib.error):
            parts.append(zlib.decompressobj().decompress(stream))
    return b"".join(parts)


def commands(page):
    return re.findall(r"python run\.py (.*)", page)


@pytest.fixture
def typed(monkeypatch):
    """The recipe of what a command puts in the window."""
    opened = []

    def look(ui, window):
        ui.player.session.tick(0)  # and not the player, which would read all the handout's text
        if presenter := ui.player.presenter:
            presenter.tick()
            ui.player.session.tick(0)
        ui.paint(pygame.Surface((320, 180), depth=32))
        opened.append(ui.player.session.recipe())
        ui.app.close()

    def type_in(command):
        outcome = paperbag("", *shlex.split(command))
        assert outcome.status == 0, outcome.err
        return opened.pop()

    monkeypatch.setattr(windowed, "open_window", lambda *_: None)
    monkeypatch.setattr(windowed, "main_loop", look)
    return type_in


def digests(runs, step):
    return Recipe(runs).ending_in([list(run.play(step))[-1] for run in runs]).digests


@pytest.mark.parametrize("name", ["format-1/lecture.toml", "format-2/lecture.toml"])
def test_every_command_gives_the_run_of_its_page(name, typed):
    cues = read_lecture(STORED / name, SCENES).cues
    found = handed_out(STORED / name)
    shutil.copy(STORED / "format-1/pets.csv", ".")
    assert ("Answers" in found[-1]) == any(cue.question for cue in cues)
    live = [cue for cue in cues if cue.recipe]
    for cue, page in zip(live, filter(commands, found), strict=True):
        *starts, moment = map(typed, commands(page))
        step = moment.step
        assert f"{cue.recipe.scene.unit} {step:,}" in page or cue.view == "clean" or cue.inset
        assert step >= cue.recipe.step and step <= (cue.until or max(1, cue.recipe.step))
        assert moment.digests == digests(cue.recipe.runs, step)
        assert (moment.view.stage is not None) == (cue.view == "explain")
        if starts:
            assert digests(tuple(start.runs[0] for start in starts), step) == moment.digests
        else:
            assert cue.recipe.runs[0].log


def parsed(command):
    words = shlex.split(command)[2:]
    parser = Parser("", "")
    name = add_subject(parser, words, WITH_WALK)
    return read_subject(parser, words, name, WITH_WALK)[1].recipe.runs[0]


@pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)
def test_flags_say_any_preset_its_control_and_its_old_version(scene):
    runs = [begin(scene, 5, preset) for preset in scene.all_presets()]
    runs += filter(None, [runs[0].controlled()])
    if (ROOT / f"assets/format-1/{scene.name}.json").exists():
        runs.append(begin_stored(1, scene, 5, "default", {}))
    said = {command: run for run in runs if (command := run_command(run))}
    assert f"python run.py {scene.name} --seed 5" in said
    assert all(parsed(command) == run for command, run in said.items())


@pytest.mark.parametrize(
    ("values", "flags"),
    [
        ({"stride": 0.1 + 0.2}, "--stride 0.30000000000000004"),
        ({"note": "-x * (y + 1)"}, '--note "-x * (y + 1)"'),
        *(({"note": text}, None) for text in ('a "b"', "$HOME", "a\nb", "a  b", "50%")),
    ],
)
def test_only_what_every_shell_reads_alike_is_a_flag(values, flags):
    run = begin(WITH_WALK["walk"], 1, values=values)
    assert run_command(run) == (flags and f"python run.py walk --seed 1 {flags}")


def test_a_file_is_named_but_neither_its_folder_nor_its_contents_are_told(tmp_path, typed):
    (private := tmp_path / "private-folder").mkdir()
    (private / "my file.txt").write_text("confidential")
    reads = f"params = {{ file = '{private / 'my file.txt'}' }}"
    pasted = Edit("stamp", {"text": Source(PASTED, b"confidential")})
    run = begin(WITH_WALK["walk"], 1).starting_with((pasted,))
    (private / "run.json").write_text(write_recipe(Recipe((run,)), private))
    found = handed_out(lecture(WALK + reads, WALK, 'run = "private-folder/run.json"'))
    assert "You will need my file.txt" in found[0]
    assert "pasted" in found[2] and not commands(found[2])
    assert not re.search(rb"private-folder|confidential|Y29uZmlk", everything())
    assert "private-folder" not in "".join(found)
    assert "needs the file my file.txt" in paperbag("present h.pdf --cue 1").err
    assert typed("present h.pdf --cue 2").step == 5
    shutil.copy("h.pdf", private)
    with chdir(private):
        assert [typed(c).runs[0].params.file.data for c in commands(found[0])] == [
            b"confidential"
        ] * 2


def test_a_scene_of_ones_own_is_run_only_when_it_is_named(typed):
    shutil.copy(STORED / "format-2/walkers.py", ".")
    (page,) = handed_out(lecture('scene = "walkers"\nstep = 3'), "--scene", "walkers.py")
    start, moment = map(typed, commands(page))
    assert digests(start.runs, 3) == moment.digests
    assert "--scene" in paperbag("present h.pdf").err


def test_answers_are_at_the_back_and_notes_only_when_asked_for():
    asks = f'title = "Which?"\nchoices = ["Left", "Right"]\nnotes = "{SECRET}"\n'
    path = lecture(asks + "answer = 2", WALK + asks + 'answer = 1\nreveal = "It drifts."', asks)
    *questions, answers = handed_out(path)
    assert all("Left" in page and "Right" in page and "✓" not in page for page in questions)
    assert ["at the back" in page for page in questions] == [True, True, False]
    assert "drifts" not in questions[1]
    assert re.search(r"Page 1: Which\?\s+2 Right\s+Page 2: Which\?\s+1 Left\s+It drifts", answers)
    assert SECRET not in "".join(questions) and SECRET.encode() not in everything()
    assert all(SECRET in page for page in handed_out(path, "--with-notes", "--force")[:3])


def test_long_notes_run_on_and_the_commands_keep_count(typed):
    notes = [f"line {number}." for number in range(90)]
    found = handed_out(lecture(f'title = "A"\nnotes = {notes}', WALK), "--with-notes")
    assert all(line in "".join(found) for line in notes) and len(found) > 2
    assert typed(commands(found[-1])[-1]).step == 5


def test_a_decks_page_keeps_its_text_and_loses_the_paths_of_its_figures():
    deck = write_deck(Path("d.pdf"), [("First words",), ("Second words",)])
    noted = deck.read_bytes().replace(b"/Type1", rb"/Type1/PTEX.FileName(/home/ann/a \(1\).pdf)")
    deck.write_bytes(noted)
    (page,) = handed_out(deck)
    assert "First words" in page and "Second words" in page
    assert b"/home/ann" not in everything()


def test_what_a_decks_page_does_not_show_stays_out():
    cropped = write_deck(Path("cropped.pdf"), [(SECRET,)], "/CropBox[0 0 600 300]")
    assert SECRET not in handed_out(cropped)[0] and SECRET.encode() not in everything()
    deck = write_deck(Path("d.pdf"), [("Question",), ("Solution",)])
    listed = b"/Resources<</XObject<</Unused 6 0 R>>"  # the second page's contents
    deck.write_bytes(deck.read_bytes().replace(b"/Resources<<", listed))
    assert "Question" in handed_out(lecture("pages = 1", head='deck = "d.pdf"'), "--force")[0]
    assert b"Solution" not in everything()


def test_a_cue_that_breaks_is_reported_and_its_fault_is_not_printed():
    broken, sound = handed_out(lecture(WALK + 'params = { trouble = "step" }', WALK), status=1)
    assert "broke" not in broken and "step 5" in sound


def test_nothing_is_replaced_unasked_or_by_half(monkeypatch):
    deck = write_deck(Path("d.pdf"), [("Mine",)])
    assert "own deck" in paperbag("present d.pdf --force --handout", deck.resolve()).err
    assert ".pdf" in paperbag("present d.pdf --handout h.png").err
    assert "--handout" in paperbag("present d.pdf --with-notes").err
    Path("h.pdf").write_text("old")
    assert "--force" in paperbag("present d.pdf --handout h.pdf").err

    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("sandbox.capture.handout.finish_handout", interrupted)
    for name in "h.pdf", "new.pdf":
        assert paperbag("present d.pdf --force --handout", name).status == 130
    assert sorted(path.name for path in Path().iterdir()) == ["d.pdf", "h.pdf"]
    assert Path("h.pdf").read_text() == "old"


def test_builds_share_a_page_unless_they_run_something_else():
    (page,) = handed_out(DECKS / "builds.pdf")
    assert page.count("mutate") == 1
    _, usual, unmutated = handed_out(DECKS / "overlays.pdf", "--force")
    assert "--mutation 0" in unmutated and "--mutation" not in usual


@pytest.mark.parametrize("name", ["hidden.pdf", "notes-half.pdf"])
def test_nothing_private_is_in_the_file(name):
    assert "Crossover" in handed_out(DECKS / name, "--notes", "right")[0]
    assert b"SECRET" not in everything()


def test_the_notes_half_is_printed_only_when_asked_for():
    assert "--notes" in paperbag("present --handout h.pdf", DECKS / "notes-half.pdf").err
    pages = handed_out(DECKS / "notes-half.pdf", "--notes", "right", "--with-notes")
    assert "SECRET" in pages[0]


def test_the_reveal_of_a_show_of_hands_is_at_the_back():
    question, answers = handed_out(lecture(WALK + 'choices = ["a", "b"]\nreveal = "Neither"'))
    assert "Neither" in answers and "Neither" not in question


def test_a_scene_has_its_address_if_the_lecture_has_a_site():
    path = lecture('title = "A"', WALK, head='url = "https://example.org/week3"')
    assert "https://example.org/week3/#2" in handed_out(path)[1]


@pytest.mark.parametrize("question", ["", 'choices = ["Two", "Four"]'])
def test_the_caption_of_a_decks_page_is_printed(question):
    write_deck(Path("deck.pdf"), [("Networks",)])
    cue = f'pages = 1\ncaption = "How many inputs?"\n{question}'
    [page] = handed_out(lecture(cue, head='deck = "deck.pdf"'))
    assert page.count("How many inputs?") == 1 and ("Four" in page) == bool(question)


@pytest.mark.parametrize("word", ["WWWW ", "iiii "])
@pytest.mark.parametrize("count", [20, 60, 100, 140])
def test_a_caption_stays_on_the_page_of_its_slide(word, count):
    write_deck(Path("deck.pdf"), [("First",), ("Second",)])
    cues = "pages = 1", f'pages = 2\ncaption = "{word * count}END"'
    [page] = [
        page for page in handed_out(lecture(*cues, head='deck = "deck.pdf"')) if "END" in page
    ]
    assert "Second" in page


def test_a_question_shows_the_start_of_its_run_and_the_answer_shows_the_end():
    question = 'choices = ["Yes", "No"]\nanswer = 1\ncaption = "Is $x^2$ small?"'
    asked, answers = handed_out(lecture(f'scene = "cannon"\nuntil = 3\n{question}'))
    assert "The first generation" in asked and "The first generation" not in answers
    assert "escaped" in answers and "small?" in asked and "$" not in asked
