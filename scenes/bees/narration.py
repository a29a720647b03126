"""What the hive is doing."""

from sandbox.core.words import count
from sandbox.kernels import bees
from sandbox.kernels.bees import HIVE, OUTSIDE, SCOUT, WORKER
from scenes.bees import flight
from scenes.bees.flight import Now


def narration(moment: Now) -> str:
    state, params = moment.state, moment.params
    best = f"{bees.best_food(state)[1]:,.0f}"
    told = int((state.foods[:, 1] > OUTSIDE).sum())
    tally = f"{told} of {len(state.roles)} {'knows' if told == 1 else 'know'} a way out"
    if moment.done:
        trips = count(state.dances, "trip")
        return f"After {trips} the hive is out of the bag, at its best food, {best} high."
    if state.phase == "swarming":
        return f"Every bee knows of food outside the bag, so all swarm to the best, {best} high."
    if bees.stranded(state, params):
        return "With no scout, and no worker that searches, this hive can never swarm."
    if flight.meeting(moment) and state.dance and state.dance.shared:
        return f"Bees meet in pairs, swap roles and keep the better food: {tally}."
    if flight.meeting(moment):
        return f"Bees meet in pairs and swap roles, but share no news: {tally}."
    if state.phase == "returning" and params.dance:
        return "The bees fly home and waggle. Each dance points at the food that bee knows."
    if state.phase == "returning":
        return "The bees fly home. With no dance, each keeps its food to itself."
    if moment.step == 0 and bees.best_food(state)[1] <= HIVE[1]:
        return "The only food the hive knows is on the floor. Higher food would be better."
    if SCOUT not in state.roles and told:
        return f"Nobody scouts, but {tally}."
    if SCOUT not in state.roles:
        return f"Nobody scouts, so only the workers' small finds raise the food: so far, {best}."
    if WORKER not in state.roles:
        return f"No bee works, and scouts try for higher food: so far, {best}."
    work = "search round" if params.search else "fly to"
    return f"Workers {work} the food they know, and scouts try further: the best is {best}."
