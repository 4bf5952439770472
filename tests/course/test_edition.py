"""What every page of the student's copy holds. test_jupyterlab.py shows how it looks."""

import json
import pydoc
import re
import symtable
from functools import cache
from itertools import pairwise

import nbformat
import pytest
from markdown_it import MarkdownIt

from cartlab.course.copying import copy_course
from cartlab.course.edition import FIRST_PAGE, text_cell
from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.notebooks.recognise import recognise
from cartlab_grader.notebooks.written import added_text
from tests.support.book import CHAPTERS, PAGES, each
from tests.support.classroom import nameless
from tests.support.leaks import ROOT, SOURCES

SPHINX_MARKUP = r"^```\{|^:::|^ *\.\. [\w:]+::|^\(.*\)=$|\{[\w:]+\}`\w|:\w+:`|^ *:[\w-]+:| at 0x"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    copy_course(folder := tmp_path_factory.mktemp("course"))
    return folder


def copied(course, name):
    name = name.removeprefix("chapters/")
    return course / (FIRST_PAGE if name == "welcome" else f"{name}.ipynb")


@cache
def notebook_at(path):
    return nbformat.read(path, as_version=4)


def cells(path, kind=None):
    return [c for c in notebook_at(path).cells if kind in (None, c.cell_type)]


def tags(cell):
    return cell.metadata.get("tags", [])


@cache
def tokens(path):
    parser = MarkdownIt()
    return [token for cell in cells(path, "markdown") for token in parser.parse(cell.source)]


@cache
def anchors(path):
    """Return Jupyter's anchors: each heading's text, with hyphens, and each cell's id."""
    found = tokens(path)
    titles = [found[at + 1] for at, token in enumerate(found) if token.type == "heading_open"]
    texts = ["".join(part.content for part in title.children) for title in titles]
    return {text.replace(" ", "-") for text in texts} | {f"cell-id={c.id}" for c in cells(path)}


def test_the_first_page_comes_first_and_no_page_is_left_as_markdown(course):
    assert min(path.name for path in course.glob("[!.]*")) == FIRST_PAGE
    assert list(course.rglob("*.md")) == []


@each(PAGES)
def test_a_page_is_a_valid_notebook_with_no_markup_for_sphinx(name, course):
    notebook = notebook_at(copied(course, name))
    nbformat.validate(notebook)
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert re.findall(f".*(?:{SPHINX_MARKUP}).*", text, re.MULTILINE) == []


@each(PAGES)
def test_every_link_arrives_at_its_file_and_section(name, course):
    path = copied(course, name)
    parts = [part for token in tokens(path) for part in token.children or []]
    links = {part.attrs.get("href") or part.attrs.get("src") for part in parts}
    wanted = {}
    for link in filter(lambda link: link and not re.match(r"\w+:", link), links):
        file, _, anchor = link.partition("#")
        wanted.setdefault(path.parent / file if file else path, set()).add(anchor)
    for target, sections in wanted.items():
        assert target.is_file()
        assert sections == {""} or sections - {""} - anchors(target) == set(), target.name


@each(CHAPTERS)
def test_each_solution_is_whole_inside_its_fold_and_nothing_else_is_lost(name, course):
    copy = {cell.id: cell for cell in cells(copied(course, name))}
    for cell in cells(ROOT / f"{name}.ipynb"):
        if "solution" not in tags(cell):
            assert cell.cell_type == "markdown" or copy[cell.id] == cell
        elif cell.cell_type == "markdown":
            text = copy[cell.id]
            fold = re.fullmatch(
                r"(?s)<details><summary>.*?</summary>(.*)</details>\s*", text.source
            )
        else:
            assert cell.id not in copy and cell.source in fold[1]
            for output in cell.outputs:
                data = output.get("data", {})
                if "image/png" in data:
                    assert f'src="data:image/png;base64,{data["image/png"].strip()}"' in fold[1]
                    assert "attachments" not in text  # which Colab does not draw
                else:
                    shown = re.findall(r"<td>.*?</td>", data.get("text/html", ""))
                    for part in shown or [output.get("text") or data["text/plain"]]:
                        assert part.rstrip() in fold[1]


def names(code):
    """Return the global names that some code assigns, and the others that it reads."""

    def read(table):
        own = {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
        return own.union(*map(read, table.get_children()))

    table = symtable.symtable(code, "cell", "exec")
    assigned = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    return assigned, read(table) - assigned


@each(CHAPTERS)
def test_no_code_needs_the_solution_of_another_exercise(name):
    """The copy runs no solution, and a student may paste in any one of them."""
    earlier, this = set(), set()
    for cell in cells(ROOT / f"{name}.ipynb"):
        if "solution" not in tags(cell):
            earlier, this = earlier | this, set()
        if cell.cell_type == "code":
            assigned, read = names(cell.source)
            assert read & earlier == set(), cell.id
            earlier -= assigned
            this |= assigned if "solution" in tags(cell) else set()


@each(CHAPTERS)
def test_each_picture_keeps_its_place_and_its_caption(name, course):
    found, source = cells(copied(course, name)), cells(ROOT / f"{name}.ipynb")
    assert [cell.id for cell in found[:3]] == [cell.id for cell in source[:3]]
    before = {cell.id: previous.id for previous, cell in pairwise(found)}
    for previous, cell in pairwise(source):
        if {"caption", "explorer"} & {*tags(cell)}:
            assert before[cell.id] == previous.id
        if "explorer" in tags(cell):
            assert set(cell.outputs[-1].data) == {"image/png", "text/plain"}


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.parent.name)
def test_the_grader_takes_nothing_in_the_copy_for_a_students_writing(source, course):
    assignment = Assignment(source)
    notebook = json.loads((course / "homework" / source.name).read_bytes())
    for stored in (notebook, nameless(notebook)):
        found = recognise(assignment, stored["cells"])
        assert [cell.source for cell in found] == [cell.source for cell in assignment.releases[0]]
        assert [added_text(assignment, cell) for cell in found] == [""] * len(found)


def test_a_link_in_a_students_own_text_reaches_the_marker_as_it_was_typed(course):
    notebook = json.loads((course / "homework" / SOURCES[0].name).read_bytes())
    own = text_cell("own", "See [recall](../01-confusion-matrix.ipynb#Recall).")
    assert recognise(Assignment(SOURCES[0]), [*notebook["cells"], own])[-1].source == own["source"]


def test_the_page_on_cart_shows_the_code(course):
    text = "\n".join(cell.source for cell in cells(course / "appendix/cart.ipynb"))
    source = (ROOT / "cartlab/cart.py").read_text(encoding="utf-8")
    lines = re.findall(r"^(?:def |class |IMPURITY).*", source, re.MULTILINE)
    assert lines and [line for line in lines if line not in text] == []


def test_the_reference_leads_to_the_help_on_each_name(course):
    text = "\n".join(cell.source for cell in cells(course / "appendix/api.ipynb"))
    page = (ROOT / "chapters/appendix/api.md").read_text(encoding="utf-8")
    names = re.findall(r'`help\("(.*?)"\)`', text)
    assert names == re.findall(r"auto(?:function|class):: ([\w.]+)", page)
    assert names and all(pydoc.locate(name).__doc__ for name in names)
