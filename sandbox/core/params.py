"""Parameters, declared once. The declaration drives validation, flags, the panel and the docs."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Literal, Self, get_args, get_type_hints

from sandbox.core.errors import InputError, unknown
from sandbox.core.source import Source

Value = bool | int | float | str | Source | None
Kind = Literal["int", "float", "bool", "choice", "text", "file"]

LONGEST_TEXT = 4000
KINDS: dict[type, Kind] = {int: "int", float: "float", bool: "bool", str: "text", Source: "file"}
SWITCH = {"true": True, "on": True, "yes": True, "1": True}
SWITCH |= {"false": False, "off": False, "no": False, "0": False}


def param(
    default: Value,
    label: str,
    help: str,
    *,
    low: float | None = None,
    high: float | None = None,
    choices: tuple[str, ...] = (),
    unit: str = "",
    blank: str = "",
    live: bool = False,
    when: Callable[[Any], bool] | None = None,
) -> Any:
    """Declare a field of a `Parameters` dataclass.

    A `live` one may change mid-run; any other restarts the run. The panel shows it only
    `when(params)` holds. A number whose default is None is optional. `blank` is how no value reads.
    """
    facts = {"label": label, "help": help, "low": low, "high": high, "choices": choices}
    manner = {"unit": unit, "blank": blank, "live": live, "when": when}
    return field(default=default, metadata=facts | manner)


def parsed() -> Any:
    """Declare a field that `Scene.prepare` fills from a formula's text or a file's bytes."""
    return field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Spec:
    """What was declared of one parameter."""

    name: str
    kind: Kind
    default: Value
    label: str
    help: str
    low: float | None
    high: float | None
    choices: tuple[str, ...]
    unit: str
    blank: str
    live: bool
    when: Callable[[Any], bool] | None

    @property
    def numeric(self) -> bool:
        return self.kind in ("int", "float")

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def bounds(self) -> tuple[float, float]:
        assert self.low is not None and self.high is not None, f"{self.name} needs a range"
        return self.low, self.high

    @property
    def allowed(self) -> str:
        """The values it takes, in words."""
        if self.numeric:
            low, high = (f"{bound:,.10g}" for bound in self.bounds)
            return f"{'a whole number' if self.kind == 'int' else 'a number'} from {low} to {high}"
        return {
            "choice": "one of " + ", ".join(self.choices),
            "bool": "on or off",
            "text": f"text of up to {LONGEST_TEXT:,} characters",
            "file": "a file",
        }[self.kind]

    def accepts(self, value: object) -> bool:
        if value is None:
            return self.default is None
        if self.numeric:
            low, high = self.bounds
            number = isinstance(value, int | float) and not isinstance(value, bool)
            if not (isinstance(value, int | float) and number and low <= value <= high):  # or NaN
                return False
            return self.kind == "float" or value == int(value)
        if isinstance(value, str):
            plain = len(value) <= LONGEST_TEXT and "".join(value.split()).isprintable()
            return value in self.choices or (self.kind == "text" and plain)
        return KINDS.get(type(value)) == self.kind

    def check(self, value: Any) -> Value:
        """The value in its declared type, or an error that names the parameter."""
        if not self.accepts(value):
            raise InputError(f"{self.name} must be {self.allowed}, not {str(value)[:40]!r}.")
        if self.numeric and value is not None:
            return int(value) if self.kind == "int" else float(value)
        checked: Value = value
        return checked

    def parse(self, text: str) -> Value:
        """The value that typed text stands for. Files are read by `formats.files`."""
        word = text.strip().lower()
        if self.kind == "bool":
            return self.check(SWITCH.get(word, text))
        if not self.numeric:
            return self.check(text)
        if self.default is None and word in ("", "auto"):
            return None
        try:
            return self.check(float(word))
        except ValueError:
            return self.check(text)

    def typed(self, value: Value) -> str:
        """The text that gives this value back."""
        if isinstance(value, Source):
            return str(value.path or value.name)
        if isinstance(value, bool):
            return "on" if value else "off"
        return "" if value is None else f"{value:.10g}" if self.numeric else str(value)

    def show(self, value: Value) -> str:
        """The value as the audience reads it."""
        if isinstance(value, Source):
            return value.name
        if value is None or value == "":
            return self.blank or ("auto" if self.numeric else "none")
        if not self.numeric:
            return self.typed(value)
        digits = (
            f"{value:,}"
            if self.kind == "int"
            else f"{value:,.{6 if abs(float(value)) >= 0.1 else 3}g}"
        )
        return digits + (self.unit if self.unit in ("", "°", "%") else f" {self.unit}")


@cache
def _specs(declared: type) -> dict[str, Spec]:
    hints, specs = get_type_hints(declared), {}
    for item in fields(declared):
        if item.metadata:
            plain = (get_args(hints[item.name]) or [hints[item.name]])[0]
            kind = "choice" if item.metadata["choices"] else KINDS[plain]
            default: Any = (
                float(item.default)
                if kind == "float" and isinstance(item.default, int)
                else item.default
            )
            specs[item.name] = Spec(item.name, kind, default, **item.metadata)
    return specs


@dataclass(frozen=True)
class Parameters:
    """Base of every kernel's `Params`. No invalid instance can exist."""

    def __post_init__(self) -> None:
        for name, spec in self.specs().items():
            object.__setattr__(self, name, spec.check(getattr(self, name)))
        self.check()

    def check(self) -> None:
        """Raise `InputError` if a rule across fields is broken."""

    @classmethod
    def specs(cls) -> Mapping[str, Spec]:
        declared: type = cls
        return _specs(declared)

    @classmethod
    def spec(cls, name: str) -> Spec:
        if name not in cls.specs():
            raise unknown("parameter", name, cls.specs())
        return cls.specs()[name]

    @classmethod
    def implied(cls, given: Collection[str]) -> dict[str, Value]:
        """A parameter that serves the choice of its name makes it: a formula means goal=formula."""
        serving = [name for name in given if cls.spec(name).when]
        specs = cls.specs().values()
        return {spec.name: name for spec in specs for name in serving if name in spec.choices}

    def values(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in self.specs()}

    def changed(self, values: Mapping[str, Any]) -> Self:
        return replace(self, **{self.spec(name).name: value for name, value in values.items()})

    def relevant(self) -> list[Spec]:
        """The parameters that matter, given the others."""
        return [spec for spec in self.specs().values() if spec.when is None or spec.when(self)]
