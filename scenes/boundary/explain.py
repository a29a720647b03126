"""Explain for the boundary: one update. In a batch, it shows the point with the largest error."""

from sandbox.core.answers import answer
from sandbox.core.arrays import Floats
from sandbox.core.canvas import Canvas
from sandbox.core.scene import Explanation
from sandbox.core.view import View
from sandbox.core.words import number
from sandbox.kernels.boundary import Params, State, loss, score, sigmoid
from scenes.boundary.plane import PULL, Now, draw_plane, draw_pulls, worst_point
from scenes.common.panes import picture_and_working
from scenes.common.signed import signed_term
from scenes.common.working import (
    Equation,
    Term,
    draw_working,
    format_fixed,
    format_pair,
    places_for,
)

STAGES = "Pick", "Predict", "Compare", "Move"
PICK, PREDICT, COMPARE, MOVE = range(4)


class OneUpdate(Explanation[Params, State]):
    idea = "Explain: one update, with its real numbers"

    def stages(self, moment: Now) -> tuple[str, ...]:
        return STAGES if moment.state.update else ()

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        state, stage = moment.state, view.stage or 0
        old = state.trail[-2]
        weights = state.weights if stage == MOVE else old
        picture, sums = picture_and_working(canvas.box, 0.5, least=580)
        world = draw_plane(canvas, picture, moment, weights, old)
        label, chance = state.labels[worst_point(state)], _chance(state)
        predicted = answer(f"{chance:.3f}") if stage == PREDICT else ""
        tags = f"y = {label}", f"p = {predicted}", f"error {format_fixed(chance - label, 3)}", ""
        draw_pulls(world, state, weights, tags[stage])
        draw_working(canvas, sums, working(state), stage)

    def narrate(self, moment: Now, view: View) -> str:
        state, stage = moment.state, view.stage or 0
        assert state.update, "there are stages only after an update"
        batch = state.update.batch
        label = state.labels[worst_point(state)]
        chance = _chance(state)
        if stage == PICK and len(batch) == 1:
            return f"The next point is of class {label}. It is the only point used in this step."
        if stage == PICK:
            return (
                f"This step uses a batch of {len(batch):,} points. We follow the one with the "
                "largest error."
            )
        if stage == PREDICT:
            return (
                "Its score says which side of the line it is on. The chance of class 1 is "
                f"{chance:.1%}."
            )
        if stage == COMPARE:
            error = format_fixed(chance - label, 3)
            return (
                f"Its class is {label}, so the error is {error}. A larger error gives a larger "
                "step."
            )
        x, y = state.points[batch], state.labels[batch]
        was, now = (number(loss(weights, x, y), 4) for weights in state.trail[-2:])
        way = "against the gradient" if state.update.downhill else "in a random direction"
        whose = "point" if len(batch) == 1 else "batch"
        return f"The weights step {way}, and this {whose}'s loss goes from {was} to {now}."


def _chance(state: State) -> float:
    return float(sigmoid(score(state.trail[-2], state.points[worst_point(state)])))


def working(state: State) -> list[Equation]:
    """An equation for each stage."""
    assert state.update
    old = state.trail[-2]
    x = state.points[worst_point(state)]
    label = state.labels[worst_point(state)]
    z, p = float(score(old, x)), _chance(state)
    point = Term("x", format_pair(x, 2))
    terms: list[Term | str] = [Term("w", format_pair(old[:2], 2)), "·", point, "+"]
    terms.append(signed_term("b", round(old[2], 2)))
    chance = Term("p", format_fixed(p, 3), "kraft")
    return [
        Equation("z", terms, format_fixed(z, 2), "ink", "Pick a point, and score it"),
        Equation(
            "p",
            ["1 / (1 + exp(", Term("−z", format_fixed(-z, 2)), "))"],
            chance.value,
            "kraft",
            "Predict the chance of class 1",
        ),
        _comparison(state, chance, Term("y", str(label)), x),
        _move(state),
    ]


def _comparison(state: State, chance: Term, label: Term, x: Floats) -> Equation:
    assert state.update
    slope, size = state.update.gradient, len(state.update.batch)
    terms: list[Term | str] = [
        "(",
        chance,
        "−",
        label,
        ")",
        Term("(x₁, x₂, 1)", f"{format_pair(x, 2)[:-1]}, 1)"),
    ]
    caption = "Error times input is the gradient"
    if size > 1:
        terms = ["(", *terms, f"+ …) / {size}"]
        caption = "Error times input, averaged over the batch"
    return Equation("g", terms, _triple(slope, places_for(slope)), PULL, caption)


def _move(state: State) -> Equation:
    assert state.update
    old, new = state.trail[-2:]
    decimals = min(max(places_for(new - old) - 1, 2), 4)
    terms: list[Term | str] = [Term("(w₁, w₂, b)", _triple(old, decimals))]
    if state.update.downhill:
        terms += ["−", Term("η", number(state.update.learning_rate)), Term("g", "g", PULL)]
    else:
        terms += ["+", Term("random", _triple(new - old, decimals))]
    caption = "Step against it" if state.update.downhill else "Step as far, in any direction"
    return Equation("new", terms, _triple(new, decimals), "green", caption)


def _triple(vector: Floats, decimals: int) -> str:
    return f"({', '.join(format_fixed(value, decimals) for value in vector.tolist())})"
