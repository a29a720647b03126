"""All that the page's HTML shows of a scene, as JSON. `assets/web/types.d.ts` has its shape."""

from typing import Any

from sandbox.core.spec import Spec
from sandbox.frame import sliders
from sandbox.frame.compose import narration
from sandbox.frame.traces import TWINS
from sandbox.player.frame import ShownScene
from sandbox.player.source.excerpt import Excerpt
from sandbox.web.pictures import shows_twins

Json = dict[str, Any]


def scene_status(showing: ShownScene, has_band: bool) -> Json:
    scene = showing.scene
    control = scene.control(showing.runs[0].params)
    commands = {command.keys[0]: command.label for command in showing.picture.keys.values()}
    return {
        "step": showing.step,
        "horizon": showing.horizon,
        "counter": f"{scene.unit} {showing.step:,}",
        "playing": showing.can_pause,
        "speed": showing.speed,
        "narration": narration(showing, has_band) if showing.moments else "",
        "seed": str(showing.run.seed),
        "preset": showing.run.preset,
        "presets": [[name, preset.help] for name, preset in scene.all_presets().items()],
        "parameters": [_parameter(spec, showing) for spec in showing.params.relevant()],
        "twins": [letter for letter, _ in TWINS] if showing.twins else [],
        "selected": showing.selected,
        "showsTwins": shows_twins(showing),
        "control": control.label if control else "",
        "hasExplanation": scene.explanation is not None,
        "hasGame": scene.game is not None,
        "stages": showing.stages,
        "stage": showing.view.stage,
        "gaming": showing.view.moves is not None,
        "mouse": showing.picture.mouse,
        "commands": list(commands.items()),
    }


def _parameter(spec: Spec, showing: ShownScene) -> Json:
    value = getattr(showing.params, spec.name)
    is_text = spec.kind == "text"
    return {
        "name": spec.name,
        "kind": spec.kind,
        "label": spec.label,
        "help": spec.help,
        "unit": spec.unit,
        "options": showing.scene.suggestions(spec.name, showing.params)
        if is_text
        else spec.choices,
        "text": spec.show(value) if spec.kind == "file" else spec.typed(value),
        "shown": spec.show(value),
        "share": sliders.slider_position(spec, value) if spec.numeric and value is not None else 0,
    }


def source_status(excerpt: Excerpt) -> Json:
    if not excerpt.trail:
        return {"trail": [], "file": excerpt.remark, "lines": []}
    function = excerpt.trail[-1]
    lines = [
        {
            "lit": line.number in excerpt.lit,
            "indent": line.indent,
            "pieces": [
                [piece.words, piece.kind, piece.call if piece.call in function.callees else None]
                for piece in line.pieces
            ],
        }
        for line in function.listing.lines
    ]
    trail = [caller.listing.name for caller in excerpt.trail]
    return {"trail": trail, "file": function.file, "lines": lines}
