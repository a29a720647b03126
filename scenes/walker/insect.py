"""The walker as a solid insect: x is ahead, y to its left and z up, in lengths of one push."""

from dataclasses import dataclass

import numpy as np

from sandbox.core.arrays import Floats
from sandbox.core.canvas import Canvas, Colour, Tint
from scenes.common.shapes import RING
from scenes.walker.cast import tick
from scenes.walker.stride import Stride

AIR: Colour = "orange"
LIMB = Tint("ink", 0.85, "bag")
SIDES = np.repeat([1, -1], 3)
HIPS = np.column_stack([np.tile([1.7, 0, -1.7], 2), 1.1 * SIDES, np.zeros(6)])
STANCE = np.column_stack([np.tile([7.4, 0, -7.4], 2), np.tile([6.4, 9, 6.4], 2) * SIDES])
FEMUR, TIBIA = 5.6, 6.4
STANDING, LYING, STEP = 3.6, 1.5, 2.0  # the heights of the body, and of a foot in mid-swing
SEGMENTS = (  # a centre and three radii, for the abdomen, the thorax and the head
    np.array([(-6.0, 0, 0.5), (4.2, 2.7, 2.4)]),
    np.array([(0.0, 0, 0.2), (2.8, 1.7, 1.6)]),
    np.array([(4.2, 0, 0.5), (1.9, 1.7, 1.5)]),
)
EYE = np.array([(4.9, 1.15, 1.15), (0.62, 0.5, 0.62)])
FEELER = np.array([(5.5, 0.5, 1.3), (7.2, 1.5, 3.3), (10.0, 2.8, 2.9)])
PARCEL = np.array([(-1.9, -1.3, 0), (1.9, 1.3, 1.7)])  # two opposite corners
CIRCLE = RING[:-1:2]
CAP = np.exp(1j * np.linspace(np.pi / 2, 3 * np.pi / 2, 6))


def _band(along: float) -> Floats:
    """Over the abdomen, from -1 at its tail to 1 at its waist, as far as it can be seen."""
    centre, radii = SEGMENTS[0]
    around = np.radians(np.linspace(58, 205, 14))
    girth = np.sqrt(1 - along**2) * np.column_stack([np.cos(around), np.sin(around)])
    return np.asarray(centre + radii * np.insert(girth, 0, along, axis=1))


BANDS = np.array([_band(along) for along in (-0.5, -0.1, 0.3)])


def camera(turn: float, tilt: float) -> Floats:
    """From space to the screen, looking down by `tilt` degrees on a walker that is heading
    right, and `turn` degrees towards the viewer."""
    turn, tilt = np.radians([turn, tilt])
    up = np.sin(tilt) * np.array([-np.sin(turn), np.cos(turn), 1 / np.tan(tilt)])
    return np.column_stack([(np.cos(turn), np.sin(turn), 0), up])


@dataclass(frozen=True)
class Pose:
    """Measured from the ground under the thorax."""

    centre: Floats
    axes: Floats  # of the body, which leans when it falls
    legs: Floats  # a hip, a knee and a foot for each
    tones: list[Colour]  # of the legs
    sway: float  # of the feelers

    def placed(self, points: Floats) -> Floats:
        return np.asarray(self.centre + points @ self.axes)


def pose(stride: Stride, time: float) -> Pose:
    along, height = stride.feet(time)
    feet = np.column_stack([STANCE, STEP * height])
    feet[:, 0] += along - stride.travelled(time)
    slump = stride.slump(time)
    axes = np.eye(3)
    axes[:2, 2] = -slump * (height @ STANCE) * (0.008, 0.025)  # towards the legs that are up
    centre = np.array([0, 0, STANDING + slump * (LYING - STANDING)])
    hips = centre + HIPS @ axes
    tones = [AIR if up else LIMB for up in stride.up[tick(time)]]
    legs = np.stack([hips, _knees(hips, feet), feet], axis=1)
    return Pose(centre, axes, legs, tones, 0.5 * np.sin(time * np.pi / 6))


def _knees(hips: Floats, feet: Floats) -> Floats:
    """Where femur meets tibia, by the law of cosines. Knees bend upwards."""
    reach = np.linalg.norm(feet - hips, axis=1, keepdims=True)
    down = (feet - hips) / reach
    out = (0, 0, 1) - down * down[:, 2:]
    out /= np.linalg.norm(out, axis=1, keepdims=True)
    along = (FEMUR**2 - TIBIA**2 + reach**2) / (2 * reach)
    return np.asarray(hips + along * down + np.sqrt(np.maximum(FEMUR**2 - along**2, 0)) * out)


def draw_shadow(world: Canvas, lens: Floats, pose: Pose, colour: Colour) -> None:
    flat = lens * [[1], [1], [0]]
    world.lines(pose.legs @ flat, colour, 0.4 / world.point[0])
    for centre, radii in SEGMENTS:
        world.polygon(centre @ flat + _outline(radii, flat), colour)


