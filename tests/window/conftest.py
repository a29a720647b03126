import pytest

from tests.support.desktop import virtual_display


@pytest.fixture(scope="module")
def display():
    with virtual_display() as env:
        yield env


@pytest.fixture
def hands(display, tmp_path):
    """As `lecturer`, but through a real X server."""
    from tests.support.hands import hands_on

    with hands_on(display, tmp_path / "captures") as hands:
        yield hands
