"""List the scenes."""

import json
from dataclasses import asdict

from sandbox.cli.options import Parser
from sandbox.core.registry import Registry
from sandbox.core.scene import AnyScene
from sandbox.core.spec import Spec


def run(words: list[str], scenes: Registry) -> int:
    parser = Parser("list", __doc__)
    parser.add_argument(
        "--json", action="store_true", help="print JSON, with their presets and parameters"
    )
    if parser.read(words).json:
        print(json.dumps([_scene(scene) for scene in scenes.values()], indent=1))
    else:
        for scene in scenes.values():
            print(f"{scene.digit:2}{scene.name:12}{scene.idea}")
    return 0


def _scene(scene: AnyScene) -> dict[str, object]:
    params = [_param(spec) for spec in scene.params.specs().values()]
    control = scene.control(scene.params())
    return {
        "name": scene.name,
        "title": scene.title,
        "presets": [*scene.all_presets()],
        "params": params,
        "control": asdict(control) if control else None,
    }


def _param(spec: Spec) -> dict[str, object]:
    facts = {name: getattr(spec, name) for name in ("default", "low", "high", "live", "help")}
    return {"name": spec.name, "type": spec.kind, "choices": spec.choices or None, **facts}
