"""Try an installed copy from outside the checkout: python -m tests.installed PATH/TO/paperbag"""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from sandbox.cli.main import COMMANDS
from scenes import SCENES
from tests.support.commands import NO_DISPLAY, ROOT
from tests.support.desktop import virtual_display, window
from tests.support.pages import blocks


def follow_tutorial(paperbag, folder):
    """All of it but the windows."""
    python = Path(paperbag).with_name("python")
    for language, name, text in blocks(ROOT / "docs/tutorial.md"):
        commands = []
        if name:
            Path(folder, name).write_text(text, "utf-8")
        elif language == "python":
            commands = [[python, "-c", text]]
        else:
            lines = (shlex.split(line)[1:] for line in text.splitlines())
            commands = [[paperbag, *words] for words in lines if words[0] in COMMANDS]
        for command in commands:
            subprocess.run(command, cwd=folder, env=NO_DISPLAY, check=True)


def main(paperbag):
    with tempfile.TemporaryDirectory() as folder, virtual_display() as display:
        for words in (
            ["life", "--pattern", "gosper-gun", "--out", "a.png"],
            ["cannon", "--out", "a.mp4"],
        ):
            command = [paperbag, "record", *words, "--seconds", "1", "--size", "640x360"]
            subprocess.run(command, cwd=folder, env=NO_DISPLAY, check=True)
            assert Path(folder, words[-1]).stat().st_size > 5000
        subprocess.run(
            [paperbag, "publish", "--site", "site"], cwd=folder, env=NO_DISPLAY, check=True
        )
        assert list(Path(folder, "site").glob("app-*/worker.js"))
        follow_tutorial(paperbag, folder)
        for words, title in [
            ([], "Gallery"),
            (["present", "paper-bag"], SCENES["turtle"].title),
            (["rumour.py"], "Rumour"),
            (["queens.py"], "N queens"),
        ]:
            with window(display, folder, *words, launch=[paperbag]) as shown:
                shown.wait_for_title(f"Paper Bag - {title}")
                shown.quit()
    print("The installed copy renders, publishes, presents and follows the tutorial.")


if __name__ == "__main__":
    main(sys.argv[1])
