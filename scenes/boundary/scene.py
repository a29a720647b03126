"""Boundary: stochastic gradient descent moves a line between two classes."""

import math

import numpy as np

from sandbox.core.actions import Edit
from sandbox.core.arrays import Floats
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Line, Symbol
from sandbox.core.commands import key
from sandbox.core.geometry import Box
from sandbox.core.scene import Control, Export, Notes, Preset, Response, Scene
from sandbox.core.view import Pointer, View
from sandbox.core.words import are
from sandbox.kernels import boundary
from sandbox.kernels.boundary import Params, State, misclassified
from scenes.boundary.explain import OneUpdate
from scenes.boundary.plane import CLASSES, PULL, Now, draw_curve, draw_plane, draw_pulls
from scenes.boundary.surface import GUIDE, draw_surface
from scenes.common.contours import SIDE
from scenes.common.headline import headline
from scenes.common.motion import eased, interpolate

FLAWS = {
    "overlap": "The two classes overlap, so any line gets some points wrong.",
    "xor": "No straight line can separate XOR's opposite corners.",
    "bag": "No straight line can go round a bag.",
}
MIDWAY = np.array([1.0, 1.0, 0.0])  # the weights of the best line between the two clouds
SLOW = 20  # after this step, steps pass too quickly for a sentence about each one
MANY = 40  # with fewer points, a line may separate them by chance
HURRY = 100  # the step by which it has reached its full pace


def narration(moment: Now) -> str:
    state, params = moment.state, moment.params
    mistakes = int(misclassified(state.weights, state.points, state.labels).sum())
    total = len(state.points)
    tally = f"{are(mistakes, total)} on the wrong side."
    if not state.update:
        return f"It starts from a {params.start} line: {tally}"
    if moment.done and not mistakes:
        return f"The line has all {total:,} points on the correct side."
    if moment.done:
        return f"In the end {tally} {_reason(state, params, mistakes)}".strip()
    batch = state.update.batch
    epoch = f"Epoch {state.epoch}"
    turn = f"the line turns {_turn(state):.2f}°"
    if not state.update.downhill:
        return f"{epoch}: the step goes in a random direction, and {turn}."
    if len(batch) > 1:
        some = "all" if len(batch) == total else "a batch of"
        return f"{epoch}: {some} {len(batch):,} points are used together, and {turn}."
    error = abs(state.update.errors[0])
    if state.steps > SLOW and batch[0] < params.points:
        return f"{epoch}: this point has an error of {error:.2f}, and {turn}."
    if error > 0.5:
        return f"{epoch}: this point is on the wrong side, so its error is large and {turn}."
    if error > 0.1:
        return f"{epoch}: this point is on the correct side but near the line, and {turn}."
    return f"{epoch}: this point is far on the correct side, so its error is small and {turn}."


def _reason(state: State, params: Params, mistakes: int) -> str:
    """The narration blames the data only if a well-placed line is not much better."""
    if params.data in ("apart", "overlap"):
        unavoidable = int(misclassified(MIDWAY, state.points, state.labels).sum())
        if mistakes > 1.5 * unavoidable:
            return f"A line midway between the two classes would get {unavoidable or 'none'} wrong."
    return FLAWS.get(params.data, "") if params.points >= MANY else ""


def _turn(state: State) -> float:
    old, new = (complex(w1, w2) for w1, w2, _ in state.trail[-2:])
    return abs(float(np.angle(new / old, deg=True)))


def _draw_side(canvas: Canvas, moment: Now, weights: Floats, pulling: bool) -> Box:
    """The map of the loss and, if there is room, the sigmoid. Returns the room for the plane."""
    room = canvas.box
    if room.width >= 1.1 * room.height:
        side, room = room.cut_right(max(SIDE, 0.39 * room.width), gap=28)
        curve, surface = side.cut_bottom(0.32 * side.height, gap=16)
        draw_curve(canvas, curve, moment.state, weights, pulling)
    else:
        room, surface = room.rows(1.15, 1, gap=16)
    draw_surface(canvas, surface, moment, weights)
    return room