def draw_insect(world: Canvas, lens: Floats, pose: Pose, colour: Colour, parcels: int) -> None:
    """From its far side to its near side."""
    _draw_legs(world, pose.legs[:3] @ lens, pose.tones[:3], colour)
    _draw_face(world, lens, pose, 1)
    for centre, radii in SEGMENTS:
        _draw_shell(world, pose.placed(centre) @ lens, _outline(radii, pose.axes @ lens), colour)
    world.lines(pose.placed(BANDS) @ lens, Tint("ink", 0.3, colour), 0.14 / world.point[0])
    for parcel in range(parcels):
        _draw_parcel(world, lens, pose, np.array([-5.6, 0, 2.5 + parcel * PARCEL[1, 2]]))
    _draw_face(world, lens, pose, -1)
    _draw_legs(world, pose.legs[:2:-1] @ lens, pose.tones[:2:-1], colour)


def draw_sketch(world: Canvas, lens: Floats, pose: Pose, colour: Colour) -> None:
    """Too small for detail."""
    legs = pose.legs @ lens
    width = max(2, 0.55 / world.point[0])
    world.lines(legs[:3], colour, width)
    for centre, radii in SEGMENTS:
        world.polygon(pose.placed(centre) @ lens + _outline(radii, pose.axes @ lens)[::2], colour)
    world.lines(pose.placed(np.array([FEELER, FEELER * (1, -1, 1)])) @ lens, colour, width / 2)
    world.lines(legs[3:], Tint("ink", 0.45, colour), width)


def _outline(radii: Floats, lens: Floats) -> Floats:
    """Of an ellipsoid, around its centre."""
    seen = radii[:, None] * lens
    return np.asarray(CIRCLE @ np.linalg.cholesky(seen.T @ seen).T)


def _draw_shell(world: Canvas, centre: Floats, outline: Floats, colour: Colour) -> None:
    """Ever smaller and lighter towards the light."""
    light = outline[len(outline) * 3 // 10]
    world.polygon(centre + outline, Tint("ink", 0.4, colour))
    for size, shine in (0.94, 0), (0.76, 0.16), (0.56, 0.34), (0.3, 0.7):
        tone = Tint("sky" if colour == "blue" else "ghost", shine, colour)
        world.polygon(centre + size * outline + 0.75 * (1 - size) * light, tone)


def _draw_face(world: Canvas, lens: Floats, pose: Pose, side: int) -> None:
    feeler = FEELER * (1, side, 1) + np.outer([0, 0.3, 1], (0, pose.sway, side * pose.sway))
    root, elbow, tip = pose.placed(feeler) @ lens
    world.polygon(_bone(root, elbow, 0.14, 0.11), LIMB)
    world.polygon(_bone(elbow, tip, 0.11, 0.07), LIMB)
    if side < 0:
        eye = pose.placed(EYE[0] * (1, side, 1)) @ lens
        world.polygon(eye + _outline(EYE[1], lens), "card")
        world.polygon(eye + (0.16, 0) + 0.58 * _outline(EYE[1], lens), "ink")


def _draw_parcel(world: Canvas, lens: Floats, pose: Pose, at: Floats) -> None:
    (back, near, bottom), (front, far, top) = PARCEL + at
    side = [(back, near, bottom), (front, near, bottom), (front, near, top), (back, near, top)]
    end = [(front, near, bottom), (front, far, bottom), (front, far, top), (front, near, top)]
    lid = [(back, near, top), (front, near, top), (front, far, top), (back, far, top)]
    for face, share in (side, 0.9), (end, 1), (lid, 0.6):
        corners = pose.placed(np.array(face)) @ lens
        world.polygon(corners, Tint("kraft", share, "bag"))
        world.line([*corners, corners[0]], Tint("ink", 0.4, "kraft"), 2)


def _draw_legs(world: Canvas, legs: Floats, tones: list[Colour], colour: Colour) -> None:
    for (hip, knee, foot), tone in zip(legs, tones, strict=True):
        world.polygon(_bone(hip, knee, 0.46, 0.32), tone)
        world.polygon(_bone(knee, foot, 0.32, 0.14), tone)
        world.polygon(knee + 0.5 * CIRCLE[::2], tone)
        world.polygon(knee + 0.24 * CIRCLE[::2], Tint(colour, 0.6, "card"))


def _bone(start: Floats, end: Floats, thick: float, thin: float) -> Floats:
    """It tapers, and has round ends."""
    tail, tip = complex(*start), complex(*end)
    cap = CAP * np.exp(1j * np.angle(tip - tail))
    outline = np.concatenate([tail + thick * cap, tip - thin * cap])
    return np.column_stack([outline.real, outline.imag])
