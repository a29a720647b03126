"""Who pulled, what that did to the line, and how it all ended."""

import numpy as np

from sandbox.core.words import are
from sandbox.kernels.boundary import State, wrong
from scenes.boundary.plane import Now

FLAWS = {
    "overlap": "Where the clouds overlap, any line gets some wrong.",
    "xor": "No straight line finds XOR's opposite corners.",
    "bag": "No straight line goes round a bag.",
}
SLOW = 20  # steps: later ones pass too quickly for the sentence to change with each
MANY = 40  # points: fewer may happen to lie so that a line does part them


def narration(moment: Now) -> str:
    state, params = moment.state, moment.params
    mistakes, total = int(wrong(state.weights, state.points, state.labels).sum()), len(state.points)
    tally = f"{are(mistakes, total)} on the wrong side."
    if not state.update:
        return f"The line starts from random weights: {tally}"
    if moment.done and not mistakes:
        return f"The line has every one of the {total:,} points on its own side."
    if moment.done:
        flaw = FLAWS.get(params.data, "") if params.points >= MANY else ""
        return f"In the end {tally} {flaw}".strip()
    batch = state.update.batch
    epoch = f"Epoch {state.epoch}"
    turn = f"the line turns {_turn(state):.2f}°"
    if not state.update.downhill:
        return f"{epoch}: the step goes in a random direction, and {turn}."
    if len(batch) > 1:
        some = "all" if len(batch) == total else "a batch of"
        return f"{epoch}: {some} {len(batch):,} points pull together, and {turn}."
    error = abs(state.update.errors[0])
    if state.steps > SLOW and batch[0] < params.points:
        return f"{epoch}: a point with an error of {error:.2f} pulls, and {turn}."
    if error > 0.5:
        return f"{epoch}: a point on the wrong side pulls hard, and {turn}."
    if error > 0.1:
        return f"{epoch}: a point on its own side, but in doubt, pushes, and {turn}."
    return f"{epoch}: a point safely on its own side has little error, and {turn}."


def _turn(state: State) -> float:
    old, new = (complex(w1, w2) for w1, w2, _ in state.trail[-2:])
    return abs(float(np.angle(new / old, deg=True)))
