"""What can be told from the text of a user's file, and the few changes that are made to it."""

import ast
from collections.abc import Iterator, Sequence
from functools import lru_cache

CHANGERS = {  # the methods by which a list, dict, set, deque or array changes
    *("append", "appendleft", "extend", "insert", "pop", "popleft", "popitem", "remove"),
    *("clear", "add", "discard", "update", "setdefault", "sort", "reverse", "fill", "rotate"),
}
READERS = {  # the functions whose first argument is a file to read
    *("loadtxt", "genfromtxt", "load", "fromfile", "imread"),
    *("read_csv", "read_table", "read_excel", "read_json", "read_parquet"),
}
SAFE_MODULES = {"math", "numpy", "sandbox"}  # they reach a global generator only by these names:
WAYS_TO_GENERATORS = {"random", "matlib", "getattr", "vars", "eval", "exec", "__import__"}
PYPLOT = ("plt", "pyplot", "pylab")


@lru_cache(256)
def nodes_in(root: ast.AST) -> tuple[ast.AST, ...]:
    """Many checks read the same tree, and walking it takes longer than any of them."""
    return tuple(ast.walk(root))


def rewritten(tree: ast.Module) -> ast.Module:
    """With calls of the functions that `Modules` adds. Every line keeps its number."""
    has_sets = uses_sets(tree)
    for node in nodes_in(tree):
        match node:
            case ast.ClassDef() if has_sets:
                node.decorator_list.insert(0, _name_at("__hash_by_serial__", node))
            case ast.Call(ast.Attribute(ast.Name(owner), "show")) if owner in PYPLOT:
                node.func = _name_at("__show__", node)
            case ast.Call(ast.Attribute(path, "read_text" | "read_bytes") as method):
                method.value = _beside(path)
            case ast.Call(ast.Attribute(path, "open") as method, [] | [ast.Constant("r" | "rb")]):
                if "mode" not in (keyword.arg for keyword in node.keywords):
                    method.value = _beside(path)
            case ast.Call(ast.Attribute(ast.Name("Image"), "open"), [file, *_]):
                node.args[0] = _beside(file)
            case ast.Call(called, [file, *_]) if _name(called) in READERS:
                node.args[0] = _beside(file)
    return tree


def _name_at(name: str, place: ast.AST) -> ast.Name:
    return ast.copy_location(ast.Name(name, ast.Load()), place)


def _beside(file: ast.expr) -> ast.expr:
    if isinstance(file, ast.Starred):
        return file
    return ast.copy_location(ast.Call(_name_at("__beside__", file), [file], []), file)


def defined_names(node: ast.stmt) -> list[str]:
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return [node.name]
        case ast.ImportFrom():
            return [alias.asname or alias.name for alias in node.names]
        case ast.Assign() | ast.AnnAssign() | ast.If():
            names = (part for part in nodes_in(node) if isinstance(part, ast.Name))
            return [name.id for name in names if isinstance(name.ctx, ast.Store)]
    return []


@lru_cache(8)
def uses_sets(tree: ast.Module) -> bool:
    return any(
        isinstance(node, ast.Set | ast.SetComp) or _name(node) in ("set", "frozenset")
        for node in nodes_in(tree)
    )


def needs_seeding(tree: ast.Module) -> bool:
    """Whether it may depend on a global generator, or on the order of a set of objects."""
    return uses_sets(tree) or any(map(_may_reach_generator, nodes_in(tree)))


def _may_reach_generator(node: ast.AST) -> bool:
    match node:
        case ast.Import(aliases):
            return any(alias.name not in SAFE_MODULES for alias in aliases)
        case ast.ImportFrom(module, _, level):
            return bool(level) or module not in SAFE_MODULES
        case ast.Attribute(ast.Name("rng")):  # the step's own generator, or one that was made here
            return False
        case ast.alias(name) | ast.Name(name) | ast.Attribute(attr=name):
            return name in WAYS_TO_GENERATORS
    return False


def changed_globals(tree: ast.Module) -> Iterator[str]:
    """The names through which its functions change something that is not their own."""
    for function in nodes_in(tree):
        if isinstance(function, ast.FunctionDef | ast.Lambda):
            nodes = nodes_in(function)
            local = {node.arg for node in nodes if isinstance(node, ast.arg)}
            local |= {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
            local -= {name for n in nodes if isinstance(n, ast.Global) for name in n.names}
            for path in map(_dotted, map(_target, nodes)):
                if path and path[0] not in local:
                    yield from path


def only_reads(name: str, trees: Sequence[ast.Module]) -> bool:
    """Whether the function of that name, and each that it may call, plainly changes nothing."""
    functions = [n for tree in trees for n in nodes_in(tree) if isinstance(n, ast.FunctionDef)]
    reached = [function for function in functions if function.name == name]
    for function in reached:
        nodes = nodes_in(function)
        if any(map(_may_change, nodes)):
            return False
        names = set(map(_name, nodes))
        reached += [other for other in functions if other.name in names and other not in reached]
    return bool(reached)


def _may_change(node: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Call(called)):  # nothing is done with the result
            return _name(called) != "print"
        case ast.AugAssign() | ast.Global() | ast.Nonlocal():
            return True
    return _target(node) is not None


def _target(node: ast.AST) -> ast.AST | None:
    """What an expression changes in place, if anything."""
    match node:
        case ast.Attribute(ctx=context) | ast.Subscript(ctx=context):
            return None if isinstance(context, ast.Load) else node
        case ast.Call(ast.Name("next") | ast.Attribute(attr="shuffle"), [argument, *_]):
            return argument
        case ast.Call(ast.Attribute(owner, method)) if method in CHANGERS:
            return owner
    return None


def _dotted(node: ast.AST | None) -> list[str]:
    match node:
        case ast.Name(name):
            return [name]
        case ast.Attribute(owner, name):
            return [*path, name] if (path := _dotted(owner)) else []
        case ast.Subscript(owner):
            return _dotted(owner)
    return []


def _name(node: ast.AST) -> str:
    match node:
        case ast.Name(name) | ast.Attribute(attr=name):
            return name
    return ""
