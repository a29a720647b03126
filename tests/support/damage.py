"""Documents with one thing wrong in them."""

from copy import deepcopy

from hypothesis import strategies as st

SCALARS = st.booleans() | st.integers() | st.floats() | st.text(max_size=8)
VALUES = st.recursive(
    SCALARS, lambda part: st.lists(part, max_size=4) | st.dictionaries(st.text(max_size=4), part)
)


def places(value):
    """Every (container, key) in a document."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    return [place for key in keys for place in [(value, key), *places(value[key])]]


@st.composite
def damaged(draw, document):
    document = deepcopy(document)
    options = places(document)
    container, key = options[draw(st.integers(0, len(options) - 1))]
    if draw(st.integers(0, 4)):
        container[key] = draw(SCALARS | VALUES)
    else:
        del container[key]
    return document
