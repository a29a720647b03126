"""The map: what the search knows in orange, under the best tour in blue."""

from functools import partial

import numpy as np

from sandbox.core.arrays import Floats, Ints
from sandbox.core.canvas import SMALL, Canvas, Colour, Tint, draw_card
from sandbox.core.geometry import Box
from sandbox.core.view import Pointer, View
from sandbox.kernels.salesman import FEWEST, Search, State
from sandbox.kernels.salesman.cities import Cities
from sandbox.kernels.salesman.colony import Colony
from sandbox.kernels.salesman.local import LocalSearch
from scenes.common.ant import ANT, places_along_paths
from scenes.salesman.problem import Now, optimum

BUILT = 0.85  # the ants are home after this share of the first outing
MOST_EDGE_LENGTH = 45  # the most total length of edges that a frame can draw, in map widths
FEW = 100  # the most cities for which unmarked edges, and the building of tours, are shown
MOST_ANTS = 25
SHADES = 6
FADED = 0.01  # of the way from τmin to τmax


def draw_map(canvas: Canvas, moment: Now, view: View) -> None:
    state, cities, search = moment.state, moment.state.cities, moment.state.search
    seen = clamped_camera(view.camera, cities.frame) or cities.frame
    world = map_card(canvas, canvas.box.trim(top=6), seen)
    world.zone("map", world.box.inset(-16 * world.point[0]))
    if not len(cities):
        world.text("Click to place a city", world.box.centre, 40, "muted")
        return
    busy = is_building(state, view)
    shown = cities.places.tobytes(), search.tours.tobytes(), state.best.tobytes()
    key = "salesman", *shown, moment.params, moment.step, busy, view.second, view.compact
    world.backdrop(key, partial(_draw_still, world, moment, view, busy))
    if busy:
        _draw_building(world, cities, search.tours[:MOST_ANTS], view.fraction / BUILT)
    elif isinstance(search, Colony) and len(cities) > 1:
        _draw_marching(world, cities, from_first(state.best), view.seconds)
    if view.hover and view.hover.zone == "map":
        _draw_hover(world, cities, view.hover)


def _draw_hover(world: Canvas, cities: Cities, pointer: Pointer) -> None:
    if (city := pointer.picks(cities.places)) is not None:
        (x, y), words = cities.places[city], f"city {cities.numbers[city]}"
        world.marks((x, y), "ink", 40, "ring")
        inner = world.box.inset(50 * world.point[0])
        side = 1 if y < world.box.centre[1] else -1
        at = min(max(x, inner.left), inner.right), y
        world.text(words, at, SMALL, offset=(0, 42 * side), backing="paper")


def map_card(canvas: Canvas, card: Box, seen: Box) -> Canvas:
    draw_card(canvas, card)
    return canvas.clipped(card.inset(5)).world(seen, card.inset(18))


def clamped_camera(camera: Box | None, frame: Box) -> Box | None:
    """The camera, kept over the map. It is None if it shows the whole map."""
    if not camera or min(camera.width / frame.width, camera.height / frame.height) > 0.99:
        return None
    x, y = np.clip(camera.centre, frame[:2], frame[2:]).tolist()
    return Box.centred((x, y), camera.width, camera.height)


def is_animated(state: State) -> bool:
    """The first outing is slow enough to watch the ants build their tours."""
    first = isinstance(state.search, Colony) and state.search.outing == 0
    return first and FEWEST <= len(state.cities) <= FEW and not state.edited


def is_building(state: State, view: View) -> bool:
    return is_animated(state) and view.fraction < BUILT


def route(cities: Cities, tour: Ints) -> Floats:
    return np.asarray(cities.places[np.append(tour, tour[:1])])


def from_first(tour: Ints) -> Ints:
    """The tour from a fixed city and direction, so that ants stay put when a part changes."""
    ring = np.roll(tour, -tour.argmin())
    return ring if ring[1] <= ring[-1] else np.roll(ring[::-1], 1)


def line_scale(cities: Cities) -> float:
    """Lines and dots get thinner as there are more cities."""
    return float(np.clip(np.sqrt(70 / max(len(cities), 1)), 0.42, 1))


def draw_cities(world: Canvas, cities: Cities, size: float = 18) -> None:
    world.marks(cities.places, "ink", size * line_scale(cities), halo="card")


