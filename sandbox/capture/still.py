"""PNG stills, with the recipe in a text chunk."""

from pathlib import Path

from PIL import Image, PngImagePlugin

from sandbox.core.arrays import Array
from sandbox.core.errors import InputError
from sandbox.formats.files import LARGEST_FILE

KEY = "paperbag"
PngImagePlugin.MAX_TEXT_CHUNK = LARGEST_FILE  # a long drawing's recipe passes Pillow's 1 MB


def write_png(path: Path, frame: Array, recipe: str) -> None:
    notes = PngImagePlugin.PngInfo()
    if recipe:
        notes.add_itxt(KEY, recipe, zip=True)
    size = frame.shape[1], frame.shape[0]
    image = Image.frombytes("RGB", size, frame.tobytes(), "raw", "BGRX")
    image.save(path, "PNG", pnginfo=notes, compress_level=3)


def png_recipe(path: Path) -> str:
    try:
        with Image.open(path, formats=["PNG"]) as image:
            return str(image.info.get(KEY, ""))
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"{path.name} is damaged, or is not a PNG picture.") from error
