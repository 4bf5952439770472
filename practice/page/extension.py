"""A Sphinx extension that puts the drills and the mock exam on the website.

The variants are made here, when the book is built, so the page only compares numbers. They are
written as scripts, because a page that is opened from a file may not fetch JSON.
"""

import json
import re
import zlib
from functools import partial
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from cartlab.explore.workbench import plain_script
from practice.bank.drills import all_drills
from practice.page.data import chapter_data, kind_data

BROWSER = Path(__file__).parent / "browser"
REVISION = "chapters/appendix/practice"
# The program fills the end of a section that has one of these titles.
SECTIONS = ("Drills", "Mock exam")

as_json = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))


def scripts() -> dict[str, str]:
    """Return the questions of each chapter, and the two programs, under their files' names."""
    drills, files = all_drills(), {}
    for chapter in dict.fromkeys(drill.chapter for drill in drills):
        data = as_json(chapter_data([drill for drill in drills if drill.chapter == chapter]))
        files[f"{chapter}.js"] = f"(window.cartlabDrills ??= {{}})[{chapter}] = {data};\n"
    # Sphinx puts a program's checksum in its address, and the questions are loaded with it too.
    stamp = f"// Questions {zlib.crc32(''.join(files.values()).encode()):08x}\n"
    kinds = f"window.cartlabKinds = {as_json([kind_data(drill) for drill in drills])};\n"
    return files | {
        "chapter.js": stamp + plain_script(BROWSER / "chapter.js"),
        "practice.js": stamp + kinds + plain_script(BROWSER / "practice.js"),
    }


def write_files(app: Sphinx) -> None:
    folder = Path(app.outdir) / "_static" / "drills"
    folder.mkdir(parents=True, exist_ok=True)
    styles = {file.name: file.read_text("utf-8") for file in BROWSER.glob("*.css")}
    for name, text in (scripts() | styles).items():
        (folder / name).write_text(text, encoding="utf-8")


def chapter_of(page: str) -> int | None:
    found = re.match(r"chapters/(\d\d)-", page)
    return int(found[1]) if found else None


def add_place(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """End the page's section of drills with the element that the program fills."""
    chapter = chapter_of(page)
    which = f' data-chapter="{chapter}"' if chapter else ""
    place = f'<div class="cartlab-drills mathjax_ignore"{which}>This needs JavaScript.</div>'
    for section in doctree.findall(nodes.section):
        if section[0].astext() in SECTIONS and (chapter or page == REVISION):
            section += nodes.raw("", place, format="html")


def add_scripts(app: Sphinx, page: str, *context: object) -> None:
    if chapter_of(page) or page == REVISION:
        app.add_css_file("drills/drills.css")
        if page == REVISION:
            app.add_css_file("drills/mock.css")
        name = "practice" if page == REVISION else "chapter"
        app.add_js_file(f"drills/{name}.js", loading_method="defer")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", write_files)
    app.connect("doctree-resolved", add_place)
    app.connect("html-page-context", add_scripts)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
