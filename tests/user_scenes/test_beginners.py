"""Files as beginners write them keep the contract: they repeat, rewind exactly and draw."""

import ast
import random

import numpy as np
import pytest

import sandbox
from sandbox.core.states import digest
from sandbox.user_scenes.syntax import needs_seeding

FILES = {
    "a number": """
        def init(): return 1
        def step(x): return 2 * x
    """,
    "lists changed in place, and no return": """
        import random
        def init(params): return [[random.randint(0, 1) for _ in range(6)] for _ in range(5)]
        def step(grid, params): grid[random.randrange(5)][random.randrange(6)] ^= 1
    """,
    "numpy's global generator": """
        import numpy as np
        def init(params, rng): return np.random.rand(30, 2)
        def step(xy, params, rng):
            xy += np.random.randn(30, 2)
            return xy
    """,
    "generators of its own": """
        from random import Random, gauss
        import numpy as np
        rng, other = np.random.default_rng(), Random()
        PLACES = rng.random(5)
        def init(): return PLACES
        def step(x):
            x += rng.normal() + other.random() + gauss(0, 1) + np.random.default_rng().random()
            return x
    """,
    "generators with no seed, made as it runs": """
        import random
        import numpy as np
        def init(): return [random.Random(), 0]
        def step(state):
            random.seed()
            state[1] += state[0].random() + random.random() + np.random.RandomState().rand()
    """,
    "agents": """
        import random
        class Ant:
            def __init__(self): self.x, self.seen = 0.0, {"home"}
        def init(): return [Ant() for _ in range(4)]
        def step(ants):
            for ant in ants:
                ant.x += random.random()
            return ants
        def draw(canvas, ants):
            ants.pop()
            canvas.points([(ant.x, random.random()) for ant in ants], ["red", "blue", "red"])
            canvas.text(len(ants), (100, 100))
    """,
    "agents that know their world and each other": """
        class Agent:
            def __init__(self, world): self.world, self.wealth, self.partner = world, 1, None
        class World:
            def __init__(self): self.agents = [Agent(self) for _ in range(50)]
        def init(): return World()
        def step(world, rng):
            for agent in world.agents:
                agent.partner = rng.choice(world.agents)
                agent.partner.wealth += 1
    """,
    "a number that outgrows a float": """
        def init(): return 10**100
        def step(x): return x * 10**100
    """,
    "a dataclass, and one for Params": """
        from __future__ import annotations
        from dataclasses import dataclass
        @dataclass
        class Params:
            rate: float = 1
            wrap: bool = True
        @dataclass
        class World:
            prey: float
            foxes: float
        def init(params): return World(10, 2)
        def step(world, params):
            world.prey += params.rate
            return world
    """,
    "a set of cells": """
        def init(): return {(0, 1), (1, 1), (2, 1)}
        def step(cells, rng): return cells | {tuple(rng.integers(9, size=2).tolist())}
    """,
    "a tuple, with heat": """
        from numpy import *
        def init(rng): return rng.normal(size=(8, 8)), 0
        def step(state): return roll(state[0], 1), state[1] + 1
        def metrics(state): return state[0][0].mean()
    """,
    "text": """
        def init(): return "A"
        def step(word): return word.replace("A", "AB")
    """,
    "plain values, choices and a method in Params": """
        from sandbox import param
        class Params:
            n = 3
            chance = 0.5
            way = param("up", choices=["up", "down"], live=True)
            pull = param(1, low=0, high=2.5)
            SIGNS = {"up": 1, "down": -1}
            def sign(self): return self.SIGNS[self.way]
        def init(p): return {"x": 0.0, "log": []}
        def step(s, p):
            s["x"] += p.sign() * p.n * p.pull
            s["log"].append(s["x"])
            return s
        def metrics(s): return {"x": s["x"], "far": s["x"] > 3, "none": float("nan")}
        def narrate(s): return s["x"]
        def done(s): return s["x"] > 10
    """,
    "colours by value, and the Canvas itself": """
        import numpy as np
        def init(rng): return rng.choice([-1, 1], (4, 9))
        def step(spins): return -spins
        def draw(canvas, spins):
            canvas.grid(spins, {-1: "sky", 1: "ink"})
            canvas.world((0, 0, 1, 1)).rect((0, 0, 0.1, 0.1), "red")
        def click(spins, x, y): spins[y, x] *= -1
    """,
    "real genes, noise and a parameter": """
        import random
        from sandbox import param, reals
        class Params:
            centre = param(1.0, low=-2, high=2)
            population = 12
        genome = reals(3, -5, 5)
        def fitness(genes, params):
            genes -= params.centre
            return random.random() / 10 - sum(genes**2)
        def mutate(genes, rng): return genes + rng.normal(0, 4, 3)
    """,
}


