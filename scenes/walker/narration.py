"""What the gait on show is called, and what holds it back."""

from sandbox.core.view import View
from sandbox.core.words import count, number
from sandbox.kernels.genetic.breeding import selects
from sandbox.kernels.walker.walking import CYCLE, LEGS, bound, stands
from scenes.common.breeding.controls import LOTTERY
from scenes.walker.cast import Held, Now, clock, field, on_show, reign
from scenes.walker.stride import Stride, tick

AT_A_TIME = {"tripod": "three legs", "tetrapod": "two legs", "wave": "one leg"}


def narrate(moment: Now, view: View) -> str:
    shown = on_show(moment, view)
    stride = shown.stride
    load = moment.params.load
    if Held.of(view).tick >= 0:
        return _instant(stride, tick(clock(moment, view)))
    gait = f"a {stride.name}, at speed {number(stride.speed)}"
    verdict = _verdict(stride, load)
    if shown != field(moment)[0]:
        return f"This is {gait}. {verdict}"
    if not moment.step:
        return f"The best of {count(moment.params.population, 'gait')} is {gait}. {verdict}"
    if not selects(moment.params):
        return f"{LOTTERY} The best is {gait}."
    if reign(moment) == moment.step:
        return f"The new champion is {gait}. {verdict}"
    return f"Since generation {reign(moment):,} the best is {gait}. {verdict}"


def _verdict(stride: Stride, load: int) -> str:
    if stride.speed >= bound(load):
        return f"With {AT_A_TIME[stride.name]} up at a time, no gait is faster."
    if stride.falls:
        return f"It falls on {stride.falls} of {CYCLE} ticks."
    spent = int(stride.spent.any(axis=0).sum())
    return f"It never falls, but has {count(spent, 'leg')} spent too soon."


def _instant(stride: Stride, tick: int) -> str:
    up = stride.up[tick]
    down = len(LEGS) - int(up.sum())
    if stride.standing[tick]:
        pushing = int(stride.pushing[tick].sum())
        gain = number(stride.advance[tick], 2)
        return f"Tick {tick}: {down} legs are down and {pushing} can push, so it gains {gain}."
    if stands(up, load=0):
        return f"Tick {tick}: {down} legs cannot bear the load, so it falls and nothing moves."
    return f"Tick {tick}: neighbouring legs are up together, so it falls and nothing moves."
