"""Write the docs that follow from the declarations: python -m tests.reference"""

from sandbox.frame.overlays import own_keys
from sandbox.window.commands.table import TABLE
from scenes import SCENES
from tests.support.commands import ROOT
from tests.support.runs import moment

NOTICE = "<!-- Written by `python -m tests.reference`: change the declarations, not this page. -->"


def table(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    cells = ([str(cell).replace("|", r"\|").replace("*", r"\*") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def own_controls(picture):
    keys = [f"{cap}: {label}." for cap, label in own_keys(picture)]
    return " ".join([*keys, picture.mouse]).strip()


def section(scene):
    now = moment(scene.name, 1)
    facts = [
        f"A step is one {scene.unit}." * (scene.unit != "step"),
        f"Key {scene.digit} opens it." * bool(scene.digit),
        f"It opens files that end in {' '.join(scene.suffixes)}." * bool(scene.suffixes),
    ]
    faces = {"On the stage": scene, "Explain (E)": scene.explanation, "Play (G)": scene.game}
    stages = ", ".join(scene.explanation.stages(now)) if scene.explanation else ""
    results = scene.kernel.result(now.state, now.params)
    points = {
        **{name: own_controls(main_view) for name, main_view in faces.items() if main_view},
        "Stages": stages and f"{stages}.",
        "Metrics": ", ".join(f"`{name}`" for name in now.metrics),
        "Result": ", ".join(f"`{name}`" for name in results),
    }
    params = [
        (f"`{s.flag}`", s.show(s.default), s.allowed, "yes" if s.live else "", s.help)
        for s in scene.params.specs().values()
    ]
    return [
        f"## {scene.name}",
        " ".join([scene.notes.idea, *filter(None, facts)]),
        "\n".join(f"- **{name}:** {text}" for name, text in points.items() if text),
        table(("Preset", "Shows"), [(f"`{n}`", p.help) for n, p in scene.presets.items()]),
        table(("Flag", "Default", "Takes", "Live", "Meaning"), params),
    ]


def pages():
    index = [(f"[{s.name}](#{s.name})", s.topic, s.idea) for s in SCENES.values()]
    scenes = [
        "# Scenes",
        "A live parameter can change mid-run. Any other restarts the run, with the same seed.",
        table(("Scene", "Topic", "Idea"), index),
        *(part for scene in SCENES.values() for part in section(scene)),
    ]
    keys = [
        "# Keys",
        "On macOS, Cmd stands for Ctrl. H and [Scenes](scenes.md) give each scene's own keys.",
        table(("Key", "Action"), [(row.caps, row.help) for row in TABLE]),
    ]
    return {
        ROOT / "docs" / name: "\n\n".join([NOTICE, *parts]) + "\n"
        for name, parts in {"scenes.md": scenes, "keys.md": keys}.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
