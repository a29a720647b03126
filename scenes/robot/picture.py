"""The robot in its room, beside the program that drives it."""

from functools import lru_cache, partial
from textwrap import shorten

from sandbox.core.canvas import BODY, SMALL, Canvas, Colour, Tint, draw_card
from sandbox.core.geometry import Box
from sandbox.core.view import View
from sandbox.core.words import count
from sandbox.kernels.robot.programs import MOVED, MOVES, SENSORS, Program, notation, run
from sandbox.kernels.robot.rooms import Room
from sandbox.kernels.robot.simplify import simplify
from scenes.common.headline import headline
from scenes.common.widgets import heading
from scenes.robot.room import draw_room, draw_sensors
from scenes.robot.rules import Rule, as_rules
from scenes.robot.shown import (
    Demonstration,
    Now,
    current_progress,
    scores,
    selected_generation,
    shown_demonstration,
    stored_generations,
)
from scenes.robot.trees import draw_running, draw_silhouette

LINE = 30  # the least height of a rule
FEW = 26  # a program with at most this many nodes is never folded
BELOW = 226  # points under the room, for the sensors and the rules


@lru_cache(32)
def pruned(program: Program, room: Room) -> Program:
    return simplify(program, room.patterns)


def draw_walk(canvas: Canvas, moment: Now, view: View) -> None:
    demonstration, area = shown_demonstration(moment, view), canvas.box.trim(top=4)
    program = demonstration.program
    room = demonstration.room
    now = current_progress(demonstration, view)
    walls = room.senses[now.cell].tolist()
    outcome = run(program, walls)[0]

    shape = room.width / room.height
    width = max(560, min(area.width * 0.52, (area.height - 42 - BELOW) * shape))
    left, right = area.cut_left(width, gap=30)
    left = heading(canvas, left, _title(moment, view, demonstration))
    floor, below = left.cut_top(min(width / shape, left.height - BELOW), gap=8)
    draw_room(canvas, floor, demonstration, now, outcome)

    if below.height > BELOW + 110:  # on a tall viewport the tree has its column to itself
        foot, below = below.cut_bottom(104, gap=8)
    else:
        foot, right = right.cut_bottom(104, gap=6)
    pad, listing = below.cut_left(174, gap=16)
    pad = heading(canvas, pad, "Sensors")
    sensors = canvas.clipped(pad)
    sensors.backdrop((*walls, outcome), partial(draw_sensors, sensors, pad, walls, outcome))
    _draw_rules(canvas, listing, as_rules(program, room), walls)
    tree = heading(canvas, right, f"Its program: {count(len(program), 'node')}")
    draw_running(canvas, tree.inset(6), program, room, walls, FEW)
    if moment.params.typed:
        _draw_text(canvas, foot, program)
    else:
        _draw_champions(canvas, foot, moment, view, demonstration)


def draw_compact(canvas: Canvas, moment: Now, view: View) -> None:
    """The room or, in the second view, the whole tree."""
    demonstration = shown_demonstration(moment, view)
    program, room = demonstration.program, demonstration.room
    if view.second:
        tree = headline(canvas, canvas.box, count(len(program), "node")).inset(8)
        part = canvas.clipped(tree.inset(-8))
        part.backdrop((program, room), partial(draw_silhouette, part, tree, program, room))
        return
    now = current_progress(demonstration, view)
    outcome = run(program, room.senses[now.cell].tolist())[0]
    score = f"{demonstration.score:,} of {demonstration.highest_score:,}"
    words = f"{score}, with {count(len(program), 'node')}"
    floor = headline(canvas, canvas.box, words)
    floor, _ = floor.cut_top(min(floor.height, floor.width * room.height / room.width))
    draw_room(canvas, floor, demonstration, now, outcome, labelled=False)


def _title(moment: Now, view: View, demonstration: Demonstration) -> str:
    generation = selected_generation(moment.state, view)
    who = f"Champion of generation {moment.state.generation if generation is None else generation}"
    score = f"{demonstration.score} of {demonstration.highest_score}"
    return f"{'Typed program' if moment.params.typed else who}: {score}"


