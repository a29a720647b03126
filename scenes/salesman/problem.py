"""A TSPLIB file, and the optimal tour that may lie beside it. The run never sees that tour."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sandbox.core.arrays import Ints
from sandbox.core.errors import InputError
from sandbox.core.moment import Moment
from sandbox.core.source import Source
from sandbox.formats.files import read_source
from sandbox.formats.tsplib import read_cities, read_tour
from sandbox.kernels.salesman import Params, State
from sandbox.kernels.salesman.cities import Cities

Now = Moment[Params, State]


class Optimum(NamedTuple):
    tour: Ints
    length: float


class Problem(NamedTuple):
    cities: Cities
    optimum: Optimum | None = None
    remark: str = ""  # why a tour file was of no use


def load(source: Source) -> Problem:
    stem = Path(source.name.removesuffix(".gz")).stem
    for name in f"{stem}.opt.tour", f"{stem}.opt.tour.gz":
        if source.path and (beside := source.path.with_name(name)).is_file():
            return _solved(source, beside, beside.stat().st_mtime_ns)
    return Problem(_cities(source))


_cities = lru_cache(4)(read_cities)


@lru_cache(4)
def _solved(source: Source, beside: Path, modified: int) -> Problem:
    cities = _cities(source)
    try:
        tour = read_tour(read_source(beside), cities)
    except InputError as error:
        return Problem(cities, remark=f"No optimum is shown. {error}")
    return Problem(cities, Optimum(tour, float(cities.lengths(tour))))


def optimum(moment: Now) -> Optimum | None:
    """It no longer holds once a city has moved."""
    source = moment.params.file
    return load(source).optimum if source and not moment.state.edited else None
