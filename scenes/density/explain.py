"""Explain for density. The Score stage shows rules running on rows."""

from dataclasses import replace

from sandbox.core.canvas import BODY, SMALL, Canvas
from sandbox.core.geometry import Box
from sandbox.core.words import count
from sandbox.kernels.density import Params, State
from sandbox.kernels.genetic.selection import ranked
from scenes.common.breeding import Family, Stage, ranking
from scenes.common.evolving import Genes
from scenes.common.widgets import heading
from scenes.density.bags import draw_history, rows_to_show
from scenes.density.shown import History, Now, example_rows

Kin = Family[Params, State]


class Rules(Genes[Params]):
    noun = "rule"

    def trials_change(self, moment: Now) -> bool:
        return True

    def story(self) -> dict[str, Stage[Params, State]]:
        usual = super().story()
        return usual | {"Score": replace(usual["Score"], draw=_draw_score)}


def _draw_score(canvas: Canvas, box: Box, family: Kin) -> None:
    """Three of the parents' generation, each on two of the rows that it was scored on."""
    fitness = family.record.fitness
    before = family.moment.before
    rows = before.cases
    order = ranked(fitness)
    firsts = rows[example_rows(rows)]
    picks = {"Fittest": order[0], "Median": order[len(order) // 2], "Least fit": order[-1]}
    bars, box = box.cut_bottom(box.height * 0.24, gap=6)
    for (title, one), column in zip(picks.items(), box.columns(1, 1, 1, gap=44), strict=True):
        score = family.brief(fitness[one])
        canvas.text(score, column.cut_top(36)[0].at(1, 0.5), BODY, anchor="right", bold=True)
        pair = heading(canvas, column, title).rows(1, 1, gap=14)
        histories = [History.of(family.old[one], first) for first in firsts]
        for history, half in zip(histories, pair, strict=True):
            _draw_trial(canvas, half, history, rows_to_show(histories, half))
    title = f"All {count(len(order), 'rule')}, each on {count(len(rows), 'row')}"
    bars = ranking.heading_with_mean(canvas, bars, title, family, fitness)
    ranking.draw_bars(canvas, bars, family, "old", fitness, fitness, [])


def _draw_trial(canvas: Canvas, box: Box, history: History, height: int) -> None:
    label, bag = box.cut_bottom(30, gap=2)
    draw_history(canvas, bag, history, height, grown=height)
    first = history.rows[0]
    words = f"{'✓' if history.right else '✗'} from {first.sum()} of {len(first)} on"
    canvas.text(words, label.centre, SMALL, "green" if history.right else "red", fit=label.width)
