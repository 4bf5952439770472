"""Read a cell as Python statements, to tell what a student added from what they were given."""

import ast
import re
import warnings
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock

from IPython.core.inputtransformer2 import TransformerManager

PARSING = Lock()  # neither `ast` in Python 3.11 nor `warnings` is safe in several threads


@dataclass(frozen=True)
class Statement:
    """A top-level statement. Two are equal if they differ only in layout and comments."""

    text: str
    kind: type = field(compare=False)
    binds: frozenset[str] = field(compare=False)

    @property
    def is_import(self) -> bool:
        return self.kind in (ast.Import, ast.ImportFrom)


def bound_by(node: ast.AST) -> set[str]:
    """Return the global names to which a statement gives a value."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}
    if isinstance(node, ast.comprehension):
        return set()
    return set().union(*map(bound_by, ast.iter_child_nodes(node)))


def parsed(source: str) -> ast.Module | None:
    """Return the cell's syntax tree, without a first line such as `%%time`, or None if invalid."""
    source = re.sub(r"\A(\s*%%.*)+", "", source)
    with PARSING, warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(TransformerManager().transform_cell(source))
        except (SyntaxError, ValueError, RuntimeError, MemoryError):
            return None


@lru_cache(maxsize=1000)
def names_read(source: str) -> frozenset[str]:
    nodes = ast.walk(parsed(source) or ast.Pass())
    return frozenset(node.id for node in nodes if isinstance(node, ast.Name))


@lru_cache(maxsize=1000)
def statements(source: str) -> tuple[Statement, ...] | None:
    """Return the cell's statements, or None if it is not valid Python."""
    if (tree := parsed(source)) is None:
        return None
    try:
        return tuple(
            Statement(ast.unparse(node), type(node), frozenset(bound_by(node)))
            for node in tree.body
        )
    except (ValueError, RecursionError):
        return None
