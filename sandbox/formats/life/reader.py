"""Life pattern files: RLE, plaintext, Life 1.05 and 1.06, and macrocell, gzipped or not."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from sandbox.core.errors import InputError
from sandbox.core.source import Source
from sandbox.formats.files import asset, decode, read_source
from sandbox.formats.life.draft import Draft
from sandbox.formats.life.macrocell import read_macrocell
from sandbox.formats.life.rle import read_rle
from sandbox.formats.life.text import read_life_105, read_life_106, read_plaintext
from sandbox.kernels.life.cells import Pattern

SUFFIXES = ".rle", ".cells", ".lif", ".life", ".mc"
LARGEST_TEXT = 16 << 20  # bytes, once unpacked
READERS = {  # by how the text begins; anything else is RLE
    r"\[M2\]": read_macrocell,
    r"#Life\s*1\.05": read_life_105,
    r"#Life\s*1\.06": read_life_106,
    r"!|[.O*][.O*\s]*(\Z|(?<=\n)!)": read_plaintext,
}
FOREIGN = r"#MCell|#Life\s*\d[\d.]{0,9}"


@lru_cache(8)
def read_pattern(source: Source) -> Pattern:
    """The format is told by the content, never by the name."""
    text = decode(source, LARGEST_TEXT)
    head, draft = text.lstrip(), Draft(source.name, text)
    if not head:
        raise InputError(f"{source.name} is empty.")
    for opening, read in READERS.items():
        if re.match(opening, head):
            return read(draft)
    if foreign := re.match(FOREIGN, head):
        raise InputError(f"{source.name} is a {foreign[0][1:]} file. Save it as RLE, with Golly.")
    return read_rle(draft)


@cache
def built_in(name: str) -> Pattern:
    """Centred on the origin."""
    pattern = read_pattern(read_source(asset("patterns", f"{name}.rle")))
    return replace(pattern, cells=pattern.cells.centred())
