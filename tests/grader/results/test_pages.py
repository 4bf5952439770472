"""What the marker, the student and the teacher read."""

import re
from html import unescape

import pytest

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.notebooks.written import new_lines
from cartlab_grader.results import markup
from cartlab_grader.running.runner import Runner
from cartlab_grader.shared import Failure
from tests.support.classroom import DOUBLE, SOLVED, filled, grade, hand_in, set_quiz, type_in

pytestmark = pytest.mark.usefixtures("no_running")

MEMO = "The rule misses too many patients, so I would not use it in a family practice. " * 3
PIXEL = "R0lGODlhAQABAAAAACwAAAAAAQABAAA="


def text_of(path):
    return unescape(re.sub(r"<[^>]*>", "", path.read_text("utf-8").partition("</style>")[2]))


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
    row, _ = graded(quiz, tmp_path, filled(quiz, SOLVED | typed))
    assert row["status"] == "awaiting marks" and "Text was found in another cell" in row["note"]


@pytest.mark.parametrize("cell", [(99, "code", "double(3)"), (0, "markdown", "By Ada Lovelace")])
def test_a_scratch_cell_is_shown_but_is_no_answer(quiz, tmp_path, cell):
    row, page = graded(quiz, tmp_path, with_cell(filled(quiz, SOLVED), *cell))
    assert row["essay"] == "no answer" and cell[2] in text_of(page)


def test_a_memo_that_may_be_in_another_file_awaits_marks(quiz, tmp_path):
    row, page = graded(quiz, tmp_path, filled(quiz, SOLVED), memo=b"%PDF")
    assert row["essay"] == "awaiting marks" and "in ada/memo.pdf" in text_of(page)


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


def test_a_table_typed_under_the_rubric_keeps_its_rule():
    table = "| a | b |\n|---|---|\n| 1 | 2 |"
    rubric = "Explain.\n\n| Part | Marks |\n|---|---|\n| All | 5 |"
    assert new_lines(rubric, f"{rubric}\n\n{table}") == table


def test_prices_are_not_maths():
    assert "math" not in markup.markdown("A miss costs $500 and a false alarm $20.")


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
    page = text_of(out / "feedback" / "bob.html")
    assert re.search(
        r"Write half\s+Your code:\s+def half.*\s+Check 1: 0 out of 3. Do not round", page
    )
    assert "half-test" not in page


def test_a_leftover_raise_is_not_called_unanswered(out):
    page = text_of(out / "feedback" / "ada.html")
    assert "5 out of 10" in page and "Not answered" not in page


def test_the_summary_has_the_marks_the_pass_rates_and_what_to_teach_again(out):
    page = text_of(out / "summary.html")
    assert "Out of 5, the median is 2 and the mean is 3.0" in page
    assert "Write double100%2.0" in page and "Write half33%1.0" in page
    assert "Write half2 of 3 students: Do not round." in page
    assert 'Teach again: Chapter 1. Halves, section "Long division"' in page
    assert not re.search("ada|bob|cyd", page)
    type_in(out, {name: {"essay": "5"} for name in ("ada", "bob", "cyd")})
    grade(Assignment.find(out.parent, "quiz"), None, out)
    assert "Out of 10, the median is 7" in text_of(out / "summary.html")


def test_work_that_a_batch_replaces_is_named(out, tmp_path, capsys):
    quiz = Assignment.find(out.parent, "quiz")
    files = {f"{name}.ipynb": filled(quiz, SOLVED | {"essay": "So."}) for name in ("bob", "dee")}
    grade(quiz, hand_in(tmp_path / "late", files), out)
    capsys.readouterr()
    grade(quiz, tmp_path / "in", out)
    assert "For 1, this batch replaced other work: bob." in capsys.readouterr().out


def test_the_marker_is_led_to_the_answers_that_are_new_or_changed(out, tmp_path):
    quiz = Assignment.find(out.parent, "quiz")
    type_in(out, {"ada": {"essay": "5"}, "bob": {"essay": "5"}})
    grade(quiz, hand_in(tmp_path / "late", {"bob.ipynb": filled(quiz, {"essay": "No."})}), out)
    html = (out / "written.html").read_text("utf-8")
    links = re.findall(r'<a href="#(.*?)">(.*?)</a>', html)
    assert [student for _, student in links] == ["bob", "cyd"]
    assert all(f'<h3 id="{anchor}">{student}</h3>' in html for anchor, student in links)
    assert html.count("changed a written answer") == 1
