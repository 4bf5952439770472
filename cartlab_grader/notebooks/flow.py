"""Which global names code reads and changes, to tell whether one answer depends on another."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from cartlab_grader.notebooks.statements import bound_by, parsed

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
CHANGING_METHODS = {"add", "append", "clear", "extend", "fill", "fit", "insert", "pop", "remove"}
CHANGING_METHODS |= {"reverse", "setdefault", "sort", "update"}


@dataclass(frozen=True)
class Flow:
    """A top-level statement. `changes` has the names that it binds, and those that it alters.

    If it only gives new names to values that exist, as `b = a` does, it `is_copy`.
    """

    text: str
    reads: frozenset[str]
    binds: frozenset[str]
    changes: frozenset[str]
    is_import: bool
    is_copy: bool


def read_by(node: ast.AST) -> set[str]:
    """Return the names that the code reads, apart from its own arguments, locals and loops."""
    if isinstance(node, ast.Name):
        return set() if isinstance(node.ctx, ast.Store) else {node.id}
    found = set().union(*map(read_by, ast.iter_child_nodes(node)))
    if isinstance(node, ast.AugAssign):
        return found | bound_by(node.target)
    if isinstance(node, ast.For):
        return found - bound_by(node.target) | read_by(node.iter)
    if isinstance(node, COMPREHENSIONS):
        loops = set().union(*(bound_by(each.target) for each in node.generators))
        return found - loops | read_by(node.generators[0].iter)
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        own = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        own = own.union(*map(bound_by, ast.iter_child_nodes(node)))
        return found - own | read_by(node.args)
    return found


def held_by(node: ast.AST | None) -> set[str]:
    """Return the names whose values, or parts of them, this expression gives without a copy."""
    if isinstance(node, ast.Attribute | ast.Subscript):
        return held_by(node.value)
    if isinstance(node, ast.Tuple | ast.List | ast.Dict):
        return set().union(*map(held_by, ast.iter_child_nodes(node)))
    return {node.id} if isinstance(node, ast.Name) else set()


def altered_by(node: ast.AST) -> set[str]:
    """Return the names whose values the code alters in place."""
    found = set().union(*map(altered_by, ast.iter_child_nodes(node)))
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        return found & read_by(node)
    if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
        return found | held_by(node)
    if isinstance(node, ast.AugAssign):
        return found | held_by(node.target)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        is_in_place = any(each.arg == "inplace" for each in node.keywords)
        if is_in_place or node.func.attr in CHANGING_METHODS:
            return found | held_by(node.func) - {"np"}  # np.sort and np.append return copies
    return found


@lru_cache(maxsize=1000)
def flows(source: str) -> tuple[Flow, ...]:
    """Return the statements of a cell. One that is not valid Python has none."""
    found, tree = [], parsed(source)
    aliases: dict[str, set[str]] = {}

    def with_aliases(names: set[str]) -> set[str]:
        return names.union(*(aliases.get(name, ()) for name in names))

    try:
        for node in tree.body if tree else ():
            binds, value = frozenset(bound_by(node)), getattr(node, "value", None)
            changes, held = binds | with_aliases(altered_by(node)), with_aliases(held_by(value))
            aliases |= dict.fromkeys(binds, held)
            parts = value.elts if isinstance(value, ast.Tuple) else [value]
            is_copy = all(isinstance(each, ast.Name) for each in parts)
            is_copy &= isinstance(node, ast.Assign)
            is_import = isinstance(node, ast.Import | ast.ImportFrom)
            reads = frozenset(read_by(node))
            found.append(Flow(ast.unparse(node), reads, binds, changes, is_import, is_copy))
    except (ValueError, RecursionError):
        return ()
    return tuple(found)


def changed_in(code: Iterable[Flow]) -> set[str]:
    return {name for each in code for name in each.changes}


def inputs_of(code: Iterable[Flow]) -> set[str]:
    """Return the names that the code reads before it has bound them."""
    found: set[str] = set()
    for each in reversed(list(code)):
        found = found - each.binds | each.reads
    return found
