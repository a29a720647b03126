"""Random programs and rooms for the robot."""

from hypothesis import strategies as st

from sandbox.kernels.robot.programs import ARITY, IF, NAMES
from sandbox.kernels.robot.rooms import ROOMS, Room


def _call(trees):
    def with_parts(code):
        return st.tuples(st.just(bytes([code])), *[trees] * ARITY[code]).map(b"".join)

    return st.integers(IF, len(NAMES) - 1).flatmap(with_parts)


def _walled(rows):
    return Room(("#" * 12, *(f"#{row}#" for row in rows), "#" * 12))


programs = st.recursive(
    st.integers(0, IF - 1).map(lambda code: bytes([code])), _call, max_leaves=30
)
_rows = st.lists(st.text(".#", min_size=10, max_size=10), min_size=8, max_size=8)
rooms = st.sampled_from(list(ROOMS.values())) | _rows.map(_walled).filter(lambda r: len(r.free))
