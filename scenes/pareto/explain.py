"""Explain for NSGA-II: the fronts are found, and crowding decides the last places."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from sandbox.core.answers import hides_picture
from sandbox.core.arrays import Floats, Ints
from sandbox.core.canvas import Canvas, Colour
from sandbox.core.chart import Symbol
from sandbox.core.geometry import Box
from sandbox.core.moment import Moment
from sandbox.core.scene import Response
from sandbox.core.view import Pointer, View
from sandbox.core.words import count
from sandbox.kernels.nsga import Contest, Population, dominance
from scenes.common.panes import picture_and_working
from scenes.common.stepping import OneOfMany
from scenes.common.working import Equation, Term, draw_recent_working, format_fixed
from scenes.pareto.plot import CHOSEN, Plane, draw_axes, draw_dominated_region, mark_size

Now = Moment[Any, Population]

STAGES = "Breed", "Sort", "Crowding", "Survive"
BREED, SORT, CROWDING, SURVIVE = range(4)
PARENT, CHILD = Symbol("parent", "blue"), Symbol("child", "orange")
SURVIVOR, DROPPED = Symbol("survives", "green"), Symbol("dropped", "red", "cross")
FRONTS = [
    Symbol("front 1", "green"),
    Symbol("front 2", "blue"),
    Symbol("front 3", "purple"),
    Symbol("later fronts", "muted"),
]


class OneGeneration(OneOfMany[Any, Population]):
    idea = "Explain: who survives, and why"
    mouse = "Click an individual to follow it."

    def __init__(self, plane: Callable[[Any], Plane]) -> None:
        self.plane = plane

    def stages(self, moment: Now) -> tuple[str, ...]:
        return STAGES if moment.state.contest else ()

    def followed(self, moment: Now, view: View) -> tuple[int, int]:
        """By default, it is the member of the first front with the widest finite gap."""
        contest = contest_of(moment)
        if view.selected is not None:
            return view.selected % len(contest.fronts), len(contest.fronts)
        gaps = np.where(np.isfinite(contest.distances), contest.distances, 0)
        return int(np.lexsort((-gaps, contest.fronts, gaps == 0))[0]), len(contest.fronts)

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        symbols = {BREED: [PARENT, CHILD], SURVIVE: [SURVIVOR, DROPPED]}
        return [*symbols.get(_pictured_stage(view), FRONTS), CHOSEN]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        contest, plane = contest_of(moment), self.plane(moment.params)
        one, many = self.followed(moment, view)
        left, sums = picture_and_working(canvas.box, 0.42, least=480)
        box = self.draw_stepper(canvas, left, f"Individual {one + 1:,} of {many:,}")
        axes = draw_axes(canvas, box, Plane(plane.x, plane.y), contest.objectives)
        axes.zone("objectives")
        self.draw_stage(axes, moment, one, _pictured_stage(view))
        if np.isfinite(place := plane.places(contest.objectives[one])).all():
            axes.marks(place, CHOSEN.colour, 38, "ring")
        draw_recent_working(canvas, sums, self.working(moment, one), view.stage or 0, least=480)

    def draw_stage(self, axes: Canvas, moment: Now, one: int, stage: int) -> None:
        contest, plane = contest_of(moment), self.plane(moment.params)
        places = plane.places(contest.objectives)
        everyone = np.arange(len(contest.fronts))
        known = np.isfinite(contest.objectives[:, 0])
        if stage == BREED:
            groups, symbols = everyone >= len(moment.state.genes), [PARENT, CHILD]
        elif stage == SURVIVE:
            groups, symbols = ~np.isin(everyone, contest.survivors), [SURVIVOR, DROPPED]
        else:
            groups, symbols = np.minimum(contest.fronts, len(FRONTS) - 1), FRONTS
            for front in np.unique(contest.fronts[known])[:8]:
                colour: Colour = FRONTS[front].colour if front < len(FRONTS) - 1 else "ghost"
                axes.line(places[members_of(contest, front)], colour, 2.5)
        if stage == SORT and known[one]:
            draw_dominated_region(axes, plane, places[one])
        if stage == CROWDING and len(pair := neighbours(contest, one)):
            axes.rect(Box.around(places[pair]), "orange", alpha=0.25)
            axes.rect(Box.around(places[pair]), None, outline="orange", width=3)
        for group, symbol in reversed(list(enumerate(symbols))):
            marked, shape = places[known & (groups == group)], symbol.shape or "dot"
            axes.marks(marked, symbol.colour, mark_size(len(places)), shape, halo="paper")

    def working(self, moment: Now, one: int) -> list[Equation]:
        contest, size = contest_of(moment), len(moment.state.genes)
        front, many = contest.fronts[one], len(contest.fronts)
        parents = Term("parents", str(size), "blue")
        children = Term("children", str(many - size), "orange")
        rivals = Term("dominated by", str(dominance(contest.objectives)[:, one].sum()))
        ahead = Term("ranked above it", str(_ahead(moment, one)))
        fate = "survives" if one in contest.survivors else "dropped"
        sign = Term("vs", "<" if fate == "survives" else "≥", "muted")
        test = [ahead, sign, Term("places", str(size))]
        return [
            Equation(
                "pool",
                [parents, "+", children],
                str(many),
                "blue",
                "Parents and children all compete",
            ),
            Equation("sort", [rivals], f"front {front + 1}", "purple", "Find each front", ":"),
            _crowding(contest, one),
            Equation("test", test, fate, "green", "Rank by front, and then by distance", ":"),
        ]

    def narrate(self, moment: Now, view: View) -> str:
        contest, size = contest_of(moment), len(moment.state.genes)
        one, many = self.followed(moment, view)
        if view.stage == SORT:
            return (
                f"Nobody dominates {(contest.fronts == 0).sum():,} of them, and those are front 1. "
                "Set them aside, and find front 2 in the same way."
            )
        if view.stage == CROWDING:
            if not len(neighbours(contest, one)):
                return "It is at an end of its front, so its crowding distance is infinite."
            return "The box reaches to its two neighbours. The larger it is, the less crowded."
        if view.stage == SURVIVE:
            last = contest.fronts[contest.survivors].max()
            members = (contest.fronts == last).sum()
            places = size - (contest.fronts < last).sum()
            if members == places:
                return f"The population is exactly filled by {count(last + 1, 'whole front')}."
            rule = "The least crowded win." if moment.params.crowding else "Chance decides."
            return f"Front {last + 1} has {members:,} members for {count(places, 'place')}. {rule}"
        children = count(many - size, "child", "children")
        return f"The {size:,} parents are joined by {children}, but there are only {size:,} places."

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.zone != "objectives":
            return super().pointer(pointer, moment, view)
        if pointer.kind != "press":
            return None
        places = self.plane(moment.params).places(contest_of(moment).objectives)
        return replace(view, selected=nearest(pointer, places))


def nearest(pointer: Pointer, places: Floats) -> int:
    """The axes have different units, so distances are shares of the plot."""
    offsets = (places - (pointer.x, pointer.y)) / (pointer.box.width, pointer.box.height)
    return int(np.hypot(*offsets.T).argmin())


def contest_of(moment: Now) -> Contest:
    assert moment.state.contest, "there are stages only when there was a contest"
    return moment.state.contest


def members_of(contest: Contest, front: int) -> Ints:
    members = np.flatnonzero(contest.fronts == front)
    return np.asarray(members[contest.objectives[members, 0].argsort(kind="stable")])


def neighbours(contest: Contest, one: int) -> Ints:
    """Its neighbours on either side in its front, or none if it is at an end."""
    if np.isinf(contest.distances[one]) or np.isinf(contest.objectives[one, 0]):
        return np.empty(0, int)
    members = members_of(contest, contest.fronts[one])
    place = int(np.flatnonzero(members == one)[0])
    return members[[place - 1, place + 1]]


def _ahead(moment: Now, one: int) -> int:
    """How many are ahead of it. Survivors are listed best first, and the rest are behind them."""
    contest = contest_of(moment)
    if one in contest.survivors:
        return int(np.flatnonzero(contest.survivors == one)[0])
    roomier = moment.params.crowding & (contest.distances > contest.distances[one])
    front = contest.fronts[one]
    better = np.where(contest.fronts == front, roomier, contest.fronts < front)
    return max(int(better.sum()), len(contest.survivors))


def _crowding(contest: Contest, one: int) -> Equation:
    caption, distance = "Each side is divided by the front's extent", contest.distances[one]
    if not len(pair := neighbours(contest, one)):
        return Equation("d", [Term("at an end", "∞")], "", "orange", "Its crowding distance")
    front = contest.objectives[members_of(contest, contest.fronts[one])]
    width = np.ptp(contest.objectives[pair, 0]) / (np.ptp(front[:, 0]) or 1)
    sides = np.round([width, distance - width], 3)
    terms = Term("width", format_fixed(sides[0], 3)), "+", Term("height", format_fixed(sides[1], 3))
    return Equation("d", terms, format_fixed(sides.sum(), 3), "orange", caption)


def _pictured_stage(view: View) -> int:
    """The pictures of Sort and Survive are their answers, so an exam shows the stage before."""
    stage = view.stage or 0
    return stage - 1 if stage in (SORT, SURVIVE) and hides_picture() else stage
