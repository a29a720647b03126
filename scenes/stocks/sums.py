"""The parts of one step, each as an equation that holds the step's own numbers."""

import math
from typing import NamedTuple

from sandbox.core.canvas import Colour
from sandbox.core.words import number
from sandbox.kernels import stocks
from sandbox.kernels.stocks import Params
from scenes.common.signed import signed
from scenes.common.working import Equation, Term

Terms = list[Term | str]
TREND: Colour = "blue"
NOISE: Colour = "orange"
JUMP: Colour = "green"


class Move(NamedTuple):
    """What one path did in the step on screen."""

    dt: float
    z: float
    jumps: int
    old: float
    new: float


class Stage(NamedTuple):
    name: str
    equation: Equation
    reached: float  # the price or rate, with the parts so far
    sentence: str


def work(move: Move, params: Params) -> list[Stage]:
    return (_work_rate if params.model == "vasicek" else _work_price)(move, params)


def _work_price(move: Move, params: Params) -> list[Stage]:
    exact, dt = params.scheme == "exact", signed("dt", move.dt)
    mu, sigma = signed("μ", params.drift), signed("σ", params.volatility)
    trend = (params.drift - exact * params.volatility**2 / 2) * move.dt
    noise = params.volatility * math.sqrt(move.dt) * move.z
    leap = (1 + params.jump) ** move.jumps
    grow = math.exp if exact else lambda change: 1 + change
    halved = Term("σ²/2", number(params.volatility**2 / 2, 4))
    parts: Terms = [signed("trend", trend, TREND), "+", signed("noise", noise, NOISE)]
    stages = [
        Stage(
            "Trend",
            Equation(
                "trend",
                ["(", mu, "−", halved, ")", dt] if exact else [mu, "×", dt],
                number(trend, 4),
                TREND,
                "The same for every path",
            ),
            move.old * grow(trend),
            f"With no luck either way, the price would change by {_percent(grow(trend) - 1)}.",
        ),
        _noise_stage([sigma, "×", signed("√dt", math.sqrt(move.dt))], move, noise)._replace(
            reached=move.old * grow(trend + noise)
        ),
    ]
    if params.jump:
        terms: Terms = ["(1 +", signed("J", params.jump), ") ^", signed("N", move.jumps, JUMP)]
        chance = -math.expm1(-params.jump_rate * move.dt)
        outcome = f"N = {move.jumps} came up" if move.jumps else "none came this time"
        stages.append(
            Stage(
                "Jump",
                Equation("jump", terms, number(leap, 4), JUMP, "N jumps fall in this step"),
                move.new,
                f"The chance of a jump in a step is {number(100 * chance, 2)}%, and {outcome}.",
            )
        )
    factors: Terms = [signed("S", move.old, digits=5), "exp(" if exact else "(1 +", *parts, ")"]
    factors += [signed("jump", leap, JUMP)] * bool(params.jump)
    total = Equation("S′", factors, number(move.new, 5), "purple", "The new price")
    return [*stages, Stage("Price", total, move.new, _verdict(move, grow(trend + noise), exact))]


def _verdict(move: Move, factor: float, exact: bool) -> str:
    change = f"The price goes from {number(move.old, 5)} to {number(move.new, 5)}"
    if factor < 0:
        return f"{change}: Euler's factor is {number(factor)}, where exp would stay above 0."
    if not move.old:
        return "Every change is a share of the price, so a price of 0 stays 0."
    if exact:
        return f"{change}. An exp is always positive, so it can never pass below 0."
    return f"{change}. Euler's 1 + x stands in for exp(x), which is fair while x is small."


def _work_rate(move: Move, params: Params) -> list[Stage]:
    a, exact = params.reversion, params.scheme == "exact"
    share = -math.expm1(-a * move.dt) if exact else a * move.dt
    root = math.sqrt(stocks.settled(move.dt, a) if exact else move.dt)
    pull, noise = share * (params.level - move.old), params.noise * root * move.z
    rate = signed("r", move.old, digits=5)
    gap: Terms = ["(", signed("b", params.level), "−", rate, ")"]
    parts: Terms = [rate, "+", signed("pull", pull, TREND), "+", signed("noise", noise, NOISE)]
    spread = signed("√v" if exact else "√dt", root)
    return [
        Stage(
            "Pull",
            Equation(
                "pull",
                [*gap, "×", signed("k" if exact else "a dt", share)],
                number(pull, 4),
                TREND,
                "Toward the level" + ", with k = 1 − exp(−a dt)" * exact,
            ),
            move.old + pull,
            f"The rate is pulled {number(100 * share)}% of the way back to its level.",
        ),
        _noise_stage(
            [signed("s", params.noise), "×", spread],
            move,
            noise,
            ", with v = (1 − exp(−2a dt)) / 2a" * exact,
        ),
        Stage(
            "Rate",
            Equation("r′", parts, number(move.new, 5), "purple", "The new rate"),
            move.new,
            f"The rate goes from {number(move.old, 5)}% to {number(move.new, 5)}%. "
            "Noise is added, so a rate can pass below 0.",
        ),
    ]


def _noise_stage(size: Terms, move: Move, noise: float, aside: str = "") -> Stage:
    terms = [*size, "×", signed("Z", move.z, NOISE)]
    equation = Equation("noise", terms, number(noise, 4), NOISE, f"Its own luck{aside}")
    effect = "is good luck" if noise > 0 else "is bad luck" if noise else "counts for nothing"
    sentence = f"This path drew Z = {number(move.z)} from the bell curve, which {effect}."
    return Stage("Noise", equation, move.new, sentence)


def _percent(share: float) -> str:
    return f"{'+' * (share > 0)}{number(100 * share)}%"
