"""Puts a site's files in a folder that may hold an earlier site, and files that are not ours.

Every name but the index has a hash of its content, and the index is replaced last. So the earlier
site is whole until the new one is.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from sandbox.core.errors import InputError
from sandbox.formats.files import replace_text

INDEX = "index.html"
RECORD = "paperbag-files.json"  # the names that publishing wrote, and so may remove
OUR_NAME = re.compile(r"index\.html|(pictures|(app|runtime|code)-[0-9a-f]{12})/\w[\w.-]*")


def content_hash(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"Cannot write the site in {folder}, because it is a file.")
    if (folder / INDEX).exists() and INDEX not in _recorded(folder):
        raise InputError(
            f"{folder} has an {INDEX} that Paper Bag did not write. Choose another folder."
        )


def replace_site(folder: Path, index: str, files: Mapping[str, bytes]) -> None:
    check_folder(folder)
    earlier = _recorded(folder)
    names = {INDEX, *files}
    try:
        _record(folder, earlier | names)
        for name, data in files.items():
            _write(folder / name, data)
        replace_text(folder / INDEX, index)
        for name in earlier - names:
            (folder / name).unlink(missing_ok=True)
            with suppress(OSError):  # it is not empty
                (folder / name).parent.rmdir()
        _record(folder, names)
    except OSError as error:
        raise InputError(f"Cannot write the site in {folder}: {error.strerror}.") from error


def _write(path: Path, data: bytes) -> None:
    """A file that is already right keeps its date, so that browsers keep their copies."""
    if not (path.is_file() and path.read_bytes() == data):
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)


def _recorded(folder: Path) -> set[str]:
    try:
        names = json.loads((folder / RECORD).read_bytes())
        return {name for name in names if OUR_NAME.fullmatch(name)}
    except (OSError, ValueError, TypeError):
        return set()


def _record(folder: Path, names: Iterable[str]) -> None:
    replace_text(folder / RECORD, json.dumps(sorted(names), indent=1))
