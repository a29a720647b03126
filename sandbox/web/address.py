"""The part of a site's address after the #: a cue's number, or a link without `paperbag:`."""

from dataclasses import replace
from urllib.parse import unquote

from sandbox.core.errors import InputError, unknown
from sandbox.formats.cues import Cue
from sandbox.formats.links import SCHEME, TABLES, read_link
from sandbox.formats.scene_cues import scene_cue
from sandbox.web.published import Published

LONGEST_ADDRESS = 8000


def read_address(address: str, published: Published) -> Cue:
    if len(address) > LONGEST_ADDRESS:
        raise InputError(f"This address is longer than the limit of {LONGEST_ADDRESS:,} letters.")
    if address.isdecimal():
        return published.cue(int(address))
    published.load_scene(unquote(address.partition("?")[0]))
    table = read_link(SCHEME + address, published.inputs, published.scenes)
    if "run" in table:
        raise InputError("An address cannot open a saved run.")
    for group in TABLES:
        name = table.get(group, {}).get("file")
        if name and name not in published.input_names:
            raise unknown("published file", name, published.input_names)
    return replace(scene_cue(table, published.inputs, published.scenes), band=False)
