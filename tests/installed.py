"""Try an installed copy from outside the checkout: python -m tests.installed PATH/TO/paperbag"""

import subprocess
import sys
import tempfile
from pathlib import Path

from scenes import SCENES
from tests.support.commands import NO_DISPLAY
from tests.support.desktop import virtual_display, window


def main(paperbag):
    with tempfile.TemporaryDirectory() as folder, virtual_display() as display:
        for words in (
            ["life", "--pattern", "gosper-gun", "--out", "a.png"],
            ["cannon", "--out", "a.mp4"],
        ):
            command = [paperbag, "record", *words, "--seconds", "1", "--size", "640x360"]
            subprocess.run(command, cwd=folder, env=NO_DISPLAY, check=True)
            assert Path(folder, words[-1]).stat().st_size > 5000
        for words, title in [([], "Gallery"), (["present", "paper-bag"], SCENES["turtle"].title)]:
            with window(display, folder, *words, launch=[paperbag]) as shown:
                shown.wait_for_title(f"Paper Bag - {title}")
                shown.quit()
    print("The installed copy renders, opens its window and presents.")


if __name__ == "__main__":
    main(sys.argv[1])
