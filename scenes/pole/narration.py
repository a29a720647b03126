"""What is said of a generation, of a shove and of the box under the mouse."""

import numpy as np

from sandbox.core.view import View
from sandbox.core.words import count, number
from sandbox.kernels.genetic.breeding import selects
from sandbox.kernels.pole import KERNEL
from sandbox.kernels.pole.boxes import BANDS, MOST_STEPS
from scenes.common.breeding.controls import LOTTERY
from scenes.pole.episode import Episode, Now, on_show
from scenes.pole.rig import PLACES
from scenes.pole.table import LEANS, under

MOVING = "going left", "slow", "going right"
TURNING = "swinging left", "swinging slowly", "swinging right"


def narrate(moment: Now, view: View) -> str:
    if view.hover and view.hover.zone == "table":
        return _of_box(under(view.hover.x, view.hover.y), moment)
    episode = on_show(moment, view)
    if episode.shoves and not view.second:
        return _of_shoves(episode)
    if view.second:
        return (
            f"Unshoved, the champion lasts all {MOST_STEPS} steps from "
            f"{moment.metrics['unseen']:.0%} of these starts, which it was never scored on."
        )
    return _of_generation(moment)


def _of_box(gene: int, moment: Now) -> str:
    x, speed, angle, spin = np.unravel_index(gene, BANDS)
    way = "right" if moment.state.champion[gene] else "left"
    return (
        f"Gene {gene + 1}: cart at {PLACES[x]}, {MOVING[speed]}; "
        f"lean {LEANS[angle]}, {TURNING[spin]}. Push {way}."
    )


def _of_shoves(episode: Episode) -> str:
    shoves = count(len(episode.shoves), "shove")
    if episode.down:
        return f"After {shoves}, the champion fails at step {episode.lasted + 1}."
    return f"After {shoves}, the champion is still up. It was never shoved while it evolved."


def _of_generation(moment: Now) -> str:
    state = moment.state
    best = number(state.fitness.max())
    was = number(moment.before.fitness.max())
    mean = number(state.fitness.mean())
    if KERNEL.reached(state, moment.params):
        own = f"all {MOST_STEPS} steps from its {count(moment.params.starts, 'start')}"
        return f"The champion lasts {own}, and from {moment.metrics['unseen']:.0%} of fresh ones."
    if moment.done:
        return f"Time is up, and the champion averages only {best} steps of {MOST_STEPS}."
    if not moment.step:
        return f"The first tables are random. They average {mean} steps, and the best {best}."
    if not selects(moment.params):
        return f"The champion averages {best} steps. {LOTTERY}"
    if best == was:
        return f"The best table still averages {best} steps, and the generation {mean}."
    way = "up" if state.fitness.max() > moment.before.fitness.max() else "down"
    return f"The best table now averages {best} steps, {way} from {was}."
