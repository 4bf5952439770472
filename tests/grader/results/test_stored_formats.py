"""Every later release must open what earlier ones wrote. Never regenerate a `format-*` folder.

`format-1/` and `format-2/` are the quiz, with one student's written marks typed in.
`format-2-marked/` is the quiz as version 1.1.0 left it, with each kind of entry and of note.
`format-3/` has each kind of entry and notice, and an older sheet that was typed in but not read.
`format-3-marked/` has a rubric marked in full and one marked in part, and a task's other numbers.
`format-1-platforms/` is what version 1.0.0 made of each download in `downloads.py`.
"""

import hashlib
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from cartlab.course import copying
from cartlab_grader.results import records
from tests.grader.downloads import CANVAS, DOWNLOADS, files_of
from tests.support.classroom import SOLVED, filled, grade, hand_in, read_grades, type_in, zip_up

HERE = Path(__file__).parent


def test_the_present_format_has_a_fixture():
    assert (HERE / f"format-{records.FORMAT}" / "grades.csv").exists()


@pytest.mark.slow
def test_grades_in_format_1_are_kept_and_added_to(quiz, tmp_path):
    out = shutil.copytree(HERE / "format-1", tmp_path / "out")
    late = hand_in(tmp_path / "late", {"new.ipynb": filled(quiz, SOLVED)})
    rows = grade(quiz, late, out)
    assert {name: (row["status"], row["score"]) for name, row in rows.items()} == {
        "007": ("graded", "7.5"),
        "broken": ("unreadable", "0"),
        "new": ("graded", "5"),
        "陳小明": ("awaiting marks", "2"),
    }
    assert (rows["007"]["comment"], rows["007"]["note"]) == ("Clear, but late.", "")
    assert "Do not round." in (out / "feedback" / "陳小明.html").read_text("utf-8")
    assert "Because." in (out / "written.html").read_text("utf-8")


def test_grades_in_format_2_are_kept(quiz, tmp_path):
    out = shutil.copytree(HERE / "format-2", tmp_path / "out")
    rows = grade(quiz, None, out)
    assert {name: row["score"] for name, row in rows.items()} == {
        "leeann_108": "5.5",
        "raybo_109": "2",
    }
    page = (out / "feedback" / "leeann_108.html").read_text("utf-8")
    assert "Clear." in page and "Do not round." in page and "<math" in page


