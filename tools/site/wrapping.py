"""A Sphinx extension that lets code wrap under its own indentation. cells.css does the wrapping."""

import html
import re
from typing import Any

from sphinx.application import Sphinx

BLOCK = re.compile(r'(?P<start><div class="highlight"><pre>)(?P<lines>.*?)(?=</pre>)', re.DOTALL)
OUTPUT = re.compile(r"highlight-(?:myst-ansi|text|none)\b[^<>]*>\Z")
# Pygments closes its tags at the end of each line. The pages of source code add divs between lines.
LINE = re.compile(r"</?div[^>]*>|(?P<line>(?:(?!</?div)[^\n])+)")


def text_of(markup: str) -> str:
    return html.unescape(re.sub("<[^>]*>", "", markup))


def is_table(text: str) -> bool:
    """Tell whether spaces line up the columns of a text, which wrapping would mix up."""
    return "\n" in text.strip() and bool(re.search(r"\S {2,}\S", text))


def hanging(found: re.Match[str]) -> str:
    text = text_of(found["line"] or "")
    if not text.strip():
        return found[0]
    indent = len(text) - len(text.lstrip(" "))
    return f'<span class="book-line" style="--indent:{indent}">{found[0]}</span>'


def with_hanging_lines(page: str) -> str:
    """Return HTML in which each line of code or output knows its indentation. No text changes."""

    def replace(block: re.Match[str]) -> str:
        is_output = OUTPUT.search(page[max(block.start() - 80, 0) : block.start()])
        if is_output and is_table(text_of(block["lines"])):
            return block[0]
        return block["start"] + LINE.sub(hanging, block["lines"])

    return BLOCK.sub(replace, page)


def wrap_code(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if "body" in context:
        context["body"] = with_hanging_lines(context["body"])


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("html-page-context", wrap_code, priority=600)  # after source.py's changes
    return {"parallel_read_safe": True, "parallel_write_safe": True}
