#!/usr/bin/env python3
"""Start Paper Bag from a checkout, setting up .venv first if this Python lacks what it needs."""

import hashlib
import os
import re
import signal
import subprocess
import sys
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROJECT = ROOT / "pyproject.toml"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed"  # written last, so an interrupted install has none


def release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def satisfied(testing: bool) -> bool:
    """Ask by distribution name: upstream pygame imports under the same name as pygame-ce."""
    import tomllib

    project = tomllib.loads(PROJECT.read_text("utf-8"))["project"]
    wanted = project["dependencies"] + (project["optional-dependencies"]["test"] if testing else [])
    pairs = [requirement.split(">=") for requirement in wanted]
    try:
        return all(release(metadata.version(name)) >= release(least) for name, least in pairs)
    except metadata.PackageNotFoundError:
        return False


def set_up() -> None:
    stamp = hashlib.sha256(PROJECT.read_bytes() + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text("ascii") == stamp:
        return
    print(f"Paper Bag is installing what it needs into {VENV} (once).", file=sys.stderr)
    fresh = [] if STAMP.exists() and PYTHON.exists() else ["--clear"]
    STAMP.unlink(missing_ok=True)
    for command, advice in [
        ([sys.executable, "-m", "venv", *fresh, str(VENV)], "is Python's venv module installed?"),
        ([str(PYTHON), "-m", "pip", "install", "-q", "-e", ".[test]"], "is the network up?"),
    ]:
        if subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode:
            print(f"Set-up failed: {advice} Run this again to retry.", file=sys.stderr)
            sys.exit(2)
    STAMP.write_text(stamp, "ascii")


def carry_on_in_venv() -> int:
    command = [str(PYTHON), str(ROOT / "run.py"), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the console hands Ctrl+C to the child too
    return subprocess.call(command)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before any install checks it)
        print("Paper Bag needs Python 3.11 or later.", file=sys.stderr)
        return 2
    testing = sys.argv[1:2] == ["test"]
    inside = Path(sys.prefix).resolve() == VENV.resolve()
    if not satisfied(testing):
        set_up()
        if not inside:
            return carry_on_in_venv()
    if testing:
        tests = [sys.executable, "-m", "pytest", "-n", "auto", *sys.argv[2:]]
        return subprocess.call(tests, cwd=ROOT)
    from sandbox.__main__ import main as paperbag

    return paperbag()


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
