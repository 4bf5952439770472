"""A Sphinx extension that helps sphinx.ext.viewcode to link every name of the reference.

By itself, viewcode gives no link for a property, or for a method that a class inherits.
"""

import inspect
import re
from pkgutil import resolve_name
from typing import Any

from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer


def find_member(app: Sphinx, module: str, name: str) -> str | None:
    """Return the module that defines a member of a class, and note its lines under `name`."""
    owner, _, member = name.partition(".")
    if not member:
        return None
    home = next(c for c in inspect.getmro(resolve_name(f"{module}.{owner}")) if member in vars(c))
    lines = ModuleAnalyzer.for_module(home.__module__).find_tags()
    lines[name] = lines[f"{home.__name__}.{member}"]
    return home.__module__


def drop_links_back(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """Remove the "[docs]" links. They would be copied with the code, and some miss their entry."""
    if page.startswith("_modules/"):
        context["body"] = re.sub(r'\n<a class="viewcode-back".*\n', "", context["body"])


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("viewcode-follow-imported", find_member)
    app.connect("html-page-context", drop_links_back)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
