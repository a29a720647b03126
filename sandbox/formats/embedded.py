"""Where a PNG and an MP4 keep their recipes. The libraries are loaded only when one is opened."""

from pathlib import Path

from sandbox.core.errors import InputError
from sandbox.formats.files import LARGEST_FILE

PNG_KEY = "paperbag"
MP4_KEY = "comment"


def address(path: Path) -> str:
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
        with av.open(address(path), format="mp4") as container:
            comment: str = container.metadata.get(MP4_KEY, "")
    except (av.FFmpegError, UnicodeError) as error:
        raise InputError(f"{path.name} is damaged, or is not an MP4 video.") from error
    return comment.rstrip() if comment.startswith("{") else ""
