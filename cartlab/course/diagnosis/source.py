"""Slips that show in the code of an answer: `^`, `//`, `round`, and `return` inside a loop."""

import ast
import copy
from typing import Any

from cartlab.course.diagnosis.case import Case, Diagnosis
from cartlab.course.diagnosis.errors import POWER
from cartlab.course.diagnosis.trials import try_with

PURE = ("sum", "mean", "len", "min", "max", "abs", "sqrt", "exp", "log")


def _is_floor_division(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.FloorDiv)


def _is_rounding(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func) in ("round", "np.round", "int")


class TrueDivision(ast.NodeTransformer):
    def visit_FloorDiv(self, _: ast.FloorDiv) -> ast.Div:
        return ast.Div()


class NoRounding(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        return node.args[0] if _is_rounding(node) and node.args else node


REWRITES = [
    (_is_floor_division, TrueDivision, "`//` drops the remainder of a division. Divide with `/`."),
    (_is_rounding, NoRounding, "You round too much. Keep all the decimal places."),
]


def _line(case: Case, node: Any) -> str:
    return case.cell.source.splitlines()[node.lineno - 1].strip() if case.cell else ""


def _nodes(case: Case) -> list[ast.AST]:
    return list(ast.walk(case.cell.tree)) if case.cell else []


def _can_be_repeated(statement: ast.stmt) -> bool:
    """Tell whether it defines a function, or sets variables by arithmetic alone."""
    calls = (node for node in ast.walk(statement) if isinstance(node, ast.Call))
    return isinstance(statement, ast.FunctionDef) or (
        isinstance(statement, ast.Assign)
        and all(isinstance(target, ast.Name | ast.Tuple) for target in statement.targets)
        and all(_is_rounding(call) or ast.unparse(call.func).endswith(PURE) for call in calls)
    )


def power(case: Case) -> Diagnosis | None:
    """Find `^` beside a number. Between True and False, or sets, it has a proper use."""
    for node in _nodes(case):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor):
            # `a ^ 2 + b` is read as `a ^ (2 + b)`, so look at the first thing on the right.
            right = node.right
            while isinstance(right, ast.BinOp):
                right = right.left
            if isinstance(right, ast.Constant) and right.value != 1:
                return Diagnosis(POWER, _line(case, node))
    return None


def lost_decimals(case: Case) -> Diagnosis | None:
    """Find a `//` or a `round` without which the check passes."""
    for is_suspect, rewrite, advice in REWRITES:
        if not (case.cell and (suspect := next(filter(is_suspect, _nodes(case)), None))):
            continue
        body = copy.deepcopy(list(filter(_can_be_repeated, case.cell.tree.body)))
        code = compile(rewrite().visit(ast.Module(body, [])), "trial", "exec")

        def rerun(names: dict[str, Any], code: Any = code) -> dict[str, Any]:
            exec(code, names)
            return {}

        # The suspect in the code is evidence too, so one checksum is enough.
        if try_with(case, rerun).error is None:
            return Diagnosis(advice, _line(case, suspect))
    return None


def _always_returns(body: list[ast.stmt]) -> bool:
    last = body[-1] if body else None
    if isinstance(last, ast.If):
        return _always_returns(last.body) and _always_returns(last.orelse)
    return isinstance(last, ast.Return)


def return_in_loop(case: Case) -> Diagnosis | None:
    """Find a loop that can never reach its second round."""
    for loop in _nodes(case):
        if isinstance(loop, ast.For | ast.While) and _always_returns(loop.body):
            inside = list(ast.walk(loop))
            if not any(isinstance(node, ast.Continue) for node in inside):
                first = next(node for node in inside if isinstance(node, ast.Return))
                advice = (
                    "`return` is inside the loop, so the function ends in the loop's first round. "
                    "Return after the loop: indent that line less."
                )
                return Diagnosis(advice, _line(case, first))
    return None
