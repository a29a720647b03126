"""The Scene contract: how a kernel is shown. A scene holds no state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from sandbox.core.actions import Action, Edit
from sandbox.core.canvas import Canvas
from sandbox.core.chart import Chart, Symbol
from sandbox.core.commands import Command, declared_commands
from sandbox.core.errors import unknown
from sandbox.core.kernel import Kernel, P, S
from sandbox.core.moment import Moment, Snapshot
from sandbox.core.source import Source
from sandbox.core.spec import Value
from sandbox.core.view import Choices, Pointer, View

T = TypeVar("T")
Topic = Literal[
    "Evolution", "Swarms", "Chance", "Cellular automata", "Search and learning", "Your own"
]


@dataclass(frozen=True)
class Preset:
    help: str
    values: Mapping[str, Value] = field(default_factory=dict)
    edits: tuple[Edit, ...] = ()  # made at step 0


@dataclass(frozen=True)
class Control:
    """The same run with its mechanism switched off, and the metric on which it should lose."""

    label: str  # "no pheromone"
    params: Mapping[str, Value]
    metric: str
    better: Literal["higher", "lower"]


@dataclass(frozen=True)
class Notes:
    idea: str
    equations: tuple[str, ...]
    tries: tuple[str, ...]


@dataclass(frozen=True)
class Message:
    """A message that is shown to the user for a moment."""

    text: str


@dataclass(frozen=True)
class Export:
    """Text for the clipboard or, given a suffix, for a file in the captures folder."""

    text: str
    suffix: str = ""


Effect = Action | View | Message | Export
Response = Effect | tuple[Effect, ...] | None


class Picture(ABC, Generic[P, S]):
    """Whatever fills the viewport: a scene, its explanation or its game.

    `pointer`, and each method that `commands.key` binds to a key, answers with effects, or
    raises `InputError` to refuse with a message.
    """

    idea: ClassVar[str]  # the line beside the title
    mouse: ClassVar[str] = ""  # what the mouse does
    choices: ClassVar[tuple[type[Choices], ...]] = ()  # its own parts of the view, to be saved
    # When `view.seconds` advances. A picture that does not use it is not repainted while paused.
    motion: ClassVar[Literal["never", "while playing", "always"]] = "never"

    @abstractmethod
    def draw(self, canvas: Canvas, moment: Moment[P, S], view: View) -> None: ...

    @abstractmethod
    def narrate(self, moment: Moment[P, S], view: View) -> str:
        """One sentence on what just happened."""

    def legend(self, moment: Moment[P, S], view: View) -> Sequence[Symbol]:
        return ()

    def pointer(self, pointer: Pointer, moment: Moment[P, S], view: View) -> Response:
        return None

    @cached_property
    def keys(self) -> Mapping[str, Command[Callable[[Moment[P, S], View], Response]]]:
        return {key: command for command in declared_commands(self) for key in command.keys}

    def press(self, key: str, moment: Moment[P, S], view: View) -> Response:
        return self.keys[key].action(moment, view) if key in self.keys else None


class Explanation(Picture[P, S]):
    """The step on screen, shown in stages. `view.stage` is always an index into `stages`."""

    @abstractmethod
    def stages(self, moment: Moment[P, S]) -> Sequence[str]:
        """The names of the stages. There are none if this step has nothing to explain."""

    def explained_function(self, moment: Moment[P, S]) -> Callable[..., Any] | None:
        """The function whose lines are lit, if a step runs several with the same stages, or
        runs a faster form of it."""
        return None


class Game(Picture[P, S]):
    """The class plays against the run on screen. The position depends only on `view.moves`,
    so dropping the last move takes it back. Its keys have priority over the window's."""


