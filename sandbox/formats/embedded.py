"""Where pictures and videos keep their recipes. A library is loaded only when it is needed."""

import re
from pathlib import Path

from sandbox.core.errors import InputError
from sandbox.formats.files import LARGEST_FILE, read_source

PNG_KEY = "paperbag"
MP4_KEY = "comment"
PDF_KEY = "paperbag-recipe-"
OUR_PDF = b"%\xac\xdc \xab\xba"  # the second line of whatever matplotlib writes
SVG_KEY = "{http://purl.org/dc/elements/1.1/}description"


def ffmpeg_url(path: Path) -> str:
    return f"file:{path}"  # or FFmpeg would read a colon in the name as a protocol


def png_recipe(path: Path) -> str:
    from PIL import Image, PngImagePlugin

    PngImagePlugin.MAX_TEXT_CHUNK = LARGEST_FILE  # a long drawing's recipe passes Pillow's 1 MB
    try:
        with Image.open(path, formats=["PNG"]) as image:
            return str(image.info.get(PNG_KEY, ""))
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"{path.name} is damaged, or is not a PNG picture.") from error


def mp4_recipe(path: Path) -> str:
    import av

    try:
        with av.open(ffmpeg_url(path), format="mp4") as container:
            comment: str = container.metadata.get(MP4_KEY, "")
    except (av.FFmpegError, UnicodeError) as error:
        raise InputError(f"{path.name} is damaged, or is not an MP4 video.") from error
    return _recipe_in(comment)


def svg_recipe(path: Path) -> str:
    from xml.etree import ElementTree

    try:
        picture = ElementTree.fromstring(read_source(path).data)
    except (ElementTree.ParseError, LookupError) as error:
        raise InputError(f"{path.name} is damaged, or is not an SVG picture.") from error
    return _recipe_in(picture.findtext(f".//{SVG_KEY}", ""))


def pdf_keywords(recipe: str) -> str:
    return PDF_KEY + recipe.encode().hex() if recipe else ""


def pdf_recipe(path: Path) -> str:
    """Only from the file as we wrote it: a deck that includes a figure may copy its keywords."""
    with path.open("rb") as file:
        if OUR_PDF not in file.read(32):
            return ""
    found = re.search(rf"\({PDF_KEY}((?:[0-9a-f]{{2}})++)\)".encode(), read_source(path).data)
    return bytes.fromhex(found[1].decode()).decode(errors="replace") if found else ""


def _recipe_in(remark: str) -> str:
    """Other programs put their own remarks in the same places."""
    return remark.rstrip() if remark.startswith("{") else ""
