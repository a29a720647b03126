"""Explain, whichever way the next step is taken: cell by cell, or by HashLife."""

from dataclasses import replace
from functools import lru_cache

from sandbox.core.canvas import Canvas
from sandbox.core.chart import Symbol
from sandbox.core.scene import Response
from sandbox.core.view import Pointer, View
from sandbox.core.words import count
from sandbox.kernels.life.convert import as_quadtree
from sandbox.kernels.life.plane import Plane
from sandbox.kernels.life.quadtree import Quadtree
from sandbox.kernels.life.squares import SIDE
from scenes.life import futures, repeats
from scenes.life.camera import camera, steered
from scenes.life.explain import Fates
from scenes.life.futures import GENERATIONS
from scenes.life.look import Now, amount, present, symbols

STAGES = "Squares", "Repeats", "Future", "Double"
SQUARES, REPEATS, FUTURE, DOUBLE = range(4)


class FatesOrLeap(Fates):
    idea = "Explain: how the next step is worked out"
    mouse = (
        "Click a cell to follow it, and drag to reach another patch. In a leap, the wheel zooms."
    )

    def stages(self, moment: Now) -> tuple[str, ...]:
        return STAGES if _quadtree(moment) else super().stages(moment)

    def legend(self, moment: Now, view: View) -> list[Symbol]:
        return symbols(moment.params.law) if _quadtree(moment) else super().legend(moment, view)

    def draw(self, canvas: Canvas, moment: Now, view: View) -> None:
        board = _quadtree(moment)
        if board is None:
            super().draw(canvas, moment, view)
        elif view.stage == FUTURE:
            futures.draw_future(canvas, board, moment.params.law)
        elif view.stage == DOUBLE:
            futures.draw_double(canvas, board, moment.params.law)
        else:
            cut = repeats.cut_of(board, moment, view)
            repeats.draw_squares(canvas, board, cut, revealed=view.stage == REPEATS)

    def narrate(self, moment: Now, view: View) -> str:
        board = _quadtree(moment)
        if board is None:
            return super().narrate(moment, view)
        if view.stage == FUTURE:
            return (
                f"Nothing outside can reach the middle in {GENERATIONS} generations, "
                "so its future is worked out once, and kept."
            )
        if view.stage == DOUBLE:
            return _doubling(moment.params.leap)
        cut = repeats.cut_of(board, moment, view)
        live, different = cut.copies.total(), len(cut.copies)
        if view.stage == SQUARES:
            return (
                "Cut the plane into quarters, and again wherever there is life. "
                f"Here, {count(live, 'square')} of side {amount(1 << cut.level)}."
            )
        if not cut.repetitive:
            leaves = repeats.copies_in(board)[0]
            return (
                f"Squares of side {SIDE} with life: {amount(leaves.total(), 15)}. "
                f"Different ones: {len(leaves):,}. Only those are stored and worked out."
            )
        return (
            f"Of {live} squares in view, {count(different, 'kind')}. "
            "Those with the same letter are stored once, and worked out once."
        )

    def pointer(self, pointer: Pointer, moment: Now, view: View) -> Response:
        board = _quadtree(moment)
        if board is None:
            return super().pointer(pointer, moment, view)
        return steered(replace(pointer, box=camera(moment, view)), board, view)


def _quadtree(moment: Now) -> Quadtree | None:
    board = present(moment).board
    if isinstance(board, Plane) and moment.params.leap:  # it has only just been raised
        return _converted(board)
    return board if isinstance(board, Quadtree) else None


_converted = lru_cache(1)(as_quadtree)


def _doubling(power: int) -> str:
    more = power - futures.SMALLEST + 1  # doublings beyond the one on stage
    words = "Twice as wide sees twice as far."
    if more == 0:
        return words
    if more < 0:
        return f"{words} This step needs only {count(2**power, 'generation')}, so it stops short."
    return f"{words} Double {count(more, 'more time')} for {amount(2**power)} generations."
