"""The form that docs/chapters.md gives a chapter: a picture first, and a core that reads whole."""

import ast
import re
from itertools import pairwise

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from cartlab.course.outline import OFFER, sections
from cartlab_grader.notebooks.flow import altered_by, read_by
from cartlab_grader.notebooks.statements import bound_by
from tests.support.book import ROOT

BOOK = ROOT / "chapters"
CHAPTERS = sorted(BOOK.glob("[0-9]*.ipynb"))
PAGES = sorted([*BOOK.rglob("*.ipynb"), *BOOK.glob("*.md"), *BOOK.glob("appendix/*.md")])
COLUMNS = 88  # characters of code that fit between the sidebars of a laptop
MOST_WORDS = 3000

pytestmark = pytest.mark.editorial
each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)


def cells(path):
    return nbformat.read(path, as_version=4).cells


def has(*tags):
    return lambda cell: bool({*tags} & {*cell.metadata.get("tags", [])})


is_extra, is_folded = has("extra"), has("hide-input", "hide-cell")


def is_picture(cell):
    drawn = any("image/png" in output.get("data", {}) for output in cell.get("outputs", []))
    return drawn or has("workbench")(cell)


def borrowed(cells, is_apart, imports=True):
    """Return the names that other cells read, and that a cell apart was the last to set."""
    set_apart, found = set(), []
    for cell in cells:
        for statement in ast.parse(cell.source).body if cell.cell_type == "code" else []:
            bound = bound_by(statement)
            if not is_apart(cell):
                read = read_by(statement) - (bound if isinstance(statement, ast.For) else set())
                found += [f"{cell.id}: {name}" for name in sorted(read & set_apart)]
                set_apart -= bound
            elif isinstance(statement, ast.Import | ast.ImportFrom):
                set_apart |= bound if imports else set()
            else:
                set_apart |= bound | altered_by(statement) - {"cl", "plt", "pd"}
    return found


def test_a_borrowed_name_is_found():
    extra = new_code_cell("import os\na = b = 1\nmodel.fit()", metadata={"tags": ["extra"]})
    core = new_code_cell("b = 2\nprint(a, b, os, model)", id="core")
    assert borrowed([extra, core], is_extra) == ["core: a", "core: model", "core: os"]
    assert borrowed([extra, core], is_extra, imports=False) == ["core: a", "core: model"]


@each_chapter
def test_no_core_cell_needs_an_extra_one(path):
    assert borrowed(cells(path), is_extra) == []


@each_chapter
def test_visible_code_needs_no_folded_cell_but_the_imports(path):
    assert borrowed(cells(path), is_folded, imports=False) == []


@each_chapter
def test_visible_code_fits_a_laptop_and_leaves_the_checks_to_folded_cells(path):
    visible = [c for c in cells(path) if c.cell_type == "code" and not is_folded(c)]
    lines = [line for cell in visible for line in cell.source.splitlines()]
    assert [line for line in lines if len(line) > COLUMNS or line.startswith("assert ")] == []


@each_chapter
def test_it_opens_with_a_short_question_and_a_picture(path):
    question, picture, *_ = cells(path)
    assert "?" in question.source and len(question.source.split()) <= 70
    assert is_picture(picture) and is_folded(picture)


def test_most_chapters_open_with_a_live_picture():
    assert sum(has("explorer", "workbench")(cells(path)[1]) for path in CHAPTERS) >= 10


@each_chapter
def test_every_picture_has_a_caption_of_one_sentence(path):
    for cell, following in pairwise(cells(path)):
        needs_one = is_picture(cell) and not has("solution")(cell)
        assert has("caption")(following) == needs_one, cell.id
        if needs_one:
            assert re.fullmatch(r"\*[^*\n]+\.\*", following.source), following.id
            assert not re.search(r"[.?!] [A-Z]", following.source), following.id


@each_chapter
def test_an_extra_is_a_whole_section_that_says_what_it_offers(path):
    extra_level = None  # of the heading that opened the extra section which we are in
    for cell in cells(path):
        text = cell.source if cell.cell_type == "markdown" else ""
        assert not re.search(r"\n#{2,} ", text), f"{cell.id}: a heading must begin its cell"
        if heading := re.match(r"(#+) .*(?:\n\n(.*))?", text):
            level, offers = len(heading[1]), (heading[2] or "").startswith(OFFER)
            if extra_level is None or level <= extra_level:
                extra_level = level if offers else None
            else:
                assert not offers, f"{cell.id} is already inside an extra section"
        assert is_extra(cell) == (extra_level is not None), cell.id
    assert any(map(is_extra, cells(path)))


@each_chapter
def test_the_core_is_short(path):
    skipped = has("extra", "quiz", "exercise", "solution")
    text = " ".join(c.source for c in cells(path) if c.cell_type == "markdown" and not skipped(c))
    prose = re.sub(r"(?s)```.*?```|\$\$.*?\$\$|\$[^$\n]*\$|`[^`]*`|\]\([^)]*\)", " ", text)
    assert len(re.findall(r"[A-Za-z][\w'-]*", prose)) <= MOST_WORDS


@each_chapter
def test_the_core_ends_with_the_same_job_in_scikit_learn(path):
    before = cells(path)[: [c.source.startswith("## Summary") for c in cells(path)].index(True)]
    *_, last = (cell for cell in before if cell.cell_type == "code" and not is_extra(cell))
    assert "sklearn" in last.source and not is_folded(last)


@each_chapter
def test_the_exercises_are_sections_with_numbers_in_order(path):
    titles = [cell.source.split("\n")[0] for cell in cells(path) if has("exercise")(cell)]
    assert titles == [f"### Exercise {int(path.name[:2])}.{n + 1}" for n in range(len(titles))]


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.stem)
def test_every_link_to_a_chapter_finds_its_section(page):
    links = re.findall(r"\]\((?:\.\./)?(\d\d-[\w-]+\.ipynb)#([\w-]+)\)", page.read_text("utf-8"))
    assert [link for link in links if link[1] not in sections(BOOK / link[0])] == []


@pytest.mark.parametrize("page", sorted(BOOK.glob("homework/*.ipynb")), ids=lambda path: path.stem)
def test_homework_says_when_it_needs_an_extra_section(page):
    text = "\n".join(cell.source for cell in cells(page))
    links = re.findall(r"\[([^]]+)\]\(\.\./(\d\d-[\w-]+\.ipynb)#([\w-]+)\)", text)
    to_extras = [words for words, file, anchor in links if sections(BOOK / file)[anchor].is_extra]
    assert links and [words for words in to_extras if "extra section" not in words] == []
