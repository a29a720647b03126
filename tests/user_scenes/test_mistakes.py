"""A mistake is reported at the user's own line, which is marked here."""

import pytest

import sandbox
from sandbox.core.errors import InputError
from sandbox.core.tasks import inline_tasks

SCENE = """
import numpy as np
from sandbox import param
def init(params, rng): return np.zeros((3, 3), int)
def step(state, params, rng): return state
"""
PROBLEM = """
from sandbox import *
genome = permutation(5)
def fitness(genes): return genes[0]
"""
MISTAKES = [
    (SCENE, "def step(s)  # here\n  return s", "SyntaxError"),
    (SCENE, "def step(s):\nreturn s  # here", "IndentationError"),
    (SCENE, "import nompy  # here", "ModuleNotFoundError"),
    (SCENE, "def f(s): return s[9]  # here\ndef step(s): return f(s)", "IndexError"),
    (SCENE, "def step(s): raise SystemExit  # here", "define done"),
    (SCENE, "def step(s, a, b, c): pass  # here", "step(state, params, rng)"),
    (SCENE, "def step(s, params): params.n  # here", "AttributeError"),
    (SCENE, "def init(): pass  # here", "must return"),
    (SCENE, "def init(): return 1\ndef step(x): x += 1  # here", "must return"),
    (SCENE, "def metrics(s): return {'all': s}  # here", "must be one number"),
    (SCENE, "def metrics(s): print(s)  # here", "must return a dict"),
    (SCENE, "def step(s): return s + 1\ndef metrics(s): return {s.max(): 1}  # here", "every step"),
    (SCENE, "def done(s): return s == 0  # here", "ambiguous"),
    (SCENE, "done = False  # here", "must be a function"),
    (SCENE, "def draw(c, s): c.grid(s, ['pinq'])  # here", "kraft, bag, blue"),
    (SCENE, "def draw(c, s): c.line([(0, 0), (1, 1)], (256, 0, 0))  # here", "kraft, bag, blue"),
    (SCENE, "def draw(c, s): c.grid(s + 2, ['red', 'blue'])  # here", "for 0 to 1"),
    (SCENE, "def draw(c, s): c.grid(s[0])  # here", "rows and columns"),
    (SCENE, "def draw(c, s): c.points(s)  # here", "(x, y)"),
    (SCENE, "def draw(c, s): c.circle(1, 2)  # here", "grid, points"),
    (SCENE, "def draw(c, s): c.text('hi')  # here", "canvas.text(words, at"),
    (SCENE, "def draw(c, s): c.points([(0, 1)], shape='blob')  # here", "diamond"),
    (SCENE, "def click(s, x, y): s[x, y, 0] = 1  # here", "IndexError"),
    (SCENE, "class Params:\n  size = param(5)  # here", "--size"),
    (SCENE, "class Params:\n  values = 5  # here", "another name"),
    (SCENE, "class Params:\n  n = param(5, 1, 10)  # here", "low=0"),
    (SCENE, "class Params:\n  n = param(5, 0, 10)  # here", "low=0"),
    (SCENE, "class Params:\n  n = param(5, min=1)  # here", "min"),
    (SCENE, "class Params:\n  n = param(50, low=1, high=10)  # here", "from 1 to 10"),
    (SCENE, "class Params:\n  n = param(5, low=9, high=1)  # here", "below high"),
    (SCENE, "class Params:\n  n = param(1, choices=[1, 2])  # here", "words"),
    (SCENE, "class Params:\n  n = param(5),  # here", "comma"),
    (SCENE, "class Params:  # here\n  def __init__(self): self.n = 1", "n = param(5)"),
    (SCENE, "class params:  # here\n  n = param(5)", "Params"),
    (SCENE, "n = param(5)  # here", "inside"),
    (SCENE, "class Params: n = 5\ndef step(s): return Params.n  # here", "params.n"),
    (SCENE, "def metric(s): return 1  # here", "Call it metrics"),
    (PROBLEM, "def done(genes): return True  # here", "goal ="),
    (SCENE, "SCENE = 3  # here", "Scene class"),
    (SCENE, "def step(s): return input()  # here", "class Params"),
    (SCENE, "def step(s): plt.show()  # here", "define draw"),
    (SCENE, "def init(): return [(n for n in [1])]  # here", "cannot be copied"),
    (SCENE, "minimise = True  # here", "genome and fitness"),
    (SCENE, "seed = 42  # here", "--seed"),
    (PROBLEM, "POP_SIZE = 30  # here", "setting is population"),
    (PROBLEM, "maximise = False  # here", "setting is minimise"),
    (PROBLEM, "class Params:\n  mutation_rate = 0.1  # here", "setting is mutation"),
    (PROBLEM, "class Params:\n  goal = 3  # here", "top of the file"),
    (PROBLEM, "class Params: elite = 2\nelite = 3  # here", "twice"),
    (PROBLEM, "elite = 0.1  # here", "whole number"),
    (PROBLEM, "selection = 'wheel'  # here", "roulette"),
    (PROBLEM, "goal = 0  # here", "minimise = True"),
    (PROBLEM, "def init(): return [0, 1, 2, 3, 4]  # here", "list of individuals"),
    (PROBLEM, "def metrics(genomes): return {'best': 1}  # here", "already"),
    (PROBLEM, "n, pop_size = 1, 30  # here", "setting is population"),
    (PROBLEM, "mutation = 0.1,  # here", "one number"),
    (PROBLEM, "initial_population = [[0, 1, 2, 3, 4]]  # here", "from init"),
    (PROBLEM, "def Mutate(g): return g  # here", "Call it mutate"),
    (PROBLEM, "objectives = ['cost', 'size']  # here", "Name two objectives"),
    (SCENE, "def results(s): return 1  # here", "Call it result"),
    (PROBLEM, "genome = [0, 1]  # here", "bits(n)"),
    (PROBLEM, "genome = reals(3, 5, 1)  # here", "below high"),
    (PROBLEM, "genome = bits(10**9)  # here", "10,000"),
    (PROBLEM, "goal = 'max'  # here", "a number"),
    (PROBLEM, "def fitness(g): return float('nan')  # here", "not nan"),
    (PROBLEM, "def fitness(g): g.sum()  # here", "not None"),
    (PROBLEM, "def fitness(g): return g * 2  # here", "one number"),
    (PROBLEM, "def select(f, n, rng): return [0]  # here", "whole numbers"),
    (PROBLEM, "def cross(a, b, rng): return a, b  # here", "one child"),
    (PROBLEM, "def cross(a, b, rng): return a[:2] + b[2:]  # here", "list(genes)"),
    (
        PROBLEM,
        "def fitness(ga, solution, index): return solution[0]  # here",
        "(genes, params, rng)",
    ),
    (PROBLEM, "def fitness(g): return g[0], g[1]  # here", "objectives = {"),
    (PROBLEM, "def constraints(g): return g[0]  # here", "worse score"),
    (PROBLEM, "gene_space = [0, 1]  # here", "bounds in genome"),
    (PROBLEM, "weights = (-1.0,)  # here", "minimise = True"),
    (PROBLEM, "run(__file__)  # here", "runs itself"),
    (PROBLEM, "def cross(a, b, rng): return [*a[:2], *b[2:]]  # here", "once"),
    (PROBLEM, "def mutate(g, rng): return g[rng.randint(3)]  # here", "Use rng.integers"),
    (PROBLEM, "def fitness(g): return g.mean() ^ 2  # here", "write x**2"),
    (PROBLEM, "goal = 0,001  # here", "with a point"),
    (PROBLEM, "def mutate(g, rng): return [0, 1, 1, 3, 4]  # here", "has no 2"),
    (PROBLEM, "def crossover(a, b, rng): return a  # here", "Call it cross"),
    (PROBLEM, "def mutate(g, rng): g[0] = 1  # here", "not None"),
]


@pytest.mark.parametrize(("start", "slip", "words"), MISTAKES, ids=[m[1][:40] for m in MISTAKES])
def test_it_is_reported_at_its_line(start, slip, words, write):
    path = write(start + slip)
    line = 1 + path.read_text().partition("# here")[0].count("\n")
    with pytest.raises(InputError) as caught, inline_tasks():
        sandbox.check(path)
    assert str(caught.value).startswith(f"mine.py, line {line}: ") and words in str(caught.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "There is no init"),
        (SCENE + "import time\ndef step(s): return time.perf_counter()", "two different runs"),
        (SCENE + "def step(s, clock=(n for n in range(99))): return next(clock)", "After a rewind"),
        (SCENE + "class Params: n = param(1, low=0)\ndef init(p): return 1 / p.n", "With n = 0"),
    ],
)
def test_check_finds_what_no_one_line_shows(text, words, write):
    with pytest.raises(InputError, match=words):
        sandbox.check(write(text))
