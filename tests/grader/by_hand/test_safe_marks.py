"""A mark that the page has accepted is never lost, and never replaces one that was not seen."""

import errno
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.results import records
from cartlab_grader.results.folder import Busy, Folder, locked
from tests.grader.memos import record_of
from tests.support.classroom import cell, grade, read_grades, set_quiz, type_in

ADA, BOB, CYD, DEE = "Ada Lovelace", "Bob Ray", "Cyd Moss", "Dee Quist"
STORED = Path(__file__).parents[1] / "results"


def lines_in_feedback(out, name):
    page = BeautifulSoup((out / "feedback" / f"{name}.html").read_text("utf-8"), "html.parser")
    return [tuple(row.stripped_strings) for row in page.select(".earned tr")[1:]]


def hand_in_again(paper, out, name, essay):
    with locked(out):
        Folder(paper, out).put(record_of(paper, name, essay))


def edit_source(paper, *pairs):
    text = paper.path.read_text("utf-8")
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    paper.path.write_text(text + "\n", "utf-8")


def test_after_a_kill_the_marks_reach_the_sheet_the_feedback_and_the_upload(paper, out, tab):
    tab.open(ADA).give(2.5, 1)
    tab.send(action="comment", text="=Count people.\nWhy ??")
    export = out.parent / "export.csv"
    export.write_text(
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1)\n"
        f"Points Possible,,,,,5\nA,1,,{ADA},A,\nB,2,,{BOB},A,\n"
    )
    row = grade(paper, None, out, "--gradebook", str(export))[ADA]
    assert (row["essay"], row["comment"], row["confirm"]) == ("3.5", "'=Count people.\nWhy ??", "")
    assert lines_in_feedback(out, ADA) == [("2.5 of 3", "A reason"), ("1 of 2", "An example")]
    assert (out / "gradebook.csv").read_text("utf-8").endswith(f"{ADA},A,3.5\nB,2,,{BOB},A,\n")
    assert grade(paper, None, out)[ADA] == row


def test_the_upload_is_called_old_only_when_marks_have_changed_since(paper, out, tab, start):
    def is_called_old(tab):
        return "latest marks" in tab.send(action="go", step="overview")["reading"]

    export = out.parent / "export.csv"
    export.write_text(f"Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1)\nA,1,,{ADA},A,\n")
    tab.open(ADA).give(2, 1)
    tab.open(BOB).give(1, 1)  # who has no row in the export
    assert not is_called_old(tab)
    grade(paper, None, out, "--gradebook", str(export))
    assert not is_called_old(tab) and not is_called_old(start())
    tab.open(ADA).give(1, 2)
    assert is_called_old(tab)
    tab.open(ADA).give(2, 1)
    assert not is_called_old(tab)
    tab.open(ADA).send(action="comment", text="Good.")
    assert is_called_old(tab)
    page = BeautifulSoup((out / "feedback" / f"{ADA}.html").read_text("utf-8"), "html.parser")
    assert page.blockquote.find_previous_sibling().text == "Comment from your marker"


def test_the_command_prints_the_first_few_notes(paper, out, capsys):
    for name in "abcdefg":
        replace(record_of(paper, name, "Text."), file_remarks=[f"Look at\n{name}."]).save(out)
    grade(paper, None, out)
    said = capsys.readouterr().out
    assert "7 may need your attention:\n  a: Look at a.\n" in said
    assert "e: Look at e.\n  See the note column of grades.csv for f, g\n" in said


def test_a_half_marked_answer_has_no_mark_and_is_where_the_page_opens_again(out, start):
    tab = start()
    tab.give(3, 2)
    tab.send(action="go", step="left")
    tab.give(1)
    again = start()
    assert (again.answer["id"], again.earned) == (tab.answer["id"], [1, None])
    assert again.view["progress"] == "2 left"
    marks = sorted(row["essay"] for row in read_grades(out).values())
    assert marks == ["5", "awaiting marks", "awaiting marks", "no answer"]


