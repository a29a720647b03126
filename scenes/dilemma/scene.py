"""Dilemma: selfish players, bred only for their own score, learn to cooperate."""

from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Line, Symbol
from sandbox.core.commands import key
from sandbox.core.scene import Control, Notes, Preset, Response, Scene
from sandbox.core.view import Pointer, View
from sandbox.kernels import dilemma
from sandbox.kernels.dilemma import Params, State
from scenes.common.breeding.controls import no_selection
from scenes.dilemma import picture
from scenes.dilemma.board import OUTCOMES, Now
from scenes.dilemma.explain import Strategies
from scenes.dilemma.game import Match
from scenes.dilemma.narration import narrate

OUTCOME_NAMES = "both cooperate", "cooperates alone", "defects alone", "both defect"


class Dilemma(Scene[Params, State]):
    name, title, topic = "dilemma", "Dilemma", "Evolution"
    idea = "Can selfish prisoners evolve to cooperate?"
    unit = "generation"
    params, kernel = Params, dilemma
    explanation, game = Strategies(), Match()
    choices = (picture.Exhibited,)
    motion = "while playing"
    mouse = "Point at a round of the match to light the history that the champion looks up."
    poster = "default", 0, 12
    presets = {
        "classic": Preset("Bred against eight fixed strategies", {"opponents": "classic"}),
        "long": Preset("Two hundred generations for trust to grow", {"generations": 200}),
        "noisy": Preset("One move in twenty goes wrong", {"noise": 0.05, "generations": 100}),
        "one-shot": Preset("With no next game to fear, defection wins", {"rounds": 1}),
        "roulette": Preset(
            "Scores are close, so a plain wheel seldom finds cooperation", {"selection": "roulette"}
        ),
        "crowd": Preset("A hundred players", {"population": 100}),
    }
    notes = Notes(
        "Two prisoners each cooperate (C) or defect (D). With the usual payoffs defecting pays "
        "more, whatever the other does; yet two who cooperate do better than two who defect. Here "
        "they meet again and again. A genome gives a move for each history of the last three "
        "games, and assumes three more before the start. Defection often spreads first, until "
        "players appear who return kindness and punish betrayal. In the textbook's terms this is "
        "coevolution, with sigma scaling and stochastic universal sampling. T, R, P and S are "
        "the temptation, the reward, the punishment and the sucker's payoff.",
        (
            "T > R > P > S,  2R > T + S",
            "fitness = total payoff / moves played",
            "slice ∝ 1 + (fitness − mean) / σ",
            "(clipped to between 0 and 2)",
        ),
        (
            "Press G and play the champion. Can you do better than by always cooperating?",
            "Choose classic opponents: the champion learns to exploit some, and beats tit for tat.",
            "Set rounds to 1. With no future to protect, cooperation dies out.",
            "Press N a few times: only some runs dip into defection before they climb.",
            "Most of the champion's genes are pale: this match never looks them up.",
        ),
    )

    def pace(self, params: Params) -> float:
        return min(8, max(1.6, params.generations / 35))

    def length(self, params: Params) -> int:
        return params.generations

    def chart(self, moment: Now) -> Chart:
        lines = Line("mean", "blue"), Line("best", "green")
        return Chart(
            "Payoff per move", (*lines, Line("tit_for_tat", "purple", "tit for tat", True))
        )

    def control(self, params: Params) -> Control | None:
        return no_selection(params, "mean")

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        return [Symbol(*pair, "square") for pair in zip(OUTCOME_NAMES, OUTCOMES, strict=True)]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        picture.draw(canvas, moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        return narrate(moment)

    @key("[", "Show the previous opponent", by=-1)
    @key("]", "Show the next opponent", by=1)
    def show_opponent(self, moment: Now, view: View, by: int) -> Response:
        names = picture.opponents(moment)
        place = names.index(picture.opponent(moment, view)) + by
        return view.choosing(picture.Exhibited(place % len(names)))

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        if (pointer.kind, pointer.zone) == ("press", "opponent"):
            return self.press("[]"[pointer.index], moment, view)
        return None


SCENE = Dilemma()
