"""One step of each method that adapts its steps: CMA-ES, the (1+1) strategy and DE."""

import numpy as np

from sandbox.core.canvas import Canvas, Colour
from sandbox.core.words import count, number
from sandbox.kernels import cma
from sandbox.kernels.optimisers import FAILURE, SUCCESS, Trials, Tries
from scenes.common.tags import Tag, draw_tags
from scenes.common.working import Equation, Term
from scenes.strategies.picture import (
    FAINT,
    SAMPLE,
    Now,
    draw_cloud,
    draw_samples,
    ellipse,
    elongation,
    outline,
)
from scenes.strategies.working import Working, comparison, draw_chosen, point


def cma_es(moment: Now, chosen: int) -> Working:
    state, old, new = moment.state, moment.before.cloud, moment.state.cloud
    ranked, adapt = state.record, moment.params.adapt
    assert old and new and isinstance(ranked, np.ndarray)
    rates = cma.learning_rates(moment.params.dimensions, len(ranked))
    same = (moment.params.problem.clip(ranked) == state.samples[chosen]).all(axis=1)
    rank = int(same.argmax())
    x, growth = ranked[rank], cma.sigma_factor(new.path_sigma, rates)
    path = float(np.linalg.norm(new.path_sigma)) / rates.expected
    both = np.array([old.mean, x, new.mean])
    mean = Term("m", point(old.mean, both), "blue")
    sigma = Term("σ", number(old.sigma))
    y = Term("y", point((x - old.mean) / old.sigma))
    y_mean = Term("Σ w y", point((new.mean - old.mean) / old.sigma), "green")
    place = Term("rank", f"{rank + 1} of {len(ranked)}")
    cost = Term("f(x)", number(state.sample_costs[chosen]), SAMPLE.colour)
    shares = [
        Term("keep", number(1 - rates.c_1 - rates.c_mu * rates.weights.sum(), 2), "blue"),
        Term("c₁", number(rates.c_1, 2), "purple"),
        Term("cμ", number(rates.c_mu, 2), "green"),
    ]
    mixture: list[Term | str] = [shares[0], "C +", shares[1], "p pᵀ +", shares[2], "Σ w y yᵀ"]
    ratios = f"{number(elongation(old), 2)} to {number(elongation(new), 2)}"
    equations = [
        Equation("x", [mean, "+", sigma, "·", y], point(x, both), "orange", "Draw y from N(0, C)"),
        Equation(
            "w", [cost, "→", place], number(rates.weights[rank], 2), "green", "Weigh by rank", ":"
        ),
        Equation("m′", [mean, "+", sigma, "·", y_mean], point(new.mean, both), "blue", "Move"),
        Equation(
            "σ′",
            [sigma, "·", Term("growth", number(growth), "purple")],
            number(old.sigma * growth),
            "purple",
            f"The path is {number(path, 2)} times as long as a random one",
        ),
        Equation("C′", mixture, "", "blue", "Mix the old shape, the path p and the steps y")
        if adapt
        else Equation("C′", [Term("I", "round")], "", "blue", "Adapt is off"),
    ]
    sentences = [
        f"{count(len(ranked), 'sample')} are drawn from a normal distribution around the mean m.",
        f"The best {rates.mu} get positive weights. Only their order matters, not their heights.",
        f"The mean moves to the weighted average of the best {rates.mu}.",
        "The mean's recent steps went the same way, so the step size σ grows."
        if growth > 1
        else "The mean's recent steps were short or cancelled out, so the step size σ shrinks.",
        f"The cloud stretches along the good steps. Its length ÷ width goes from {ratios}."
        if adapt
        else "Adapt is off, so the cloud stays round.",
    ]
    resized = ellipse(new.mean[:2], (old.sigma * growth) ** 2 * old.covariance[:2, :2])
    moved = outline(old) + (new.mean - old.mean)[:2]
    rims = [outline(old), outline(old), moved, resized, outline(new)]

    def draw(world: Canvas, stage: int) -> None:
        world.line(rims[max(stage - 1, 0)], FAINT, 2.5, dash=8)
        draw_cloud(world, rims[stage])
        draw_samples(world, ranked)
        if stage == 0:
            world.arrow(old.mean[:2], x[:2], SAMPLE.colour)
        else:
            world.marks(ranked[: rates.mu, :2], "green", 22, halo="card")
        if stage >= 2:
            world.arrow(old.mean[:2], new.mean[:2], "blue", 6)
        world.marks(x[:2], "ink", 36, "ring")
        if stage == 1:
            colours: list[Colour] = ["green" if w > 0 else "orange" for w in rates.weights[:12]]
            tags = [Tag(str(i + 1), c, ranked[i, :2], clearance=16) for i, c in enumerate(colours)]
            draw_tags(world, tags)

    return Working(equations, sentences, np.vstack([ranked[:, :2], *rims]), draw)


