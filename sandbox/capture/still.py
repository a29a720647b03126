"""PNG stills, with the recipe in a text chunk."""

from pathlib import Path

from PIL import Image, PngImagePlugin

from sandbox.core.arrays import Array
from sandbox.formats.embedded import PNG_KEY


def write_png(path: Path, frame: Array, recipe: str) -> None:
    notes = PngImagePlugin.PngInfo()
    if recipe:
        notes.add_itxt(PNG_KEY, recipe, zip=True)
    size = frame.shape[1], frame.shape[0]
    image = Image.frombytes("RGB", size, frame.tobytes(), "raw", "BGRX")
    image.save(path, "PNG", pnginfo=notes, compress_level=3)