def _draw_still(world: Canvas, moment: Now, view: View, bare: bool) -> None:
    state, cities = moment.state, moment.state.cities
    if view.second and (known := optimum(moment)):
        draw_edges(world, cities, tour_edges(known.tour), Tint("green", 0.6, "card"), 18)
    elif not bare and not isinstance(state.search, LocalSearch):
        _draw_trails(world, cities, state.search)
    if not bare:
        tangled = edge_lengths(cities, tour_edges(state.best)).sum() > MOST_EDGE_LENGTH
        width = 1 if tangled else max(3, 6 * line_scale(cities)) * (1.7 if view.compact else 1)
        world.line(route(cities, state.best), "blue", width)
    draw_cities(world, cities)


def tour_edges(tours: Ints) -> Ints:
    """A row of two cities for each edge."""
    return np.stack([tours, np.roll(tours, -1, axis=-1)], axis=-1).reshape(-1, 2)


def draw_edges(world: Canvas, cities: Cities, edges: Ints, colour: Colour, width: float) -> None:
    world.lines(cities.places[edges], colour, max(1, width * line_scale(cities)))


def edge_lengths(cities: Cities, edges: Ints) -> Floats:
    """The edges' lengths on the map, as shares of its longer side."""
    apart = cities.places[edges[:, 0]] - cities.places[edges[:, 1]]
    return np.asarray(np.hypot(*apart.T) / max(cities.frame.width, cities.frame.height))


def _draw_trails(world: Canvas, cities: Cities, search: Search) -> None:
    """The strongest edges, and the shortest of equals, up to a limit on their total length."""
    edges, strengths = _pheromone(search) if isinstance(search, Colony) else _usage(search.tours)
    ink = edge_lengths(cities, edges)
    order = np.lexsort([ink, -strengths])
    order = order[np.cumsum(ink[order]) < MOST_EDGE_LENGTH]
    edges, shades = edges[order], np.round(strengths[order] * SHADES)
    for shade in range(SHADES + 1):
        alike = edges[shades == shade]
        crowded = len(alike) > 1.5 * len(cities)  # wide lines would then merge
        colour = Tint("orange", 0.3 + 0.3 * shade / SHADES, "card")
        draw_edges(world, cities, alike, colour, 1 if crowded else 1 + 17 * shade / SHADES)


def _pheromone(colony: Colony) -> tuple[Ints, Floats]:
    """Edges and their strengths from 0 to 1. Unmarked edges are shown until they have faded."""
    pheromone = colony.pheromone
    floor = pheromone.floor * colony.ceiling
    places, amounts = pheromone.marked, pheromone.amounts
    if pheromone.cities <= FEW:
        amounts = pheromone.table().ravel()
        places = np.arange(len(amounts))
    edges = np.column_stack(np.divmod(places, pheromone.cities))
    strengths = (amounts - floor) / (colony.ceiling - floor)
    shown = (edges[:, 0] < edges[:, 1]) & (strengths > FADED)
    return edges[shown], strengths[shown]


def _usage(tours: Ints) -> tuple[Ints, Floats]:
    """Edges, and the share of the tours that use each."""
    cities = tours.shape[1]
    sample = tours[:: 1 + tours.size // 20_000].astype(int)
    ends = tour_edges(sample)
    codes, uses = np.unique(ends.min(axis=1) * cities + ends.max(axis=1), return_counts=True)
    return np.column_stack(np.divmod(codes, cities)), np.minimum(uses / len(sample), 1)


def _draw_building(world: Canvas, cities: Cities, tours: Ints, fraction: float) -> None:
    """Every ant on its own tour, and the path of the first ant so far."""
    rings, moves = np.hstack([tours, tours[:, :1]]), fraction * len(cities)
    places, headings = places_along_paths(cities.places, rings, np.full(len(rings), moves))
    come = cities.places[rings[0, : int(moves) + 1]]
    world.line(np.vstack([come, places[0]]), "red", max(3, 5 * line_scale(cities)))
    world.marks(places[1:], "muted", 40, ANT, headings=headings[1:])
    world.marks(places[0], "red", 58, ANT, headings=headings[0], halo="card")


def _draw_marching(world: Canvas, cities: Cities, tour: Ints, seconds: float) -> None:
    """Ants spaced evenly along the tour."""
    ring, count = np.append(tour, tour[0]), min(len(tour), MOST_ANTS) // 3 + 1
    walked = np.append(0, np.cumsum(edge_lengths(cities, tour_edges(tour))))
    laps = (np.arange(count) / count + seconds / (20 + len(tour) / 2)) % 1
    moves = np.interp(laps * walked[-1], walked, np.arange(len(ring)))
    places, headings = places_along_paths(cities.places, np.tile(ring, (count, 1)), moves)
    world.marks(
        places, "red", max(34, 50 * line_scale(cities)), ANT, headings=headings, halo="card"
    )
