"""Works out the chart's random search in the background, so that it never delays a frame."""

from dataclasses import replace

from sandbox.core.moment import AnyMoment
from sandbox.core.random_search import Guesses, RandomSearch
from sandbox.core.tasks import Task
from sandbox.player.frame import ShownScene

FIRST_WAIT = 0.002  # seconds; most searches take less, and then their line keeps up with the run

Wanted = list[tuple[RandomSearch | None, AnyMoment]]


class RandomSearchRunner:
    def __init__(self) -> None:
        self._asked: object = None
        self._wanted: Wanted = []
        self._task: Task[None] | None = None

    def with_guesses(self, showing: ShownScene, large: bool) -> ShownScene:
        """With as much of each twin's random search as is ready."""
        asked = showing.scene, showing.moments, showing.revision, large
        if asked != self._asked:
            self._asked = asked
            self._start(_wanted(showing, large))
        return replace(showing, guesses=tuple(_ready(*each) for each in self._wanted))

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    def _start(self, wanted: Wanted) -> None:
        self._wanted = wanted
        self.close()
        if any(search and not _is_complete(search, moment) for search, moment in wanted):
            self._task = Task(lambda: _work_out(wanted))
            self._task.wait(FIRST_WAIT)


def _wanted(showing: ShownScene, large: bool) -> Wanted:
    try:
        return [(showing.scene.chart(one).search_shown(large), one) for one in showing.moments]
    except Exception:  # the chart will say what is wrong when it is drawn
        return []


def _ready(search: RandomSearch | None, moment: AnyMoment) -> Guesses | None:
    return search.guesses(moment.seed, 0) if search else None


def _is_complete(search: RandomSearch, moment: AnyMoment) -> bool:
    return search.guesses(moment.seed, 0).count >= min(moment.evaluations, search.most_guesses)


def _work_out(wanted: Wanted) -> None:
    for search, moment in wanted:
        if search:
            search.guesses(moment.seed, moment.evaluations)
