"""NIM's picture: one player's genes, the whole population's beneath them, and a histogram."""

import numpy as np

from sandbox.core.arrays import Floats, Ints
from sandbox.core.axes import plot
from sandbox.core.canvas import BODY, SMALL, Canvas, Tint
from sandbox.core.geometry import Box
from sandbox.core.view import View
from sandbox.core.words import count, number
from sandbox.kernels import nim
from sandbox.kernels.genetic.selection import ranked
from sandbox.kernels.nim import State
from scenes.common.breeding import draw_gene
from scenes.common.headline import headline
from scenes.common.motion import eased, interpolate, progress_within
from scenes.common.widgets import heading
from scenes.nim.explain import Players
from scenes.nim.genes import FILLS, MARKS, Now, lines, mark_moves, slots

POOL_BINS = 20
FIRST_GENERATION = Tint("muted", 0.24)


def draw(canvas: Canvas, moment: Now, view: View) -> None:
    state, params, area = moment.state, moment.params, canvas.box
    tall = 42 + (min(150, area.height * 0.2) if lines(params.pile) == 1 else 210)
    top, rest = area.cut_top(tall, gap=10)
    middle, bottom = rest.rows(1.35, 1, gap=12)
    place = chosen_place(moment, view)
    _draw_player(canvas, top, moment, place)
    title = f"All {count(params.population, 'player')}, one to a row, fittest on top"
    _draw_population(canvas, heading(canvas, middle, title), moment, view, place)
    was, now = (_histogram(one, _bins(moment)) for one in (moment.before, state))
    counts = interpolate(was, now, eased(progress_within(view.fraction, 0, 0.6)))
    key = bottom.right - canvas.measure("generation 0", SMALL), bottom.top - 18
    canvas.text("generation 0", key, SMALL, "muted", anchor="left")
    canvas.marks([(key[0] - 20, key[1])], FIRST_GENERATION, 22, "square")
    _draw_histogram(canvas, heading(canvas, bottom, "Players at each fitness"), moment, counts)


def draw_compact(canvas: Canvas, moment: Now, view: View) -> None:
    right = nim.right_moves(moment.params)
    found = np.count_nonzero(nim.champion(moment.state) == right)
    words = f"Best: {found} of {np.count_nonzero(right)} moves right"
    _draw_population(canvas, headline(canvas, canvas.box, words), moment, view, place=0)


def chosen_place(moment: Now, view: View) -> int:
    """The rank of the player whose genes are shown."""
    return min(max(view.selected or 0, 0), moment.params.population - 1)


def _draw_player(canvas: Canvas, box: Box, moment: Now, place: int) -> None:
    state = moment.state
    player = ranked(state.fitness)[place]
    score = f"fitness {number(state.fitness[player])}"
    canvas.text(score, (box.right, box.top - 18), BODY, anchor="right", bold=True)
    who = f"Player ranked {place + 1:,}" if place else "The champion"
    title = f"{who}: how many it takes from each pile"
    box = heading(canvas, box.trim(right=180), title)._replace(right=box.right)
    canvas.zone("champion", box)
    genome = state.genomes[player]
    verdicts = mark_moves(genome, moment.params)
    for gene, slot in enumerate(slots(box, len(genome))):
        size, slot = slot.cut_top(28, gap=2)
        mark, slot = slot.cut_bottom(30, gap=2)
        sign, colour = MARKS[verdicts[gene]]
        canvas.text(str(gene + 1), size.centre, SMALL, "muted", fit=size.width)
        face = slot.inset(min(3, slot.width / 20), 0)
        draw_gene(canvas, face, str(genome[gene]), FILLS[verdicts[gene]])
        canvas.text(sign, mark.centre, BODY + 2, colour)


def _draw_population(canvas: Canvas, box: Box, moment: Now, view: View, place: int) -> None:
    """The new generation takes the place of the old from the top down."""
    params, size = moment.params, moment.params.population
    old, new = (one.genomes[ranked(one.fitness)] for one in (moment.before, moment.state))
    arrived = np.arange(size)[:, None] < size * eased(progress_within(view.fraction, 0, 0.6))
    rows = np.where(arrived, new, old)
    grid = canvas.world(Box(0, -size, params.pile, 0), box, stretch=True)
    grid.zone("population")
    Players().draw_population(canvas, box, rows, moment)
    if place:
        row = Box.centred((params.pile / 2, -place - 0.5), params.pile, max(1, 9 * grid.point[1]))
        grid.rect(row, None, outline="ink", width=3)


def _bins(moment: Now) -> int:
    """Known-answer fitness comes in whole numbers of right moves."""
    known = moment.params.fitness == "known"
    return int(np.count_nonzero(nim.right_moves(moment.params))) if known else POOL_BINS


def _histogram(state: State, bins: int) -> Floats:
    nearest: Ints = np.rint(state.fitness * bins).astype(int)
    return np.bincount(nearest, minlength=bins + 1).astype(float)


def _draw_histogram(canvas: Canvas, box: Box, moment: Now, counts: Floats) -> None:
    bins = len(counts) - 1
    first, half = _histogram(moment.at(0), bins), 0.5 / bins
    data = Box(-half, 0, 1 + half, max(counts.max(), first.max()))
    axes = plot(canvas, box.trim(top=14), data, x_ticks=np.linspace(0, 1, 6).tolist(), y_ticks=[])
    edges = ((np.arange(bins + 2) - 0.5) / bins).repeat(2)
    axes.polygon(np.column_stack([edges, np.pad(first.repeat(2), 1)]), FIRST_GENERATION)
    axes.line([(data.left, 0), (data.right, 0)], "ghost", 2)
    roomy = 2 * half / axes.point[0] > canvas.measure(f"{data.top:,.0f}", SMALL) + 4
    for place in np.flatnonzero(counts >= 0.5).tolist():
        middle, top = place / bins, max(counts[place], 4 * axes.point[1])
        bar = Box(middle - 0.8 * half, 0, middle + 0.8 * half, top)
        axes.rect(bar, "green" if place == bins else "blue", radius=3)
        if roomy:
            axes.text(f"{counts[place]:,.0f}", (middle, top), SMALL, anchor="bottom", offset=(0, 2))
