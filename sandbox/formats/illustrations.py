"""The picture on a slide."""

import io
import warnings
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from sandbox.core.arrays import Array
from sandbox.core.errors import InputError
from sandbox.core.source import Source
from sandbox.formats.files import read_source

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS = 64_000_000


@dataclass(frozen=True, eq=False)
class Illustration:
    """Kept as its file's bytes, which are a small part of its pixels."""

    source: Source
    aspect: float  # width over height

    def pixels(self, width: int, height: int) -> Array:
        """(height, width, RGB)."""
        return _scaled(self, width, height)


def read_illustration(path: Path) -> Illustration:
    from PIL import Image, UnidentifiedImageError

    source = read_source(path)
    try:
        image = _decoded(source, (64, 64))
    except UnidentifiedImageError as error:
        raise InputError(f"{path.name} is not a PNG or JPEG picture.") from error
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise InputError(f"{path.name} has over {MOST_PIXELS // 10**6} million pixels.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{path.name} is a damaged picture: {error}.") from error
    return Illustration(source, image.width / image.height)


def _decoded(source: Source, least: tuple[int, int]) -> "Image":
    """Upright, and for speed no larger than it need be to give the `least` size."""
    from PIL import Image, ImageOps

    with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
        image = Image.open(io.BytesIO(source.data), formats=("PNG", "JPEG"))
    if image.width * image.height > MOST_PIXELS:
        raise Image.DecompressionBombError
    image.draft("RGB", least)
    return ImageOps.exif_transpose(image)


@lru_cache(6)
def _scaled(illustration: Illustration, width: int, height: int) -> Array:
    """On white, as a figure with a clear ground was drawn to be seen."""
    from PIL import Image

    image = _decoded(illustration.source, (width, height))
    if image.mode == "I;16":
        image = image.point(lambda grey: grey / 257)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image = image.resize((width, height), Image.Resampling.BICUBIC, reducing_gap=2)
    white = Image.new("RGB", image.size, "white")
    white.paste(image, mask=image if image.mode == "RGBA" else None)
    return np.asarray(white)
