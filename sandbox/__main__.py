"""The `paperbag` command: hands the scenes to the command line."""

import os
import sys


def main() -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # sweeps use the cores, a process each
    words = sys.argv[1:]
    if words[:1] == ["simulate"] and any(word.endswith(".py") for word in words):
        from sandbox.process_start import start_server

        start_server()
    from sandbox.cli.main import dispatch
    from scenes import SCENES

    return dispatch(words, SCENES)


if __name__ == "__main__":
    sys.exit(main())
