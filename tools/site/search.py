"""A Sphinx extension that stores the book's paragraphs and the glossary's names for search.js.

Sphinx's search finds pages, and fetches each one for an excerpt. With the paragraphs at hand, a
result can lead to a section, and it has an excerpt even when the site is opened from its folder.
"""

import json
import re
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from docutils.utils.math import tex2unichar
from sphinx.application import Sphinx

GLOSSARY = "chapters/appendix/glossary"
SYNONYMS = "Also called:"
# An excerpt must not give away an answer, and outputs and displayed formulas do not read as text.
LEFT_OUT = """details:not(.book-extra), .book-extras, .cell_output, div.math, .headerlink,
.viewcode-link, script, style"""
SYMBOLS = {"sqrt": "√"} | {name: name for name in ("log", "ln", "exp", "max", "min")}
for kind in ("alpha", "bin", "op", "ord", "rel", "open", "close", "fence"):
    SYMBOLS |= getattr(tex2unichar, f"math{kind}")

pages: dict[str, list[dict[str, Any]]] = {}


def words(element: Tag) -> str:
    return " ".join(element.get_text().split())


def plain_maths(tex: str) -> str:
    r"""Return a formula as plain text: "α / (n + 1)" for \(\frac{\alpha}{n + 1}\)."""
    tex = re.sub(r"\\[dt]?frac(\d)(\d)", r"\1/\2", tex.removeprefix(r"\(").removesuffix(r"\)"))
    tex = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1) / (\2)", tex)
    tex = re.sub(r"\\([a-zA-Z]+)", lambda command: SYMBOLS.get(command[1], ""), tex)
    tex = re.sub(r"(?<![\w√])\((\w+)\)", r"\1", re.sub(r"(?<=[√^_])\{([^{}]*)\}", r"(\1)", tex))
    return re.sub(r"\\[,;! ]|(?<!\\)[{}]|\\", "", tex)


def entry(section: Tag) -> dict[str, Any]:
    """Return a glossary entry's names, definition, and link to the section that teaches it."""
    translations, definition, *others = section.find_all("p")
    lists = [words(span) for span in translations.select("[lang]")]
    lists += [words(p).removeprefix(SYNONYMS) for p in others if words(p).startswith(SYNONYMS)]
    names = [name.strip(" .") for text in lists for name in re.split(", |、", text)]
    link = str(section.select("a")[-1]["href"])
    return {
        "names": [words(section.select("h3")[0]), *names],
        "paragraphs": [" ".join(words(p) for p in (translations, definition, *others[:-1]))],
        "taught": link.replace("../", "chapters/").replace(".html", ""),
    }


def sections(page: str, body: str) -> list[dict[str, Any]]:
    """Return each section of a page, or name in the reference, with its own paragraphs."""
    soup = BeautifulSoup(body, "html.parser")
    for element in soup.select(LEFT_OUT):
        element.extract()
    for maths in soup.select("span.math"):
        maths.replace_with(plain_maths(maths.get_text()))
    for row in soup.select("tr"):
        row.string = " · ".join(filter(None, map(words, row.select("th, td"))))
    found = []
    # From the last to the first, and each is taken out, so that none repeats those inside it.
    for section in reversed(soup.select("section, dl.py:has(> dt[id])")):
        section.extract()
        heading = section.select("h1, h2, h3, h4, h5, h6, dt")[0]
        name = heading["id"] if section.name == "dl" else None
        found.append(
            {
                "id": name or section["id"],
                "title": name or words(heading),
                "paragraphs": [words(part) for part in section.select("p, tr")],
                "code": [words(part) for part in section.select("pre")],
            }
            | (entry(section) if page == GLOSSARY and heading.name == "h3" else {})
        )
    return found[::-1]


def collect(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: object) -> None:
    if page in app.env.found_docs:
        pages[page] = sections(page, context["body"])
    elif page == "search":
        app.add_js_file("search-sections.js", loading_method="defer")
        app.add_js_file("search.js", loading_method="defer")


def write(app: Sphinx, error: Exception | None) -> None:
    """Write a script, because a page that is opened from a file may not fetch JSON."""
    if error is None and app.builder.format == "html":
        script = f"const bookSections = {json.dumps(pages, ensure_ascii=False)};\n"
        (Path(app.outdir) / "_static" / "search-sections.js").write_text(script, encoding="utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("html-page-context", collect)
    app.connect("build-finished", write)
    return {"parallel_read_safe": True, "parallel_write_safe": False}
