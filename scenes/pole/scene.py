"""Pole: a population of look-up tables learns to balance a pole on a cart."""

from dataclasses import replace

from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Level, Line, Symbol
from sandbox.core.commands import key
from sandbox.core.scene import Notes, Preset, Response, Say
from sandbox.core.view import Pointer, View
from sandbox.kernels.pole import KERNEL, Params
from sandbox.kernels.pole.boxes import MOST_STEPS
from sandbox.kernels.pole.cart import X
from scenes.common.evolving import Evolving
from scenes.pole import picture
from scenes.pole.episode import RUNNING, Now, Watched, going_on, on_show
from scenes.pole.explain import Tables
from scenes.pole.game import Balance
from scenes.pole.narration import narrate
from scenes.pole.rig import GHOST, WAYS


class Pole(Evolving[Params]):
    name, title = "pole", "Pole"
    idea = "A genetic algorithm learns to balance, knowing no physics"
    params, kernel = Params, KERNEL
    explanation, game = Tables(KERNEL), Balance()
    choices = (Watched,)
    motion = "always"
    mouse = "Click beside the pole to shove it from that side. Point at a box to read it."
    judged_by = "best"
    poster = "default", 3, 0
    presets = {
        "overfit": Preset(
            "Scored on one start, it mostly fails from others: press X", {"starts": 1}
        ),
        "thorough": Preset("Scored on twenty starts, it seldom fails from others", {"starts": 20}),
        "no-mutation": Preset(
            "Twenty tables grow all alike, and stop getting better",
            {"population": 20, "mutation": 0},
        ),
    }
    notes = Notes(
        "Fifty times a second the cart must be pushed left or right. Its place and speed and the "
        "pole's lean and spin are cut into bands, which make 162 boxes, and a genome holds one "
        "push for each. A good table is hard to write but easy to score: that is where a genetic "
        "algorithm is worth using. In the textbook's terms the four readings are percepts, a "
        "table is a policy, a try is an episode, and failing on fresh starts is overfitting. The "
        "textbook's BOXES learns as it balances; here only the population learns. The picture "
        "runs at half speed, and its pole is not to scale.",
        (
            "boxes = 3 places × 3 speeds × 6 leans × 3 spins",
            "fitness = mean steps survived, at most 500",
            "it fails when |x| > 2.4 m or |lean| > 12°",
        ),
        (
            "Press G and balance it yourselves, against generation 0 and then against the last.",
            "Shove the last champion. It may get over one shove, but seldom three in a row.",
            "Press X in the presets overfit and thorough, to try each champion on fresh starts.",
            "Press K, then L, to follow the look-ups one by one. Most boxes stay pale, and unused.",
            "Press Ctrl+A: without selection, sixty generations seldom find a balancer.",
        ),
    )

    def pace(self, params: Params) -> float:
        return 0.3

    def length(self, params: Params) -> int | None:
        """It is mostly solved long before its last generation."""
        return None

    def chart(self, moment: Now) -> Chart:
        lines = Line("best", "green"), Line("mean", "blue")
        return Chart("Steps survived", lines, low=0, levels=(Level("goal", MOST_STEPS),))

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        return [
            Symbol("champion", "green"),
            Symbol("its other tries" if view.second else "the others", GHOST),
            Symbol("12° limit", "muted", None),
            Symbol("◀ left", WAYS[0], "square"),
            Symbol("▶ right", WAYS[1], "square"),
            Symbol("box in use", "yellow", "square"),
        ]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        picture.draw(canvas, moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        return narrate(moment, view)

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if (pointer.kind, pointer.zone) != ("press", "track"):
            return None
        from_left = pointer.x < on_show(moment, view).carts[X, 0]
        return self.shove(moment, view, 1 if from_left else -1)

    @key("[", "Shove the pole left", way=-1)
    @key("]", "Shove the pole right", way=1)
    def shove(self, moment: Now, view: View, way: int) -> Response:
        episode = on_show(moment, view)
        step = int(episode.step) + 1
        if episode.down or step > MOST_STEPS:
            return Say("This try is over. Shove the pole in the next.")
        shoves = (*episode.shoves, way * step)
        return going_on(episode, view, replace(episode.watched, shoves=shoves))

    @key("x", "The champion on fresh starts")
    def toggle_fresh(self, moment: Now, view: View) -> Response:
        return replace(view, second=not view.second, seconds=0).choosing(Watched())

    @key("k", "Hold the carts, or let them go")
    def hold(self, moment: Now, view: View) -> Response:
        episode = on_show(moment, view)
        held = int(episode.step) if episode.watched.held <= RUNNING else RUNNING
        return going_on(episode, view, replace(episode.watched, held=held))

    @key("j", "One push back", by=-1)
    @key("l", "One push on", by=1)
    def nudge(self, moment: Now, view: View, by: int) -> Response:
        episode = on_show(moment, view)
        return view.choosing(replace(episode.watched, held=max(0, int(episode.step) + by)))


SCENE = Pole()
