"""A user's file and the modules beside it, which no other file shares."""

import ast
import builtins
import hashlib
import linecache
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple, NoReturn

from sandbox.core.errors import InputError
from sandbox.core.source import Source
from sandbox.formats.files import decode, read_source
from sandbox.user_scenes.seeding import hash_by_serial
from sandbox.user_scenes.syntax import rewritten

LARGEST = 4 << 20
PREFIX = "user_scene_"  # each module's name starts with it
NEVER_BESIDE = {*sys.stdlib_module_names, "numpy", "sandbox", "scenes"}


class File(NamedTuple):
    source: Source
    module: ModuleType
    tree: ast.Module
    code: CodeType


class Modules:
    """They have their own `import`, which looks beside the file first."""

    def __init__(self, source: Source, helpers: Sequence[Source]) -> None:
        """The `helpers` are run as they are given, even if their files have changed since."""
        self._helpers = {helper.path: helper for helper in helpers}
        self._folder = source.path.parent if source.path else None
        identity = hashlib.sha256(f"{source.path}{source.sha256}".encode(errors="replace"))
        self._prefix = f"{PREFIX}{identity.hexdigest()[:12]}"
        self._loaded: dict[str, ModuleType] = {}
        self._data: dict[Path, Source] = {}
        self._written: set[Path] = set()
        self._builtins = vars(builtins) | {
            "__import__": self._import,
            "open": self._open,
            "input": _input,
            "__beside__": self._beside,
            "__hash_by_serial__": hash_by_serial,
            "__show__": _show,
        }
        self.sources: dict[str, Source] = {}  # by path, even those that could not be run
        self.files: list[File] = []

    def create(self, name: str = "") -> ModuleType:
        module = ModuleType(f"{self._prefix}.{name}".rstrip("."))
        vars(module)["__builtins__"] = self._builtins
        sys.modules[module.__name__] = module  # where dataclasses look for it
        return module

    def run(self, source: Source, module: ModuleType) -> None:
        module.__file__ = path = str(source.path or source.name)
        self.sources[path] = source
        text = decode(source)
        linecache.cache[path] = len(text), None, text.splitlines(keepends=True), path
        tree = rewritten(ast.parse(text, path))
        code = compile(tree, path, "exec")
        self.files.append(File(source, module, tree, code))
        exec(code, vars(module))

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        package = (globals or {}).get("__package__")
        top = name.partition(".")[0]
        if level and package:
            parts = package.split(".")[1:]
            name = ".".join([*parts[: len(parts) + 1 - level], name]).strip(".")
        elif level or not (top in self._loaded or self._is_beside(top)):
            return builtins.__import__(name, globals, locals, fromlist or (), level)
        module = self._load(name)
        for member in fromlist or ():
            if not hasattr(module, member) and self._find(f"{name}.{member}"):
                self._load(f"{name}.{member}")
        return module if fromlist else self._load(top)

    def _is_beside(self, name: str) -> bool:
        path = None if name in NEVER_BESIDE else self._find(name)
        if path and path.is_dir():  # a folder of data must not hide an installed package
            spec = find_spec(name)
            return not (spec and spec.origin)
        return bool(path)

    def _find(self, name: str) -> Path | None:
        if not self._folder:
            return None
        place = self._folder.joinpath(*name.split("."))
        places = place / "__init__.py", place.with_name(f"{place.name}.py"), place
        return next((p for p in places if (p.is_dir() if p is place else p.is_file())), None)

    def _load(self, name: str) -> ModuleType:
        parent, _, last = name.rpartition(".")
        package = self._load(parent) if parent else None
        if name in self._loaded:
            return self._loaded[name]
        if not (path := self._find(name)):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        module = self._loaded[name] = self.create(name)
        is_package = path.is_dir() or path.stem == "__init__"
        module.__package__ = module.__name__ if is_package else module.__name__.rpartition(".")[0]
        try:
            if path.is_file():
                self.run(self._helpers.get(path.resolve()) or read_source(path, LARGEST), module)
        except BaseException:
            del self._loaded[name]
            raise
        if package:
            setattr(package, last, module)
        return module

    def _open(self, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if set(mode) <= set("rbt"):
            file = self._beside(file)
        elif isinstance(file, str | Path):  # if it were watched, each run would set off a reload
            self._written.add(Path(file).resolve())
        return builtins.open(file, mode, *args, **options)  # noqa: PTH123

    def _beside(self, file: Any) -> Any:
        """The data file of that name beside the scene file, if there is one."""
        if not (self._folder and isinstance(file, str | Path) and (self._folder / file).is_file()):
            return file
        path = (self._folder / file).resolve()
        if path not in self._data and path.is_relative_to(self._folder):
            with suppress(InputError):  # too large to watch
                self._data[path] = read_source(path, LARGEST)
        return self._folder / file if isinstance(file, Path) else str(self._folder / file)

    def data(self) -> list[Source]:
        """The files in its folder that it has only read."""
        return [source for path, source in list(self._data.items()) if path not in self._written]


def _input(prompt: object = "") -> NoReturn:
    raise InputError("Nobody can answer input() here. Make the value a line of class Params.")


def _show(*args: object, **options: object) -> NoReturn:
    raise InputError("plt.show() would stop the run. Take it out, and define draw or metrics.")