def one_plus_one(moment: Now, chosen: int) -> Working:
    state, tries, adapt = moment.state, moment.state.record, moment.params.adapt
    assert isinstance(tries, Tries)
    x, parent, sigma = state.samples[chosen], tries.parents[chosen], tries.sigmas[chosen]
    success, both = bool(tries.accepted[chosen]), np.array([x, parent])
    factor = (SUCCESS if success else FAILURE) if adapt else 1
    size, z = Term("σ", number(sigma)), Term("z", point((x - parent) / sigma))
    step: list[Term | str] = [Term("p", point(parent, both), "blue"), "+", size, "·", z]
    costs = state.sample_costs[chosen], tries.parent_costs[chosen]
    equations = [
        Equation("x", step, point(x, both), "orange", "Take a normal step from the parent p"),
        comparison(costs[0], "p", costs[1], "keep x" if success else "keep p", "Keep the lower"),
        Equation(
            "σ′",
            [size, "·", Term("factor", number(factor), "purple")],
            number(sigma * factor),
            "purple",
            "The one-fifth rule",
        ),
    ]
    change = "A success makes σ larger." if success else "A failure makes σ a little smaller."
    sentences = [
        "One parent has one child, which is a random step away from it.",
        "The child is no worse, so it becomes the parent."
        if success
        else "The child is worse, so it is thrown away.",
        f"{change} It is steady when one child in five succeeds."
        if adapt
        else "Adapt is off, so the step size never changes.",
    ]
    kept = (x if success else parent)[:2]
    old = ellipse(parent[:2], sigma**2 * np.eye(2))
    new = ellipse(kept, (sigma * factor) ** 2 * np.eye(2))

    def draw(world: Canvas, stage: int) -> None:
        world.line(old, FAINT, 2.5, dash=8)
        draw_cloud(world, new if stage == 2 else old)
        world.arrow(parent[:2], x[:2], SAMPLE.colour)
        draw_chosen(world, x)
        world.marks(kept if stage else parent[:2], "blue", 22, halo="card")
        tags = Tag("p", "blue", parent[:2], clearance=16), Tag("x", "orange", x[:2], clearance=22)
        draw_tags(world, tags)

    return Working(equations, sentences, np.vstack([both[:, :2], old, new]), draw)


def differential_evolution(moment: Now, chosen: int) -> Working:
    state, before, trials = moment.state, moment.before, moment.state.record
    assert isinstance(trials, Trials)
    a, b, c = before.points[trials.donors[chosen]]
    target = before.points[trials.targets[chosen]]
    target_cost = before.costs[trials.targets[chosen]]
    mutant, x, cost = trials.mutants[chosen], state.samples[chosen], state.sample_costs[chosen]
    places = np.array([a, b, c, mutant, target, x])[:, :2]
    weight, difference = Term("F", number(moment.params.weight)), point(b - c, places)
    base = Term("a", point(a, places), "blue")
    taken = int(trials.crossed[chosen].sum())
    parents = Term("v", point(mutant, places), "purple"), Term("t", point(target, places), "blue")
    equations = [
        Equation(
            "v",
            [base, "+", weight, "·", Term("(b − c)", difference, "purple")],
            point(mutant, places),
            "purple",
            "Make a mutant from three other members",
        ),
        Equation("x", [parents[0], "or", parents[1]], point(x, places), "orange", "Gene by gene"),
        comparison(
            cost, "t", target_cost, "keep x" if cost <= target_cost else "keep t", "Keep the lower"
        ),
    ]
    sentences = [
        "The step is the difference between two members, so it shrinks as the population gathers.",
        f"The trial x takes {taken} of its {len(x)} genes from the mutant v, "
        + ("and none from the target t." if taken == len(x) else "and the rest from the target t."),
        "The trial is no worse than its target, so it takes the target's place."
        if cost <= target_cost
        else "The trial is worse than its target, so the target stays.",
    ]

    def draw(world: Canvas, stage: int) -> None:
        world.marks(before.points[:, :2], FAINT, 13)
        world.arrow(c[:2], b[:2], "purple", 3)
        world.arrow(a[:2], mutant[:2], "purple", 6)
        world.marks(places[:3], "blue", 18, halo="card")
        tags = [
            Tag(name, "blue", at, clearance=14) for name, at in zip("abc", places, strict=False)
        ]
        tags.append(Tag("v", "purple", mutant[:2], clearance=22))
        if stage:
            world.line([target[:2], x[:2]], SAMPLE.colour, 3, dash=8)
            world.marks(target[:2], "blue", 18, halo="card")
            draw_chosen(world, x)
            tags.append(Tag("t", "blue", target[:2], clearance=14))
            tags.append(Tag("x", "orange", x[:2], (0, -1), clearance=22))
        draw_tags(world, tags)

    return Working(equations, sentences, places, draw)
