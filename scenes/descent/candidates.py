"""The points that the climber or the annealer considered in one step, on a map and in a table."""

from sandbox.core.canvas import BODY, SMALL, Canvas, Colour, Tint, draw_card
from sandbox.core.geometry import Box
from sandbox.core.words import count, number
from sandbox.kernels.descent import Candidate, Racer
from sandbox.kernels.landscapes import Landscape
from scenes.common.searchers import COLOURS, NAMES
from scenes.common.tags import Tag, draw_tags
from scenes.common.turtle import TURTLE
from scenes.common.widgets import heading
from scenes.descent.picture import Now, close_up

STAGES = "Propose", "Decide"
PROPOSE, DECIDE = range(2)
WAYS = {(1, 0): "east", (0, 1): "north", (-1, 0): "west", (0, -1): "south"}
COLUMNS = "move", "rise Δ", "chance", "roll", "taken?"


def narration(name: str, racer: Racer, stage: int) -> str:
    if name == "climb" and stage == PROPOSE:
        return (
            "The climber tries a step straight ahead, and turns left whenever a step is not lower."
        )
    if name == "climb":
        return f"It takes the first that is lower: {_way(racer, racer.candidates[-1])}."
    if stage == PROPOSE:
        return (
            "The annealer tries a step in each direction and a random jump, if they stay on the "
            "map."
        )
    taken = [each for each in racer.candidates if each.taken]
    rises = sum(each.rise > 0 for each in taken)
    tally = f"{count(len(taken), 'move')} taken, {rises} uphill"
    return f"It compares each one in turn with the place where it then stands: {tally}."


def draw_map(
    canvas: Canvas, box: Box, name: str, racer: Racer, landscape: Landscape, stage: int
) -> None:
    start = racer.trail[-2]
    world = close_up(canvas, box, landscape, [start, *(each.place for each in racer.candidates)])
    world.marks(racer.place if stage == DECIDE else start, COLOURS[name], 54, TURTLE, halo="card")
    tags = []
    for each in racer.candidates:
        colour = _colour(each, stage)
        world.arrow(start, each.place, colour, 5)
        if (each.place != start).any():
            away = (each.place - start) / world.point
            tags.append(Tag(_way(racer, each), colour, each.place, away, 26))
    draw_tags(world, tags)


def draw_table(canvas: Canvas, box: Box, name: str, moment: Now, stage: int) -> None:
    racer, title = moment.state.racers[name], f"The {NAMES[name]}'s candidates"
    if name == "anneal":
        title += f", at T = {number(max(moment.before.temperature, 0))}"
    draw_card(canvas, box)
    foot, room = heading(canvas, box.inset(22, 14), title).cut_bottom(44)
    rule = "chance = 1 if Δ < 0, else exp(−Δ / T)"
    if name == "climb" or moment.before.temperature <= 0:
        rule = "chance = 1 if Δ < 0, else 0"
    canvas.text(rule, foot.centre, BODY, "muted", fit=foot.width)
    head, *rows = room.rows(0.6, *[1] * 5, gap=8)
    _draw_row(canvas, head, COLUMNS, "muted", "card")
    for each, row in zip(racer.candidates, rows, strict=False):
        cells = [_way(racer, each), number(each.rise, 2)]
        if stage == DECIDE:
            roll = f"{each.roll:.2f}" if name == "anneal" else "–"
            cells += [f"{each.chance:.2f}", roll, "yes" if each.taken else "no"]
        fill = Tint(_colour(each, stage), 0.12, "card")
        canvas.rect(row, fill, radius=12)
        _draw_row(canvas, row, tuple(cells), "ink", fill)


def _draw_row(
    canvas: Canvas, row: Box, cells: tuple[str, ...], colour: Colour, fill: Colour
) -> None:
    for words, cell in zip(cells, row.columns(1, 1.4, 1, 0.9, 1), strict=False):
        size = SMALL if colour == "muted" else BODY
        canvas.text(words, cell.centre, size, colour, fit=cell.width - 4, on=fill)


def _way(racer: Racer, candidate: Candidate) -> str:
    across, up = (candidate.place - racer.trail[-2]).tolist()
    if not (across or up):
        return "stay"
    return WAYS.get(((across > 0) - (across < 0), (up > 0) - (up < 0)), "jump")


def _colour(candidate: Candidate, stage: int) -> Colour:
    if stage == PROPOSE:
        return "blue"
    return "green" if candidate.taken else "muted"
