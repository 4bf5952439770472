"""A second build never leaves anything stale, shown on a tiny book with a stand-in for cartlab."""

import re
import subprocess
import sys

import nbformat
import pytest

from tests.support.book import ROOT

pytestmark = pytest.mark.slow

SHOW = """import runpy, uuid
print('shown', {} // runpy.run_path('../cartlab/value.py')['VALUE'], uuid.uuid4().hex)"""


def write_chapter(book, name, code):
    cells = [nbformat.v4.new_markdown_cell("# One"), nbformat.v4.new_code_cell(code)]
    metadata = {"language_info": {"name": "python", "pygments_lexer": "ipython3"}}
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=metadata), book / f"chapters/{name}.ipynb"
    )


def build(book):
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
    return subprocess.run(
        [*command, "build", ".", "-W", "-n"],
        cwd=book,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def shown(book):
    """Build the book. Return the number on each page, and a token that each run makes anew."""
    result = build(book)
    assert result.returncode == 0, result.stdout
    pages = [(book / f"_build/html/chapters/{name}.html").read_text("utf-8") for name in (1, 2)]
    return [re.search(r"shown (\d+) (\w+)", page).groups() for page in pages]


def test_a_notebook_is_run_again_when_it_or_cartlab_changes_and_not_otherwise(tmp_path):
    # These two extensions need the real book.
    settings = (ROOT / "_config.yml").read_text(encoding="utf-8")
    settings = re.sub(r".*(site\.downloads|practice\.page).*\n", "", settings)
    settings = settings.replace("tools/site/static", (ROOT / "tools/site/static").as_posix())
    (tmp_path / "_config.yml").write_text(settings, encoding="utf-8")
    contents = "format: jb-book\nroot: chapters/1\nchapters: [file: chapters/2]\n"
    (tmp_path / "_toc.yml").write_text(contents)
    for folder in ("chapters", "cartlab/course", "cartlab_grader"):
        (tmp_path / folder).mkdir(parents=True)
    module = tmp_path / "cartlab/value.py"
    module.write_text("VALUE = 10")
    write_chapter(tmp_path, 1, SHOW.format(10))
    write_chapter(tmp_path, 2, SHOW.format(20))
    first, second = shown(tmp_path)
    assert (first[0], second[0]) == ("1", "2")

    (removed := tmp_path / "_build/html/chapters/removed.html").touch()
    for name in ("cartlab/course/checks.py", "cartlab_grader/grading.py"):
        (tmp_path / name).write_text("EDITED = True")
    write_chapter(tmp_path, 2, SHOW.format(30))
    again, edited = shown(tmp_path)
    assert again == first and edited[0] == "3"
    assert not removed.exists()
    assert (tmp_path / "_build/html/index.html").exists()

    module.write_text("VALUE = 0")
    result = build(tmp_path)
    assert result.returncode != 0
    assert "2.ipynb" in result.stdout and "ZeroDivisionError" in result.stdout
