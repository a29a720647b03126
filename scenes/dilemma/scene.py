"""Dilemma: selfish players, bred only for their own score, learn to cooperate."""

from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Line, Symbol
from sandbox.core.commands import key
from sandbox.core.scene import Notes, Preset, Response, Scene
from sandbox.core.view import Pointer, View
from sandbox.core.words import number
from sandbox.kernels import dilemma
from sandbox.kernels.dilemma import Params, State
from scenes.dilemma import picture
from scenes.dilemma.board import OUTCOMES, Now
from scenes.dilemma.explain import Strategies
from scenes.dilemma.game import Match

OUTCOME_NAMES = "both cooperate", "cooperates alone", "defects alone", "both defect"
MOODS = (  # when each game is the commonest
    "{}% of games are mutual cooperation, though each player is bred for its own score alone.",
    "One side is exploited in {}% of games: trust is not yet rewarded.",
    "{}% of games are mutual defection: safe for each, and poor for all.",
)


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
            "Scores are so close that a plain wheel hardly selects", {"selection": "roulette"}
        ),
        "crowd": Preset("A hundred players", {"population": 100}),
    }
    notes = Notes(
        "Two prisoners each cooperate (C) or defect (D). Whatever the other does, defecting pays "
        "more; yet two who cooperate do better than two who defect. Here they meet again and "
        "again. A genome gives a move for each history of the last three games, and assumes three "
        "more before the start. Defection often spreads first, until players appear who return "
        "kindness and punish betrayal.",
        (
            "temptation > reward > punishment > sucker's payoff",
            "fitness = total payoff / moves played",
            "expected children = 1 + (fitness − mean) / σ, from 0 to 2",
        ),
        (
            "Press G and play the champion. Can you do better than by always cooperating?",
            "Choose classic opponents: the champion learns to exploit some, and beats tit for tat.",
            "Set rounds to 1. With no future to protect, cooperation dies out.",
            "Press N a few times: only some runs dip into defection before they climb.",
            "Most of the champion's genes are pale: a match never looks them up, so they drift.",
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

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        return [Symbol(*pair, "square") for pair in zip(OUTCOME_NAMES, OUTCOMES, strict=True)]

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        picture.draw(canvas, moment, view)

    def narrate(self, moment: Now, view: View) -> str:
        facts = moment.metrics
        best, mean, rival = (number(facts[name] or 0) for name in ("best", "mean", "tit_for_tat"))
        kind = f"{100 * (facts['cooperation'] or 0):.0f}% of moves are C"
        if moment.step == 0:
            return f"The first generation's tables are random: {kind}, for {mean} points a move."
        if moment.params.opponents == "classic":
            lead = "At the end" if moment.done else "Against the classics"
            ahead = (facts["best"] or 0) > (facts["tit_for_tat"] or 0)
            verb = "matching" if best == rival else "beating" if ahead else "short of"
            return f"{lead} the champion scores {best} a move, {verb} tit for tat's {rival}."
        trust, suckered, exploiting, distrust = moment.state.outcomes.mean(axis=0).tolist()
        shares = [trust, suckered + exploiting, distrust]
        mood = shares.index(max(shares))
        if moment.done:
            end = ("cooperation leads", "exploitation leads", "defection leads")[mood]
            return f"At the end {end}: {kind}, and the mean payoff is {mean}."
        return MOODS[mood].format(round(100 * shares[mood]))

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