class Scene(Picture[P, S]):
    name: ClassVar[str]
    title: ClassVar[str]
    topic: ClassVar[Topic]
    digit: ClassVar[str] = ""  # the key that opens it
    unit: ClassVar[str] = "step"  # what one step is called
    notes: ClassVar[Notes]
    presets: ClassVar[Mapping[str, Preset]] = {}
    poster: ClassVar[tuple[str, int, int]]  # preset, seed and step of the gallery's thumbnail
    suffixes: ClassVar[tuple[str, ...]] = ()  # of the files that its `file` parameter opens

    source: Source | None = None  # the file that it was loaded from, if it is a user's own
    # Takes the place of `Run.play`, if the scene's code is in another process.
    play_remotely: Callable[..., Iterator[Snapshot[P, S]]] | None = None

    params: type[P]
    kernel: Kernel[P, S]
    edits: ClassVar[Mapping[str, Callable[..., Any]]] = {}  # (state, params, rng, **args)
    lasting: ClassVar[tuple[str, ...]] = ()  # edits that define the problem, which a restart keeps
    params_clearing_edits: ClassVar[tuple[str, ...]] = ("file",)
    explanation: Explanation[P, S] | None = None
    game: Game[P, S] | None = None

    def __reduce__(self) -> tuple[type[Self], tuple[()]]:
        """A scene holds no state, so another process makes its own."""
        return type(self), ()

    def call(self, function: Callable[..., T], *args: Any) -> T:
        """Call a function where the scene's code is. A user's file has a process of its own."""
        return function(*args)

    @property
    def revision(self) -> object:
        """It changes when a picture arrives late from that process, and must be painted."""
        return None

    @property
    def has_users_metrics(self) -> bool:
        """Such metrics are worked out at every step, so that an error in them is found."""
        return self.source is not None

    @abstractmethod
    def pace(self, params: P) -> float:
        """Steps a second at 1×."""

    @abstractmethod
    def chart(self, moment: Moment[P, S]) -> Chart: ...

    def control(self, params: P) -> Control | None:
        """The run to compare this one with, to show that its mechanism makes a difference."""
        return None

    def check_second_view(self, moment: Moment[P, S]) -> None:
        """Raise `InputError` if this run cannot show the second view."""

    def uses_rng(self, params: P) -> bool:
        """Whether a step takes any random numbers."""
        return True

    def pace_factor(self, state: S) -> float:
        """The pace is multiplied by this while the state is on screen."""
        return 1.0

    def length(self, params: P) -> int | None:
        """The step at which a run is expected to end, where that is known."""
        return None

    def ends(self, params: P) -> bool:
        """Whether a run can end. By default, only a cellular automaton goes on for ever."""
        return self.length(params) is not None or self.topic != "Cellular automata"

    def prepare(self, params: P) -> P:
        """Fill the `parsed` fields. It is called after every change, so cache any slow work."""
        return params

    def defaults_for_file(self, source: Source, given: Mapping[str, object]) -> dict[str, Value]:
        """The parameters that suit a file, however it was opened. Those `given` override them."""
        return {}

    def with_dependents(self, params: P, name: str, value: Value) -> dict[str, Value]:
        """A new value and, if it chooses other input, the parameters that suit that input."""
        file = value if name == "file" else getattr(params, "file", None)
        if name in self.params_clearing_edits and isinstance(file, Source):
            return self.defaults_for_file(file, {name: value}) | {name: value}
        return {name: value}

    def reread(self, params: P) -> str:
        """Why a run of this input that was stored in format 1 may now give a different result."""
        return ""

    def remarks(self, params: P) -> Sequence[str]:
        """What the user must be told of their input, such as a column that was left out."""
        return ()

    def suggestions(self, name: str, params: P) -> Sequence[str]:
        """Values of a text parameter that the panel can step through."""
        return ()

    def paste(self, source: Source, moment: Moment[P, S], view: View) -> Response:
        return Message(f"{self.title} cannot use pasted text.")

    @property
    def pictures(self) -> list[Picture[P, S]]:
        return [picture for picture in (self, self.explanation, self.game) if picture]

    def all_presets(self) -> dict[str, Preset]:
        return {"default": Preset("Every parameter has its default value"), **self.presets}

    def preset(self, name: str) -> Preset:
        if name not in (presets := self.all_presets()):
            raise unknown("preset", name, presets)
        return presets[name]


AnyScene = Scene[Any, Any]
