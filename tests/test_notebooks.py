"""What nbval cannot see: that the committed notebooks give it something to compare."""

import re
from pathlib import Path

import nbformat
import pytest
from nbval.plugin import find_comment_markers, find_metadata_tags

ROOT = Path(__file__).parent.parent
CHAPTERS = sorted(ROOT.glob("chapters/[0-9]*.ipynb"))
EXECUTED = sorted([*ROOT.glob("chapters/*.ipynb"), *ROOT.glob("chapters/appendix/*.ipynb")])
SOLUTIONS = sorted(ROOT.glob("homework/source/*/*.ipynb"))
STUDENT_COPIES = sorted(ROOT.glob("chapters/homework/*.ipynb"))


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: "/".join(path.parts[-2:]))


def code_cells(path):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]


@each([*EXECUTED, *SOLUTIONS])
def test_every_cell_was_executed_in_order_without_a_warning(path):
    cells = code_cells(path)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    outputs = [output for cell in cells for output in cell.outputs]
    assert [o for o in outputs if o.get("name") == "stderr" or o.output_type == "error"] == []


@each([*EXECUTED, *SOLUTIONS, *STUDENT_COPIES])
def test_no_cell_hides_from_nbval_and_no_path_is_stored(path):
    for cell in code_cells(path):
        assert [*find_comment_markers(cell.source), *find_metadata_tags(cell.metadata)] == []
    text = path.read_text(encoding="utf-8")
    assert not re.search(r"site-packages|ipykernel_\d|[ \"'](/home|/root|/tmp|/Users)/", text)
    assert str(ROOT) not in text
    assert path.stat().st_size < 1_000_000


@each(EXECUTED)
def test_every_figure_has_alt_text(path):
    drawn = [
        c for c in code_cells(path) if any("image/png" in o.get("data", {}) for o in c.outputs)
    ]
    assert [
        c.id for c in drawn if not c.metadata.get("mystnb", {}).get("image", {}).get("alt")
    ] == []


@each(CHAPTERS)
def test_a_chapter_has_a_live_picture_and_answers_all_that_it_asks(path):
    cells = nbformat.read(path, as_version=4).cells
    tags = [cell.metadata.get("tags", []) for cell in cells]
    assert any({"explorer", "workbench"} & {*own} for own in tags)
    for cell, own, following in zip(cells, tags, [*tags[1:], []], strict=True):
        assert "quiz" not in own or "<details>" in cell.source, cell.id
        assert "exercise" not in own or "solution" in following, cell.id
