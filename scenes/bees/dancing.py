"""One meeting of a dance, and the hive's decision after it, for the explanation."""

import numpy as np

from sandbox.core.axes import plot
from sandbox.core.canvas import BODY, SMALL, Canvas
from sandbox.core.geometry import Box
from sandbox.core.words import are, number
from sandbox.kernels.bees import OUTSIDE, Dance
from scenes.bees.figures import LOOKS
from scenes.bees.picture import draw_roster
from scenes.common.working import Equation, Term

BELOW = 50  # points under the axes, for the line-up


class Pairing:
    def __init__(self, dance: Dance, selected: int | None) -> None:
        """Until one is picked by hand, the meeting whose bees differed most."""
        gaps = [abs(each.heights[0] - each.heights[1]) for each in dance.meetings]
        self.dance = dance
        self.many = len(gaps)
        self.one = int(np.argmax(gaps)) if selected is None else selected % self.many
        self.title = f"Meeting {self.one + 1} of {self.many}"
        self.bees, self.roles, self.heights = dance.meetings[self.one]
        self.kept = (max(self.heights),) * 2 if dance.shared else self.heights

    def working(self) -> list[Equation]:
        a, b = (bee + 1 for bee in self.bees)
        roles = [LOOKS[role] for role in self.roles]
        jobs = [Term(who, name) for who, (name, _, _) in zip("AB", roles, strict=True)]
        foods = [Term(who, number(y), "purple") for who, y in zip("AB", self.heights, strict=True)]
        swapped = f"{jobs[1].value}, {jobs[0].value}"
        partner = Term(f"any of the {self.many} bees", f"bee {b}")
        share = Equation("food", ["max(", foods[0], ",", foods[1], ")"], number(self.kept[0]))
        share = share._replace(colour="green", caption="Both keep the better food")
        return [
            Equation("B", [partner], "", "ink", f"A is bee {a}. Draw its partner"),
            Equation("roles", [jobs[0], "↔", jobs[1]], swapped, "blue", "Swap roles", ":"),
            *([share] if self.dance.shared else []),
        ]

    def narration(self) -> str:
        if self.bees[0] == self.bees[1]:
            return f"Bee {self.bees[0] + 1} drew itself, so nothing changes."
        if not self.dance.shared:
            return "They swap roles. With no dance, neither hears of the other's food."
        if self.heights[0] == self.heights[1]:
            return "Their foods are equally high, so they only swap roles."
        learner = self.bees[int(np.argmin(self.heights))] + 1
        poor, good = map(number, sorted(self.heights))
        return f"Bee {learner} knew of food {poor} high. It leaves knowing of food {good} high."

    def draw(self, canvas: Canvas, box: Box) -> None:
        axes = _axes(canvas, box, self.dance, 5, max(self.heights))
        heights = np.array([*self.heights, *self.kept])
        roles = np.array([*self.roles, *self.roles[::-1]])
        draw_roster(axes, heights, roles, np.array([0, 1, 3, 4]), largest=60)
        for x, who, height in zip((0, 1, 3, 4), "ABAB", heights.tolist(), strict=True):
            axes.text(who, (x, height), SMALL, bold=True, offset=(0, 76))
            axes.text(f"{height:.0f}", (x, height), SMALL, offset=(0, 46))
        for middle, words in (0.5, "before"), (3.5, "after"):
            axes.text(words, (middle, axes.box.top), BODY, bold=True, anchor="top")
        level = axes.box.centre[1]
        axes.arrow((1.6, level), (2.4, level), "muted", 6)


class Agreeing:
    one = 0
    many = 1
    title = "The hive"

    def __init__(self, dance: Dance) -> None:
        self.dance = dance
        self.heights = dance.foods[:, 1]
        self.told = int((self.heights > OUTSIDE).sum())

    def working(self) -> list[Equation]:
        lowest, size = number(self.heights.min()), len(self.heights)
        knowing = Term(f"foods above {OUTSIDE}", f"{self.told} of {size}", "green")
        poorest = Term("the lowest food", lowest, "purple")
        richest = Term("the highest food", number(self.heights.max()), "purple")
        rim = Term("outside", str(OUTSIDE))
        verdict = "yes" if self.told == size else "no"
        return [
            Equation("told", [knowing], "", "green", "Who knows a way out?"),
            Equation("best", [richest], "", "purple", "Where a swarm would go"),
            Equation(
                "swarm?", [poorest, ">", rim], verdict, "ink", "Only when every bee does", ":"
            ),
        ]

    def narration(self) -> str:
        size = len(self.heights)
        if self.told == size:
            return "Every bee knows of food outside the bag, so the hive swarms to the best."
        unaware = are(size - self.told, size)
        return f"After the dance, {unaware} yet to hear of a way out, so they fly again."

    def draw(self, canvas: Canvas, box: Box) -> None:
        axes = _axes(canvas, box, self.dance, len(self.heights), float(self.heights.max()))
        draw_roster(axes, self.heights, self.dance.roles, np.arange(len(self.heights)))


def _axes(canvas: Canvas, box: Box, dance: Dance, columns: int, highest: float) -> Canvas:
    data = Box(-0.5, 0, columns - 0.5, 1.5 * max(highest, OUTSIDE))
    label = f"height of food, at the dance of step {dance.time:,}"
    return plot(canvas, box.trim(bottom=BELOW), data, "", label, x_ticks=())
