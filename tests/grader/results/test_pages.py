"""What the marker, the student and the teacher read."""

import re

import pytest
from bs4 import BeautifulSoup

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.notebooks.explanations import EXPLANATIONS
from cartlab_grader.notebooks.written import new_lines
from cartlab_grader.results import markup
from cartlab_grader.running.runner import Runner
from cartlab_grader.shared import Failure
from tests.support.classroom import DOUBLE, SOLVED, filled, grade, hand_in, set_quiz, type_in

pytestmark = pytest.mark.usefixtures("no_running")

MEMO = "The rule misses too many patients, so I would not use it in a family practice. " * 3
PIXEL = "R0lGODlhAQABAAAAACwAAAAAAQABAAA="


def page_at(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def text_of(path):
    return page_at(path).get_text()


def numbers(element):
    return [float(each) for each in re.findall(r"\d+(?:\.\d+)?", element.get_text())]


def with_cell(notebook, index, kind, source, **more):
    notebook["cells"].insert(index, {"cell_type": kind, "source": source, "metadata": {}} | more)
    return notebook


def graded(quiz, tmp_path, notebook, **others):
    files = {"ada/quiz.ipynb": notebook} | {f"ada/{k}.pdf": v for k, v in others.items()}
    row = grade(quiz, hand_in(tmp_path / "in", files), tmp_path / "out")["ada"]
    return row, tmp_path / "out" / "written.html"


@pytest.mark.parametrize(
    ("answers", "cell"),
    [
        ({"essay-task": f"## Explain\n\n{MEMO}"}, None),
        ({"half-task": f"## Write half\n\n{MEMO}"}, None),
        ({}, (99, "markdown", MEMO)),
        ({}, (99, "raw", MEMO)),
        ({}, (99, "code", f"# {MEMO}")),
        ({}, (99, "code", MEMO)),
        ({}, (0, "markdown", MEMO)),
        ({"essay": "See the top."}, (0, "markdown", MEMO)),
    ],
)
def test_a_memo_is_found_wherever_it_was_typed(quiz, tmp_path, answers, cell):
    notebook = filled(quiz, SOLVED | answers)
    row, page = graded(quiz, tmp_path, with_cell(notebook, *cell) if cell else notebook)
    assert row["essay"] == "awaiting marks" and MEMO.strip() in text_of(page)


def test_a_memo_of_one_sentence_in_another_cell_awaits_marks(quiz, tmp_path):
    typed = {"half-task": f"## Write half\n\n{MEMO[: len(MEMO) // 3]}"}
    row, page = graded(quiz, tmp_path, filled(quiz, SOLVED | typed))
    assert row["status"] == "awaiting marks" and "another cell" in row["note"]
    assert page_at(page).select_one(".lost").text == row["note"]


@pytest.mark.parametrize("cell", [(99, "code", "double(3)"), (0, "markdown", "By Ada Lovelace")])
def test_a_scratch_cell_is_shown_but_is_no_answer(quiz, tmp_path, cell):
    row, page = graded(quiz, tmp_path, with_cell(filled(quiz, SOLVED), *cell))
    assert row["essay"] == "no answer" and cell[2] in text_of(page)


def test_a_memo_that_may_be_in_another_file_awaits_marks(quiz, tmp_path):
    row, page = graded(quiz, tmp_path, filled(quiz, SOLVED), memo=b"%PDF")
    assert (
        row["essay"] == "awaiting marks"
        and "ada/memo.pdf" in page_at(page).select_one(".lost").text
    )


def test_an_answer_is_shown_with_its_maths_tables_and_figures(quiz, tmp_path):
    essay = "So $\\alpha*a*b$.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n![mine](attachment:p.gif)"
    notebook = filled(quiz, SOLVED | {"essay": essay})
    notebook["cells"][-1]["attachments"] = {"p.gif": {"image/gif": PIXEL}}
    outputs = [{"data": {"image/gif": PIXEL}}, {"data": {"text/html": "<table><td>7</table>"}}]
    notebook = with_cell(notebook, 99, "code", "plot()", outputs=outputs)
    html = graded(quiz, tmp_path, notebook)[1].read_text("utf-8")
    assert "<mi>\N{GREEK SMALL LETTER ALPHA}</mi>" in html and "<em>" not in html
    assert "<td>2</td>" in html and "<td>7</td>" in html and html.count(PIXEL) == 2


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) ![b](https://example.org/b.png)",
        "$\\text{<script>alert(1)</script>}$ $\\href{javascript:alert(1)}{a}$",
        '![$" onerror="alert(1)$](data:image/gif;base64,AA)',
        "<table onclick=alert(1)><td><script>alert(1)</script><style>a{}</style></table>",
    ],
)
def test_a_students_html_is_never_live(text):
    for html in (markup.markdown(text), markup.output("text/html", text, "")):
        tags = " ".join(re.findall(r"<[^>]*>", html))
        assert not re.search(r"<script|<style|<a |href=| on\w+=|https:", tags)


def test_a_table_needs_no_blank_line_above_it():
    assert ">2</td>" in markup.markdown("Results:\n| a | b |\n|:--|--:|\n| 1 | 2 |")


def test_a_bar_in_a_formula_does_not_end_a_tables_cell():
    table = "| a | b |\n|---|---|\n| $P(A|B)$ | $x$ |\n| $5 | $10 |\n|$y$|$z$|"
    cells = BeautifulSoup(markup.markdown(table), "html.parser").select("td")
    assert [cell.text for cell in cells] == ["P(A|B)", "x", "$5", "$10", "y", "z"]


@pytest.mark.parametrize(
    "text", ["So\n$$\nx\n+ y\n$$", "So $$x$$.", r"So \begin{cases} x \end{cases}"]
)
def test_displayed_maths_is_set_apart(text):
    assert 'display="block"' in markup.markdown(text)


