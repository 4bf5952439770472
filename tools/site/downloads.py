"""A Sphinx extension that makes the downloads of the site: the wheel and the notebooks."""

import json
import re
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder
from sphinx.application import Sphinx
from sphinx.errors import SphinxError

from cartlab.course.copying import is_leaked
from cartlab.course.edition import student_edition
from tools.site.homework import is_homework, with_links_to_the_site

WHEEL = re.compile(r"cartlab-[\w.+]+-py3-none-any\.whl")


def refuse_leaks(app: Sphinx) -> None:
    """The wheel holds every file of the book, so stop if an old release left a source there."""
    book = Path(app.srcdir, "chapters")
    for path in book.glob("homework/*"):
        if path.is_file() and is_leaked(path, book):
            raise SphinxError(f"{path} is not meant for students. Run `cartlab release`.")


def link_wheel(app: Sphinx, docname: str, text: list[str]) -> None:
    """Build the wheel into dist/ for a page that links to it there, and give the page its name.

    Sphinx publishes any file that a page links to. The build tool is called directly, because
    pip and `python -m build` would fetch it from the network each time.
    """
    if re.search(rf"/dist/{WHEEL.pattern}\)", text[0]):
        builder = WheelBuilder(str(app.srcdir))
        [wheel] = builder.build(directory=str(Path(app.srcdir, "dist")), versions=["standard"])
        text[0] = WHEEL.sub(Path(wheel).name, text[0])


def write_downloads(app: Sphinx, error: Exception | None) -> None:
    """Make each notebook's download the students' edition, and store each one for download.js."""
    if error is not None or app.builder.name != "html":
        return
    section_ids = {
        page: {anchor: section for anchor, (_, section, _) in facts.get("myst_slugs", {}).items()}
        for page, facts in app.env.metadata.items()
    }
    for docname in app.env.found_docs:
        source = Path(app.env.doc2path(docname))
        download = Path(app.outdir, "_sources", docname + source.suffix)
        if source.suffix == ".ipynb":
            download.write_bytes(student_edition(source, Path(app.srcdir, "chapters")))
        text = download.read_text(encoding="utf-8")
        if is_homework(source):
            text = with_links_to_the_site(source.read_text(encoding="utf-8"), section_ids)
        script = f"document.currentScript.file = {json.dumps(text)};\n"
        Path(f"{download}.js").write_text(script, "utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", refuse_leaks)
    app.connect("source-read", link_wheel)
    app.connect("build-finished", write_downloads)
    app.add_js_file("download.js", loading_method="defer")
    return {"parallel_read_safe": True, "parallel_write_safe": True}
