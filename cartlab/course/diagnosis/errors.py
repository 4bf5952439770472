"""Explain an error in a student's own line: in a function, or in the answer's cell."""

import ast
import builtins
import difflib
import re

import cartlab
from cartlab.course.diagnosis.case import Case, Diagnosis
from cartlab.course.diagnosis.cells import Cell, Stop, names_in

POWER = "In Python, `^` is not a power. Write `**`, as in `2 ** 3`."
SET = "Curly brackets make a set, which has no order. Write a pair in round brackets: `(a, b)`."
NOT_BEGUN = "Replace `raise NotImplementedError()` with your code, and run it."
LEFT_IN = "Delete the line `raise NotImplementedError()`, and run your answer's cell again."

# A pattern for "Kind: message", a pattern for the student's line, and what to try.
ADVICE = [
    (r"TypeError.*(for \^|xor)", r"\^", POWER),
    (
        "SyntaxError: leading zeros",
        r"\d,\d",
        "Write a decimal point and not a comma, as in 0.05.",
    ),
    ("SyntaxError", r"\d ?%\s*($|[,)#])", "Python has no percent sign. Write 25% as 0.25."),
    (
        "SyntaxError: invalid decimal|TypeError: '(int|float|numpy.float64)' object is not call",
        r"\b\d+[a-z(]|\)\(",
        "Python needs `*` for every product. Write `2 * p * (1 - p)`, not `2p(1 - p)`.",
    ),
    ("SyntaxError: invalid character", "", 'Type that sign again: use `*`, `/`, `-` and `"`.'),
    ("IndentationError|TabError", "", "Indent the lines of a block equally, by four spaces."),
    ("SyntaxError", "", "Check the brackets, quotes and colons, in this line and the one above."),
    (
        "truth value of an? .* is ambiguous",
        r"\b(and|or|not)\b",
        "`and`, `or` and `not` need a single True or False. For arrays, write `(a) & (b)`, "
        "`(a) | (b)` and `~a`.",
    ),
    (
        "truth value of an? .* is ambiguous",
        r"[=!]= *None",
        "Write `is None`. With `==`, each value of an array is compared with None.",
    ),
    (
        "truth value of an? .* is ambiguous",
        "",
        "This line needs a single True or False, and got an array. Take one value at a time, or "
        "use `np.where`, `.any()` or `.all()`.",
    ),
    (
        "(Type|Attribute)Error.*'(method|builtin_function_or_method)'",
        "",
        "A function or method was not called. Put round brackets after its name: `.sum()`.",
    ),
    (
        "(Type|Attribute)Error.*NoneType",
        "",
        "A value in this line is None. It may be an argument that was left out, or the result of "
        "a function that has no `return`.",
    ),
    (
        "TypeError: '.*' object is not callable",
        "",
        "The name before a `(` is not a function. Did you give a variable a function's name, such "
        "as `sum`? Then rename it and restart the kernel. To index, use square brackets.",
    ),
    (
        "TypeError.*('tuple'|sequence)",
        r"\d,\d",
        "A comma separates values in Python. Write a decimal point, as in 2.5.",
    ),
    (
        r"TypeError.*(operand.*'list'|multiply sequence|concatenate list|between.*'list')",
        "",
        "A list cannot do arithmetic on its values. Make it an array first, with `np.array`.",
    ),
    ("TypeError.*'set'.*(subscriptable|'float')", "", SET),
    (
        "AttributeError: 'frozenset'",
        "",
        "A frozenset cannot change. Make a new one: `old | {new}`.",
    ),
    ("TypeError.*operand.*set' and", "", "Join two sets with `|`, as in `old | {new}`."),
    (
        "AttributeError: 'numpy.ndarray'.*'(iloc|loc|values|to_numpy|unique|isna|index|append)'",
        "",
        "This is a NumPy array, not a list or a pandas object. Index it with `[...]`, and use "
        "NumPy's functions, such as `np.unique`.",
    ),
    (
        "KeyError.*(None of|not in index)|InvalidIndexError",
        "",
        "`table[...]` looks for columns. Select rows by position with `table.iloc[...]`.",
    ),
    (
        "ValueError.*(Quantiles|Percentiles) must",
        "",
        "`np.quantile` takes fractions, such as 0.025. `np.percentile` takes percentages.",
    ),
    (
        "ValueError.*(empty (seq|iter)|is empty|zero-size)",
        "",
        "There is nothing to choose from in this line. Handle the case with no candidates.",
    ),
    (
        "ValueError.*(matmul|not aligned)",
        "",
        "The shapes do not fit this product. Print each `.shape`, and check the order.",
    ),
    (
        "Cannot cast ufunc",
        "",
        "An array of integers cannot hold fractions. Make it with `dtype=float`.",
    ),
    (
        "IndexError.*(must be of integer|only integers)|indices must be integers",
        "",
        "An index must be a position or a boolean mask. To select by value, write `a == value`.",
    ),
    (
        "TypeError.*(positional argument|unexpected keyword|multiple values)",
        "",
        "The arguments of this call do not fit the function. Compare them with its `def` line.",
    ),
    ("AttributeError.*trapz", "", "NumPy has renamed `np.trapz`. Write `np.trapezoid`."),
    ("ZeroDivisionError", "", "A denominator is 0. Handle the empty case before you divide."),
    (
        "IndexError.*out of (range|bounds)",
        "",
        "A position is past the end. With n values, the positions are 0 to n - 1.",
    ),
    (
        r"KeyError: (np.int64\()?-?\d",
        "",
        "That key or label does not exist. For a position in a pandas object, use `.iloc`.",
    ),
    (
        "KeyError",
        "",
        "That key or column does not exist here. Print the keys of what you index. The key may be "
        "misspelt, or belong to another table.",
    ),
    (
        "UnboundLocalError",
        "",
        "The variable has no value yet. Give it one before the loop, or in every branch.",
    ),
    (
        "RecursionError",
        "",
        "The function calls itself without end. Test for the simplest case first, and pass on a "
        "smaller problem.",
    ),
    (
        "broadcast|boolean index did not match|Item wrong length",
        "",
        "Two arrays in this line differ in length. Select the same rows from both.",
    ),
    (
        "values to unpack|cannot unpack",
        "",
        "The number of names on the left differs from the number of values on the right.",
    ),
]


