"""One sentence on how the players treat one another, under the payoffs as they now stand."""

from sandbox.core.words import number
from sandbox.kernels.dilemma import Params
from sandbox.kernels.genetic.breeding import selects
from scenes.common.breeding.controls import LOTTERY
from scenes.dilemma.board import Now

TRUST, EXPLOITATION, DISTRUST = "mutual cooperation", "one-sided", "mutual defection"


def narrate(moment: Now) -> str:
    params = moment.params
    trust, suckered, exploiting, distrust = moment.state.outcomes.mean(axis=0).tolist()
    shares = {TRUST: trust, EXPLOITATION: suckered + exploiting, DISTRUST: distrust}
    commonest = max(shares, key=lambda kind: shares[kind])
    games = f"{shares[commonest]:.0%} of games are {commonest}"
    if fault := broken_rule(params):
        return f"{fault}. {games}."

    mean = number(moment.metrics["mean"] or 0)
    moves = f"{moment.metrics['cooperation']:.0%} of moves are C"
    if moment.step == 0:
        return f"The first generation's tables are random: {moves}, for {mean} points a move."
    if params.opponents == "classic":
        return _against_classics(moment)
    if moment.done:
        leader = {TRUST: "cooperation", EXPLOITATION: "exploitation", DISTRUST: "defection"}
        return f"At the end {leader[commonest]} leads: {moves}, and the mean payoff is {mean}."
    if not selects(params):
        return f"{games}. {LOTTERY}"
    if commonest == TRUST:
        return f"{games}, though each player is bred for its own score alone."
    if commonest == EXPLOITATION:
        temptation, sucker = number(params.temptation), number(params.sucker)
        return f"{games}: the defector gets {temptation}, and the cooperator {sucker}."
    punishment, reward = number(params.punishment), number(params.reward)
    return f"{games}: {punishment} each, where cooperating would pay them {reward}."


def broken_rule(params: Params) -> str:
    """Which of T > R > P > S and 2R > T + S fails, if any does."""
    if params.temptation <= params.reward:
        return "Not a prisoner's dilemma: T > R fails, so betraying a cooperator gains nothing"
    if params.reward <= params.punishment:
        return "Not a prisoner's dilemma: R > P fails, so two defectors lose nothing"
    if params.punishment <= params.sucker:
        return "Not a prisoner's dilemma: P > S fails, so defecting on a defector gains nothing"
    if 2 * params.reward <= params.temptation + params.sucker:
        return "2R > T + S fails, so taking turns to exploit pays no less than cooperating"
    return ""


def _against_classics(moment: Now) -> str:
    best, rival = moment.metrics["best"] or 0, moment.metrics["tit_for_tat"] or 0
    verb = "beating" if best > rival else "short of"
    if number(best) == number(rival):
        verb = "matching"
    lead = "At the end" if moment.done else "Against the classics"
    return (
        f"{lead} the champion scores {number(best)} a move, {verb} tit for tat's {number(rival)}."
    )
