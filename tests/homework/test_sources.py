"""Each source follows the pattern that the grader and nbgrader rely on."""

import ast
import re

import nbformat
from myst_parser.mdit_to_docutils.base import default_slugify
from nbgrader.utils import is_grade, is_solution

from cartlab_grader.notebooks.explanations import is_hidden
from cartlab_grader.results.summary import to_teach
from tests.support.leaks import ROOT


def code_cells(assignment):
    return [cell for cell in assignment.source.cells if cell.cell_type == "code"]


def test_every_cell_has_an_nbgrader_id_of_its_own(assignment):
    names = [cell.metadata.get("nbgrader", {}).get("grade_id") for cell in assignment.source.cells]
    assert all(names) and len(set(names)) == len(names), names


def test_source_is_stored_executed(assignment):
    assert all(cell.execution_count for cell in code_cells(assignment))


def test_stated_marks_are_the_marks_given(assignment):
    """A heading such as "3. Rates (7 marks)" states the total of the questions under it."""
    for title in {question.title for question in assignment.questions}:
        total = sum(each.points for each in assignment.questions if each.title == title)
        assert re.search(rf"\({total:g} marks?\)", title), f"{title} carries {total} marks"
    total = sum(question.points for question in assignment.questions)
    assert f"out of {total:g}" in " ".join(assignment.source.cells[0].source.split())


def test_there_is_a_written_question(assignment):
    assert any(question.written for question in assignment.questions)


def test_a_check_that_passes_says_so_and_nothing_else(assignment):
    """nbgrader reads a test cell's value as partial credit, and a warning as a failure."""
    cells = {cell.id: cell for cell in code_cells(assignment)}
    for question in (each for each in assignment.questions if not each.written):
        (output,) = cells[question.name].outputs
        task = question.title.split(".")[0]
        assert output.get("name") == "stdout", question.name
        assert re.fullmatch(rf"Task {task}, [\w ]+: this check passes\.\n", output.text)


def test_the_last_cell_reports_that_every_coding_task_passes(assignment):
    titles = dict.fromkeys(each.title for each in assignment.questions if not each.written)
    checks = [sum(each.title == title for each in assignment.questions) for title in titles]
    assert any(f"checks_per_task={checks}" in cell.source for cell in code_cells(assignment))
    (output,) = assignment.source.cells[-1].outputs
    assert re.findall(r"Task \d+: (.*)", output.text) == ["passes"] * len(titles)


def test_each_task_links_to_a_section_that_exists(assignment):
    """The class summary reads these links, to say which sections to teach again."""
    for title in {each.title for each in assignment.questions}:
        own = (cell.source for cell in assignment.cells if assignment.titles[cell.name] == title)
        links = re.findall(r"\]\(\.\./(\d[\w-]*\.ipynb)#?([^)]*)\)", "\n".join(own))
        assert links, title
        is_written = any(each.written for each in assignment.questions if each.title == title)
        assert is_written or ', section "' in to_teach(assignment, title), title
        for name, anchor in links:
            cells = nbformat.read(ROOT / "chapters" / name, as_version=4).cells
            text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
            headings = re.findall(r"^#{2,3} (.*)", text, re.M)
            assert anchor in map(default_slugify, headings), (title, name, anchor)


def test_each_answer_has_two_hints_and_the_first_links_to_the_book(assignment):
    for title in {each.title for each in assignment.questions}:
        cells = [cell for cell in assignment.cells if assignment.titles[cell.name] == title]
        text = "\n".join(cell.source for cell in cells if cell.name not in assignment.blanks)
        hints = re.findall(
            r"<details><summary>Hint (\d)</summary>\n\n(.*?)\n\n</details>", text, re.S
        )
        n_answers = sum(cell.name in assignment.blanks for cell in cells)
        assert [number for number, _ in hints] == ["1", "2"] * n_answers, title
        assert all(".ipynb#" in hint for _, hint in hints[::2]), title
        assert "```" not in "".join(hint for _, hint in hints), title
        assert not any("<summary>Hint" in cell.without_hints for cell in cells)


def test_checks_are_folded_on_the_site(assignment):
    for cell in code_cells(assignment):
        assert cell.metadata.get("tags", []) == (["hide-input"] if is_grade(cell) else []), cell.id


def test_every_given_cell_is_plain_python(assignment):
    for cell in assignment.student_copy.cells:
        if cell.cell_type == "code":
            assert compile(cell.source, cell.id, "exec") and "get_ipython" not in cell.source


def test_every_assert_teaches_and_no_hidden_one_quotes_a_value(assignment):
    for cell in code_cells(assignment):
        if is_grade(cell) and not is_solution(cell):
            for node in ast.walk(ast.parse(cell.source)):
                if isinstance(node, ast.Assert):
                    hidden = is_hidden(cell.source, node.lineno)
                    allowed = ast.Constant if hidden else ast.expr
                    assert isinstance(node.msg, allowed), f"{cell.id}, line {node.lineno}"