def test_the_last_answer_writes_the_results_and_a_blank_one_needs_no_marker(out, tab):
    for _ in range(3):
        tab.give(1, 1)
        tab.send(action="go", step="left")
    assert tab.answer is None and "--gradebook" in tab.view["reading"]
    assert [row["essay"] for row in read_grades(out).values()] == ["2", "2", "2", "no answer"]
    assert tab.open(DEE).answer["state"] == "blank" and tab.give(1, 0)["answer"]["mark"] == "1"


def test_a_few_words_outside_the_answers_cell_are_put_before_the_marker(paper, out, tab):
    replace(record_of(paper, DEE, "Base rate."), answers={"essay": ""}).save(out)
    assert tab.open(DEE).answer["state"] == "left" and "Base rate." in tab.view["reading"]


@pytest.mark.parametrize("earned", [4, -1, float("nan"), float("inf"), "2"])
def test_a_line_takes_only_its_own_marks(tab, earned):
    with pytest.raises(ValueError):
        tab.give(earned)
    assert tab.send(action="go", step="here")["answer"]["lines"][0]["earned"] is None


def test_a_second_marker_replaces_only_what_they_have_seen(start):
    first, second = start(), start()
    first.give(3)
    assert second.give(1)["isOutdated"] and second.earned == [3, None]
    assert first.send(action="comment", text="Mine.")["answer"]["comment"] == "Mine."
    assert second.send(action="comment", text="No, mine.")["isOutdated"]
    assert second.give(1, 1)["answer"]["mark"] == "2"
    assert first.send(action="undo", change=0)["isOutdated"] and first.earned == [1, 1]


def test_two_markers_are_sent_to_different_answers(start):
    first, second = start(), start()
    first.send(action="go", step="left"), second.send(action="go", step="apart")
    assert first.answer["id"] != second.answer["id"]


def test_undo_goes_back_to_a_mark_that_was_typed_in_the_sheet(paper, out, tab):
    type_in(out, {ADA: {"essay": "4", "comment": "Typed."}})
    assert (tab.open(ADA).answer["state"], tab.earned) == ("marked", [None, None])
    first = tab.give(1)
    assert (first["answer"]["mark"], first["answer"]["state"]) == ("4", "left")
    second = tab.send(action="line", line=1, earned=1)
    third = tab.send(action="comment", text="")
    assert grade(paper, None, out)[ADA]["essay"] == "2"
    for view in (third, second, first):
        tab.send(action="undo", change=view["change"])
    row = grade(paper, None, out)[ADA]
    assert (row["essay"], row["comment"], row["confirm"]) == ("4", "Typed.", "")
    assert tab.answer["state"] == "marked" and lines_in_feedback(out, ADA) == []


def test_emptying_a_line_takes_the_mark_back(paper, out, tab):
    tab.open(ADA).give(3, 2)
    grade(paper, None, out)
    tab.give(None)
    assert tab.earned == [None, 2] and grade(paper, None, out)[ADA]["essay"] == "awaiting marks"


def test_a_sheet_left_open_undoes_no_mark_and_adds_its_own(out, tab):
    left_open = (out / "grades.csv").read_bytes()
    tab.open(ADA).give(3, 2)
    tab.send(action="go", step="overview")
    (out / "grades.csv").write_bytes(left_open)
    type_in(out, {BOB: {"essay": "1"}})
    assert tab.open(BOB).answer["mark"] == "1"
    tab.session.close()
    assert [row["essay"] for row in read_grades(out).values()][:2] == ["5", "1"]


def test_a_mark_saved_in_the_sheet_a_moment_before_is_not_replaced_unseen(out, tab):
    tab.open(ADA).give(3)
    type_in(out, {ADA: {"essay": "1"}})
    assert tab.send(action="line", line=1, earned=2)["isOutdated"] and tab.answer["mark"] == "1"


@pytest.mark.parametrize(("choice", "mark", "lines"), [("keep", "5", 2), ("other", "1", 0)])
def test_a_conflict_with_the_sheet_is_held_until_the_marker_chooses(
    paper, out, tab, choice, mark, lines
):
    tab.open(ADA).give(3, 2)
    type_in(out, {ADA: {"essay": "1"}})
    assert tab.open(ADA).answer["state"] == "left" and "<b>1</b>" in tab.view["rubric"]
    with pytest.raises(ValueError, match="First choose"):
        tab.give(0)
    tab.send(action="undo", change=tab.send(action=choice)["change"])
    assert grade(paper, None, out)[ADA]["confirm"] == "held"
    tab.send(action=choice)
    row = grade(paper, None, out)[ADA]
    assert (row["essay"], row["confirm"], len(lines_in_feedback(out, ADA))) == (mark, "", lines)