@pytest.mark.parametrize("grades_again", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_every_entry_in_format_2_is_kept_and_held_marks_stay_held(quiz, tmp_path, grades_again):
    out = shutil.copytree(HERE / "format-2-marked", tmp_path / "out")
    before, batch = read_grades(out), (out / "handed-in.zip").rename(tmp_path / "in.zip")
    export = (out / "export.csv").rename(tmp_path / "export.csv")
    uploaded = (out / "gradebook.csv").rename(tmp_path / "uploaded.csv")
    rows = grade(quiz, batch if grades_again else None, out, "--gradebook", str(export))
    kept = ("status", "score", "double-test", "half-test", "essay", "adjustment", "comment", "Room")
    assert rows.keys() == before.keys()
    for name, row in rows.items():
        assert [row[column] for column in kept] == [before[name][column] for column in kept]
    assert (out / "gradebook.csv").read_bytes() == uploaded.read_bytes()
    assert "changed" in rows["changedcy_103"]["note"]
    assert "half-test was 3" in rows["overruledoz_104"]["note"]
    page = (out / "feedback" / "lateli_101.html").read_text("utf-8")
    assert "Two days late; 잘했어요." in page and "Do not round." in page
    assert "data:image/png" in (out / "written.html").read_text("utf-8")


def test_a_hold_of_format_2_is_released_only_by_confirming(quiz, tmp_path):
    out = shutil.copytree(HERE / "format-2-marked", tmp_path / "out")
    before = (out / "grades.csv").read_bytes()
    assert grade(quiz, None, out)["changedcy_103"]["confirm"] == "held"
    assert (out / "grades-before-upgrade.csv").read_bytes() == before
    type_in(out, {"lateli_101": {"essay": "5"}, "changedcy_103": {"confirm": "yes"}})
    assert grade(quiz, None, out)["changedcy_103"]["confirm"] == ""
    (out / "grades.csv").write_bytes(before)  # it was open during the upgrade
    rows = grade(quiz, None, out)
    assert [name for name, row in rows.items() if row["confirm"]] == ["lateli_101"]
    assert rows["lateli_101"]["essay"] == "5"


def test_in_format_2_a_deleted_row_is_held_and_a_column_called_remove_removes_nobody(
    quiz, tmp_path
):
    out = shutil.copytree(HERE / "format-2", tmp_path / "out")
    header, ann, _ = (out / "grades.csv").read_text("utf-8").splitlines()
    (out / "grades.csv").write_text(f"{header},Remove\n{ann},yes\n", "utf-8")
    ann, bo = grade(quiz, None, out).values()
    assert (ann["status"], ann["my remove"], bo["confirm"]) == ("graded", "yes", "held")


def test_every_entry_in_format_3_is_kept(quiz, tmp_path):
    out = shutil.copytree(HERE / "format-3", tmp_path / "out")
    expected = {
        "above": ("graded", "13", "", "", ""),
        "changed": ("graded", "9", "held", "", ""),
        "late": ("awaiting marks", "5", "", "", ""),
        "overruled": ("graded", "7", "held", "", ""),
        "plain": ("graded", "4.5", "", "'=잘했어요; well done.", "B2"),
        "removed": ("removed", "5", "", "", ""),
    }
    columns = ("status", "score", "confirm", "comment", "Room")
    for sheet, changes in [
        ("grades.csv", {}),
        ("left-open.csv", {"plain": ("graded", "4.5", "held", *expected["plain"][3:])}),
    ]:
        (out / "grades.csv").write_bytes((HERE / "format-3" / sheet).read_bytes())
        rows = grade(quiz, None, out)
        found = {name: tuple(row[each] for each in columns) for name, row in rows.items()}
        assert found == expected | changes
    assert "Do not round." in (out / "feedback" / "plain.html").read_text("utf-8")


def test_the_lines_of_a_rubric_in_format_3_are_kept(quiz, tmp_path):
    out = shutil.copytree(HERE / "format-3-marked", tmp_path / "out")
    rows = grade(quiz, None, out)
    assert [row["essay"] for row in rows.values()] == ["3.5", "awaiting marks"]
    assert "2.5 of 3" in (out / "feedback" / "full.html").read_text("utf-8")
    draft = records.load_records(out, "quiz")[records.key_of("part")].entries.drafts["essay"]
    assert draft.lines == [("A reason", 3, 1), ("An example", 2, None)]
    assert "<mark>12</mark>" in (out / "reuse.html").read_text("utf-8")


@pytest.mark.parametrize("adds_up_first", [False, True])
@pytest.mark.parametrize("platform", sorted(p.name for p in HERE.glob("format-1-platforms/*")))
def test_a_class_half_graded_in_format_1_is_finished_with_nobody_doubled(
    quiz, tmp_path, no_running, platform, adds_up_first
):
    download = DOWNLOADS[platform]
    out = shutil.copytree(HERE / "format-1-platforms" / platform, tmp_path / "out")
    waiting = [name for name, row in read_grades(out).items() if row["status"] == "awaiting marks"]
    type_in(out, {name: {"essay": "4", "comment": "Good."} for name in waiting})
    if adds_up_first:
        grade(quiz, None, out)
    files = files_of(download, filled(quiz, SOLVED | {"essay": "Because."}))
    rows = grade(quiz, zip_up(tmp_path / "in.zip", files), out)
    assert set(rows) == set(download.pages)
    assert len(list((out / "feedback").iterdir())) == len(rows)
    # Version 1.0.0 merged Blackboard's two Smiths, and so had nothing of theirs to mark.
    expected = ("5", "") if platform == "Blackboard" else ("9", "Good.")
    assert {(row["score"], row["comment"]) for row in rows.values()} == {expected}
    assert not [row for row in rows.values() if "has changed" in row["note"]]


def test_format_1_fills_in_a_gradebook_without_the_submissions(quiz, tmp_path):
    out = shutil.copytree(HERE / "format-1-platforms" / "Canvas", tmp_path / "out")
    type_in(out, {name: {"essay": "4"} for name in read_grades(out)})
    type_in(out, {"leeann_108_text": {"essay": "1"}})
    export = hand_in(tmp_path, {"export.csv": CANVAS.export.replace("?", "").encode()})
    rows = grade(quiz, None, out, "--gradebook", str(export / "export.csv"))
    assert (out / "gradebook.csv").read_text("utf-8") == CANVAS.export.replace("?", "9")
    assert rows["leeann_108"]["other rows"] == "leeann_108_text had essay: 1."
    assert "leeann_108_text" in (out / "grades-before-upgrade.csv").read_text("utf-8")


def test_a_copy_in_format_1_is_brought_up_to_date(tmp_path, monkeypatch):
    monkeypatch.setattr(copying, "PACKAGE", tmp_path)
    hand_in(tmp_path / "chapters", {"a.ipynb": new_notebook(cells=[new_code_cell("new")])})
    ledger = f'{{"format": 1, "files": {{"a.ipynb": "{hashlib.sha256(b"old").hexdigest()}"}}}}'
    mine = hand_in(tmp_path / "mine", {"a.ipynb": b"old", ".cartlab-copy.json": ledger.encode()})
    copying.copy_course(mine)
    assert nbformat.read(mine / "a.ipynb", 4).cells[0].source == "new"
