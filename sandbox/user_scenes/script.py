"""Runs a user's file, finds what it defines, and reports each error at the user's own line."""

import ast
import dis
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from difflib import get_close_matches
from functools import cached_property
from inspect import Parameter, isfunction, signature
from pathlib import Path
from traceback import FrameSummary, StackSummary, extract_tb, walk_tb
from types import CodeType, ModuleType, TracebackType
from typing import Any

from numpy.random import Generator

from sandbox.core.errors import InputError, describe
from sandbox.core.source import Source
from sandbox.user_scenes.copies import keep_mesa_ids_in_models
from sandbox.user_scenes.modules import Modules
from sandbox.user_scenes.seeding import is_generator, seeded
from sandbox.user_scenes.syntax import defined_names, needs_seeding, nodes_in
from sandbox.user_scenes.variables import Variables

Function = Callable[..., Any]
RESEMBLANCE = 0.85  # how similar a name must be, to count as a misspelling
GIVEN_GENES = ("fitness", "cross", "mutate")
JOINED_SLICES = r":\w*\] *\+ *\w+\[\w*:"  # as in a[:cut] + b[cut:]
GENERATOR_HINTS = {
    "randint": ". Use rng.integers(low, high), which never gives high itself.",
    "randrange": ". Use rng.integers(low, high).",
    "rand": ". Use rng.random(size).",
    "randn": ". Use rng.normal(size=size).",
    "gauss": ". Use rng.normal(mean, deviation).",
    "sample": ". Use rng.choice(items, count, replace=False).",
}
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


class UserCodeError(InputError):
    """Something wrong in a user's file. The message begins with its name and line."""

    helpers: Sequence[Source] = ()  # the modules beside the file; the fix may be in any of them
    traceback: TracebackType | None = None  # of the user's own frames

    def __reduce__(self) -> tuple[Any, ...]:
        """Frames cannot be sent to another process."""
        facts = {name: value for name, value in vars(self).items() if name != "traceback"}
        return type(self), self.args, facts


class StoppedError(UserCodeError):
    """The file's process has crashed, or has passed a limit."""