def test_typing_does_not_settle_a_conflict_about_the_comment(out, tab):
    tab.open(ADA).send(action="comment", text="Here.")
    type_in(out, {ADA: {"comment": "There."}})
    assert "There." in tab.open(ADA).send(action="comment", text="Here too.")["rubric"]
    assert tab.send(action="other")["answer"]["comment"] == "There."


def test_feedback_shows_lines_only_while_they_add_up_to_the_mark(paper, out, tab):
    tab.open(ADA).give(3, 2)
    grade(paper, None, out)
    for mark, lines in (("4", 0), ("5", 2)):
        type_in(out, {ADA: {"essay": mark}})
        grade(paper, None, out)
        assert len(lines_in_feedback(out, ADA)) == lines


def test_marking_goes_on_while_the_sheet_is_refused_and_the_page_names_nobody(paper, out, start):
    start()
    type_in(out, {BOB: {"essay": "good", "comment": "Kept."}})
    tab, refused = start(), (out / "grades.csv").read_bytes()
    tab.open(ADA).give(3, 2)
    view = tab.send(action="go", step="overview")
    assert "cannot be counted" in view["fault"] and "Bob" not in json.dumps(view)
    assert (out / "grades.csv").read_bytes() == refused
    type_in(out, {BOB: {"essay": "4"}})
    assert not tab.send(action="go", step="overview")["fault"]
    rows = read_grades(out)
    assert (rows[ADA]["essay"], rows[BOB]["essay"], rows[BOB]["comment"]) == ("5", "4", "Kept.")


def test_a_sheet_that_excel_has_locked_is_written_later(out, tab, monkeypatch):
    def write_whole(path, content, write=records.write_whole):
        if path.suffix == ".csv":
            raise PermissionError
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(records, "write_whole", write_whole)
        tab.open(ADA).give(3, 2)
        assert "close it" in tab.send(action="go", step="overview")["fault"]
    assert not tab.send(action="go", step="overview")["fault"]
    assert read_grades(out)[ADA]["essay"] == "5"


def test_a_mark_that_a_full_disk_refused_is_not_shown_as_saved(out, tab, monkeypatch):
    def fsync(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    tab.open(ADA).give(3)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, "fsync", fsync)
        tab.send(action="line", line=1, earned=2)
    assert tab.open(ADA).earned == [3, None] and tab.give(3, 2)["answer"]["mark"] == "5"


def test_while_grading_runs_answers_can_be_read_and_a_mark_must_wait(paper, out, tab):
    with locked(out):
        folder = Folder(paper, out)
        with pytest.raises(Busy):
            tab.open(ADA).give(3)
        folder.put(record_of(paper, "Late Li", "Sorry."))
        folder.sync()
    assert tab.give(3, 2)["answer"]["mark"] == "5" and tab.view["progress"] == "3 left"


def test_a_key_meant_for_an_answer_that_has_been_replaced_is_refused(paper, out, tab):
    tab.open(ADA).give(3)
    hand_in_again(paper, out, ADA, "On second thoughts.")
    view = tab.send(action="line", line=1, earned=2)
    assert view["isOutdated"] and "second thoughts" in view["reading"]
    assert tab.earned == [None, None]


@pytest.mark.parametrize("keeps", [True, False])
def test_an_answer_handed_in_after_marking_is_left_again(paper, out, tab, keeps):
    tab.open(ADA).give(3, 2)
    hand_in_again(paper, out, ADA, "On second thoughts.")
    assert (tab.open(ADA).answer["state"], tab.earned) == ("left", [None, None])
    tab.give(1)
    assert grade(paper, None, out)[ADA]["confirm"] == "held"
    tab.send(action="keep") if keeps else tab.give(1, 0)
    row = grade(paper, None, out)[ADA]
    assert (row["essay"], row["confirm"]) == ("5" if keeps else "1", "")
    assert lines_in_feedback(out, ADA)[0][0] == ("3 of 3" if keeps else "1 of 3")


