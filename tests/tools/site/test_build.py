"""A second build never leaves anything stale, shown on a tiny book with a stand-in for cartlab."""

import os
import re
import shutil
import subprocess
import sys

import nbformat

from tests.support.book import ROOT

SHOW = "import uuid, cartlab\nprint('shown', cartlab.VALUE + {}, uuid.uuid4().hex)"


def write_chapter(book, code):
    cells = [nbformat.v4.new_markdown_cell("# One"), nbformat.v4.new_code_cell(code)]
    metadata = {"language_info": {"name": "python", "pygments_lexer": "ipython3"}}
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=metadata), book / "chapters/1.ipynb"
    )


def build(book):
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
    return subprocess.run(
        [*command, "build", ".", "-W", "-n"],
        cwd=book,
        env=os.environ | {"PYTHONPATH": str(book), "PYTHONDONTWRITEBYTECODE": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def shown(book):
    """Build the book. Return the number on its page, and a token that each run makes anew."""
    result = build(book)
    assert result.returncode == 0, result.stdout
    page = (book / "_build/html/chapters/1.html").read_text(encoding="utf-8")
    return re.search(r"shown (\d+) (\w+)", page).groups()


def test_a_notebook_is_run_again_when_it_or_cartlab_changes_and_not_otherwise(tmp_path):
    shutil.copytree(ROOT / "tools", tmp_path / "tools")
    # These two extensions need the real cartlab.
    settings = (ROOT / "_config.yml").read_text(encoding="utf-8")
    settings = re.sub(r".*(site\.downloads|practice\.page).*\n", "", settings)
    (tmp_path / "_config.yml").write_text(settings, encoding="utf-8")
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: chapters/1\n")
    for folder in ("chapters", "cartlab"):
        (tmp_path / folder).mkdir()
    (tmp_path / "cartlab/__init__.py").write_text("VALUE = 10")
    write_chapter(tmp_path, SHOW.format(1))
    first = shown(tmp_path)
    assert first[0] == "11"

    (removed := tmp_path / "_build/html/chapters/removed.html").touch()
    assert shown(tmp_path) == first
    assert not removed.exists()
    assert (tmp_path / "_build/html/index.html").exists()

    (tmp_path / "cartlab/__init__.py").write_text("VALUE = 20")
    assert shown(tmp_path)[0] == "21"

    write_chapter(tmp_path, "1 / 0")
    result = build(tmp_path)
    assert result.returncode != 0
    assert "1.ipynb" in result.stdout and "ZeroDivisionError" in result.stdout
