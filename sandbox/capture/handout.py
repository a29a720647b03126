"""A lecture on paper: a page for each cue, and the answers at the back."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sandbox.capture.commands import inputs, page_command, run_command
from sandbox.capture.cue_renderer import CueRenderer
from sandbox.capture.page_writer import BODY, GAP, SHARPNESS, SMALL, PageWriter
from sandbox.core.canvas import Tint
from sandbox.core.recipe import Recipe
from sandbox.core.source import PASTED
from sandbox.devices.drawing import Drawing
from sandbox.formats.cues import Cue, Lecture
from sandbox.formats.handout_pdf import finish_handout
from sandbox.formats.recipes import write_recipe
from sandbox.frame.compose import narration
from sandbox.frame.traces import TWINS

SCENE = 1600, 1200  # the narrowest layout, whose type is the largest once it is on paper
SLIDE = 1920, 1080
TITLE = 19
COMMAND = 10
LEAST_COMMAND = 7.5
TALLEST = 420  # points, of a picture
SHORTEST = 280  # to which it shrinks, to leave room for what comes under it
ABOVE_A_RUN = 200  # of a deck's page that is live


class Shown(NamedTuple):
    """What a cue comes to."""

    picture: Drawing | None  # none for a deck's page, or if it went wrong
    recipe: Recipe | None = None
    stages: tuple[tuple[int, str], ...] = ()  # of an explanation, by number and in words


def shown(cue_renderer: CueRenderer) -> Shown:
    cue = cue_renderer.presenter.cue
    frame = cue_renderer.result()
    if not frame.showing:
        assert frame.slide
        asking = replace(frame, slide=replace(frame.slide, answer=None, place=""))
        return Shown(None if cue.page else cue_renderer.drawing(asking, SLIDE))
    picture = cue_renderer.drawing(replace(frame, slide=None), cue_renderer.size)
    stages = tuple(
        (number, f"{showing.stages[number - 1]}. {narration(showing)}")
        for number, stage in cue_renderer.stages()
        if (showing := stage.showing) and showing.moments
    )
    return Shown(picture, frame.recipe(), stages)


def handout(lecture: Lecture, cues: Mapping[int, Shown], name: str, *, notes: bool) -> bytes:
    """The PDF, to be saved under `name`."""
    from sandbox.capture.vectors import write_pdf

    writer = PageWriter(lecture.title)
    recipes = {}
    asked = {}
    for index in sorted(cues):
        cue = lecture.cues[index]
        writer.turn(cue.section)
        number = len(writer.papers)
        if cue.withholds_answer:
            asked[number] = cue
        _set_cue(writer, cue, cues[index])
        if recipe := cues[index].recipe:
            recipes[number] = write_recipe(recipe)
            _set_commands(writer, recipe, page_command(recipe, name, number))
        if notes:
            _set_notes(writer, lecture.cues[lecture.slide_start(index) : index + 1])
        writer.rule()
        writer.sign_off()
    if asked:
        _set_answers(writer, asked)
    write_pdf(drawn := io.BytesIO(), writer.papers, title=lecture.title, points=1 / SHARPNESS)
    return finish_handout(drawn.getvalue(), writer.pasted, recipes)


def _set_notes(writer: PageWriter, builds: Sequence[Cue]) -> None:
    text = "\n\n".join(dict.fromkeys(cue.notes for cue in builds if cue.notes))
    if text or builds[-1].notes_page:
        writer.write("Speaker's notes", SMALL, "muted", bold=True, gap=3)
        writer.write(text, 10)
    if page := builds[-1].notes_page:
        writer.show(page, ABOVE_A_RUN)


def _set_cue(writer: PageWriter, cue: Cue, shown: Shown) -> None:
    """A slide has its words on it. A scene's are set here, in type that suits paper."""
    if (cue.title != cue.page.title) if cue.page else cue.recipe:
        writer.write(cue.name, TITLE, bold=True)
    if cue.page:
        writer.show(cue.page, ABOVE_A_RUN if cue.recipe else TALLEST)
    if cue.recipe:
        writer.write(cue.caption)
    elif shown.picture:
        writer.show(shown.picture, TALLEST)
    if cue.question and (cue.recipe or cue.page):
        for number, choice in enumerate(cue.question.choices, 1):
            writer.write(choice, maths=True, label=str(number), gap=3)
        writer.take(GAP - 3)
    if cue.withholds_answer:
        writer.write("The answer is at the back.", SMALL, "muted")
    if cue.recipe and shown.picture:
        below = 130 + 30 * len(shown.stages)
        writer.show(shown.picture, max(SHORTEST, writer.room - below))
    if not cue.question:
        writer.write(cue.reveal, colour="blue")
    for number, words in shown.stages:
        writer.write(words, 9.5, label=str(number), gap=3)
    if shown.stages:
        writer.take(GAP - 3)


def _set_commands(writer: PageWriter, recipe: Recipe, reopening: str) -> None:
    """A command is never broken over lines, so that it can be copied."""
    needs = inputs(recipe)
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


def _set_answers(writer: PageWriter, asked: Mapping[int, Cue]) -> None:
    writer.turn("Answers")
    writer.write("Answers", TITLE, bold=True)
    for page, cue in asked.items():
        if writer.room < 70:  # keep an answer with its question
            writer.take(writer.room)
        writer.write(f"Page {page}: {cue.name}", BODY, bold=True, gap=3)
        if cue.question and (answer := cue.question.answer) is not None:
            writer.write(cue.question.choices[answer], maths=True, label=str(answer + 1), gap=3)
        writer.write(cue.reveal, 10, "muted", label=" ", gap=3)
        writer.take(min(GAP, writer.room))
    writer.sign_off()