def test_a_table_typed_under_the_rubric_keeps_its_rule():
    table = "| a | b |\n|---|---|\n| 1 | 2 |"
    rubric = "Explain.\n\n| Part | Marks |\n|---|---|\n| All | 5 |"
    assert new_lines(rubric, f"{rubric}\n\n{table}") == table


def test_prices_are_not_maths():
    assert "math" not in markup.markdown("A miss costs $500 and a false alarm $20.")
    page = BeautifulSoup(markup.markdown("It costs $20, so $x$ or $ y $."), "html.parser")
    assert [formula.text for formula in page.select("math")] == ["x", "y"]


@pytest.fixture
def out(tmp_path, monkeypatch, capsys):
    """A class of three, of whom two round, and one of those prints too much."""
    path = set_quiz(tmp_path).path
    link = "## Write half\\n[Chapter 1](../01-halves.ipynb#long-division)"
    path.write_text(path.read_text("utf-8").replace("## Write half", link), "utf-8")
    chapter = {"cells": [{"cell_type": "markdown", "source": "# 1. Halves\n## Long division"}]}
    hand_in(tmp_path / "chapters", {"01-halves.ipynb": chapter})

    def run(self, steps):
        code = "".join(step.source for step in steps)
        causes = {
            "//": ("half-test", Failure("AssertionError", "Do not round.", 3)),
            "print": ("half", Failure("too much output")),
            "raise": ("double", Failure("NotImplementedError")),
        }
        return dict(failure for word, failure in causes.items() if word in code)

    monkeypatch.setattr(Runner, "run", run)
    quiz, rounds = Assignment(path), "def half(x): return x // 2"
    answers = {
        "ada": {"double": f"{DOUBLE}\nraise NotImplementedError()"},
        "bob": {"half": rounds},
        "cyd": {"half": f"{rounds}\nprint(1)"},
    }
    files = {f"{k}.ipynb": filled(quiz, SOLVED | {"essay": "So."} | v) for k, v in answers.items()}
    grade(quiz, hand_in(tmp_path / "in", files), tmp_path / "out")
    said = capsys.readouterr()
    assert "3 awaiting marks in all" in said.out and "bob: awaiting marks" in said.err
    return tmp_path / "out"


def test_feedback_has_the_tasks_titles_and_the_code_above_its_hint(out):
    page = page_at(out / "feedback" / "bob.html")
    code = page.find("h2", string="Write half").find_next_sibling("pre")
    mark = code.find_next_sibling()
    assert code.text.startswith("def half") and "lost" in mark["class"]
    assert numbers(mark.b) == [1, 0, 3] and "Do not round." in mark.text  # check 1: 0 of 3
    assert "half-test" not in page.text


def test_a_leftover_raise_is_not_called_unanswered(out):
    page = page_at(out / "feedback" / "ada.html")
    assert numbers(page.select_one(".score"))[:2] == [5, 10]
    assert EXPLANATIONS["not answered"] not in page.text


def total_median_and_mean(page):
    return numbers(page.table.find_previous_sibling("p"))[:3]


def test_the_summary_has_the_marks_the_pass_rates_and_what_to_teach_again(out):
    page = page_at(out / "summary.html")
    assert total_median_and_mean(page) == [5, 2, 3]
    rates = [list(row.stripped_strings) for row in page.select("table")[1].select("tr")[1:]]
    assert rates == [["Write double", "100%", "2.0"], ["Write half", "33%", "1.0"]]
    mistake = page.select_one(".lost")
    assert mistake.b.text == "Write half" and numbers(mistake)[:2] == [2, 3]
    assert "Do not round." in mistake.text
    assert re.search("1. Halves.*Long division", mistake.i.text)
    assert not re.search("ada|bob|cyd", page.text)
    type_in(out, {name: {"essay": "5"} for name in ("ada", "bob", "cyd")})
    grade(Assignment.find(out.parent, "quiz"), None, out)
    assert total_median_and_mean(page_at(out / "summary.html"))[:2] == [10, 7]


def test_an_adjustment_cannot_take_a_score_below_zero(out):
    type_in(out, {"ada": {"adjustment": "-4"}, "bob": {"adjustment": "-4"}})
    rows = grade(Assignment.find(out.parent, "quiz"), None, out)
    assert (rows["ada"]["score"], rows["bob"]["score"]) == ("1", "0")  # from 5 and 2
    assert rows["bob"]["adjustment"] == "-4"


def test_work_that_a_batch_replaces_is_named(out, tmp_path, capsys):
    quiz = Assignment.find(out.parent, "quiz")
    files = {f"{name}.ipynb": filled(quiz, SOLVED | {"essay": "So."}) for name in ("bob", "dee")}
    grade(quiz, hand_in(tmp_path / "late", files), out)
    capsys.readouterr()
    grade(quiz, tmp_path / "in", out)
    assert re.findall(r"\b(1),.*replaced.*: (\w+)\.", capsys.readouterr().out) == [("1", "bob")]


def test_the_marker_is_led_to_the_answers_that_are_new_or_changed(out, tmp_path):
    quiz = Assignment.find(out.parent, "quiz")
    type_in(out, {"ada": {"essay": "5"}, "bob": {"essay": "5"}})
    grade(quiz, hand_in(tmp_path / "late", {"bob.ipynb": filled(quiz, {"essay": "No."})}), out)
    page = page_at(out / "written.html")
    targets = [(link.text, page.find(id=link["href"][1:])) for link in page.select("a")]
    assert [(name, target.text) for name, target in targets] == [("bob", "bob"), ("cyd", "cyd")]
    (remark,) = page.select(".lost")
    assert remark.find_previous("h3").text == "bob" and "changed" in remark.text