def _draw_rules(canvas: Canvas, box: Box, rules: list[Rule], walls: list[bool]) -> None:
    """If they do not all fit, a page of them with the one that applies."""
    active = next(number for number, rule in enumerate(rules) if rule.applies(walls))
    lines = int((box.height - 42) // LINE)
    first = min(active - active % lines, max(0, len(rules) - lines))
    page = rules[first : first + lines]
    part = f"rules {first + 1} to {first + lines} of {len(rules)}"
    box = heading(
        canvas, box, f"Simplified: {part if len(page) < len(rules) else count(len(rules), 'rule')}"
    )
    for number, rule in enumerate(page, first):
        row, box = box.cut_top(min(43.5, box.height / (first + len(page) - number)))
        lit = number == active
        fill: Colour = "blue" if lit else "paper"
        if lit:
            canvas.rect(row.inset(0, 1), fill, radius=8)
        move = MOVES[rule.outcome - MOVED] if rule.outcome >= MOVED else "stay"
        test = f"if {in_words(rule)}" if rule.test else "otherwise" if number else "always"
        words = row.inset(10, 0)
        canvas.text(test, words.at(0, 0.5), SMALL, anchor="left", on=fill, fit=words.width - 76)
        canvas.text(move, words.at(1, 0.5), SMALL, anchor="right", bold=True, on=fill)


def in_words(rule: Rule) -> str:
    groups = [
        " or ".join("not " * (not reads) + SENSORS[sensor] for sensor, reads in group)
        for group in rule.test
    ]
    joint = " and " if len(groups) < 3 else ", "
    return joint.join(f"({group})" if groups[1:] and " or " in group else group for group in groups)


def _draw_champions(
    canvas: Canvas, box: Box, moment: Now, view: View, demonstration: Demonstration
) -> None:
    """A bar for each generation's champion, as high as its score in the room that is shown."""
    state, chosen = moment.state, selected_generation(moment.state, view)
    bars = heading(canvas, box, "Champions so far").trim(bottom=2)
    hint = "[ and ] revisit" if box.width > 440 else "[ ]"
    canvas.text(hint, box.at(1, 1), SMALL, "muted", anchor="right", offset=(0, -18))
    marks = scores(state.champions, demonstration.room, demonstration.starts, demonstration.moves)
    heights = tuple(mark / demonstration.highest_score for mark in marks)
    first = stored_generations(state)[0]
    slots = Box(first, 0, first + max(len(marks), 20), 1)
    strip = canvas.world(slots, bars, stretch=True).clipped()
    strip.zone("champions", slots._replace(right=state.generation + 1))
    lit = (state.generation if chosen is None else chosen) - first
    strip.backdrop((heights, lit), partial(_draw_bars, strip, heights, lit))


def _draw_bars(strip: Canvas, heights: tuple[float, ...], lit: int) -> None:
    slots = strip.box.columns(*[1] * round(strip.box.width), gap=0.14)
    for slot in slots:
        strip.rect(slot, Tint("rule", 0.45))
    for number, (height, slot) in enumerate(zip(heights, slots, strict=False)):
        strip.rect(slot._replace(top=height), "blue" if number == lit else Tint("green", 0.55))
    strip.rect(slots[lit], None, outline="ink", width=3)


def draw_bloat(canvas: Canvas, moment: Now, view: View) -> None:
    """The whole tree, including its unused parts, beside the simplified tree."""
    demonstration = shown_demonstration(moment, view)
    program = demonstration.program
    room = demonstration.room
    short = pruned(demonstration.program, demonstration.room)
    text, trees = canvas.box.trim(top=4).cut_bottom(100, gap=10)
    left, right = trees.columns(1, 1, gap=28)
    whole = heading(canvas, left, f"The whole program: {count(len(program), 'node')}").inset(8)
    part = canvas.clipped(whole.inset(-8))
    part.backdrop((program, room), partial(draw_silhouette, part, whole, program, room))
    walls = room.senses[current_progress(demonstration, view).cell].tolist()
    tree = heading(canvas, right, f"Pruned: {count(len(short), 'node')}")
    draw_running(canvas, tree.inset(6), short, room, walls, 2 * FEW)
    _draw_text(canvas, text, short)


def _draw_text(canvas: Canvas, box: Box, program: Program) -> None:
    draw_card(canvas, box)
    text = shorten(notation(program), int(box.width / 4.4), placeholder=" …")  # three small lines
    canvas.paragraph(text, box.inset(16, 9), BODY + 2)
