"""Parameters, declared once. The declaration drives validation, flags, the panel and the docs."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import Field, dataclass, field, fields, make_dataclass, replace
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, Self, cast, get_args, get_type_hints

from sandbox.core.errors import InputError, unknown
from sandbox.core.spec import KINDS, Spec, Value


def param(
    default: Value,
    label: str = "",
    help: str = "",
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


def budget_param() -> Any:
    """The run keeps to it, if the scene is `Budgeted`. The kernel does not read it."""
    help = "The run also ends if its next step would take it past this many evaluations"
    return param(None, "Budget", help, low=1, high=1_000_000_000, blank="no limit")


def parsed(*sources: str, needs: Mapping[str, Value] | None = None) -> Any:
    """Declare a field that `Scene.prepare` fills from a formula's text or a file's bytes.

    It is emptied when one of its `sources` changes: with none named, any text or file. A value that
    is passed directly is refused without the choices that it `needs`.
    """
    facts = {"sources": sources, "needs": needs or {}}
    return field(default=None, repr=False, compare=False, metadata=facts)


class ParsedValue(NamedTuple):
    """A parsed value, and the values of its sources when it was parsed."""

    value: object
    texts: tuple[Value, ...]


@lru_cache(256)
def _specs(declared: type) -> dict[str, Spec]:
    hints, specs = get_type_hints(declared), {}
    for item in fields(declared):
        if "label" in item.metadata:
            plain = (get_args(hints[item.name]) or [hints[item.name]])[0]
            kind = "choice" if item.metadata["choices"] else KINDS[plain]
            default: Any = (
                float(item.default)
                if kind == "float" and isinstance(item.default, int)
                else item.default
            )
            specs[item.name] = Spec(item.name, kind, default, **item.metadata)
    return specs


@lru_cache(256)
def _parsed_fields(declared: type) -> list[Field[Any]]:
    return [item for item in fields(declared) if "sources" in item.metadata]


@dataclass(frozen=True)
class Parameters:
    """Base of every kernel's `Params`. No invalid instance can exist."""

    _readings: Mapping[str, ParsedValue] = field(
        default_factory=dict, repr=False, compare=False, kw_only=True
    )

    def __post_init__(self) -> None:
        for name, spec in self.specs().items():
            object.__setattr__(self, name, spec.check(getattr(self, name)))
        self._drop_stale()
        self.check()

    def check(self) -> None:
        """Raise `InputError` if a rule across fields is broken."""

    def having_read(self, **values: object) -> Self:
        """A copy with `parsed` fields, which were made from these parameters' text or file."""
        items = [item for item in self._parsed() if item.name in values]
        made = {item.name: ParsedValue(values[item.name], self._texts(item)) for item in items}
        given: dict[str, Any] = values | {"_readings": {**self._readings, **made}}
        return replace(self, **given)

    def check_parsed(self) -> None:
        """For a kernel's `init`. A kernel reads no text, so unparsed text is an error."""
        for item in self._parsed():
            source = self._sources(item)[0]
            if item.name not in self._readings and getattr(self, source.name) != source.default:
                raise InputError(
                    f"A kernel cannot read {source.name}. Give Params its parsed value, as "
                    f"{item.name}=..., or begin the run from its scene."
                )

    def _drop_stale(self) -> None:
        readings = {}
        for item in self._parsed():
            value = getattr(self, item.name)
            reading = self._readings.get(item.name)
            if reading is None or reading.value is not value:
                if value is not None:
                    self._check_needs(item)
                    readings[item.name] = ParsedValue(value, self._texts(item))
            elif reading.texts == self._texts(item):
                readings[item.name] = reading
            else:
                object.__setattr__(self, item.name, None)
        object.__setattr__(self, "_readings", readings)

    def _check_needs(self, item: Field[Any]) -> None:
        for name, choice in item.metadata["needs"].items():
            if getattr(self, name) != choice:
                raise InputError(f"{item.name} has no effect without {name}={choice!r}.")

    def _parsed(self) -> list[Field[Any]]:
        declared: type = type(self)
        return _parsed_fields(declared)

    def _sources(self, item: Field[Any]) -> list[Spec]:
        named = [self.spec(name) for name in item.metadata["sources"]]
        return named or [spec for spec in self.specs().values() if spec.kind in ("text", "file")]

    def _texts(self, item: Field[Any]) -> tuple[Value, ...]:
        return tuple(getattr(self, spec.name) for spec in self._sources(item))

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
        """A parameter named after a choice also selects it: giving a formula means goal=formula."""
        serving = [name for name in given if cls.spec(name).when]
        specs = cls.specs().values()
        return {spec.name: name for spec in specs for name in serving if name in spec.choices}

    @classmethod
    def from_values(cls, values: Mapping[str, Any]) -> Self:
        """The others get their defaults."""
        return cls(**{cls.spec(name).name: value for name, value in values.items()})

    def values(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in self.specs()}

    def fixed(self) -> tuple[Value, ...]:
        """The values that cannot change during a run, and so set its shape."""
        return tuple(getattr(self, name) for name, spec in self.specs().items() if not spec.live)

    def changed(self, values: Mapping[str, Any]) -> Self:
        return replace(self, **{self.spec(name).name: value for name, value in values.items()})

    def relevant(self) -> list[Spec]:
        """The parameters that matter, given the others."""
        return [spec for spec in self.specs().values() if spec.when is None or spec.when(self)]


def make_params_class(
    declared: Iterable[tuple[str, Any, Any]], base: type[Parameters], members: Mapping[str, Any]
) -> type[Parameters]:
    """`declared` has each field's name, type and `field`.

    A dataclass would write its own docstring, `__eq__` and `__hash__`, which is slow.
    """
    namespace = {"__doc__": "The parameters of a user's file.", **members}
    made: Any = make_dataclass(
        "Params", declared, bases=(base,), namespace=namespace, frozen=True, eq=False
    )
    key = attrgetter("__class__", *(item.name for item in fields(made) if item.compare))
    made.__eq__ = lambda one, other: isinstance(other, made) and key(one) == key(other)
    made.__hash__ = lambda one: hash(key(one))
    return cast(type[Parameters], made)
