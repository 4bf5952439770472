"""A rubric is read from the question's text, or else the answer is marked as a whole."""

from pathlib import Path

import pytest
from nbformat.v4 import new_markdown_cell

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.results.rubric import lines_in, rubric_of
from tests.support.classroom import cell, set_quiz

ROOT = Path(__file__).parents[3]
TABLE = "| Marks | For |\n|---|---|\n| 3 | Why |\n| 2 | How |"
LINES = [("Why", 3), ("How", 2)]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"Explain.\n{TABLE}\n\nThank you.", LINES),
        (f"{TABLE}\n| **5** | **Total** |", LINES),
        (f"{TABLE}\n\n| Marks | Pupils |\n|--|--|\n| 40 | 12 |", LINES),
        ("Part | Points\n:--|--:\nWhy | 0-3\nHow | up to 2 points", LINES),
        ("| A | Marks | B |\n|-|-|-|\n| Why | 5 | in words |", [("Why: in words", 5)]),
        ("| Marks | For |\n|-|-|\n| 4,5 | $P(A|B)$ |\n| .5 | X |", [("$P(A|B)$", 4.5), ("X", 0.5)]),
        ("- Why (3 marks)\n- **2 marks:** How\n- Be brief.", LINES),
        ("Explain, for 5 marks.", [("", 5)]),
        (TABLE.replace("3", "4"), [("", 5)]),
        (TABLE.replace("Marks", "Patients"), [("", 5)]),
        ("| Marks | For |\n|-|-|\n| 5 | Right |\n| 0 | Wrong |", [("", 5)]),
    ],
)
def test_the_lines_add_up_to_the_questions_marks(text, lines):
    assert [each[:2] for each in lines_in(text, 5)] == lines


@pytest.mark.parametrize("assignment", Assignment.find_all(ROOT), ids=lambda each: each.name)
def test_every_rubric_that_was_ever_handed_out_is_read(assignment):
    for question in (each for each in assignment.questions if each.written):
        above = assignment.above(question.name).name
        texts = assignment.handed_out(above)
        assert len(rubric_of(assignment, question)) >= 4
        assert all(len(lines_in(text, question.points)) >= 4 for text in texts)


def test_a_table_in_the_model_answer_above_is_no_rubric(tmp_path):
    cells = [cell(new_markdown_cell, name, TABLE, solution=True, points=5) for name in "ab"]
    quiz = set_quiz(tmp_path, cells=cells)
    assert [each.text for each in rubric_of(quiz, quiz.questions[1])] == [""]
