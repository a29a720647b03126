"""Bees: out, home, dance, and at last the swarm."""

from sandbox.core.actions import Edit
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Level, Line, Symbol
from sandbox.core.moment import Moment
from sandbox.core.scene import Notes, Preset, Response, Say, Scene
from sandbox.core.view import Pointer, View
from sandbox.core.words import count
from sandbox.kernels import bees
from sandbox.kernels.bees import HIVE, OUTSIDE, SCOUT, Params, State
from scenes.bees import flight
from scenes.bees.figures import FLOWER, LOOKS
from scenes.bees.picture import draw_colony

Now = Moment[Params, State]
PACE = 36  # steps a second
DANCE, MEETING = 1.2, 2.5  # seconds for the step that brings the last bee home, and for the next


class Bees(Scene[Params, State]):
    name, title, topic, digit = "bees", "Bees", "Swarms", "5"
    idea = "Scouts explore, and the dance spreads the news"
    params, kernel = Params, bees
    edits = {"tip_off": bees.tip_off}
    motion = "while playing"
    mouse = "Click to plant a flower. The bee with the poorest food hears of it."
    poster = "default", 0, 152
    presets = {
        "no-scouts": Preset("Nobody explores, so the hive never swarms", {"scouts": 0}),
        "rumour": Preset(
            "No scouts, but one bee has heard of a flower outside",
            {"scouts": 0},
            (Edit("tip_off", {"x": 120, "y": 520}),),
        ),
        "trio": Preset("One bee of each kind", {"workers": 1, "inactive": 1, "scouts": 1}),
        "balanced": Preset("Five of each kind", {"workers": 5, "inactive": 5, "scouts": 5}),
        "drowsy": Preset("Half the buzz takes more trips", {"buzz": 5}),
        "big-hive": Preset("A hundred bees", {"workers": 60, "inactive": 30, "scouts": 10}),
    }
    notes = Notes(
        "No bee is in charge. Scouts try random moves and keep those that go higher. Workers fly "
        "to the best food they know, and the inactive wait. Back at the hive, bees meet in random "
        "pairs, swap jobs and both remember the better food, so good news spreads like a rumour. "
        "When every bee knows of food outside the bag, they all leave for the best.",
        (
            "scout: try x + buzz × N(0, 1), and keep it if higher",
            "meeting: swap roles, and both keep the better food",
        ),
        (
            "Set scouts to 0. Workers only exploit what is known, so nothing ever improves.",
            "With no scouts, click above the bag. Count the dances until every bee has heard.",
            "Watch the stems at a dance. Does one ever get shorter?",
            "Compare the trio with the big hive. A larger hive takes more dances to agree.",
        ),
    )

    def pace(self, params: Params) -> float:
        return PACE

    def pace_factor(self, state: State) -> float:
        if state.phase == "returning":
            return 1 / (PACE * DANCE) if flight.at_home(state).all() else 1.0
        return 1 / (PACE * MEETING) if 0 < state.time == state.began else 1.0

    def chart(self, moment: Now) -> Chart:
        lines = Line("best_food", "green", "best"), Line("mean_food", "blue", "mean")
        return Chart("Height of the food known", lines, low=0, levels=(Level("outside", OUTSIDE),))

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        roles = [Symbol(name, colour, figure) for name, colour, figure in LOOKS]
        return [*roles, Symbol("food", "purple", FLOWER), Symbol("out of the bag", "kraft", None)]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        draw_colony(canvas, moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        state, best = moment.state, f"{bees.best_food(moment.state)[1]:,.0f}"
        told = int((state.foods[:, 1] > OUTSIDE).sum())
        if moment.done:
            dances = count(state.dances, "dance")
            return f"After {dances} the hive is out of the bag, at its best food, {best} high."
        if bees.stranded(state):
            return "With no scout, nobody looks for higher food: this hive can never swarm."
        if state.phase == "swarming":
            return (
                f"Every bee knows of food outside the bag, so all swarm to the best, {best} high."
            )
        if flight.meeting(moment):
            tally = f"{told} of {len(state.roles)} now {'knows' if told == 1 else 'know'} a way out"
            return f"Bees meet in pairs, swap roles and keep the better food: {tally}."
        if state.phase == "returning":
            return "The bees fly home and waggle. Each dance points at the food that bee knows."
        if moment.step == 0 and bees.best_food(state)[1] <= HIVE[1]:
            return "The only food the hive knows is on the floor. Higher food would be better."
        if SCOUT not in state.roles:
            return f"Nobody scouts, but {told} of {len(state.roles)} have heard of food outside."
        if bees.WORKER not in state.roles:
            return f"No bee works, and scouts try for higher food: so far, {best}."
        return f"Workers fly to the food they know, and scouts try for higher: so far, {best}."

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.kind != "press":
            return None
        if pointer.y <= moment.state.foods[:, 1].min():
            return Say("Every bee already knows of higher food than that.")
        return Edit("tip_off", {"x": pointer.x, "y": pointer.y})


SCENE = Bees()
