"""A user's file, once run: what it defines, and whose line is at fault when it goes wrong."""

import ast
import linecache
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from inspect import Parameter, signature
from traceback import walk_tb
from types import ModuleType
from typing import Any

from numpy.random import Generator

from sandbox.core import tasks
from sandbox.core.errors import InputError, describe
from sandbox.core.source import Source
from sandbox.formats.files import decode
from sandbox.user_scenes.chance import is_generator, seeded

Function = Callable[..., Any]
TIME_LIMIT = 5.0  # seconds, for a picture or for work that nobody is waiting to cancel
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


class UserCodeError(InputError):
    """Something wrong in a user's file. The message begins with its name and line."""


def timeout_message(name: str) -> str:
    return f"{name} was stopped after {TIME_LIMIT:g} seconds. Does it have an endless loop?"


class Script:
    def __init__(self, source: Source) -> None:
        """Runs the file."""
        self.source = source
        self.module = ModuleType(f"scene_{source.sha256[:12]}")
        self.module.__file__ = self._path = str(source.path or source.name)
        self._overdue: dict[str, str] = {}  # what was said of each picture that never ended
        text = decode(source)
        linecache.cache[self._path] = len(text), None, text.splitlines(keepends=True), self._path
        sys.modules[self.module.__name__] = self.module  # where dataclasses look for it
        if source.path and str(source.path.parent) not in sys.path:
            sys.path.append(str(source.path.parent))  # for the modules beside it
        with self.attribute_errors(), seeded(0):
            self.tree = ast.parse(text, self._path)
            exec(compile(self.tree, self._path, "exec"), vars(self.module))
        self._generators = [value for value in vars(self.module).values() if is_generator(value)]

    def get(self, name: str) -> Any:
        """What the file has of that name, unless `from numpy import *` put it there."""
        value = vars(self.module).get(name)
        library = str(getattr(value, "__module__", "")).partition(".")[0]
        foreign = library in ("numpy", "matplotlib") and callable(value)
        return None if foreign or isinstance(value, ModuleType) else value

    def node(self, name: str) -> ast.stmt | None:
        """The statement that defines a name, such as "step" or "Params.side"."""
        found: Any = self.tree
        for part in name.split("."):
            found = next((n for n in reversed(getattr(found, "body", [])) if _names(n, part)), None)
        return found if isinstance(found, ast.stmt) else None

    def user_error(self, message: str, at: str | int = "") -> UserCodeError:
        """At a line, or where a name is defined."""
        line = at if isinstance(at, int) else getattr(self.node(at), "lineno", None)
        return UserCodeError(f"{self.source.name}{f', line {line}' if line else ''}: {message}")

    def refuse_idle(self, advice: Mapping[str, str]) -> None:
        """Functions of these names, unless the file calls them, were meant for us to call."""
        used = {node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name)}
        for name, words in advice.items():
            if isinstance(self.node(name), ast.FunctionDef) and name not in used:
                raise self.user_error(f"{name} would never be called. {words}", name)

    @contextmanager
    def attribute_errors(self, name: str = "") -> Iterator[None]:
        """An error is put down to the file's innermost line, or else to where `name` is defined."""
        try:
            with tasks.interruptible():
                yield
        except UserCodeError:
            raise
        except (Exception, SystemExit, tasks.TimedOut) as error:
            frames = walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if frame.f_code.co_filename == self._path]
            message = describe(error)
            if isinstance(error, SyntaxError) and error.filename == self._path:
                lines = [error.lineno or 1]
                message = f"{type(error).__name__}: {error.msg}"
            elif isinstance(error, SystemExit):
                message = "It called exit(). To end a run, define done(state, params)."
            elif isinstance(error, tasks.TimedOut):
                message = timeout_message(name or "It")
            user_error = self.user_error(message, lines[-1] if lines else name)
            if isinstance(error, tasks.TimedOut):
                self._overdue[name] = str(user_error)
            raise user_error from error

    @contextmanager
    def running(self, name: str, rng: Generator) -> Iterator[None]:
        """For what moves the run on: whichever generator it uses, its luck comes from `rng`."""
        with self.attribute_errors(name), seeded(int(rng.integers(2**63)), self._generators):
            yield

    @contextmanager
    def showing(self, name: str) -> Iterator[None]:
        """For what the window waits for. It must end, and must not use up a step's luck."""
        if name in self._overdue:
            raise UserCodeError(self._overdue[name])
        luck = seeded(0, self._generators) if self._draws(name) else nullcontext()
        with self.attribute_errors(name), luck, tasks.time_limit(TIME_LIMIT):
            yield

    def _draws(self, name: str) -> bool:
        """Whether the function names a source of random numbers."""
        names = getattr(getattr(self.get(name), "__code__", None), "co_names", ())
        values = [getattr(value, "__self__", value) for value in map(self.get, names)]
        return "random" in names or any(map(is_generator, values))

    def function(self, name: str, *roles: str) -> Function | None:
        """The file's function, to be called with all of `roles`, though it may take fewer."""
        if (function := self.get(name)) is None:
            return None
        usual = f"def {name}({', '.join(roles)})"
        if not callable(function) or isinstance(function, type):
            raise self.user_error(f"{name} must be a function here: {usual}.", name)
        taken = [p for p in signature(function).parameters.values() if p.kind in POSITIONAL]
        names = [p.name for p in taken if p.default is p.empty or p.name in roles]
        spare = [role for role in roles if role not in names]
        if len(names) > len(roles):
            raise self.user_error(f"{name} takes too many arguments. Write {usual}.", name)
        if len(names) < len(roles):  # those that are most often left out
            spare.sort(key=lambda role: role in ("params", "rng"))
        order = [roles.index(given if given in roles else spare.pop(0)) for given in names]
        if order == list(range(len(roles))):
            return function  # type: ignore[no-any-return]
        return lambda *args: function(*[args[index] for index in order])


def _names(node: ast.stmt, name: str) -> bool:
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return node.name == name
        case ast.Assign(targets=[ast.Name(id=target)]) | ast.AnnAssign(target=ast.Name(id=target)):
            return target == name
    return False
