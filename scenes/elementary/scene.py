"""Elementary: eight cases grow a pattern out of the bag."""

from dataclasses import replace

from sandbox.core.actions import Change, Edit
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Line, Symbol
from sandbox.core.commands import key
from sandbox.core.moment import Moment
from sandbox.core.scene import Notes, Preset, Response, Scene
from sandbox.core.view import Pointer, View
from sandbox.core.words import count
from sandbox.kernels import elementary
from sandbox.kernels.elementary import KEPT, Params, State
from scenes.elementary.cases import draw_cases
from scenes.elementary.explain import Window
from scenes.elementary.gallery import draw_gallery, rule_at
from scenes.elementary.stack import COMING, cell_at, draw_stack, previewing, rim

Now = Moment[Params, State]
FAME = {
    30: "is so unruly that its middle column has served as random numbers",
    90: "adds the two neighbours, modulo 2",
    110: "can compute anything, with gliders that collide",
    184: "is traffic: a car moves right if the cell ahead is free",
}


class Elementary(Scene[Params, State]):
    name, title, topic, digit = "elementary", "Elementary", "Cellular automata", "8"
    idea = "Three cells decide the one above them"
    unit = "row"
    params, kernel = Params, elementary
    edits = {"flip": elementary.flip}
    explanation = Window()
    mouse = "Click a case to flip its answer, a cell of the first row, or a rule in the gallery."
    poster = "sierpinski", 0, 63
    presets = {
        "chaos": Preset("Rule 30 makes disorder from one cell", {"rule": 30, "width": 301}),
        "sierpinski": Preset("Rule 90 draws a fractal", {"rule": 90, "width": 129}),
        "gliders": Preset(
            "Rule 110: structures travel and collide",
            {"rule": 110, "width": 301, "start": "random", "edges": "wrap"},
        ),
        "traffic": Preset(
            "Rule 184: cars drive right, and jams drift left",
            {"rule": 184, "start": "random", "edges": "wrap"},
        ),
        "random": Preset("Rule 122 from coin tosses", {"start": "random", "width": 201}),
        "extinction": Preset("Rule 160 dies out in the bag", {"rule": 160, "start": "random"}),
    }
    notes = Notes(
        "Each row is made from the one below it. A cell looks at three: the one under it and that "
        "one's two neighbours. They can stand in only eight ways, and a rule is an answer to each, "
        "so there are 2⁸ = 256 rules. Most die or repeat. A few make fractals or chaos, and rule "
        "110 can run any program. The three cells are a neighbourhood, a row is a generation, and "
        "a rule's number is its Wolfram code. Textbooks draw time going down, on a row with no "
        "ends; here it goes up, out of the bag, and the edges are dead or wrap round.",
        ("case = 4 × left + 2 × centre + right", "new cell = bit number (case) of the rule"),
        (
            "Click the case worth 32. One changed answer turns rule 122 into the fractal rule 90.",
            "Press X for all 256 rules. How few of them do anything surprising?",
            "Pause the random preset early and flip a first cell. How far does the change go?",
            "In traffic the chart is flat: no car is made or lost. Now set the edges to dead.",
            "Rule 122 makes plain chequers from one cell. Give it a random first row instead.",
        ),
    )

    def draws(self, params: Params) -> bool:
        return False

    def pace(self, params: Params) -> float:
        return min(40, max(3, params.width / 20))

    def chart(self, moment: Now) -> Chart:
        return Chart("Live cells in the newest row", (Line("alive", "blue"),), low=0)

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        alive = Symbol("alive", "blue", "square")
        if view.second:
            return [alive, Symbol("the rule in use", "red", None)]
        coming = [Symbol("still to come", COMING, "square")] * previewing(view)
        return [alive, Symbol("alive in the newest row", "orange", "square"), *coming]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        if view.second:
            draw_gallery(canvas, moment, view)
            return
        strip, rest = canvas.box.cut_top(112, gap=12)
        for case, card in enumerate(draw_cases(canvas, strip, moment.params.rule)):
            canvas.zone("case", card, case)
        draw_stack(canvas.region(rest), moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        rule, state = moment.params.rule, moment.state
        alive, period = int(state.rows[-1].sum()), elementary.period(state)
        if view.second:
            return (
                "Eight answers make 256 rules, here all grown from one first row. Click to run one."
            )
        if moment.step == 0:
            return (
                f"The first row has {count(alive, 'live cell')}. Rule {rule} decides all the rest."
            )
        if period == 1:
            fate = "has frozen: each row is a copy of the last" if alive else "has died out"
            return f"The pattern {fate}, and under rule {rule} it stays so."
        if period:
            return (
                f"This row has come before, so from here the pattern repeats every {period} rows."
            )
        if rule in FAME:
            return f"{count(alive, 'cell')} alive. Rule {rule} {FAME[rule]}."
        if alive and moment.step >= rim(moment.params):
            cells = count(alive, "live cell")
            if state.generation >= KEPT:
                return f"Out of the bag with {cells}, and no two of the last {KEPT} rows alike."
            return f"Out of the bag with {cells}, and no row has come twice yet."
        return f"Each cell looks up the three below it among the eight cases: {alive:,} alive."

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if pointer.kind != "press":
            return None
        if pointer.zone == "case":
            return Change("rule", moment.params.rule ^ 1 << pointer.index)
        if pointer.zone == "rules":
            return replace(view, second=False), Change("rule", rule_at(pointer))
        return Edit("flip", {"cell": cell_at(pointer, moment.params)})

    @key("x", "All 256 rules")
    def toggle_gallery(self, moment: Now, view: View) -> Response:
        return replace(view, second=not view.second)


SCENE = Elementary()
