"""A Sphinx extension that puts the drills on the website.

The variants are made here, when the book is built, so the page only compares numbers. They are
written as scripts, because a page that is opened from a file may not fetch JSON.
"""

import json
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from cartlab.explore.workbench import bundle
from practice.bank.drills import SITE_SEED, Drill, all_drills
from practice.bank.question import Question, Value
from practice.bank.writing import as_html, number, question_html

BROWSER = Path(__file__).parent / "browser"
REVISION = "chapters/appendix/practice"
# A section with this title ends in the drills of its chapter or, on the revision page, of all.
SECTION = "Drills"


def as_data(question: Question) -> dict[str, Any]:
    """Return what the browser needs of one variant."""

    def target(value: Value) -> dict[str, Any]:
        plain = value if isinstance(value, str) else float(value)
        return {"value": plain, "tolerance": question.tolerance(value)}

    return {
        "text": question_html(question),
        "instruction": question.instruction,
        "choices": question.choices,
        "whole": isinstance(question.answer, int),
        "answer": target(question.answer) | {"says": number(question.answer)},
        "mistakes": [target(m.value) | {"says": m.explanation} for m in question.mistakes],
        "solution": as_html(question.solution),
    }


def data_script(drills: list[Drill]) -> str:
    kinds = [
        {"name": drill.name, "chapter": drill.chapter, "title": drill.title}
        | {"variants": [as_data(question) for question in drill.variants(SITE_SEED)]}
        for drill in drills
    ]
    return f"(window.cartlabDrills ??= []).push(...{json.dumps(kinds, ensure_ascii=False)});\n"


def program() -> str:
    """Return a plain script, since a page that is opened from a file may not load a module."""
    source = re.sub("^export ", "", bundle(BROWSER / "main.js"), flags=re.MULTILINE)
    return f'(() => {{\n"use strict";\n{source}}})();\n'


def chapters_of(page: str) -> list[int]:
    """Return the chapters whose drills belong on a page."""
    if page == REVISION:
        return sorted({drill.chapter for drill in all_drills()})
    return [int(found) for found in re.findall(r"^chapters/(\d\d)-", page)]


def write_files(app: Sphinx) -> None:
    folder = Path(app.outdir) / "_static" / "drills"
    folder.mkdir(parents=True, exist_ok=True)
    files = {"drills.js": program(), "drills.css": (BROWSER / "drills.css").read_text("utf-8")}
    for chapter in chapters_of(REVISION):
        files[f"{chapter}.js"] = data_script([d for d in all_drills() if d.chapter == chapter])
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


def add_place(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """End the page's section of drills with the element that the script fills."""
    for section in doctree.findall(nodes.section):
        if section[0].astext() == SECTION and chapters_of(page):
            place = '<div class="cartlab-drills mathjax_ignore">The drills need JavaScript.</div>'
            section += nodes.raw("", place, format="html")


def add_scripts(app: Sphinx, page: str, *context: object) -> None:
    if chapters := chapters_of(page):
        app.add_css_file("drills/drills.css")
        for name in (*chapters, "drills"):
            app.add_js_file(f"drills/{name}.js", loading_method="defer")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", write_files)
    app.connect("doctree-resolved", add_place)
    app.connect("html-page-context", add_scripts)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
