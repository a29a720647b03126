"""Users' files: plain objects, saving and a stuck file in the real window, and marking a class."""

import runpy
from functools import partial
from pathlib import Path
from subprocess import check_output
from time import perf_counter
from timeit import repeat

import numpy as np

import sandbox
from sandbox import process_start
from sandbox.core.recipe import Recipe
from sandbox.core.run import begin
from sandbox.formats.files import asset
from sandbox.user_scenes import open_scene
from sandbox.user_scenes.pool import stop_processes
from sandbox.window.loop import HERTZ
from tests.benchmarks.harness import verdict
from tests.benchmarks.screen import loop, real_screen, turn, wait_for
from tests.support.commands import LAUNCH

AGENTS = """
import random
class Agent:
    def __init__(self): self.x, self.y = random.random(), random.random()
def init(): return [Agent() for _ in range(1000)]
def step(agents):
    for agent in agents:
        agent.x += random.random() - 0.5
    return agents
def metrics(agents): return {"first": agents[0].x}
"""
STUCK = """
def init(): return 0
def step(n): return n + 1
def draw(canvas, n): canvas.text(n, (300, 300))
def {}(state): return sum(range(10**13)) if state > 4 else state + 1
"""
ANSWER = """
from helper import score
from sandbox import bits
genome = bits(10)
population = 10
generations = 5
def fitness(genes): return score(genes)
"""
STEPS = 3000
MOST_TIMES_BARE = 15  # a twentieth of the 300 that copying at every step cost
FILES, SEEDS = 100, 5


def written(name, text):
    (path := Path(name).resolve()).parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def seconds_for(function):
    began = perf_counter()
    function()
    return perf_counter() - began


def plain_objects():
    path = written("agents.py", AGENTS)
    file = runpy.run_path(str(path))
    agents = file["init"]()
    bare = seconds_for(lambda: [file["metrics"](file["step"](agents)) for _ in range(STEPS)])
    sandbox.run(path, steps=0)
    ours = seconds_for(lambda: sandbox.run(path, steps=STEPS))
    figures = f"{1000 * ours / STEPS:.2f} ms a step, {ours / bare:.1f}× the bare loop"
    met = ours / bare <= MOST_TIMES_BARE
    print(f"1,000 plain objects: {figures}", verdict(f"{MOST_TIMES_BARE}×", met))


def show(screen, path):
    player = screen.ui.player
    player.files.add(scene := open_scene(path))
    player.show(Recipe((begin(scene, 0),)), paused=False)


def saving(screen, example):
    text = asset("examples", f"{example}.py").read_text("utf-8")
    show(screen, path := written(f"{process_start.START_METHOD}/{example}.py", text))
    loop(screen, 2)
    session = screen.ui.player.session
    milliseconds = wait_for(
        screen,
        lambda: path.write_text(f'"""Saved:{text.partition(":")[2]}', "utf-8"),
        lambda: session.scene.title == "Saved" and session.playback.arrived,
    )
    work = f"{example} with {process_start.START_METHOD}, save to screen"
    print(f"{work}: {milliseconds / 1000:.2f} s", verdict(1, milliseconds <= 1000))


def stuck(screen, function):
    """Every turn is made to paint, from before the file sticks until after it has been stopped."""
    show(screen, written(f"stuck_{function}.py", STUCK.format(function)))
    wait_for(screen, lambda: None, lambda: screen.ui.player.session.step >= 1)
    end = perf_counter() + 6
    times = []
    while perf_counter() < end:
        screen.ui.invalidate()
        times.append(1000 * seconds_for(lambda: turn(screen)))
    usual = np.percentile(times, 95)
    figures = f"{usual:.1f} ms a frame at the 95th percentile, and {max(times):.0f} at worst"
    print(f"Stuck in {function}: {figures}", verdict(16.7, usual <= 1000 / HERTZ))


def marking():
    files = [written(f"{number}/answer.py", ANSWER) for number in range(FILES)]
    for number in range(FILES):
        written(f"{number}/helper.py", f"def score(genes): return {number} + genes.sum()")
    began = perf_counter()
    rows = sandbox.sweep(files, seeds=SEEDS, jobs=2)
    seconds = perf_counter() - began
    assert len(rows) == FILES * SEEDS and not any(row["error"] for row in rows)
    each = seconds / FILES
    figures = f"{seconds:.1f} s, or {each:.2f} s a file, runs included"
    name = f"Marking {FILES} files of {SEEDS} seeds on 2 cores with {process_start.START_METHOD}"
    print(f"{name}: {figures}", verdict(0.3, each < 0.3))


def whole_command():
    for subject in asset("examples", "schelling.py"), "darts":
        command = partial(check_output, [*LAUNCH, "simulate", subject, "--steps=1"])
        seconds = min(repeat(command, number=1, repeat=10))
        print(f"One step of {Path(subject).name}, with the command's start: {seconds:.2f} s")


def report(options):
    methods = dict.fromkeys([process_start.START_METHOD, "spawn"])
    if options.only in "objects":
        plain_objects()
    if options.only in "command":
        whole_command()
    if options.only in "window":
        with real_screen() as screen:
            stuck(screen, "draw")
            stuck(screen, "step")
            for process_start.START_METHOD in methods:
                stop_processes()
                saving(screen, "schelling")
                saving(screen, "queens")
    if options.only in "marking":
        for process_start.START_METHOD in methods:
            marking()
