"""The unsolved lab, made from the solved notebook. The site and `cartlab copy` both start here."""

import re
from typing import Any

Cell = dict[str, Any]

# Indented lines that are neither a docstring nor a comment at the top level of a function.
BODY = re.compile(r'(?:^    (?!"""|# ).*\n?)+', re.MULTILINE)
SOLUTION = """

<details class="lab-solution"><summary>Solution</summary>

```python
{}
```

</details>"""


def starter(solution: str) -> str:
    """Return a step with its `def` lines, docstrings and plan, and with `...` for its code."""
    return BODY.sub("    ...\n", solution).rstrip()


def unsolved(cells: list[Cell]) -> list[Cell]:
    """Put a starter in place of each step, and its solution in a fold after its hints.

    The cells of any other notebook come back as they are.
    """
    kept, solution = [], ""
    for cell in cells:
        tags, source = {*cell["metadata"].get("tags", [])}, "".join(cell["source"])
        if "step" in tags:
            solution, cell = source, cell | {"source": starter(source)}
        elif "hints" in tags and solution:
            cell = cell | {"source": source + SOLUTION.format(solution)}
        if tags & {"start", "step", "check", "finish"}:
            cell = cell | {"outputs": [], "execution_count": None}
        kept.append(cell)
    return kept
