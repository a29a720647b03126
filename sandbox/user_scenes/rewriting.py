"""Changes to a user's code, so that it can always be stopped and one seed gives one run."""

import ast
from itertools import islice
from typing import Any, NoReturn

from sandbox.core.errors import InputError

ITERATING = {  # functions and methods whose result follows the order of their arguments
    *("list", "tuple", "iter", "enumerate", "zip", "map", "filter", "sorted", "min", "max"),
    *("deque", "join", "extend", "fromkeys", "product", "combinations", "permutations"),
}
READERS = {"loadtxt", "genfromtxt", "load", "read_csv", "read_excel", "imread"}
SAMPLE = 16  # members of a set that are looked at for text
PYPLOT = ("plt", "pyplot", "pylab")


def rewritten(tree: ast.Module) -> ast.Module:
    """Every line keeps its number."""
    for node in list(ast.walk(tree)):
        match node:
            case ast.ExceptHandler(type=None | ast.Name("BaseException")):
                node.type = ast.Name("Exception", ast.Load())
            case ast.For() | ast.comprehension():
                node.iter = _through("__in_order__", node.iter)
            case ast.Call(ast.Attribute(ast.Name(owner), "show")) if owner in PYPLOT:
                node.func = ast.Name("__show__", ast.Load())
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in ITERATING:
                node.args = [_through("__in_order__", argument) for argument in node.args]
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in READERS:
                node.args[:1] = [_through("__beside__", argument) for argument in node.args[:1]]
    return ast.fix_missing_locations(tree)


def _through(function: str, value: ast.expr) -> ast.expr:
    if isinstance(value, ast.Starred):
        return value
    return ast.copy_location(ast.Call(ast.Name(function, ast.Load()), [value], []), value)


class SortedSet(set[Any]):
    def __iter__(self) -> Any:
        return iter(sorted(super().__iter__(), key=repr))


def _in_order(value: Any) -> Any:
    """Python orders a set of text differently in every process."""
    if type(value) in (set, frozenset) and any(map(_holds_text, islice(value, SAMPLE))):
        return SortedSet(value)
    return value


def _holds_text(value: object) -> bool:
    if isinstance(value, tuple):
        return any(map(_holds_text, value))
    return isinstance(value, str | bytes)


def _show(*args: object, **options: object) -> NoReturn:
    raise InputError("plt.show() would stop the run. Take it out, and define draw or metrics.")


BUILTINS = {"__in_order__": _in_order, "__show__": _show}
