"""Which episode is on show, and how far it has got. Watching and shoving leave the run alone."""

from dataclasses import dataclass, replace

import numpy as np

from sandbox.core.arrays import Floats, Ints
from sandbox.core.moment import Moment
from sandbox.core.view import Choices, View
from sandbox.kernels.genetic.selection import ranked
from sandbox.kernels.pole import Params, State
from sandbox.kernels.pole.boxes import box
from scenes.pole.film import FALL, Film, filmed, lives

Now = Moment[Params, State]
RATE = 25  # steps a second: half of real time, so that the eye can follow the lit box
MOST_CARTS = 100  # a larger population is thinned
STILL = 24  # steps after the first ghosts fall, at which a still picture is taken
RUNNING = -1


@dataclass(frozen=True)
class Watched(Choices):
    when: tuple[int, ...] = ()  # the seed and generation for which the rest holds
    start: int = 0  # which of the starts `view.seconds` counts from
    shoves: tuple[int, ...] = ()  # given in that episode
    held: int = RUNNING  # the step at which it is held still


@dataclass(frozen=True)
class Episode:
    """An instant of a film, whose first cart is the champion's."""

    film: Film
    watched: Watched
    step: float

    @property
    def carts(self) -> Floats:
        return self.film.at(self.step)

    @property
    def lasted(self) -> int:
        return int(self.film.steps[0])

    @property
    def down(self) -> bool:
        return bool(self.film.fallen(self.step)[0] >= 0)

    @property
    def shoves(self) -> tuple[int, ...]:
        """Those given so far."""
        return tuple(shove for shove in self.watched.shoves if abs(shove) <= self.step + 1)

    @property
    def boxes(self) -> Ints:
        """Those that the champion has looked up so far, in order."""
        return box(self.film.frames[: min(int(self.step), self.lasted) + 1, :, 0].T)


def on_show(moment: Now, view: View) -> Episode:
    """The starts are toured for ever. In the second view, the fresh ones all run at once."""
    watched = Watched.of(view)
    if watched.when != (moment.seed, moment.step):
        watched = Watched((moment.seed, moment.step))
    watched = replace(watched, start=watched.start % moment.params.starts)
    film = _film(moment.state, view, watched)
    length = _length(film, view)
    if watched.held > RUNNING:
        return Episode(film, watched, min(watched.held, length))
    if view.seconds == 0 and view.fraction == 1:  # a poster or a figure, where no time passes
        return Episode(film, watched, min(film.steps.min() + STILL, film.steps[0]))
    step = view.seconds * RATE
    if step < length:
        return Episode(film, watched, step)
    return _later(moment.state, view, watched, step - length)


def going_on(episode: Episode, view: View, watched: Watched) -> View:
    """The view that carries on from this instant, as now watched."""
    return replace(view, seconds=float(episode.step) / RATE).choosing(watched)


def generation_film(state: State, start: int, shoves: tuple[int, ...] = ()) -> Film:
    """Everyone from one start, fittest first."""
    order = ranked(state.fitness)
    shown = order[:: 1 + (len(order) - 1) // MOST_CARTS]
    return filmed(state.genomes[shown], state.starts[:, [start] * len(shown)], shoves)


def _film(state: State, view: View, watched: Watched) -> Film:
    if not view.second:
        return generation_film(state, watched.start, watched.shoves)
    copies = np.tile(state.champion, (state.fresh.shape[1], 1))
    return filmed(copies, state.fresh, watched.shoves)


def _length(film: Film, view: View) -> int:
    return int(film.steps.max() if view.second else film.steps[0]) + FALL


def _later(state: State, view: View, first: Watched, step: float) -> Episode:
    """So many steps after the first episode ended. None of these is shoved."""
    watched = Watched(first.when)
    if view.second:
        film = _film(state, view, watched)
        return Episode(film, watched, step % _length(film, view))
    starts = np.roll(np.arange(state.starts.shape[1]), -first.start - 1)
    begins = np.append(0, np.cumsum(lives(state.champion, state.starts)[starts] + FALL))
    step %= begins[-1]
    turn = begins.searchsorted(step, "right") - 1
    watched = replace(watched, start=int(starts[turn]))
    return Episode(_film(state, view, watched), watched, step - begins[turn])