@pytest.mark.parametrize("name", FILES)
def test_it_keeps_the_contract(name, write):
    path = write(FILES[name])
    sandbox.check(path)
    run = sandbox.run(path, seed=1, steps=3)
    assert digest(run[0].state) != digest(run[1].state)


def test_global_generators_follow_the_seed_and_are_left_as_they_were(write):
    path = write(FILES["generators of its own"])
    before = random.getstate(), np.random.get_state()[1].tolist(), np.random.default_rng  # noqa: NPY002
    one, again, other = (sandbox.run(path, seed=seed, steps=2).metrics for seed in (1, 1, 2))
    assert one == again != other
    assert before == (random.getstate(), np.random.get_state()[1].tolist(), np.random.default_rng)  # noqa: NPY002


@pytest.mark.parametrize(
    "way",
    [
        "import random as r; x = r.random()",
        "from random import gauss; x = gauss(0, 1)",
        "import numpy as np; x = np.random.rand()",
        "from numpy import random as r; x = r.rand()",
        "from numpy.random import rand; x = rand()",
        "from numpy import matlib; x = matlib.rand(1).item()",
        "import numpy as np; rng = np.random.default_rng(); x = rng.random()",
        "import numpy as np; x = getattr(np, 'ran' + 'dom').rand()",
        "import statistics; [x] = statistics.NormalDist().samples(1)",
        "import dice; x = dice.throw()",
    ],
)
def test_each_way_to_a_global_generator_follows_the_seed(way, write):
    write("from random import random as throw", "dice.py")
    path = write(f"def init(): return 0.0\ndef step(x):\n    {way}\n    return x")
    one, again, other = (sandbox.run(path, seed=seed, steps=2).metrics for seed in (1, 1, 2))
    assert one == again != other


def test_a_file_that_is_spared_the_seeding_has_the_same_run(write):
    text = "import numpy\ndef init(): return 0\ndef step(x, params, rng): return x + rng.random()"
    seeded = f"import random\n{text}"
    assert not needs_seeding(ast.parse(text)) and needs_seeding(ast.parse(seeded))
    one, other = (sandbox.run(write(each), seed=1, steps=3).metrics for each in (text, seeded))
    assert one == other


def test_a_file_that_seeds_numpy_gets_the_numbers_that_it_gets_alone(write):
    path = write("""
        import numpy as np
        np.random.seed(42)
        X = np.random.rand()
        def init(): return X
        def step(x): return x
    """)
    assert sandbox.run(path, steps=0)[0].state == np.random.RandomState(42).rand()


def test_types_labels_and_ranges_are_filled_in(write):
    path = write(FILES["plain values, choices and a method in Params"])
    specs = sandbox.run(path, steps=0)[0].params.specs()
    found = {name: (s.label, s.kind, s.low, s.high, s.live) for name, s in specs.items()}
    assert found == {
        "n": ("N", "int", 1, 30, False),
        "chance": ("Chance", "float", 0, 1, False),
        "way": ("Way", "choice", None, None, True),
        "pull": ("Pull", "float", 0, 2.5, False),
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_may_import_its_neighbour(encoding, write):
    write("START = 7", "neighbour_of_mine.py")
    text = (
        "from neighbour_of_mine import START\ndef init(): return START # é\ndef step(x): return x"
    )
    assert sandbox.run(write(text, encoding=encoding), steps=0)[0].state == 7
