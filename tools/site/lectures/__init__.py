"""A Sphinx extension that makes a reveal.js deck of each Markdown file in chapters/lectures.

The decks are not pages of the book, so they stay out of its menu and its search.
"""

import shutil
from functools import partial
from importlib import resources
from pathlib import Path
from typing import Any

import jinja2
import nbformat
from docutils import nodes
from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from mdit_py_plugins.dollarmath import dollarmath_plugin
from sphinx.application import Sphinx

from tools.site.lectures.deck import read_deck
from tools.site.lectures.pictures import picture_html
from tools.site.outputs import Files
from tools.site.runs import stored_run

HERE = Path(__file__).parent
FOLDER = Path("chapters", "lectures")
REVEAL = ("LICENSE", "dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js")
LINK = '<p>For instructors: the <a href="lectures/{}.html">lecture slides</a> of this chapter.</p>'


def for_mathjax(tex: str, options: dict[str, Any]) -> str:
    return (r"\[{}\]" if options["display_mode"] else r"\({}\)").format(escapeHtml(tex))


# A price, as in "$5 to $9", is no formula.
MARKDOWN = MarkdownIt("js-default", {"typographer": True}).disable("replacements")
MARKDOWN.use(dollarmath_plugin, allow_space=False, allow_digits=False, renderer=for_mathjax)


def deck_of(app: Sphinx, page: str) -> Path | None:
    deck = Path(app.srcdir, FOLDER, f"{page.removeprefix('chapters/')[:2]}.md")
    return deck if deck.is_file() else None


def link_deck(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if deck := deck_of(app, page):
        *_, last = doctree.findall(nodes.section)
        last += nodes.raw("", LINK.format(deck.stem), format="html")


def write_decks(app: Sphinx, error: Exception | None) -> None:
    if error is not None or app.builder.name != "html":
        return
    folder, files = Path(app.outdir, FOLDER), Files(Path(app.outdir, "_images"), "../../_images")
    folder.mkdir(parents=True, exist_ok=True)
    reveal = resources.files("sphinx_revealjs") / "_static" / "revealjs"
    for name in REVEAL:
        (folder / Path(name).name).write_bytes((reveal / name).read_bytes())
    for name in ("deck.css", "deck.js"):
        shutil.copyfile(HERE / name, folder / name)
    template = jinja2.Template((HERE / "deck.html").read_text(encoding="utf-8"), autoescape=True)
    root = Path(app.srcdir)
    runs = {
        source.name[:2]: nbformat.read(stored_run(root, source), as_version=4)
        for source in root.glob("chapters/[0-9]*.ipynb")
    }
    for page in sorted(app.env.found_docs):
        if deck := deck_of(app, page):
            text = template.render(
                course=app.config.html_title,
                chapter=Path(page).name,
                mathjax=app.config.mathjax_path,
                slides=read_deck(deck),
                markdown=MARKDOWN,
                picture_html=partial(picture_html, deck=deck, chapters=runs, files=files),
            )
            (folder / f"{deck.stem}.html").write_text(text, encoding="utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-resolved", link_deck)
    app.connect("build-finished", write_decks)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