class Script:
    def __init__(
        self, source: Source, helpers: Sequence[Source], given: Mapping[str, Any] | None
    ) -> None:
        """Runs the file. What a notebook has `given` is taken as if the file had defined it."""
        self.source = source
        self._modules = Modules(source, helpers)
        self.module = self._modules.create()
        self._renamed: dict[str, str] = {}  # the usual form of each that has other arguments
        self._cells = {f.__code__.co_filename for f in (given or {}).values() if isfunction(f)}
        self.tree = ast.Module([], [])
        with self.attribute_errors(), seeded(0):
            self._modules.run(source, self.module)
        keep_mesa_ids_in_models()
        vars(self.module).update(given or {})
        files = self._modules.files
        self.tree = files[0].tree
        values = [value for file in files for value in vars(file.module).values()]
        self._generators = list({id(v): v for v in values if is_generator(v)}.values())
        self.trees = [file.tree for file in files]
        self._needs_seeding = bool(given or self._generators) or any(map(needs_seeding, self.trees))
        with self.attribute_errors(), self._seeded(0):
            modules = [file.module for file in files]
            self.variables = Variables(modules, self.trees, self._generators)

    @property
    def helpers(self) -> list[Source]:
        """The modules beside the file that it has imported so far, and the data that it read."""
        return [*list(self._modules.sources.values())[1:], *self._modules.data()]

    @cached_property
    def variables_read(self) -> set[str]:
        return set(_globals_read(self._modules.files[0].code))

    @cached_property
    def attributes_read(self) -> set[str]:
        """The attributes that the file or its helpers use. Quoted names count, for getattr."""
        nodes = [node for tree in self.trees for node in nodes_in(tree)]
        quoted = {n.value for n in nodes if isinstance(n, ast.Constant) and type(n.value) is str}
        return quoted | {node.attr for node in nodes if isinstance(node, ast.Attribute)}

    @cached_property
    def uncalled_functions(self) -> list[str]:
        """The functions that the file defines, and never names again."""
        used = {node.id for node in nodes_in(self.tree) if isinstance(node, ast.Name)}
        functions = (node.name for node in self.tree.body if isinstance(node, ast.FunctionDef))
        return [name for name in functions if name not in used]

    def get(self, name: str) -> Any:
        """What the file has of that name, unless `from numpy import *` put it there."""
        value = vars(self.module).get(name)
        library = str(getattr(value, "__module__", "")).partition(".")[0]
        foreign = library in ("numpy", "matplotlib") and callable(value)
        return None if foreign or isinstance(value, ModuleType) else value

    def node(self, name: str) -> ast.stmt | None:
        """The statement that defines a name, such as "step" or "Params.side"."""
        return self._statements.get(name)

    @cached_property
    def _statements(self) -> dict[str, ast.stmt]:
        top = {name: node for node in self.tree.body for name in defined_names(node)}
        classes = [node for node in top.values() if isinstance(node, ast.ClassDef)]
        members = ((kind.name, node) for kind in classes for node in kind.body)
        return top | {f"{kind}.{n}": node for kind, node in members for n in defined_names(node)}

    def user_error(self, message: str, at: str | int = "") -> UserCodeError:
        """An error at the given line, or at the line that defines the given name."""
        line = at if isinstance(at, int) else getattr(self.node(at), "lineno", None)
        return UserCodeError(f"{self.source.name}{f', line {line}' if line else ''}: {message}")

    def refuse_unused(self, advice: Mapping[str, str]) -> None:
        """Refuse a function of one of these names if nothing would ever call it."""
        for name, words in advice.items():
            if name in self.uncalled_functions:
                raise self.user_error(f"{name} would never be called. {words}", name)

    def refuse_misspelt(self, names: Sequence[str]) -> None:
        """Refuse an unused function whose name is nearly one of these."""
        lacking = [name for name in names if self.get(name) is None]
        for node in self.tree.body:
            if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
                for name in get_close_matches(node.name.lower(), lacking, 1, RESEMBLANCE):
                    self.refuse_unused({node.name: f"Call it {name}."})

    @contextmanager
    def attribute_errors(self, name: str = "") -> Iterator[None]:
        """Report an error at the user's innermost line, or else where `name` is defined."""
        try:
            yield
        except UserCodeError:
            raise
        except (Exception, SystemExit) as error:
            frames = [f for f in extract_tb(error.__traceback__) if self._is_own(f.filename)]
            message = describe(error).rstrip()
            if isinstance(error, SyntaxError) and self._is_own(error.filename or ""):
                frames.append(FrameSummary(error.filename or "", error.lineno or 1, "<module>"))
                message = f"{type(error).__name__}: {error.msg}"
                if error.msg.startswith("leading zeros") and re.search(r"\d,0", error.text or ""):
                    message = "Write a decimal number with a point, as in 0.001, and not a comma."
            elif isinstance(error, SystemExit):
                message = "It called exit(). To end a run, define done(state, params)."
            elif frames and not isinstance(error, InputError):
                message += self._hint(name, message, frames[-1].line or "")
            user_error = _at_frames(frames, message) if frames else self.user_error(message, name)
            user_error.helpers = self.helpers
            for frame, line in reversed(list(walk_tb(error.__traceback__))):
                if self._is_own(frame.f_code.co_filename):
                    inner = user_error.traceback
                    user_error.traceback = TracebackType(inner, frame, frame.f_lasti, line)
            raise user_error from error

    def _hint(self, name: str, message: str, line: str) -> str:
        """Advice on an error that comes from the habits of another library."""
        if name in self._renamed and re.search(r"Params'|Generator'", message):
            return f". The arguments are: {self._renamed[name]}."
        if found := re.search(r"Generator' object has no attribute '(\w+)'", message):
            return GENERATOR_HINTS.get(found[1], "")
        if re.search(r"bitwise_xor|operand type\(s\) for \^", message):
            return ". To raise x to a power, write x**2. In Python, ^ has another meaning."
        treats_as_list = re.search(r"broadcast together|ndarray' object has no", message)
        if name in GIVEN_GENES and (treats_as_list or re.search(JOINED_SLICES, line)):
            return ". Genes are a numpy array. To join or search them, first use list(genes)."
        return ""

    def _is_own(self, path: str) -> bool:
        return path in self._modules.sources or path in self._cells

    @contextmanager
    def running(self, name: str, rng: Generator) -> Iterator[None]:
        """For a function that advances the run. Every generator is seeded from `rng`."""
        with self.attribute_errors(name), self._seeded(int(rng.integers(2**63))):
            yield

    @contextmanager
    def showing(self, name: str) -> Iterator[None]:
        """For a picture, which looks the same each time even if it uses random numbers."""
        with self.attribute_errors(name), self._seeded(0):
            yield

    def _seeded(self, seed: int) -> AbstractContextManager[None]:
        """Seeding takes longer than a simple step, so a file that cannot need it is spared."""
        return seeded(seed, self._generators) if self._needs_seeding else nullcontext()

    def unused_function(self, name: str, *roles: str) -> Function | None:
        """Like `function`, but None if the name is not a function or the file uses it itself."""
        if not callable(self.get(name)) or name in self.variables_read:
            return None
        return self.function(name, *roles)

    def function(self, name: str, *roles: str, extra: str = "") -> Function | None:
        """The file's function, to be called with all of `roles`, though it may take fewer.

        After them comes the `extra` argument, which it gets only if it asks for it by name.
        """
        if (function := self.get(name)) is None:
            return None
        usual = f"def {name}({', '.join(roles)})"
        if not callable(function) or isinstance(function, type):
            raise self.user_error(f"{name} must be a function here: {usual}.", name)
        taken = [p for p in signature(function).parameters.values() if p.kind in POSITIONAL]
        every = (*roles, extra) if extra else roles
        names = [p.name for p in taken if p.default is p.empty or p.name in every]
        spare = [role for role in roles if role not in names]
        positional = [given for given in names if given != extra]
        if len(positional) > len(roles):
            raise self.user_error(f"{name} takes too many arguments. Write {usual}.", name)
        if any(given not in every for given in names[1:]):
            self._renamed[name] = usual
        if len(positional) < len(roles):  # params and rng are the likeliest to be left out
            spare.sort(key=lambda role: role in ("params", "rng"))
        order = [every.index(given if given in every else spare.pop(0)) for given in names]
        if order == list(range(count := len(order))):
            return lambda *args: function(*args[:count])
        return lambda *args: function(*[args[index] for index in order])


def _at_frames(frames: list[FrameSummary], message: str) -> UserCodeError:
    last = frames[-1]
    error = UserCodeError(f"{Path(last.filename).name}, line {last.lineno}: {message}")
    if frames[1:]:
        named = [(Path(f.filename).name, f.lineno or 1, f.name, f.line) for f in frames]
        lines = "".join(StackSummary.from_list(named).format()).rstrip()
        error.add_note(f"\nThe calls that led there, the most recent last:\n{lines}")
    return error


def _globals_read(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _globals_read(instruction.argval)
