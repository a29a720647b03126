"""Robot: generations of programs learn to follow the walls of a room."""

from dataclasses import replace

from numpy.random import Generator

from sandbox.core.actions import Change
from sandbox.core.arrays import Ints
from sandbox.core.budget import Budgeted
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Level, Line, Symbol
from sandbox.core.commands import key
from sandbox.core.random_search import RandomSearch
from sandbox.core.scene import Control, Export, Notes, Preset, Response
from sandbox.core.source import Source
from sandbox.core.view import Pointer, View
from sandbox.core.words import count
from sandbox.formats.files import decode
from sandbox.formats.programs import read_program
from sandbox.kernels import robot
from sandbox.kernels.robot import Params, State
from sandbox.kernels.robot.evolution import FIRST_DEPTHS
from sandbox.kernels.robot.masks import score_programs
from sandbox.kernels.robot.programs import notation
from sandbox.kernels.robot.rooms import ROOMS, Room, highest_score
from sandbox.kernels.robot.variation import ramped_half_and_half
from scenes.common.breeding.controls import no_selection
from scenes.robot import interaction
from scenes.robot.explain import RobotBreeding
from scenes.robot.picture import draw_bloat, draw_compact, draw_walk, pruned
from scenes.robot.room import SWEPT
from scenes.robot.shown import (
    NOWHERE,
    STRIDE,
    Demonstration,
    Now,
    Placement,
    current_progress,
    selected_generation,
    shown_demonstration,
)
from scenes.robot.trees import usage

HAND_WRITTEN = (
    "(IF (AND (OR n ne) (NOT e)) east (IF (AND (OR e se) (NOT s)) south "
    "(IF (AND (OR s sw) (NOT w)) west north)))"
)


def guess(count: int, rng: Generator, room: Room, starts: tuple[int, ...], moves: int) -> Ints:
    return score_programs(ramped_half_and_half(count, *FIRST_DEPTHS, rng), room, starts, moves)[0]


def narrate(moment: Now, view: View) -> str:
    state, params, demonstration = moment.state, moment.params, shown_demonstration(moment, view)
    if view.second:
        return _bloat(demonstration)
    generation = selected_generation(state, view)
    who = "the champion" if generation is None else f"generation {generation}'s champion"
    marks = f"{demonstration.score:,} of {demonstration.highest_score:,}"
    feat = f"{'the program' if params.typed else who} scores {marks}"
    if params.test_room != "none":
        return f"In the test room ({params.test_room}) {feat}: {_habit(demonstration)}."
    if (parts := len(set(state.room.parts[state.room.free]))) > 1:
        return f"The room is cut in {parts}, and each start counts only its own part: {feat}."
    if generation is None and not params.typed:
        return _progress(moment, demonstration, marks)
    if state.room != ROOMS[params.room]:
        return f"In the room that you drew, {feat}: {_habit(demonstration)}."
    return f"{feat.capitalize()}: {_habit(demonstration)}."


def _progress(moment: Now, demonstration: Demonstration, marks: str) -> str:
    state = moment.state
    before = int(moment.before.fitness.max())
    habit = _habit(demonstration)
    if demonstration.score == demonstration.highest_score:
        size = count(len(demonstration.program), "node")
        return f"The score is perfect: {marks}, from a program of {size} that nobody wrote."
    if moment.done:
        size = f"{moment.metrics['size']:.0f}"
        return (
            f"The run ends without a perfect score, at {marks}. A program has {size} nodes on "
            "average."
        )
    if state.generation == 0:
        return f"The best of {len(state.genomes):,} random programs scores {marks}: {habit}."
    if state.room != moment.before.room:
        return f"In the room that you drew, the best program now scores {marks}: {habit}."
    if demonstration.score == before:
        return f"No child does better than {marks}. The champion {habit.removeprefix('it ')}."
    way = "up" if demonstration.score > before else "down"
    return f"A new champion scores {marks}, {way} from {before:,}: {habit}."


def _habit(demonstration: Demonstration) -> str:
    """What usually happens to the robot, in words."""
    if demonstration.score == demonstration.highest_score:
        return "it visits every cell that it could"
    paths = [demonstration.path(start) for start in demonstration.starts]
    if 2 * sum(path[-1] == path[-2] for path in paths) > len(paths):
        return "it tends to get stuck"
    if 2 * sum(len(path) > 2 and path[-1] == path[-3] for path in paths) > len(paths):
        return "it tends to end up going back and forth"
    return "it misses part of the wall"


def _bloat(demonstration: Demonstration) -> str:
    size = len(demonstration.program)
    short = len(pruned(demonstration.program, demonstration.room))
    dead = size - len(usage(demonstration.program, demonstration.room))
    if short == size:
        return "There is nothing to prune from this program."
    return (
        f"In this room the program never uses {dead} of its {size} nodes. "
        f"Pruned to {short}, it moves the same."
    )


