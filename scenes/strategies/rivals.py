"""One step of each rival: the genetic algorithm, the swarm, annealing and random search."""

import numpy as np

from sandbox.core.canvas import Canvas, Colour
from sandbox.core.geometry import Box
from sandbox.core.words import number
from sandbox.kernels import annealing
from sandbox.kernels.optimisers import FIRST_SIGMA, TOURNAMENT, Births, Flights, Tries
from sandbox.kernels.swarm import INERTIA, PULL
from scenes.common.tags import Tag, draw_tags
from scenes.common.working import Equation, Term, format_fixed, format_pair
from scenes.strategies.picture import (
    BEST,
    FAINT,
    SAMPLE,
    Now,
    draw_cloud,
    draw_samples,
    ellipse,
)
from scenes.strategies.working import Working, comparison, draw_chosen, point


def genetic_algorithm(moment: Now, chosen: int) -> Working:
    state, before, births = moment.state, moment.before, moment.state.record
    assert isinstance(births, Births)
    entrants, parents = births.entrants[chosen], births.parents[chosen]
    a, b = before.points[parents]
    blend, step, x = births.blends[chosen], births.mutations[chosen], state.samples[chosen]
    cost, survived = state.sample_costs[chosen], births.survived[chosen]
    places = np.array([a, b, blend, x])[:, :2]
    shares = np.divide(blend - a, b - a, out=np.zeros_like(a), where=a != b)
    first, second = (", ".join(map(_short, before.costs[row])) for row in entrants)
    mixture: list[Term | str] = [Term("a", point(a, places), "blue"), "+"]
    mixture += [
        Term("u", format_pair(shares[:2], 2)),
        "·",
        Term("(b − a)", point(b - a, places), "blue"),
    ]
    equations = [
        Equation(
            "a, b",
            [Term("lowest of", first, "blue"), "and", Term("lowest of", second, "blue")],
            " and ".join(map(_short, before.costs[parents])),
            "blue",
            "Hold two tournaments",
            ":",
        ),
        Equation("c", mixture, point(blend, places), "purple", "Draw each u from −0.5 to 1.5"),
        Equation(
            "x",
            [Term("c", point(blend, places), "purple"), "+", Term("step", point(step, places))],
            point(x, places),
            "orange",
            "Some genes take a normal step",
        ),
        comparison(
            cost, "worst kept", births.worst_kept, "lives" if survived else "dies", "Keep the best"
        ),
    ]
    mutated = np.count_nonzero(step)
    size = len(before.points)
    sentences = [
        f"Each parent is the lowest of {TOURNAMENT} members that are picked at random.",
        "Each gene of the child lies between its parents' genes, or a little beyond them."
        if (a != b).any()
        else "Both parents are at the same point, so the child is there too.",
        f"Each gene mutates with a chance of 1 in {len(x)}. Here {mutated or 'none'} did.",
        f"The best {size} of the members and children live on. This child is "
        + ("one of them." if survived else "not one of them."),
    ]
    rivals = before.points[entrants.ravel(), :2]
    reach = Box.around([1.5 * a[:2] - 0.5 * b[:2], 1.5 * b[:2] - 0.5 * a[:2]])

    def draw(world: Canvas, stage: int) -> None:
        world.marks((state if stage == 3 else before).points[:, :2], FAINT, 13)
        if stage == 0:
            world.marks(rivals, "blue", 26, "ring")
        if stage == 1:
            world.rect(reach, "purple", alpha=0.14)
            world.rect(reach, None, outline="purple", width=2)
        world.marks(places[:2], "blue", 18, halo="card")
        tags = [Tag("a", "blue", a[:2], clearance=16), Tag("b", "blue", b[:2], clearance=16)]
        if stage in (1, 2):
            world.marks(blend[:2], "purple", 18, halo="card")
            tags.append(Tag("c", "purple", blend[:2], clearance=22))
        if stage == 2:
            world.arrow(blend[:2], x[:2], SAMPLE.colour)
        if stage >= 2:
            draw_chosen(world, x)
            tags.append(Tag("x", "orange", x[:2], (0, -1), clearance=22))
        draw_tags(world, tags)

    return Working(equations, sentences, np.vstack([places, reach.corners]), draw, rivals)


def _short(cost: float) -> str:
    """Six of them must fit on one line."""
    return (
        number(cost, 2) if abs(cost) < 1e4 else f"{cost:.1e}".replace("e+0", "e").replace("-", "−")
    )


