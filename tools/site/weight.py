"""A Sphinx extension that keeps a page from loading scripts that it does not use."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config


def add_layout(app: Sphinx, config: Config) -> None:
    config.templates_path = [*config.templates_path, str(Path(__file__).with_name("templates"))]


def drop_mathjax(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """Sphinx also gives MathJax to a page that only lists pages with maths, as the first does."""
    if 'class="math ' not in context.get("body", ""):
        scripts, mathjax = context["script_files"], app.config.mathjax_path
        context["script_files"] = [s for s in scripts if not str(s.filename).endswith(mathjax)]


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", add_layout)
    app.connect("html-page-context", drop_mathjax, priority=600)  # after it has been added
    return {"parallel_read_safe": True, "parallel_write_safe": True}
