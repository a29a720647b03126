"""The mouse and the keys. They change how the tree is looked at, never the tree."""

from dataclasses import replace

from sandbox.core.view import Pointer, View
from sandbox.kernels.tree import State
from scenes.common.camera import steer
from scenes.tree.lists import ROWS_SHOWN, first_shown
from scenes.tree.look import chosen_row
from scenes.tree.regions import map_of, nearest_row

PANES = "Points", "Rows", "Rules"
NEAREST, FURTHEST = 300, 100_000  # points of the diagram across the camera
REMEMBERED = 200  # folds


def pane(view: View) -> str:
    return "Rules" if view.second else "Rows" if view.option("rows", False) else "Points"


def point(pointer: Pointer, state: State, view: View) -> View | None:
    zone, index, notches = pointer.zone, pointer.index, round(pointer.notches)
    if zone == "tree" or (zone in ("fork", "folded") and pointer.kind == "scroll"):
        return steer(pointer, view, NEAREST, FURTHEST)
    if pointer.kind == "scroll" and zone == "example":
        return view.choosing(
            row=first_shown(view, "row", state.table.rows, ROWS_SHOWN) - 2 * notches
        )
    if pointer.kind == "scroll" and zone == "rules":
        return view.choosing(rule=first_shown(view, "rule", int(state.score[0]), 1) - notches)
    if pointer.kind != "press":
        return None
    if zone == "pane":
        return replace(view, second=PANES[index] == "Rules").choosing(rows=PANES[index] == "Rows")
    if zone == "axis":
        name = ("across", "up")[index]
        return view.choosing(**{name: view.option(name, 0) + (-1 if pointer.other else 1)})
    if zone in ("fork", "folded"):
        return _fold(view, index, shut=zone == "fork")
    if zone == "rules":
        return None
    row = nearest_row(map_of(state, view), pointer.x, pointer.y) if zone == "map" else index
    return _follow(state, view, None if row == view.selected else row)


def press(key: str, state: State, view: View) -> View:
    if key == "x":
        return replace(view, second=not view.second)
    if key == "d":
        return replace(view, second=False).choosing(rows=pane(view) != "Rows")
    if key in ("j", "k"):
        row = chosen_row(state, view)
        row = 0 if row is None else (row + (1 if key == "j" else -1)) % state.table.rows
        return _follow(state, view, row)
    unfolded = key == "u" and not view.option("unfolded", False)
    view = replace(view, camera=None, selected=view.selected if key == "u" else None)
    return view.choosing(opened=(), folded=(), unfolded=unfolded)


def _fold(view: View, node: int, shut: bool) -> View:
    opened, folded = (
        tuple(other for other in view.option(name, ()) if other != node)[-REMEMBERED:]
        for name in ("opened", "folded")
    )
    return view.choosing(opened=opened + (node,) * (not shut), folded=folded + (node,) * shut)


def _follow(state: State, view: View, row: int | None) -> View:
    """Its way is unfolded, and the list of rows scrolls to it."""
    if row is None:
        return replace(view, selected=None)
    first = first_shown(view, "row", state.table.rows, ROWS_SHOWN)
    first = min(max(first, row - ROWS_SHOWN + 1), row)
    return replace(view, selected=row).choosing(row=first, folded=())
