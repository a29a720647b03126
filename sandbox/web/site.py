"""Writes the site: a page, its pictures, Pyodide, and this program's own Python."""

import html
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from string import Template

from sandbox.core.registry import Registry
from sandbox.core.scene import AnyScene
from sandbox.core.source import Source
from sandbox.formats.cues import Lecture
from sandbox.formats.files import asset
from sandbox.paint.theme import THEMES
from sandbox.web.bundle import code_archive, cue_sources, missing_packages, scene_file_sources
from sandbox.web.contents import Contents
from sandbox.web.folder import INDEX, check_folder, content_hash, replace_site
from sandbox.web.runtime import WHEELS, Progress, runtime_files

FONTS = "DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "LICENSE"


def write_site(
    lecture: Lecture | None, scenes: Registry, folder: Path, progress: Progress = lambda _: None
) -> list[str]:
    """With no lecture, it is the gallery alone. Returns what to tell the user."""
    check_folder(folder)
    # Many hosts do not know that .mjs is a script.
    runtime = {name.replace(".mjs", ".js"): data for name, data in runtime_files(progress).items()}
    runtime |= {name: asset("fonts", name).read_bytes() for name in FONTS}
    cues = lecture.cues if lecture else ()
    used = {cue.recipe.scene for cue in cues if cue.recipe}
    own = [scene for scene in scenes.own() if scene in used or not lecture]
    gallery = [scene for scene in scenes.values() if not scene.source or scene in own]
    inputs = cue_sources(cues)
    contents = Contents()
    document = contents.describe(lecture, gallery)
    code = {"paperbag.zip": code_archive(cues, own, inputs)}
    app = {path.name: path.read_bytes() for path in sorted(asset("web").glob("*.*"))}
    app = {name: data for name, data in app.items() if name.endswith((".js", ".css"))}

    files = dict(contents.pictures)
    runtime_folder = _add_folder(files, "runtime", runtime)
    code_folder = _add_folder(files, "code", code)
    app_folder = _add_folder(files, "app", app)
    fetched = (data for name, data in (runtime | code).items() if not name.endswith(".js"))
    document["engine"] = {
        "worker": f"{app_folder}/worker.js",
        "runtime": f"{runtime_folder}/",
        "archives": [
            *(f"{runtime_folder}/{name}" for name in WHEELS),
            f"{code_folder}/paperbag.zip",
        ],
        "bytes": sum(map(len, fetched)),
    }
    index = Template(asset("web", INDEX).read_text("utf-8")).substitute(
        title=html.escape(document["title"]),
        app=app_folder,
        light=_colours("light"),
        dark=_colours("dark"),
        contents=json.dumps(document).replace("<", r"\u003c"),
    )
    replace_site(folder, index, files)

    megabytes = sum(map(len, files.values())) / 1e6
    summary = f"Wrote the site in {folder} ({megabytes:.0f} MB)."
    return [summary, *_remarks_on_files(own, inputs), *contents.remarks]


def _remarks_on_files(own: Sequence[AnyScene], inputs: Sequence[Source]) -> Iterator[str]:
    names = [name for scene in own for name in scene_file_sources(scene)]
    names += [source.name for source in inputs]
    if names:
        yield f"Anyone who opens the site can read these files: {', '.join(names)}."
    for scene in own:
        if packages := ", ".join(missing_packages(scene)):
            yield f"{scene.title} may not run in the site, because a browser lacks {packages}."


def _add_folder(files: dict[str, bytes], kind: str, added: Mapping[str, bytes]) -> str:
    folder = f"{kind}-{content_hash(*added.values())}"
    files |= {f"{folder}/{name}": data for name, data in added.items()}
    return folder


def _colours(theme: str) -> str:
    return " ".join(f"--{role}: #{colour:06x};" for role, colour in THEMES[theme].roles.items())
