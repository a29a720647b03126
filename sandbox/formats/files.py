"""Reading files with a size limit, and writing files without damaging an existing one."""

import gzip
import io
import os
import secrets
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from sandbox.core.errors import InputError
from sandbox.core.source import Source
from sandbox.core.spec import Spec, Value
from sandbox.formats.encodings import decode_as, encoding_of
from sandbox.formats.kinds import foreign_kind

LARGEST_FILE = 64 << 20
PACKAGE = Path(__file__).resolve().parents[1]


def asset(*parts: str) -> Path:
    """A file that ships with the program: inside the package once installed, else beside it."""
    packed = PACKAGE / "_assets"
    return (packed if packed.is_dir() else PACKAGE.parent / "assets").joinpath(*parts)


def check_file(path: Path) -> None:
    if not path.is_file():
        raise InputError(f"{path} is not a file." if path.exists() else f"There is no file {path}.")


def read_source(path: Path, largest: int = LARGEST_FILE) -> Source:
    try:
        check_file(path)
        if path.stat().st_size > largest:
            raise InputError(f"{path.name} is larger than the limit of {largest >> 20} MB.")
        return Source(path.name, path.read_bytes(), path.parent.resolve() / path.name)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def unpacked(source: Source, largest: int = LARGEST_FILE) -> bytes:
    data = source.data
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(largest + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{source.name} is a damaged gzip file: {error}.") from error
    if len(data) > largest:
        raise InputError(
            f"{source.name} is larger than the limit of {largest >> 20} MB for this kind of file."
        )
    return data


def check_unpacked_size(data: bytes, name: str, largest: int) -> None:
    """Of a zip archive, such as a workbook."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > largest:
            raise InputError(f"{name} unpacks to more than the limit of {largest >> 20} MB.")


def decode(source: Source, largest: int = LARGEST_FILE, encoding: str = "") -> str:
    """The text of a file, which may be gzipped, with \\n for newlines. Bad bytes are replaced."""
    data = unpacked(source, largest)
    if kind := foreign_kind(data):
        raise InputError(f"{source.name} is {kind}.")
    if encoding:
        text = decode_as(data, encoding, source.name)
    else:
        text = data.decode(encoding_of(data), "replace")
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def typed_value(spec: Spec, text: str, folder: Path = Path()) -> Value:
    """What typed text means for a parameter. A file is read at once."""
    if spec.kind != "file":
        return spec.parse(text)
    home = os.path.expanduser(text)  # noqa: PTH111 (pathlib's raises on Excel's ~$name.csv)
    return read_source(folder / home) if text else None


def check_free(path: Path, force: bool) -> None:
    if path.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder.")
    if path.is_file() and not force:
        raise InputError(f"{path} already exists. Add --force to replace it.")


def _timestamped_paths(folder: Path, name: str, suffix: str) -> Iterator[Path]:
    stem = f"{name}-{datetime.now():%Y%m%d-%H%M%S}"
    yield folder / (stem + suffix)
    for number in count(2):
        yield folder / f"{stem}-{number}{suffix}"


def unused_timestamped(folder: Path, name: str, suffix: str) -> Path:
    """A free name for `replace_text`. No file is made, so nobody ever finds an empty one."""
    return next(path for path in _timestamped_paths(folder, name, suffix) if not path.exists())


def create_timestamped(folder: Path, name: str, suffix: str) -> Path:
    """A new, empty file, named for the time. Creating it stops another from getting its name."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path in _timestamped_paths(folder, name, suffix):
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {error.strerror}.") from error
    return path


def replace_text(path: Path, text: str) -> None:
    """The file is whole even if the program is killed. A missing folder is created."""
    partial = create_timestamped(path.parent, path.stem, ".partial")
    try:
        with partial.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def writing(path: Path, force: bool = False, *, stream: bool = False) -> Iterator[Path]:
    """The path to write to. An existing file is replaced only by a finished one.

    If the work stops early, what a `stream` has written is kept, and anything else removed.
    """
    check_free(path, force)
    if path.exists() and not path.is_file():  # a device or a pipe
        yield path
        return
    final = Path(os.path.realpath(path))
    partial = final.with_name(f"{final.stem}.partial-{secrets.token_hex(2)}{final.suffix}")
    temporary = partial if final.exists() else final
    try:
        temporary.touch(0o600 if temporary is partial else 0o666, exist_ok=False)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    try:
        yield temporary
    except BaseException as error:
        if stream and temporary.stat().st_size:
            error.add_note(f"What was finished is in {temporary}.")
        else:
            temporary.unlink()
            if isinstance(error, BrokenPipeError | KeyboardInterrupt):
                error.add_note(f"{path} was not written.")
        raise
    with suppress(OSError):  # a USB stick may have no permissions
        shutil.copymode(final, temporary)
    try:
        temporary.replace(final)
    except OSError as error:  # Windows will not replace a file that is open
        raise InputError(
            f"Cannot replace {path}: {error.strerror}. Another program may have it open. "
            f"The new version is in {temporary}."
        ) from error