def particle_swarm(moment: Now, chosen: int) -> Working:
    state, before, flights = moment.state, moment.before, moment.state.record
    assert isinstance(flights, Flights)
    assert before.positions is not None and before.velocities is not None
    particle = flights.particles[chosen]
    start, own_best = before.positions[particle], before.points[particle]
    x, cost, own_cost = state.samples[chosen], state.sample_costs[chosen], before.costs[particle]
    carried, own, swarm = (each[chosen, :2] for each in flights[1:])
    arrows = np.array([carried, PULL * own, PULL * swarm])
    chain = np.cumsum([start[:2], *arrows], axis=0)
    places = np.vstack([chain, own_best[:2], before.best[:2]])
    kept = Term("kept", point(carried, places), "purple")
    pull = Term("pull", point(PULL * (own + swarm), places), "green")
    velocity = Term("v", point(before.velocities[particle], places))
    pulls: list[Term | str] = [Term("c", number(PULL)), "· ("]
    pulls += [Term("r₁ (p − s)", point(own, places), "blue"), "+"]
    pulls += [Term("r₂ (g − s)", point(swarm, places), "green"), ")"]
    moves: list[Term | str] = [Term("s", point(start, places)), "+", kept, "+", pull]
    equations = [
        Equation(
            "kept",
            [Term("w", number(INERTIA)), "·", velocity],
            kept.value,
            "purple",
            "Keep some of the velocity",
        ),
        Equation("pull", pulls, pull.value, "green", "Each r is random, from 0 to 1"),
        Equation("x", moves, point(chain[-1], places), "orange", "Move from the start s"),
        comparison(
            cost, "p", own_cost, "p ← x" if cost <= own_cost else "keep p", "Keep the lower"
        ),
    ]
    sentences = [
        "The particle starts at s, and keeps most of the velocity that it had.",
        "It is pulled toward its own best place p, and toward the swarm's best place g.",
        "The three arrows add up to its move."
        if np.allclose(chain[-1], x[:2])
        else "The three arrows add up to its move, but the edge of the map stops it.",
        "The new place is no worse than its own best, so it becomes its own best."
        if cost <= own_cost
        else "The new place is worse than its own best, so it remembers the old one.",
    ]
    colours: list[Colour] = ["purple", "blue", "green"]

    def draw(world: Canvas, stage: int) -> None:
        world.marks(before.best[:2], BEST.colour, 32, "star", halo="card")
        world.marks(own_best[:2], "blue", 18, halo="card")
        for tail, arrow, colour in zip(chain, arrows[: 3 if stage else 1], colours, strict=False):
            world.arrow(tail, tail + arrow, colour, 5)
        world.marks(start[:2], "ink", 14, halo="card")
        tags = [
            Tag("s", "ink", start[:2], (0, -1), clearance=14),
            Tag("p", "blue", own_best[:2], clearance=16),
            Tag("g", "green", before.best[:2], (1, 0), clearance=20),
        ]
        if stage >= 2:
            draw_chosen(world, x)
            tags.append(Tag("x", "orange", x[:2], clearance=22))
        draw_tags(world, tags)

    return Working(equations, sentences, places, draw)


def simulated_annealing(moment: Now, chosen: int) -> Working:
    state, params, tries = moment.state, moment.params, moment.state.record
    assert isinstance(tries, Tries)
    x, here, sigma = state.samples[chosen], tries.parents[chosen], tries.sigmas[chosen]
    cost = state.sample_costs[chosen]
    old_cost = tries.parent_costs[chosen]
    roll = tries.rolls[chosen]
    accepted, both = tries.accepted[chosen], np.array([x, here])
    first_sigma = FIRST_SIGMA * params.problem.width
    size = Term("σ", number(sigma), "purple")
    step: list[Term | str] = [Term("p", point(here, both), "blue"), "+", size, "·"]
    step.append(Term("z", point((x - here) / sigma)))
    if roll is None:
        test = comparison(cost, "p", old_cost, "accept", "A point that is no worse is accepted")
        verdict = "The sample is no worse, so the searcher moves there."
    else:
        chance = format_fixed(annealing.chance(cost - old_cost, tries.temperature), 3)
        terms: list[Term | str] = [
            Term("roll", format_fixed(roll, 3)),
            Term("vs", "<" if accepted else "≥", "muted"),
            Term("exp(−Δ / T)", chance, "purple"),
        ]
        caption = f"It is worse by Δ = {number(cost - old_cost)}"
        test = Equation("test", terms, "accept" if accepted else "refuse", "green", caption, ":")
        verdict = (
            "A worse sample is accepted if a random roll is below its chance. This one is "
            + ("accepted." if accepted else "refused.")
        )
    equations = [
        Equation(
            "σ",
            [Term("first σ", number(first_sigma)), "·", Term("share", number(sigma / first_sigma))],
            size.value,
            "purple",
            f"The temperature T has fallen to {number(tries.temperature)}",
        ),
        Equation("x", step, point(x, both), "orange", "Take a normal step from the searcher p"),
        test,
    ]
    sentences = [
        f"The step size and the temperature fall on a fixed schedule. "
        f"{moment.before.evaluations / params.budget:.0%} of the budget is used.",
        "The searcher tries a random step of about that size.",
        verdict,
    ]
    rim = ellipse(here[:2], sigma**2 * np.eye(2))

    def draw(world: Canvas, stage: int) -> None:
        draw_cloud(world, rim)
        tags = [Tag("p", "blue", here[:2], clearance=16)]
        if stage:
            world.arrow(here[:2], x[:2], SAMPLE.colour)
            draw_chosen(world, x)
            tags.append(Tag("x", "orange", x[:2], clearance=22))
        world.marks((x if stage == 2 and accepted else here)[:2], "blue", 22, halo="card")
        draw_tags(world, tags)

    return Working(equations, sentences, np.vstack([both[:, :2], rim]), draw)


def random_search(moment: Now, chosen: int) -> Working:
    state, before = moment.state, moment.before
    x, cost = state.samples[chosen], state.sample_costs[chosen]
    better = cost < before.best_cost
    equations = [
        Equation("f(x)", [Term("f(x₁, x₂)", f"f{point(x)}")], number(cost), "orange", "Evaluate"),
        comparison(
            cost, "best", before.best_cost, "better" if better else "no better", "Remember the best"
        ),
    ]
    verdict = "better than" if better else "no better than"
    sentences = [
        "Any point on the map is as likely to be tried as any other.",
        f"This sample is {verdict} the best point that was known before this step.",
    ]

    def draw(world: Canvas, stage: int) -> None:
        draw_samples(world, state.samples)
        draw_chosen(world, x)
        if stage:
            world.marks(before.best[:2], BEST.colour, 28, "star", halo="card")

    return Working(equations, sentences, np.vstack([state.samples[:, :2], before.best[:2]]), draw)
