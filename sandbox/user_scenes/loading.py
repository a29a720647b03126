"""From a Python file to its scene. Loading runs the file, so the user must have named it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from inspect import cleandoc, isfunction
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from sandbox.core import tasks
from sandbox.core.actions import Action
from sandbox.core.errors import InputError
from sandbox.core.run import AnyRun, Run
from sandbox.core.scene import AnyScene, Notes, Scene
from sandbox.core.source import Source
from sandbox.formats.files import read_source
from sandbox.user_scenes.modules import LARGEST
from sandbox.user_scenes.params import check_names
from sandbox.user_scenes.scene import FileScene
from sandbox.user_scenes.script import TIME_LIMIT, Script, UserCodeError, timeout_message
from sandbox.user_scenes.settings import unread_variables
from sandbox.user_scenes.variants import variant
from scenes import NAMES

LONGEST_TITLE = 28
KERNEL = ("init", "step", "metrics", "done", "result")
PICTURE = ("draw", "narrate", "legend", "pointer", "chart")


def is_scene_file(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def open_scene(path: Path) -> AnyScene:
    return load_scene(read_scene_file(path))


def read_scene_file(path: Path) -> Source:
    """It is not run."""
    if not is_scene_file(path):
        raise InputError(f"A scene file's name ends in .py, and {path.name} does not.")
    return read_source(path, LARGEST)


def load_scene(source: Source, given: Mapping[str, Any] | None = None) -> AnyScene:
    """`given` has what a notebook defines, in place of a file."""
    script = Script(source, given)
    with script.attribute_errors():
        scene = _scene(script)
        check_names(script, scene.params)
        scene.params()
        if scene.name in NAMES:  # a lecture must still find the built-in one
            type(scene).name = source.name
    type(scene).topic = "Your own"
    scene.source = source
    vars(scene)["script"] = script
    kind: Any = type(scene)
    kind.__reduce__ = lambda _: (load_scene, (source, given))  # a copy runs these bytes afresh
    return scene


def sources_of(scene: AnyScene) -> list[Source]:
    """A user's file, and the modules and data beside it that it has used."""
    return [scene.source, *vars(scene)["script"].helpers] if scene.source else []


@contextmanager
def time_limit(
    source: Source | None, seconds: float | None = None, renewable: bool = False
) -> Iterator[None]:
    """For running a user's file where nobody is waiting to call it off. Ours needs none."""
    if source is None:
        yield
        return
    try:
        with tasks.time_limit(seconds or TIME_LIMIT, renewable):
            yield
    except tasks.TimedOut as error:  # between two of its functions
        raise UserCodeError(f"{source.name}: {timeout_message('It')}") from error


def has_changed(source: Source) -> bool:
    """Whether its file now holds something else. While it is away or empty, as in a save, no."""
    with suppress(InputError):
        return bool(
            source.path and read_source(source.path, LARGEST).data not in (source.data, b"")
        )
    return False


def reloaded(run: AnyRun, scene: AnyScene) -> AnyRun:
    """The run in a later version of its scene: the same seed, and all else that still fits.

    A parameter that was left at its default follows the file.
    """
    old = run.params.specs()
    values = {name: v for name, v in run.params.values().items() if v != old[name].default}
    params = scene.params()
    for name, value in values.items():
        with suppress(InputError):
            params = params.changed({name: value})
    fresh = Run(scene, run.seed, scene.prepare(params))
    log = {step: tuple(a for a in actions if _fits(fresh, a)) for step, actions in run.log.items()}
    return replace(fresh, log={step: actions for step, actions in log.items() if actions})


def _fits(run: AnyRun, action: Action) -> bool:
    with suppress(InputError):
        run.check(action)
        return True
    return False


def _scene(script: Script) -> AnyScene:
    if script.get("SCENE"):
        return _whole(script, script.get("SCENE"))
    if "based_on" not in unread_variables(script):
        return _filled_in(script)
    with script.attribute_errors("based_on"):
        scene = _whole(script, variant(script.get("based_on"), script.module))
    kind = type(scene)
    kind.name = Path(script.source.name).stem
    kind.title = _title(kind.name)
    kind.digit = ""
    return scene


def _title(stem: str) -> str:
    return stem.replace("_", " ").replace("-", " ").capitalize()


def _kind(script: Script) -> type:
    """With all of Explain, the genetic ones are slow to import."""
    if script.get("genome") is None and (script.get("step") or not script.get("fitness")):
        return FileScene
    objectives = script.get("objectives")
    has_ways = isinstance(objectives, dict) and {"min", "max"} & set(map(str, objectives.values()))
    if objectives is None or ("objectives" in script.variables_read and not has_ways):
        from sandbox.user_scenes.problem_scene import ProblemScene

        return ProblemScene
    from sandbox.user_scenes.objectives import ObjectivesScene

    return ObjectivesScene


def _filled_in(script: Script) -> AnyScene:
    stem = Path(script.source.name).stem
    first, _, rest = cleandoc(script.module.__doc__ or "").partition("\n")
    title, _, idea = first.partition(": ")
    if not 0 < len(title) <= LONGEST_TITLE:
        title = _title(stem)
        idea = first
    idea = idea.strip().rstrip(".")
    words = {
        "name": stem,
        "title": title.strip(".: "),
        "idea": idea[:1].upper() + idea[1:],
        "notes": Notes(" ".join(rest.split()) or first, (), ()),
    }
    scene: AnyScene = type(stem, (_kind(script),), words)(script)
    return scene


def _whole(script: Script, given: object) -> AnyScene:
    """A full Scene, whose errors are put down to the file like any other's."""
    if not isinstance(given, Scene):
        raise script.user_error(
            "SCENE must be made from your Scene class: SCENE = Mine().", "SCENE"
        )
    for needed in "name", "title", "idea", "notes", "params", "kernel":
        if not hasattr(given, needed):
            raise script.user_error(f"SCENE has no {needed}.", "SCENE")
    kind = type(given)
    edits = {name: script.attribute_errors(name)(edit) for name, edit in given.edits.items()}
    thumbnail = getattr(given, "poster", FileScene.poster)
    scene: Any = object.__new__(type(kind.__name__, (kind,), {"edits": edits, "poster": thumbnail}))
    vars(scene).update(vars(given))  # a copy, since it may be a built-in scene's class
    members = {name: getattr(given.kernel, name) for name in dir(given.kernel) if name[0] != "_"}
    functions = {
        name: script.attribute_errors(name)(getattr(given.kernel, name)) for name in KERNEL
    }
    scene.kernel = SimpleNamespace(**members | functions)
    for picture in scene.pictures:
        for name in dir(type(picture)):
            method = getattr(type(picture), name, None)
            if isfunction(method) and method.__module__ == script.module.__name__:
                bound = getattr(picture, name)
                guard = script.showing if name in PICTURE else script.attribute_errors
                setattr(picture, name, guard(name)(bound))
    whole: AnyScene = scene
    return whole
