"""What the mouse and the scene's own keys do."""

from dataclasses import replace

import numpy as np

from sandbox.core.actions import Change, Edit
from sandbox.core.scene import Export, Response, Say
from sandbox.core.view import Pointer, View
from sandbox.kernels.robot import Params, State
from sandbox.kernels.robot.programs import notation
from sandbox.kernels.robot.rooms import Room
from scenes.robot.outing import NOWHERE, STRIDE, Now, on_show, remembered, revisited, stride


def point(pointer: Pointer, moment: Now, view: View) -> Response:
    pressed = pointer.kind == "press"
    if pointer.zone == "champions":
        return _revisit(int(pointer.x), moment.state, view) if pressed else None
    if not (pressed or (pointer.kind == "drag" and not pointer.other)):
        return None
    room = on_show(moment, view).room
    cells = _under(pointer, room)
    if pointer.other:
        if not cells or room.walls[cells[0]]:
            return Say("The robot cannot stand in a wall.")
        return replace(view, seconds=0).choosing(start=cells[0], held=NOWHERE)
    if moment.params.test_room != "none":
        return Say("This is the test room. Press O until the robot is home, and draw there.")
    if pressed and not cells:
        return view.choosing(building=True), Say("The outer wall stays where it is.")
    if pressed:
        view = view.choosing(building=not room.walls[cells[0]])
    return _build(cells, moment, view)


def _under(pointer: Pointer, room: Room) -> list[int]:
    """The cells inside the outer wall that the mouse has just crossed."""
    here = pointer.x, pointer.y
    x, y = np.floor(np.linspace(pointer.last if pointer.kind == "drag" else here, here, 48)).T
    inside = (x > 0) & (x < room.width - 1) & (y > 0) & (y < room.height - 1)
    cells = ((room.height - 1 - y) * room.width + x)[inside]
    return list(dict.fromkeys(cells.astype(int).tolist()))


def _build(cells: list[int], moment: Now, view: View) -> Response:
    """Once the run is over, walls are a test of its last champion, who therefore stays on show."""
    state, wall = moment.state, view.option("building", True)
    places = [divmod(cell, state.room.width) for cell in cells if state.room.walls[cell] != wall]
    if places and moment.done and revisited(state, view) is None:
        view = replace(view, selected=state.generation)
    edits = (Edit("build", {"column": column, "row": row, "wall": wall}) for row, column in places)
    return view, *edits


def press(key: str, moment: Now, view: View) -> Response:
    state, outing = moment.state, on_show(moment, view)
    moves, held = stride(outing, view).count, view.option("held", NOWHERE) >= 0
    match key:
        case "x":
            return replace(view, second=not view.second)
        case "[" | "]":
            shown = state.generation if (chosen := revisited(state, view)) is None else chosen
            return _revisit(shown + (1 if key == "]" else -1), state, view)
        case "o":
            return Change("test_room", _next_room(moment.params))
        case "k" if held:
            return replace(view, seconds=moves / STRIDE).choosing(held=NOWHERE)
        case "j" | "k" | "l":
            return view.choosing(held=max(0, moves + "jkl".index(key) - 1))
    return Export(notation(outing.program))


def _next_room(params: Params) -> str:
    names = Params.spec("test_room").choices
    later = (*names[names.index(params.test_room) + 1 :], *names)
    return next(name for name in later if name != params.room)


def _revisit(generation: int, state: State, view: View) -> View:
    """Choosing the latest champion goes back to following the run."""
    earlier = max(generation, remembered(state)[0]) if generation < state.generation else None
    return replace(view, selected=earlier, seconds=0).choosing(held=NOWHERE)
