"""Code that is nearly always a slip. It is named beside the check's own hint, with no trial."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from cartlab.course.diagnosis.case import Case, Diagnosis
from cartlab.course.diagnosis.cells import names_in
from cartlab.course.diagnosis.errors import SET

Found = Iterator[tuple[Any, str]]  # the suspect's node, and what to try

# The type of a node, a pattern for the start of its code, and what to try.
PATTERNS = [
    (
        ast.Call,
        r"np\.percentile\(.*, [(\[]?0\.\d",
        "`np.percentile` takes percentages, such as 2.5. `np.quantile` takes fractions.",
    ),
    (
        ast.Compare,
        r".* ([=!]=|is|is not) np\.nan$",
        "nan equals nothing, not even itself. Find missing values with `np.isnan`.",
    ),
    (
        ast.Expr,
        r"(sorted|round|np\.(append|sort|where|clip|unique))\(|.*\.(assign|union|astype)\(.*\)$"
        r"|[\w.\[\]]+ (==|[-+|]) ",
        "This line makes a new value, and does not store it. Give it a name with `=`.",
    ),
    (
        ast.BinOp,
        r".* \| (frozen)?set\(\w+\[[^]]*\]\)$",
        "`set` splits a word into its letters. For a set that holds one word, write `{word}`.",
    ),
    (
        ast.BoolOp,
        r".* and ~",
        "For one True or False, write `not`. `~True` is -2, and `~` is only for arrays.",
    ),
    (
        ast.For,
        r"(?s).*default_rng\((seed|\d+)\)",
        "The generator is made inside the loop, so every round draws the same. Make it before.",
    ),
    (
        ast.Call,
        r"[\w.]*choice\(.*replace=False",
        "A bootstrap sample is drawn with replacement. Remove `replace=False`.",
    ),
]


def _patterns(case: Case, tree: ast.Module) -> Found:
    for node in ast.walk(tree):
        for kind, pattern, advice in PATTERNS:
            if isinstance(node, kind) and re.match(pattern, ast.unparse(node)):
                yield node, advice
        if isinstance(node, ast.Set) and "'set'" in case.stop.message:
            yield node, SET


def _wrong_part(case: Case, tree: ast.Module) -> Found:
    """Find an answer that is the first key in the alphabet, or a position and not a value."""
    for node in tree.body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in case.values:
            code = ast.unparse(node.value)
            extreme = re.fullmatch(r"(min|max)\((\w+)\)", code)
            if extreme and isinstance(case.names.get(extreme[2]), dict):
                better = f"{extreme[1]}({extreme[2]}, key={extreme[2]}.get)"
                yield node, f"`{code}` compares the keys. To compare the values, write `{better}`."
            if re.fullmatch(r"(int\()?[\w.]+\.arg(min|max)\(.*\)", code):
                yield node, "This is a position. Look up the value or the name at that position."


def _set_in(node: ast.AST) -> set[str]:
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    arguments = {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
    return arguments | {each.id for each in names if isinstance(each.ctx, ast.Store)}


def _leftover(_: Case, tree: ast.Module) -> Found:
    """Find a loop's variable that is read after the loop, where it holds its last value."""
    left: set[str] = set()
    for node in tree.body:
        for name in sorted(left & names_in(node) - _set_in(node)):
            yield node, f"`{name}` is left over from a loop above, and holds only its last value."
        inside = list(ast.walk(node))
        local = (names_in(n.target) for n in inside if isinstance(n, ast.comprehension))
        left -= _set_in(node).difference(*local)
        if isinstance(node, ast.For) and not any(isinstance(n, ast.Break) for n in inside):
            left |= set().union(*(names_in(n.target) for n in inside if isinstance(n, ast.For)))


def _unused_argument(case: Case, tree: ast.Module) -> Found:
    """Find one in a function that the student added. The task's own functions are watched."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.Lambda) and not case.functions:
            for name in (each.arg for each in node.args.args if each.arg[0] != "_"):
                if name not in names_in(node):
                    advice = "Does it use a variable of the notebook in its place?"
                    yield node, f"This function never uses its argument `{name}`. {advice}"


def suspect(case: Case) -> Diagnosis | None:
    """Name the first such piece of code in the answer's cell."""
    if case.cell:
        for search in (_patterns, _wrong_part, _leftover, _unused_argument):
            for node, advice in search(case, case.cell.tree):
                line = case.cell.source.splitlines()[node.lineno - 1].strip()
                return Diagnosis(advice, line, keeps_hint=True)
    return None
