"""The part of a site's address after the #: a cue's number, or a link without `paperbag:`."""

from dataclasses import replace
from urllib.parse import unquote

from sandbox.core.errors import InputError, unknown
from sandbox.formats.cues import Cue
from sandbox.formats.links import SCHEME, TABLES, read_link, write_link
from sandbox.formats.scene_cues import scene_cue
from sandbox.player.cue_keys import run_keys, view_keys
from sandbox.player.frame import Appearance
from sandbox.player.session import Session
from sandbox.web.bundle import Published

LONGEST_ADDRESS = 8000
USUAL = {"preset": "default", "step": 0}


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


def moment_address(session: Session, look: Appearance) -> str | None:
    """None if the moment is more than a link can say, as it is after a drawing by hand."""
    recipe = session.bound_for()
    run = run_keys(recipe)
    if run is None or run.get("compare") == {}:
        return None
    keys = run | view_keys(recipe.view, replace(look, clean=False))
    unusual = {key: value for key, value in keys.items() if value != USUAL.get(key)}
    return write_link(recipe.scene, unusual).removeprefix(SCHEME)


def site_address(url: str, address: str) -> str:
    """`url` is where the site's folder, or its index, was put."""
    page = url.partition("#")[0]
    if not page.endswith((".html", "/")):
        page += "/"
    return f"{page}#{address}"
