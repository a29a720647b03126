"""Genomes of one length, as rows of tiles. A long one shows its ends and the genes that matter."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from sandbox.core.arrays import Array, Ints
from sandbox.core.canvas import BODY, SMALL, Canvas, Colour, Tint
from sandbox.core.geometry import Box
from sandbox.core.kernel import P, S
from sandbox.core.moment import Moment
from scenes.common.breeding.explanation import BreedingExplanation
from scenes.common.breeding.species import SHADES, Genome, Lineup, Population, Specimen
from scenes.common.widgets import tile

GAP = -1  # a column that stands for genes left out
LARGEST_TILE = 110
RULER, LINK, MARKS, STRIP = 36, 56, 32, 22  # heights
TONES = 0.45, 0.72, 1.0  # of a shade, from the lowest gene to the highest
STRIP_PALETTE = [Tint(shade, tone) for shade in ("muted", *SHADES[1:]) for tone in TONES]
Mark = tuple[str, Colour]


class GeneRows(BreedingExplanation[P, S]):
    ruler: ClassVar[str] = "gene"  # what the numbers over the columns count

    @abstractmethod
    def label(self, gene: int, moment: Moment[P, S]) -> str:
        """The sign on the tile of a gene that has this value."""

    def marks(self, genome: Genome, moment: Moment[P, S]) -> Sequence[Mark]:
        """A sign to go under each gene, such as a tick or a cross; or none at all."""
        return ()

    def describe_mutation(
        self, before: Genome, after: Genome, genes: Ints, moment: Moment[P, S]
    ) -> str:
        if len(changed := np.flatnonzero(before != after)) != 1:
            return super().describe_mutation(before, after, genes, moment)
        was, now = (self.label(int(genome[changed[0]]), moment) for genome in (before, after))
        return f"Gene {changed[0] + 1} turns from {was} to {now}"

    def draw_generation(
        self, canvas: Canvas, box: Box, genomes: Population, order: Ints, moment: Moment[P, S]
    ) -> None:
        note, box = box.cut_bottom(28, gap=4)
        rows = np.asarray(genomes)[order[:: 1 + len(order) // 600]][::-1]
        shades = np.rint(_shares(rows) * 15).astype(int)
        canvas.cells(shades, box, [Tint("blue", 0.12 + 0.88 * s / 15) for s in range(16)], gap=2)
        words = f"a row for each {self.noun}, fittest on top"
        canvas.text(words, note.at(0, 0.5), SMALL, "muted", anchor="left", fit=note.width)

    def draw_lineup(self, canvas: Canvas, box: Box, lineup: Lineup, moment: Moment[P, S]) -> None:
        specimens = lineup.specimens
        titles = [self.ruler, *(one.title for one in specimens)]
        scores = [self.quantity, *(self.show(one.fitness, moment) for one in specimens)]
        left, right = (
            20 + max(canvas.measure(text, BODY + 2, bold=True) for text in texts)
            for texts in (titles, scores)
        )
        span, genes = box.trim(left=left, right=right), len(specimens[0].genome)
        widest = self.label(int(max(one.genome.max() for one in specimens)), moment)
        narrowest = canvas.measure(widest, SMALL, bold=True) + 11
        if genes * narrowest > span.width:
            narrowest = max(narrowest + 6, canvas.measure(str(genes), SMALL) + 12)
        columns = shown_genes(genes, int(span.width / narrowest), lineup.cuts + lineup.mutated)
        pitch = min(span.width / len(columns), LARGEST_TILE * 1.4)
        span = span.inset((span.width - pitch * len(columns)) / 2, 0)

        extras = MARKS * bool(self.marks(specimens[0].genome, moment)) + STRIP * (GAP in columns)
        fixed = RULER + LINK * bool(lineup.results)
        tallest = min(LARGEST_TILE, max(64, pitch * 1.25)) + extras + 26
        height = min(tallest, (box.height - fixed) / len(specimens))
        box = box.inset(0, (box.height - fixed - height * len(specimens)) / 2)
        ruler, rest = box.cut_top(RULER)
        canvas.text(self.ruler, ruler.at(0, 0.5), SMALL, "muted", anchor="left")
        canvas.text(self.quantity, ruler.at(1, 0.5), SMALL, "muted", anchor="right")
        grid = canvas.world(
            Box(0, box.bottom, len(columns), box.top), _level(span, box), stretch=True
        )
        _draw_ruler(grid, ruler.centre[1], columns, lineup.mutated)
        for place, one in enumerate(specimens):
            if place == len(lineup.sources):
                link, rest = rest.cut_top(LINK)
                _draw_link(grid, link, lineup, columns)
            row, rest = rest.cut_top(height)
            tiles = row.trim(top=4, bottom=extras + min(22, max(4, (height - extras) * 0.14)))
            _draw_titles(canvas, tiles, one, scores[place + 1])
            self._draw_row(grid, tiles, one, columns, moment)
            if place < len(lineup.sources):
                for gene in set(lineup.mutated) & set(columns):
                    ring = _cell(grid, columns.index(gene), tiles, -1)
                    grid.rect(ring, None, outline="purple", width=5, radius=10)
        for cut in lineup.cuts:
            x = _boundary(columns, cut)
            grid.line([(x, box.bottom + 6), (x, box.top - 4)], "ink", 3, dash=11)

    def _draw_row(
        self, grid: Canvas, row: Box, one: Specimen, columns: list[int], moment: Moment[P, S]
    ) -> None:
        marks = self.marks(one.genome, moment)
        for column, gene in enumerate(columns):
            cell = _cell(grid, column, row, min(4, 0.05 / grid.point[0]))
            if gene == GAP:
                grid.text("…", cell.centre, SMALL, "muted")
                continue
            tile(
                grid, cell, self.label(int(one.genome[gene]), moment), SHADES[one.shades[gene]], 44
            )
            if marks:
                sign, colour = marks[gene]
                grid.text(sign, (column + 0.5, row.bottom - MARKS / 2 - 2), BODY + 2, colour)
        if GAP in columns:
            top = row.bottom - MARKS * bool(marks) - 6
            tones = np.rint(_shares(one.genome) * (len(TONES) - 1)).astype(int)
            whole = Box(0, top - STRIP + 8, len(columns), top)
            grid.cells((one.shades * len(TONES) + tones)[None], whole, STRIP_PALETTE, gap=1)


def shown_genes(genes: int, room: int, foci: Sequence[int]) -> list[int]:
    """The gene in each of at most `room` columns: those nearest the foci, and gaps between."""
    if genes <= room:
        return list(range(genes))
    foci = [*foci[:1], *foci[1:-1][: room // 8], *foci[1:][-1:]] or [0]
    distance = np.abs(np.arange(genes)[:, None] + 0.25 - foci).min(axis=1)
    distance[[0, -1]] = np.minimum(distance[[0, -1]], 1)
    nearest = np.argsort(distance, kind="stable")
    for kept in range(room, 0, -1):
        chosen = np.sort(nearest[:kept])
        columns: list[int] = np.insert(
            chosen, np.flatnonzero(np.diff(chosen) > 1) + 1, GAP
        ).tolist()
        if len(columns) <= room:
            break
    return columns


def _shares(genes: Array) -> Array:
    """From 0 for the lowest gene to 1 for the highest."""
    low = min(1, int(genes.min())) if genes.max() > 1 else 0
    return np.asarray((genes.astype(float) - low) / max(1, int(genes.max()) - low))


def _level(span: Box, box: Box) -> Box:
    return span._replace(bottom=box.bottom, top=box.top)


def _cell(grid: Canvas, column: int, row: Box, margin: float) -> Box:
    return Box(column, row.bottom, column + 1, row.top).inset(
        margin * grid.point[0], min(0, margin)
    )


def _boundary(columns: list[int], cut: int) -> int:
    """How many columns lie to the left of a cut."""
    return next((place for place, gene in enumerate(columns) if gene >= cut), len(columns))


def _draw_ruler(grid: Canvas, y: float, columns: list[int], mutated: Sequence[int]) -> None:
    room = 1 / grid.point[0]
    every = 1 if grid.measure(str(columns[-1] + 1), SMALL) + 8 <= room else 2
    for column, gene in enumerate(columns):
        if gene != GAP and (gene + 1) % every == 0:
            grid.text(
                str(gene + 1), (column + 0.5, y), SMALL, "ink" if gene in mutated else "muted"
            )


def _draw_titles(canvas: Canvas, row: Box, one: Specimen, score: str) -> None:
    lift = 13 * bool(one.note)
    canvas.text(one.title, row.at(0, 0.5), BODY + 2, anchor="left", bold=True, offset=(0, lift))
    canvas.text(one.note, row.at(0, 0.5), SMALL, "muted", anchor="left", offset=(0, -15))
    canvas.text(score, row.at(1, 0.5), BODY + 2, one.tone, anchor="right", bold=one.tone != "ink")


def _draw_link(grid: Canvas, box: Box, lineup: Lineup, columns: list[int]) -> None:
    """Words for what happens, beside the last cut or the arrow under the last mutation."""
    struck = [column + 0.5 for column, gene in enumerate(columns) if gene in lineup.mutated]
    for x in struck:
        grid.arrow((x, box.top + 2), (x, box.bottom + 2), "purple", 5)
    stops = struck or [_boundary(columns, cut) for cut in lineup.cuts]
    y = box.centre[1] + 4
    if not stops:
        grid.text(lineup.link, (len(columns) / 2, y), BODY, "muted")
    elif len(columns) - stops[-1] >= stops[0]:
        grid.text(lineup.link, (stops[-1], y), BODY, "muted", anchor="left", offset=(20, 0))
    else:
        grid.text(lineup.link, (stops[0], y), BODY, "muted", anchor="right", offset=(-20, 0))
