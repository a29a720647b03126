"""One sentence on how the robot is getting on."""

from sandbox.core.view import View
from sandbox.core.words import count
from sandbox.kernels.robot.rooms import ROOMS
from scenes.robot.outing import Now, Outing, on_show, revisited
from scenes.robot.picture import pruned
from scenes.robot.trees import usage


def narrate(moment: Now, view: View) -> str:
    state, params, outing = moment.state, moment.params, on_show(moment, view)
    if view.second:
        return _bloat(outing)
    generation = revisited(state, view)
    who = "the champion" if generation is None else f"generation {generation}'s champion"
    marks = f"{outing.score:,} of {outing.full_marks:,}"
    feat = f"{'the program' if params.typed else who} scores {marks}"
    if params.test_room != "none":
        return f"In the test room ({params.test_room}) {feat}: {_habit(outing)}."
    if (parts := len(set(state.room.parts[state.room.free]))) > 1:
        return f"The room is cut in {parts}, and each start counts only its own part: {feat}."
    if generation is None and not params.typed:
        return _progress(moment, outing, marks)
    if state.room != ROOMS[params.room]:
        return f"In the room that you drew, {feat}: {_habit(outing)}."
    return f"{feat.capitalize()}: {_habit(outing)}."


def _progress(moment: Now, outing: Outing, marks: str) -> str:
    state, before, habit = moment.state, int(moment.before.fitness.max()), _habit(outing)
    if outing.score == outing.full_marks:
        size = count(len(outing.program), "node")
        return f"Perfect: {marks}, from a program of {size} that nobody wrote."
    if moment.done:
        size = f"{moment.metrics['size']:.0f}"
        return f"The run ends short of perfect, at {marks}, with {size} nodes to a program."
    if state.generation == 0:
        return f"The best of {len(state.genomes):,} random programs scores {marks}: {habit}."
    if state.room != moment.before.room:
        return f"In the room that you drew, the best program now scores {marks}: {habit}."
    if outing.score == before:
        return f"No child does better than {marks}. The champion {habit.removeprefix('it ')}."
    way = "up" if outing.score > before else "down"
    return f"A new champion scores {marks}, {way} from {before:,}: {habit}."


def _habit(outing: Outing) -> str:
    """What mostly becomes of it."""
    if outing.score == outing.full_marks:
        return "it visits every cell that it could"
    paths = [outing.path(start) for start in outing.starts]
    if 2 * sum(path[-1] == path[-2] for path in paths) > len(paths):
        return "it tends to get stuck"
    if 2 * sum(len(path) > 2 and path[-1] == path[-3] for path in paths) > len(paths):
        return "it tends to end up pacing to and fro"
    return "it misses part of the wall"


def _bloat(outing: Outing) -> str:
    size, short = len(outing.program), len(pruned(outing.program, outing.room))
    dead = size - len(usage(outing.program, outing.room))
    if short == size:
        return "There is nothing to prune from this program."
    return (
        f"This room never reaches {dead} of its {size} nodes. Pruned to {short}, it moves the same."
    )