def _no_value(case: Case, name: str, is_answer: bool) -> Diagnosis:
    """Explain a name that has no value, which may be misspelt here or where it was set."""
    cells = list(case.notebook.cells.values())
    if is_answer:
        # Only the student's last cell counts, and not its names that the check also asks for.
        others = cells[-1].sets - set(case.check.__code__.co_names) if cells else set()
    else:
        others = set(dir(builtins)).union(*(names_in(cell.tree) | cell.sets for cell in cells))
    spellings = {other.lower(): other for other in others - {name}}
    if close := difflib.get_close_matches(name.lower(), spellings, 1, cutoff=0.82):
        other = spellings[close[0]]
        advice = f"`{name}` has no value, but there is `{other}`. Is one of them misspelt?"
        return Diagnosis(advice, case.line_of(other) if is_answer else "")
    advice = f"`{name}` has no value yet. Check its spelling, and run " + (
        "your answer's cell."
        if is_answer
        else "the cell that sets it. If an earlier task sets it, finish that task first."
    )
    return Diagnosis(advice, begun=not is_answer)


def _raises_not_implemented(case: Case, stop: Stop, cell: Cell | None) -> Diagnosis:
    """Tell an answer that is not begun from one in which the `raise` was left."""
    body = cell.tree.body if cell else []
    if stop.function == "<module>":
        written = bool(cell and cell.sets & set(case.answers))
    else:
        own = [n for n in body if isinstance(n, ast.FunctionDef) and n.name == stop.function]
        written = any(len(node.body) > 1 + bool(ast.get_docstring(node)) for node in own)
    if written:
        return Diagnosis(LEFT_IN, stop.line)
    if stop.function in ("<module>", case.check.__name__, *case.answers):
        return Diagnosis(NOT_BEGUN, stop.line, begun=False)
    advice = f"This task uses `{stop.function}`, which is not written yet. Finish that first."
    return Diagnosis(advice, stop.line)


def _what_exists(stop: Stop) -> str:
    """Name the attributes that an object does have, or the constructors of a class of ours."""
    if called := re.match(r"(\w+)\.__init__\(\)", stop.message):
        makers = [name for name in dir(getattr(cartlab, called[1], None)) if name[:5] == "from_"]
        listed = " or ".join(f"`cl.{called[1]}.{name}(...)`" for name in makers)
        return listed and f"To make it from your data, call {listed}."
    if stop.attributes and (wanted := re.search(r"no attribute '(\w+)'", stop.message)):
        close = difflib.get_close_matches(wanted[1], stop.attributes)
        offered = stop.attributes if len(stop.attributes) <= 12 else close
        listed = ", ".join(f"`{name}`" for name in offered)
        return listed and f"This object has no `{wanted[1]}`. It does have {listed}."
    return ""


def _explained(case: Case, stop: Stop) -> Diagnosis:
    in_cell = stop.function == "<module>"
    if stop.kind == "NotImplementedError":
        cell = case.cell if in_cell else case.notebook.cell_of(stop.function)
        return _raises_not_implemented(case, stop, cell)
    matching = (
        advice
        for error, line, advice in ADVICE
        if re.search(error, f"{stop.kind}: {stop.message}") and re.search(line, stop.line)
    )
    advice = " ".join(filter(None, [next(matching, ""), _what_exists(stop)]))
    advice = advice or "Read the error, and print the values that this line uses."
    if stop.missing and stop.kind == "NameError":
        advice = _no_value(case, stop.missing, is_answer=False).advice
    where = "Your answer's cell" if in_cell else f"The function `{stop.function}`"
    return Diagnosis(f"{where} stopped with {stop.kind}. {advice}", stop.line, error=stop.summary)


def cell_stopped(case: Case) -> Diagnosis | None:
    """Find that the answer's cell stopped before it had set the answers."""
    if not (case.cell and case.cell.stop):
        return None
    rest = [n for n in case.cell.tree.body if (n.end_lineno or 0) >= case.cell.stop.outer_line]
    # An error in a `print` or a `raise` under the finished answer has not harmed the answer.
    harmless = all(re.match(r"(for .*\s+)?print\(|raise ", ast.unparse(node)) for node in rest)
    return None if rest and harmless else _explained(case, case.cell.stop)


def function_stopped(case: Case) -> Diagnosis | None:
    """Explain an error inside a function of the student's."""
    own = not case.in_check or case.stop.kind == "NotImplementedError"
    return _explained(case, case.stop) if own else None


def answer_missing(case: Case) -> Diagnosis | None:
    """Explain an answer that the check cannot find."""
    return _no_value(case, case.stop.missing, is_answer=True) if case.stop.missing else None
