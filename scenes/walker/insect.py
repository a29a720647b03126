"""The walker as a solid insect. A projection takes its points from space to the screen."""

import cmath

import numpy as np

from sandbox.core.arrays import Bools, Floats
from sandbox.core.canvas import Canvas, Colour, Tint
from scenes.common.shapes import RING
from scenes.walker.skeleton import Pose

AIR: Colour = "orange"
LIMB = Tint("ink", 0.85, "bag")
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


def draw_shadow(world: Canvas, projection: Floats, pose: Pose, colour: Colour) -> None:
    flat = projection * [[1], [1], [0]]
    world.lines(pose.legs @ flat, colour, 0.4 / world.point[0])
    for centre, radii in SEGMENTS:
        world.polygon(centre @ flat + outline_of(radii, flat), colour)


def draw_insect(
    world: Canvas, projection: Floats, pose: Pose, colour: Colour, parcels: int
) -> None:
    """From its far side to its near side."""
    _draw_legs(world, pose.legs[:3] @ projection, pose.up[:3], colour)
    _draw_face(world, projection, pose, 1)
    for centre, radii in SEGMENTS:
        _draw_shell(
            world,
            pose.placed(centre) @ projection,
            outline_of(radii, pose.axes @ projection),
            colour,
        )
    world.lines(pose.placed(BANDS) @ projection, Tint("ink", 0.3, colour), 0.14 / world.point[0])
    for parcel in range(parcels):
        _draw_parcel(world, projection, pose, np.array([-5.6, 0, 2.5 + parcel * PARCEL[1, 2]]))
    _draw_face(world, projection, pose, -1)
    _draw_legs(world, pose.legs[:2:-1] @ projection, pose.up[:2:-1], colour)


def outline_of(radii: Floats, projection: Floats) -> Floats:
    """Of an ellipsoid, around its centre."""
    seen = radii[:, None] * projection
    return np.asarray(CIRCLE @ np.linalg.cholesky(seen.T @ seen).T)


def _draw_shell(world: Canvas, centre: Floats, outline: Floats, colour: Colour) -> None:
    """Nested ovals, smaller and lighter toward the light."""
    light = outline[len(outline) * 3 // 10]
    world.polygon(centre + outline, Tint("ink", 0.4, colour))
    for size, shine in (0.94, 0), (0.76, 0.16), (0.56, 0.34), (0.3, 0.7):
        tone = Tint("sky" if colour == "blue" else "ghost", shine, colour)
        world.polygon(centre + size * outline + 0.75 * (1 - size) * light, tone)


def _draw_face(world: Canvas, projection: Floats, pose: Pose, side: int) -> None:
    feeler = FEELER * (1, side, 1) + np.outer([0, 0.3, 1], (0, pose.sway, side * pose.sway))
    root, elbow, tip = pose.placed(feeler) @ projection
    world.polygon(_bone(root, elbow, 0.14, 0.11), LIMB)
    world.polygon(_bone(elbow, tip, 0.11, 0.07), LIMB)
    if side < 0:
        eye = pose.placed(EYE[0] * (1, side, 1)) @ projection
        outline = outline_of(EYE[1], projection)
        world.polygon(eye + outline, "card")
        world.polygon(eye + (0.16, 0) + 0.58 * outline, "ink")


def _draw_parcel(world: Canvas, projection: Floats, pose: Pose, at: Floats) -> None:
    (back, near, bottom), (front, far, top) = PARCEL + at
    side = [(back, near, bottom), (front, near, bottom), (front, near, top), (back, near, top)]
    end = [(front, near, bottom), (front, far, bottom), (front, far, top), (front, near, top)]
    lid = [(back, near, top), (front, near, top), (front, far, top), (back, far, top)]
    for face, share in (side, 0.9), (end, 1), (lid, 0.6):
        corners = pose.placed(np.array(face)) @ projection
        world.polygon(corners, Tint("kraft", share, "bag"))
        world.line([*corners, corners[0]], Tint("ink", 0.4, "kraft"), 2)


def _draw_legs(world: Canvas, legs: Floats, up: Bools, colour: Colour) -> None:
    for (hip, knee, foot), raised in zip(legs, up, strict=True):
        tone = AIR if raised else LIMB
        world.polygon(_bone(hip, knee, 0.46, 0.32), tone)
        world.polygon(_bone(knee, foot, 0.32, 0.14), tone)
    world.marks(legs[:, 1], Tint(colour, 0.7, "card"), 0.7 / world.point[0], halo=LIMB)


def _bone(start: Floats, end: Floats, thick: float, thin: float) -> Floats:
    """A limb that tapers, and has round ends."""
    tail, tip = complex(*start.tolist()), complex(*end.tolist())
    cap = CAP * cmath.rect(1, cmath.phase(tip - tail))
    return np.concatenate([tail + thick * cap, tip - thin * cap]).view(float).reshape(-1, 2)