class Robot(Budgeted[Params, State]):
    name, title, topic, digit = "robot", "Robot", "Evolution", "0"
    idea = "Genetic programming breeds a wall follower"
    unit = "generation"
    params, kernel = Params, robot
    edits = {"build": robot.build}
    lasting, params_clearing_edits = ("build",), ("room",)
    explanation = RobotBreeding()
    choices = (Placement,)
    motion = "always"
    mouse = "Drag to draw or erase walls. Right-click to put the robot down."
    poster = "hand-written", 0, 0
    presets = {
        "nilsson": Preset(
            "With the textbook's settings, programs bloat and most runs get stuck",
            {"tournament": 7, "mutation": 0, "distinct": False},
        ),
        "hand-written": Preset("A perfect program that a person wrote", {"program": HAND_WRITTEN}),
        "overfit": Preset(
            "Evolved in an empty box, and tested in a room with corners that stick out",
            {"room": "box", "test_room": "cross"},
        ),
        "bays": Preset("A longer wall, with more kinds of corner", {"room": "bays"}),
        "pillar": Preset(
            "No wall leads to the pillar, so runs do not reach a perfect score", {"room": "pillar"}
        ),
        "corridor": Preset(
            "The hand-written program meets a passage one cell wide",
            {"room": "corridor", "program": HAND_WRITTEN},
        ),
        "small": Preset("Too few programs to find the answer", {"population": 100}),
    }
    notes = Notes(
        "Here the genome is a program: a tree of IF, AND, OR and NOT, with eight wall sensors "
        "and four moves as its leaves. The robot runs the program once for every move, and makes "
        "the first move that the program reaches. Programs that visit more of the cells beside a "
        "wall become parents, and swap subtrees. The result works, though no person would write "
        "it that way. In textbook terms, sensors and moves are terminals, the first trees are "
        "made by ramped half-and-half, and growth with no gain in fitness is bloat. Unlike "
        "Nilsson (see his preset), we use larger tournaments and subtree mutation. Among "
        "programs that behave the same, only the smallest may breed.",
        ("fitness = Σ over starts (cells visited beside a wall)",),
        (
            "Press K to stop the robot, then L to follow the highlighted path one move at a time.",
            "When it is perfect, draw a wall or press O. Did it learn walls, or only this room?",
            "Press [ to revisit earlier champions, and see where each one gets stuck.",
            "Choose the nilsson preset and press X: programs usually grow even when they stop "
            "improving.",
            "Type a program of your own. Can you beat (IF n east north)?",
        ),
    )

    def pace(self, params: Params) -> float:
        return 0.5

    def length(self, params: Params) -> int:
        return 0 if params.typed else params.generations

    def first_evaluations(self, params: Params) -> int:
        return 1 if params.typed else params.population

    def prepare(self, params: Params) -> Params:
        typed = read_program(params.program) if params.program.strip() else None
        return params.having_read(typed=typed)

    def suggestions(self, name: str, params: Params) -> list[str]:
        return ["", "north", "(IF n east north)", HAND_WRITTEN]

    def chart(self, moment: Now) -> Chart:
        state, params = moment.state, moment.params
        most = highest_score(state.room, state.starts, params.moves)
        lines = [Line("best", "green"), Line("mean", "blue"), Line("size", "purple", "nodes")]
        lines = lines[:1] if params.typed else lines
        lines += [Line("tested", "red", "test room")] * (params.test_room != "none")
        problem = state.room, state.starts, params.moves
        search = RandomSearch(guess, problem, large_only=True, most_guesses=200_000)
        return Chart(
            "Fitness" if params.typed else "Fitness and size",
            tuple(lines),
            low=0,
            levels=(Level("perfect", most),),
            random_search=None if params.typed else search,
        )

    def control(self, params: Params) -> Control | None:
        return None if params.typed else no_selection(params, "best")

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        lit = [Symbol("wall, or true", "orange"), Symbol("way to the move", "blue", None)]
        if view.second:
            main = [Symbol("used", "green"), Symbol("never reached", "ghost")]
        else:
            main = [Symbol("visited", SWEPT, "square"), Symbol("missed", "red", "cross")]
            lit.append(Symbol("folded away", "ghost", "triangle"))
        return main if view.compact else main + lit

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        draw_whole = draw_bloat if view.second else draw_walk
        (draw_compact if view.compact else draw_whole)(canvas, moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        return narrate(moment, view)

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        return interaction.on_pointer(pointer, moment, view)

    @key("x", "Show the whole tree, then the pruned tree")
    def toggle_tree(self, moment: Now, view: View) -> Response:
        return replace(view, second=not view.second)

    @key("[", "Show an earlier champion", by=-1)
    @key("]", "A later champion", by=1)
    def revisit(self, moment: Now, view: View, by: int) -> Response:
        chosen = selected_generation(moment.state, view)
        shown = moment.state.generation if chosen is None else chosen
        return interaction.show_generation(shown + by, moment.state, view)

    @key("o", "Try it in another room")
    def change_room(self, moment: Now, view: View) -> Response:
        return Change("test_room", interaction.next_room(moment.params))

    @key("k", "Stop the robot, or let it move")
    def toggle_hold(self, moment: Now, view: View) -> Response:
        if Placement.of(view).held < 0:
            return self.hold(moment, view, 0)
        moves = current_progress(shown_demonstration(moment, view), view).count
        return interaction.paused_at(replace(view, seconds=moves / STRIDE), NOWHERE)

    @key("j", "Go back one move", by=-1)
    @key("l", "Go forward one move", by=1)
    def hold(self, moment: Now, view: View, by: int) -> Response:
        moves = current_progress(shown_demonstration(moment, view), view).count
        return interaction.paused_at(view, max(0, moves + by))

    @key("ctrl+c", "Copy the program")
    def copy(self, moment: Now, view: View) -> Response:
        return Export(notation(shown_demonstration(moment, view).program))

    def paste(self, source: Source, moment: Now, view: View) -> Response:
        return Change("program", notation(read_program(decode(source))))


SCENE = Robot()