class Boundary(Scene[Params, State]):
    name, title, topic = "boundary", "Boundary", "Search and learning"
    idea = "A line learns to separate two classes, one point at a time"
    params, kernel = Params, boundary
    edits = {"add": boundary.add_point}
    lasting = ("add",)
    params_clearing_edits = ("data",)
    explanation = OneUpdate()
    mouse = "Click to add a point of class 1; right-click for class 0."
    poster = "default", 0, 60
    presets = {
        "overlap": Preset("The classes overlap, so no line separates them", {"data": "overlap"}),
        "all-at-once": Preset(
            "Every point is used in every step, and the path is smooth",
            {"data": "overlap", "batch": 100, "epochs": 400},
        ),
        "mini-batch": Preset(
            "With ten points a step, the path is fairly smooth",
            {"data": "overlap", "batch": 10, "epochs": 40},
        ),
        "restless": Preset(
            "The learning rate is too large, so the line never settles",
            {"data": "overlap", "learning_rate": 1},
        ),
        "xor": Preset("No line can separate opposite corners", {"data": "xor"}),
        "bag": Preset(
            "One line cannot separate the inside of the bag from the outside", {"data": "bag"}
        ),
    }
    notes = Notes(
        "The line is where the score z is 0. The further a point is from the line, the more "
        "certain its prediction is. Each step looks at one point, and changes the weights in "
        "proportion to the error. One point gives a poor estimate of the whole gradient, so the "
        "path is jagged. But it is cheap, and it is right on average. This is logistic "
        "regression (a single neuron), trained by stochastic gradient descent on the "
        "cross-entropy loss. The line is its decision boundary. Textbooks reduce the learning "
        "rate over time, and test on new points. Here the rate is constant, and accuracy is "
        "measured on the training points.",
        ("z = w · x + b", "p = 1 / (1 + exp(−z))", "w ← w − η (p − y) x", "b ← b − η (p − y)"),
        (
            "On overlap, set the batch to 100 and the epochs to 400. The path becomes smooth.",
            (
                "Add a point deep inside the other class. It is used next, and moves the line "
                "a long way."
            ),
            "On overlap, raise the learning rate to 1. The line never settles.",
            "On xor or bag, Ctrl+E saves the points. Decision tree does better with them.",
        ),
    )

    def pace(self, params: Params) -> float:
        return 16

    def pace_factor(self, state: State) -> float:
        return min(1, 0.07 + state.steps / HURRY)

    def length(self, params: Params) -> int:
        return params.epochs * math.ceil(params.points / params.batch)

    def control(self, params: Params) -> Control | None:
        if params.direction == "random":
            return None
        return Control("random directions", {"direction": "random"}, "loss", "lower")

    def chart(self, moment: Now) -> Chart:
        lines = Line("loss", PULL), Line("accuracy", "green")
        return Chart("Loss and accuracy", lines, low=0)

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        classes = [Symbol(f"class {label}", *look) for label, look in enumerate(CLASSES)]
        rings = Symbol("wrong side", "muted", "ring"), Symbol("pulling", PULL, "ring")
        return [*classes, *rings] if view.compact else [*classes, *rings, GUIDE]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        state = moment.state
        weights = interpolate(moment.before.weights, state.weights, eased(view.fraction))
        pulling = state.update is not None and not (moment.done and view.fraction == 1)
        if view.compact:
            area = headline(canvas, canvas.box, f"{moment.metrics['accuracy']:.0%} correct")
        else:
            area = _draw_side(canvas, moment, weights, pulling)
        world = draw_plane(canvas, area, moment, weights, moment.before.weights)
        world.zone("plane")
        if pulling:
            draw_pulls(world, state, weights)

    def narrate(self, moment: Now, view: View) -> str:
        return narration(moment)

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.kind != "press":
            return None
        return Edit("add", {"x": pointer.x, "y": pointer.y, "label": int(not pointer.other)})

    @key("ctrl+e", "Save the points as a table")
    def save_points(self, moment: Now, view: View) -> Response:
        points = zip(moment.state.points, moment.state.labels, strict=True)
        rows = [f"{x1:.4f},{x2:.4f},class {label}\n" for (x1, x2), label in points]
        return Export("".join(["x1,x2,class\n", *rows]), ".csv")


SCENE = Boundary()
