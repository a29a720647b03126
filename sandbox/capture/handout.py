"""A lecture on paper: a page for each scene, several slides to a page, and answers at the back."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sandbox.capture.commands import input_names, page_command, run_command
from sandbox.capture.cue_renderer import CueRenderer
from sandbox.capture.page_writer import BODY, GAP, SHARPNESS, SMALL, PageWriter
from sandbox.core.canvas import Tint
from sandbox.core.recipe import Recipe
from sandbox.core.source import PASTED
from sandbox.devices.drawing import Drawing
from sandbox.formats.cues import Cue, Lecture
from sandbox.formats.handout_pdf import finish_handout
from sandbox.formats.places import Strokes
from sandbox.formats.recipes import write_recipe
from sandbox.frame.compose import narration
from sandbox.frame.traces import TWINS
from sandbox.player.frame import Ink
from sandbox.player.pen import CueInk
from sandbox.player.site_links import site_address

SCENE = 1600, 1200  # the narrowest layout, whose type is the largest once it is on paper
SLIDE_HEIGHT = 1080  # pixels
TITLE = 19
COMMAND = 10
LEAST_COMMAND = 7.5
TALLEST = 420  # points, of a picture
SHORTEST = 280  # it may shrink to this, to leave room under it
SHARED = 225  # of a slide, so that three fit on a page
ABOVE_A_RUN = 200  # of a deck's page that is live
IN_ANSWERS = 260  # of the end of a run
ANSWER_HINT = "The answer is at the back."


class PrintedCue(NamedTuple):
    """What is printed of a cue."""

    picture: Drawing | None  # none for a deck's page, or if it went wrong
    recipe: Recipe | None = None
    stages: tuple[tuple[int, str], ...] = ()  # of an explanation, by number and in words
    whole_screen: bool = False  # the picture is all that the class saw, with any page of the deck
    outcome: Drawing | None = None  # the end of a run that answers a question


def print_cue(inks: Mapping[CueInk, Strokes], cue_renderer: CueRenderer) -> PrintedCue:
    presenter = cue_renderer.presenter
    cue = presenter.cue
    predicts = cue.withholds_answer and cue_renderer.runs
    frame = cue_renderer.opening() if predicts else cue_renderer.result()
    assert frame.slide
    on_page = frame.screen == "page"
    strokes = inks.get(CueInk(presenter.lecture.slide_start(presenter.index), on_page))
    whole_screen = bool(strokes or (frame.showing and on_page) or not (frame.showing or cue.page))
    picture = None
    if whole_screen:
        asking = replace(frame.slide, answer=None, place="", caption=cue.caption)
        ink = Ink(*strokes) if strokes else Ink()
        aspect = cue.page.aspect if cue.page and on_page else ink.aspect or 16 / 9
        size = round(SLIDE_HEIGHT * aspect), SLIDE_HEIGHT
        picture = cue_renderer.drawing(replace(frame, slide=asking, ink=ink), size)
    elif frame.showing:
        picture = cue_renderer.drawing(replace(frame, slide=None), cue_renderer.size)
    recipe = frame.recipe()
    outcome = None
    if predicts:
        end = replace(cue_renderer.result(), slide=None)
        outcome = cue_renderer.drawing(end, cue_renderer.size)
    stages = tuple(
        (number, f"{showing.stages[number - 1]}. {narration(showing)}")
        for number, stage in cue_renderer.stages()
        if (showing := stage.showing) and showing.moments
    )
    return PrintedCue(picture, recipe, stages, whole_screen, outcome)


def handout(lecture: Lecture, cues: Mapping[int, PrintedCue], name: str, *, notes: bool) -> bytes:
    """The PDF, to be saved under `name`."""
    from sandbox.capture.vectors import write_pdf

    writer = PageWriter(lecture.title)
    recipes = {}
    asked = []
    shares_page = False
    for index in sorted(cues):
        cue = lecture.cues[index]
        is_plain = not (cue.recipe or notes or (cue.page and cue.question))
        if not (shares_page and is_plain and writer.room >= _shared_height(writer, cue)):
            _end_page(writer)
            writer.turn(cue.section)
        shares_page = is_plain
        number = len(writer.papers)
        if cue.withholds_answer:
            asked.append((number, cue, cues[index].outcome))
        _set_cue(writer, cue, cues[index], is_plain)
        if recipe := cues[index].recipe:
            recipes[number] = write_recipe(recipe)
            address = site_address(lecture.url, index + 1) if lecture.url else ""
            _set_commands(writer, recipe, page_command(recipe, name, number), address)
        if notes:
            _set_notes(writer, lecture.cues[lecture.slide_start(index) : index + 1])
    _end_page(writer)
    if asked:
        _set_answers(writer, asked)
    write_pdf(drawn := io.BytesIO(), writer.papers, title=lecture.title, points=1 / SHARPNESS)
    return finish_handout(drawn.getvalue(), writer.pasted, recipes)


def _end_page(writer: PageWriter) -> None:
    if writer.papers:
        writer.rule()
        writer.finish_page()


def _has_own_title(cue: Cue) -> bool:
    return bool(cue.recipe or (cue.page and cue.title != cue.page.title))


def _shared_height(writer: PageWriter, cue: Cue) -> float:
    """The slide's height, with the lines of text above and below it."""
    title = writer.height_of(cue.name, TITLE, bold=True) if _has_own_title(cue) else 0
    caption = writer.height_of(cue.caption, maths=True) if cue.page else 0
    hint = writer.height_of(ANSWER_HINT, SMALL) if cue.withholds_answer else 0
    return title + SHARED + caption + hint


