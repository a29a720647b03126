"""Where the paths have got to, in a sentence."""

import numpy as np

from sandbox.core.words import are, number
from sandbox.kernels import stocks
from scenes.stocks.picture import Now
from scenes.stocks.scale import fatal_shock
from scenes.stocks.theory import fair_price, share_below

MEDIAN = 3  # its column in the past


def tell(moment: Now) -> str:
    state, params = moment.state, moment.params
    when = "At the end" if moment.done else f"At year {state.time:.2f}"
    mean = number(state.values.mean())
    theory = number(stocks.expected(state.time, params))
    if params.model == "vasicek":
        if params.scheme == "euler" and params.reversion * params.dt > 1:
            return f"{when} the mean is {mean}%. As a × dt > 1, Euler overshoots the level."
        return (
            f"{when} the mean rate is {mean}% (theory: {theory}%). "
            "The further out, the harder the pull back."
        )
    if not params.price:
        return "Every change is a share of the price, so a price of 0 stays 0."
    if moment.step == 0:
        return f"Every path starts at {number(params.price)}. How many will end above the rim?"
    if sunk := np.count_nonzero(state.values < 0):
        return (
            f"{sunk:,} of {params.paths:,} prices {'is' if sunk == 1 else 'are'} negative: "
            f"if Z is below {number(fatal_shock(params.dt, params))}, "
            "Euler's straight step loses more than 100%."
        )
    if (option := moment.metrics["option"]) is not None:
        return (
            f"{when} the mean payoff, discounted at {number(100 * params.mean_growth)}% a year, "
            f"is {number(option)}. Theory prices the option at "
            f"{number(fair_price(state.time, params))}."
        )
    if not (params.volatility or (params.jump and params.jump_rate)):
        return f"With no noise every path is the same, plain compound interest: {mean}."
    median = state.past[-1, MEDIAN]
    if median < min(params.price, state.values.mean() / 2):
        return (
            f"{when} the mean is {mean} but the median only {number(median)}: "
            "a few lucky paths carry it."
        )
    if not (moment.done or moment.metrics["touched"]):
        return f"{when} the mean is {mean} (theory: {theory}). No path has passed the rim yet."
    return f"{when}, {_tell_rim(moment)}"


def _tell_rim(moment: Now) -> str:
    """Being above the rim is one thing, and having been there another."""
    state, params = moment.state, moment.params
    above = int(np.count_nonzero(state.values > params.rim))
    fallen = int(np.count_nonzero(state.peaks > params.rim)) - above
    chance = 1 - share_below(np.array([params.rim]), state.time, params)[0]
    now = (
        f"{are(above, params.paths)} above the rim: "
        f"{above / params.paths:.0%}, where theory says {chance:.0%}."
    )
    return f"{now} Another {fallen:,} fell back below it." if fallen else now
