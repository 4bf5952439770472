"""A Sphinx extension that closes the extra sections. extras.js opens them when they are wanted."""

from docutils import nodes
from sphinx.application import Sphinx

from cartlab.course.outline import OFFER

SWITCH = """<p class="book-extras">This chapter has {} extra sections. They are closed, and the rest
does not need them. <button type="button">Open all extras</button></p>"""


def html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def has_offer(section: nodes.section) -> bool:
    first = section[1] if len(section) > 1 else None
    return isinstance(first, nodes.paragraph) and first.astext().startswith(OFFER.strip("*"))


def close_extras(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Fold each extra section under its heading and its offer. Put a switch after the opening."""
    extras = list(filter(has_offer, doctree.findall(nodes.section)))
    for section in extras:
        title, offer, *body = section.children
        summary = nodes.inline("", "", *offer.children)
        start = [html('<details class="book-extra"><summary>'), summary, html("</summary>")]
        section[:] = [title, *start, *body, html("</details>")]
        section["classes"].append("book-extra-section")
    if extras:
        _, first, *_ = doctree.findall(nodes.section)
        first.parent.insert(first.parent.index(first), html(SWITCH.format(len(extras))))


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-resolved", close_extras)
    app.add_js_file("extras.js", loading_method="defer")
    return {"parallel_read_safe": True, "parallel_write_safe": True}