def _set_notes(writer: PageWriter, builds: Sequence[Cue]) -> None:
    text = "\n\n".join(dict.fromkeys(cue.notes for cue in builds if cue.notes))
    if text or builds[-1].notes_page:
        writer.write("Speaker's notes", SMALL, "muted", bold=True, gap=3)
        writer.write(text, 10)
    if page := builds[-1].notes_page:
        writer.show(page, ABOVE_A_RUN)


def _set_cue(writer: PageWriter, cue: Cue, printed: PrintedCue, shares_page: bool) -> None:
    """A slide has its words on it. A scene's are set here, in type that suits paper."""
    if _has_own_title(cue):
        writer.write(cue.name, TITLE, bold=True)
    has_own_picture = bool(cue.recipe and not (printed.whole_screen and cue.inset))
    tallest = SHARED if shares_page else TALLEST
    if cue.page and has_own_picture:
        writer.show(cue.page, ABOVE_A_RUN)
    elif not has_own_picture and (slide := printed.picture or cue.page):
        writer.show(slide, tallest, text_of=cue.page, with_lines=shares_page)
    words_are_pictured = bool(printed.whole_screen and printed.picture)
    if cue.recipe or (cue.page and not words_are_pictured):
        writer.write(cue.caption, maths=True)
    if cue.question and (cue.recipe or cue.page) and not words_are_pictured:
        for number, choice in enumerate(cue.question.choices, 1):
            writer.write(choice, maths=True, label=str(number), gap=3)
        writer.take(GAP - 3)
    if cue.withholds_answer:
        writer.write(ANSWER_HINT, SMALL, "muted")
    if has_own_picture and printed.picture:
        below = 130 + 30 * len(printed.stages)
        writer.show(printed.picture, max(SHORTEST, writer.room - below))
    if not cue.question:
        writer.write(cue.reveal, colour="blue", maths=True)
    for number, words in printed.stages:
        writer.write(words, 9.5, label=str(number), gap=3)
    if printed.stages:
        writer.take(GAP - 3)


def _set_commands(writer: PageWriter, recipe: Recipe, reopening: str, address: str) -> None:
    """A command is never broken over lines, so that it can be copied."""
    needs = input_names(recipe)
    if PASTED in needs:
        writer.write(
            "This run used pasted text, which the handout does not contain.", SMALL, "muted"
        )
        return
    widest = (writer.width - 100) * COMMAND / LEAST_COMMAND
    names = [f"Run {twin[0]}" for twin in TWINS] if len(recipe.runs) == 2 else ["Run it"]
    rows = [
        (name, command)
        for name, run in zip(names, recipe.runs, strict=True)
        if (command := run_command(run)) and writer.page.measure(command, COMMAND) <= widest
    ]
    rows.append(("This moment", reopening))
    if address:
        rows.append(("On the web", address))
    card = writer.take(17 * len(rows) + 12, gap=5 if needs else GAP)
    page = writer.page
    page.rect(card, Tint("bag", 0.4, "paper"), radius=5)
    for (name, command), row in zip(rows, card.inset(10, 6).rows(*[1] * len(rows)), strict=True):
        label, line = row.cut_left(76)
        size = COMMAND * min(1, line.width / page.measure(command, COMMAND))
        page.text(name, label.at(0, 0.5), SMALL, "muted", anchor="left", bold=True)
        page.text(command, line.at(0, 0.5), size, anchor="left")
    if needs:
        writer.write(f"You will need {' and '.join(needs)}, in the same folder.", SMALL, "muted")


def _set_answers(writer: PageWriter, asked: Sequence[tuple[int, Cue, Drawing | None]]) -> None:
    writer.turn("Answers")
    writer.write("Answers", TITLE, bold=True)
    for page, cue, outcome in asked:
        if writer.room < 70 + IN_ANSWERS * bool(outcome):  # keep an answer with its question
            writer.take(writer.room)
        writer.write(f"Page {page}: {cue.name}", BODY, bold=True, gap=3)
        if cue.question and (answer := cue.question.answer) is not None:
            writer.write(cue.question.choices[answer], maths=True, label=str(answer + 1), gap=3)
        writer.write(cue.reveal, 10, "muted", maths=True, label=" ", gap=3)
        if outcome:
            writer.show(outcome, IN_ANSWERS)
        writer.take(min(GAP, writer.room))
    writer.finish_page()
