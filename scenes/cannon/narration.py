"""One sentence on how the shots are getting on."""

from sandbox.core.words import number
from sandbox.kernels import cannon
from sandbox.kernels.genetic.breeding import selects
from scenes.cannon.picture import Now
from scenes.common.breeding.controls import LOTTERY


def narrate(moment: Now) -> str:
    genomes, params = moment.state.genomes, moment.params
    out = int(cannon.escapes(genomes, params).sum())
    tally = f"{out} of {len(genomes)} shots {'clears' if out == 1 else 'clear'} the bag"
    if moment.state.aimed is not None:
        return f"Your shot takes the place of the least fit. Now {tally}."
    if moment.step == 0:
        return f"The first generation is pure chance: {tally}."
    if moment.done:
        at_first = int(cannon.escapes(moment.at(0).genomes, params).sum())
        return f"At the end {tally}, against {at_first} in generation 0."
    return f"{tally}. {_who_breeds(moment)}"


def _who_breeds(moment: Now) -> str:
    genomes, params = moment.state.genomes, moment.params
    right = int(cannon.goes_right(genomes).sum())
    sides = f"{len(genomes) - right} left, {right} right"
    if not selects(params):
        return LOTTERY
    if not cannon.fitness(genomes, params).any():
        return "Every fitness is 0, so parents are picked blindly."
    if params.sharing:
        return f"Shots at like angles share their fitness: {sides}."
    if params.bonus:
        return f"On the right, fitness is multiplied by {number(1 + params.bonus)}: {sides}."
    if params.fitness == "pass-fail":
        return "A near miss scores no more than a dud."
    return "The higher a shot is at the wall, the likelier it is to breed."
