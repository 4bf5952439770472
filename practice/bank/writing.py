"""Numbers and tables as a question writes them, and a question's Markdown as HTML."""

import base64
import html
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from markdown_it import MarkdownIt

from practice.bank.problem import Problem
from practice.bank.question import Figure, Question, Value

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def number(value: Value) -> str:
    """Return a value to at most four decimal places, with no commas that could be misread."""
    if isinstance(value, str):
        return value
    return f"{round(float(value), 4) + 0.0:.4f}".rstrip("0").rstrip(".").replace("-", "−")


def equals(value: float | Fraction) -> str:
    """Return the end of a sum: "= 0.375" if the number is exact, and "≈ 0.3333" if it is not."""
    is_exact = abs(round(float(value), 4) - value) < 1e-12
    return f"{'=' if is_exact else '≈'} {number(value)}"


def listed(values: Iterable[Value], between: str = ", ") -> str:
    return between.join(map(number, values))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def signed(value: Value) -> str:
    """Return a number as a term of a sum or a product: in brackets if it is negative."""
    return f"({number(value)})" if float(value) < 0 else number(value)


def table(head: Sequence[Any], *rows: Sequence[Any]) -> str:
    """Return a Markdown table, as a paragraph of its own. Keep it narrow enough for a phone."""
    lines = [" | ".join(map(number, row)) for row in (head, ["---"] * len(head), *rows)]
    return "\n\n" + "\n".join(f"| {line} |" for line in lines) + "\n\n"


def as_html(markdown: str) -> str:
    return str(MARKDOWN.render(markdown))


def data_url(figure: Figure) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(figure.svg.encode()).decode()


def question_html(question: Question | Problem, source: str | None = None) -> str:
    """Return the figure and the text. The figure is embedded, unless `source` gives its address."""
    if question.figure is None:
        return as_html(question.text)
    source, alt = source or data_url(question.figure), html.escape(question.figure.alt)
    return f'<p><img src="{source}" alt="{alt}"></p>\n{as_html(question.text)}'