def test_a_student_removed_meanwhile_gets_no_mark(out, tab):
    tab.open(ADA)
    type_in(out, {ADA: {"remove": "yes"}})
    assert tab.give(3)["isOutdated"] and tab.earned == [None, None]
    assert tab.view["progress"] == "2 left"


def test_a_reworded_rubric_keeps_the_mark_and_the_lines_that_gave_it(paper, out, tab):
    tab.open(ADA).give(3, 1)
    tab.open(BOB)
    edit_source(paper, ("An example", "A count"))
    assert tab.give(1)["isOutdated"] and "A count" in tab.view["rubric"]
    assert (tab.open(ADA).answer["state"], tab.earned) == ("marked", [3, None])
    tab.session.close()
    assert lines_in_feedback(out, ADA)[1] == ("1 of 2", "An example")
    assert tab.send(action="line", line=1, earned=2)["answer"]["mark"] == "5"


def test_a_new_total_sends_marked_answers_back(paper, tab):
    tab.open(ADA).give(3, 2), tab.open(BOB).give(1, 1)
    edit_source(paper, ("| 3 |", "| 2 |"), ('"points": 5', '"points": 4'))
    assert tab.open(BOB).view["progress"] == "3 left"
    assert tab.send(action="keep")["answer"]["state"] == "marked"
    with pytest.raises(ValueError, match="more than"):
        tab.open(ADA).send(action="keep")
    assert tab.give(2)["answer"]["mark"] == "4"


def test_questions_are_marked_one_at_a_time(tmp_path, start):
    cells = []
    for name in ("why", "how"):
        cells += [
            cell(new_markdown_cell, f"{name}-task", f"## Say {name}"),
            cell(new_markdown_cell, name, f"The model's {name}.", solution=True, points=2),
        ]
    exam = set_quiz(tmp_path, "exam", cells)
    for name in (ADA, BOB):
        record_of(exam, name, "So.", "Thus.").save(tmp_path / "exam")
    tab, seen = start(tmp_path / "exam", exam), []
    assert tab.view["progress"] == "2 left, and 2 in other questions"
    while tab.answer:
        seen.append("Say why" in tab.view["reading"])
        tab.give(len(seen) / 2)
        tab.send(action="go", step="left")
    assert seen == [True, True, False, False]
    assert sum(float(row["score"]) for row in read_grades(tmp_path / "exam").values()) == 5


@pytest.mark.parametrize("name", ["format-1", "format-2", "format-2-marked", "format-3"])
def test_a_stored_folder_opens_as_grading_would_open_it_and_is_finished(
    quiz, tmp_path, start, name
):
    ours, theirs = (shutil.copytree(STORED / name, tmp_path / each) for each in "ab")
    tab, expected = start(ours, quiz), grade(quiz, None, theirs)
    assert read_grades(ours) == expected and tab.answer
    while tab.answer:
        tab.give(0.5)
        tab.send(action="go", step="left")
    for student, row in read_grades(ours).items():
        was = expected[student]
        is_left = was["essay"] == "awaiting marks" or "answer for essay has" in was["note"]
        assert row["essay"] == ("0.5" if is_left and not was["remove"] else was["essay"])
        assert row["comment"] == was["comment"]


def test_an_older_folder_whose_sheet_is_refused_does_not_open(quiz, tmp_path, start):
    out = shutil.copytree(STORED / "format-2", tmp_path / "old")
    type_in(out, {"raybo_109": {"essay": "good"}})
    with pytest.raises(ValueError, match="cannot be counted"):
        start(out, quiz)


def test_a_folder_of_another_assignment_or_of_none_is_refused(paper, out, tmp_path, start):
    with pytest.raises(ValueError, match="no grades"):
        start(tmp_path / "nowhere")
    assert not (tmp_path / "nowhere").exists()
    with pytest.raises(ValueError, match="grades of quiz"):
        start(out, Assignment(set_quiz(tmp_path, "exam").path))
