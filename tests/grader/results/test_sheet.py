"""A careless hand in the spreadsheet gives the right marks, or a refusal that names the rows."""

import csv
import errno
import os
import stat
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest

from cartlab_grader.grading import add_up
from cartlab_grader.results import records
from cartlab_grader.results.folder import Folder, locked
from tests.support.classroom import SOLVED, filled, grade, hand_in, read_grades, type_in

pytestmark = pytest.mark.usefixtures("no_running")

MARKS = {
    "ada": {"essay": "1", "adjustment": "-1", "comment": "For Ada."},
    "bob": {"essay": "2", "adjustment": "", "comment": "For Bob."},
    "cyd": {"essay": "4", "adjustment": "-2", "comment": ""},
}


@pytest.fixture
def batch(quiz, tmp_path, tmp_path_factory):
    def batch(*names, essay="Because."):
        files = {f"{name}.ipynb": filled(quiz, SOLVED | {"essay": essay}) for name in names}
        return grade(quiz, hand_in(tmp_path_factory.mktemp("in"), files), tmp_path / "out")

    return batch


@pytest.fixture
def out(batch, tmp_path):
    batch(*MARKS)
    return tmp_path / "out"


@pytest.fixture
def marked(quiz, out):
    type_in(out, MARKS)
    grade(quiz, None, out)
    return out


def save(out, rows, changes=None):
    """Save rows that were opened earlier, with these cells typed in."""
    rows = [row | (changes or {}).get(name, {}) for name, row in rows.items()]
    with (out / "grades.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list({column: None for row in rows for column in row}))
        writer.writeheader()
        writer.writerows(rows)


def with_headings(rows, names):
    """Rename columns, and delete those whose new name is None."""
    return {
        student: {new: cell for old, cell in row.items() if (new := names.get(old, old))}
        for student, row in rows.items()
    }


def column(rows, heading):
    return [row[heading] for row in rows.values()]


def rotated(rows, columns):
    others = [*rows.values()][1:] + [*rows.values()][:1]
    return {
        name: row | {each: other[each] for each in columns}
        for (name, row), other in zip(rows.items(), others, strict=True)
    }


def test_any_subset_of_columns_sorted_alone_is_refused_with_its_rows(quiz, marked):
    rows, columns = read_grades(marked), ["student", "score", *MARKS["ada"], "key"]
    for size in range(1, len(columns)):
        for subset in combinations(columns, size):
            save(marked, rotated(rows, subset))
            with pytest.raises(ValueError, match=r"(?s)row 2 \(.*row [34] \("):
                add_up(quiz, marked)
    save(marked, rotated(rows, columns))
    assert grade(quiz, None, marked) == rows


def test_new_marks_sorted_without_the_key_are_saved_by_following_the_error(quiz, out):
    type_in(out, MARKS)
    rows = rotated(read_grades(out), ["key"])
    save(out, rows)
    with pytest.raises(SystemExit, match="delete the column key"):
        grade(quiz, None, out)
    save(out, with_headings(rows, {"key": None}))
    assert column(grade(quiz, None, out), "score") == ["5", "7", "7"]


def test_two_marks_are_swapped_on_purpose_by_following_the_error(quiz, marked):
    type_in(marked, {"ada": {"essay": "2"}, "bob": {"essay": "1"}})
    with pytest.raises(SystemExit, match="yes under confirm"):
        grade(quiz, None, marked)
    type_in(marked, {"ada": {"confirm": "yes"}, "bob": {"confirm": "Yes"}})
    assert column(grade(quiz, None, marked), "essay") == ["2", "1", "4"]


def test_ordinary_corrections_are_not_taken_for_a_sort(quiz, marked):
    type_in(marked, {"ada": {"essay": "2"}, "bob": {"essay": "3", "adjustment": "-1"}})
    assert column(grade(quiz, None, marked), "score") == ["6", "7", "7"]


def test_corrections_in_a_class_pass_and_a_sort_with_one_correction_does_not(quiz, out, batch):
    rows = batch(*(f"s{i:02}" for i in range(21)))
    type_in(out, {name: {"essay": str(i % 6)} for i, name in enumerate(rows)})
    rows = grade(quiz, None, out)
    save(out, rotated(rows, ["essay"]), {"ada": {"essay": "4.5"}})
    with pytest.raises(SystemExit, match="what other rows held"):
        grade(quiz, None, out)
    raised = {name: {"essay": str(i + 1)} for i, name in enumerate(list(rows)[:5])}
    save(out, rows, raised)
    assert column(grade(quiz, None, out), "essay")[:6] == list("123455")


def test_a_sheet_left_open_loses_no_late_student_and_undoes_no_newer_mark(quiz, out, batch):
    left_open = read_grades(out)
    batch("late")
    type_in(out, {"late": {"essay": "5"}, "bob": {"essay": "2", "comment": "Newer."}})
    grade(quiz, None, out)
    save(out, left_open, {"ada": {"essay": "1"}})
    rows = grade(quiz, None, out)
    assert column(rows, "essay") == ["1", "2", "awaiting marks", "5"]
    assert rows["bob"]["comment"] == "Newer." and not any(column(rows, "note"))
    assert (out / "feedback" / "late.html").exists()


def test_a_sheet_that_stays_open_can_correct_its_own_mark(quiz, out):
    left_open = read_grades(out)
    for mark in "134":
        save(out, left_open, {"ada": {"essay": mark}})
        row = grade(quiz, None, out)["ada"]
        assert (row["essay"], row["confirm"]) == (mark, "")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"ada": {"adjustment": "-3"}}, {"bob": {"adjustment": "-3"}}),
        ({"ada": {"comment": "For Bob."}, "cyd": {"essay": "1"}}, {"cyd": {"essay": "1"}}),
        ({"ada": {"essay": "3"}}, {"bob": {"essay": "3"}}),
        ({"ada": {"remove": "yes"}}, {}),
    ],
)
def test_an_entry_taken_back_in_a_sheet_that_stayed_open_is_not_uploaded(quiz, out, first, second):
    left_open = read_grades(out)
    for changes in (first, second):
        save(out, left_open, changes)
        rows = grade(quiz, None, out)
    assert column(rows, "confirm") == ["held", "", ""]


def test_corrections_taken_back_in_a_sheet_that_stayed_open_are_not_uploaded(quiz, out, batch):
    type_in(out, {name: {"essay": "1"} for name in batch(*"defghij")})
    left_open = grade(quiz, None, out)
    for changes in ({name: {"essay": "2"} for name in left_open}, {}):
        save(out, left_open, changes)
        rows = grade(quiz, None, out)
    assert set(column(rows, "confirm")) == {"held"}


def test_two_markers_save_their_own_copies_in_turn(quiz, out, batch):
    copy = batch(*"defghijklmn")
    first, second = list(copy)[:7], list(copy)[7:]
    for names, mark in ((first, "3"), (second, "4")):
        save(out, copy, {name: {"essay": mark, "comment": "Read."} for name in names})
        rows = grade(quiz, None, out)
    assert column(rows, "essay") == ["3"] * 7 + ["4"] * 7 and not any(column(rows, "confirm"))


def test_a_save_as_plain_csv_loses_no_letters_in_silence(quiz, out, batch):
    batch("李雷")
    type_in(out, {"ada": {"comment": "Très bien, 很好! Why?"}})
    before = grade(quiz, None, out)
    type_in(out, {"bob": {"comment": "Очень хорошо"}, "cyd": {"comment": "Why???"}})
    sheet = out / "grades.csv"
    saved = sheet.read_text("utf-8-sig").encode("cp1252", "replace")
    sheet.write_text(saved.decode("cp1252"), "utf-8")
    rows = grade(quiz, None, out)
    for name in ("ada", "李雷"):
        assert rows[name] | {"key": ""} == before[name] | {"key": ""}
    assert column(rows, "confirm") == ["", "held", "", ""]


def test_a_mark_that_has_changed_back_is_not_noted(quiz, out, tmp_path):
    right = filled(quiz, SOLVED | {"essay": "Because."})
    for name, notebook in (("wrong", filled(quiz, {})), ("right", right)):
        rows = grade(quiz, hand_in(tmp_path / name, {"ada.ipynb": notebook}), out)
        assert ("mark has changed" in rows["ada"]["note"]) == (name == "wrong")


def test_a_mark_changed_in_the_records_and_in_the_sheet_is_held_with_both(quiz, out):
    with locked(out):
        folder = Folder(quiz, out)
        folder.records[records.key_of("ada")].entries.enter("essay", "2")
        folder.save()
    type_in(out, {"ada": {"essay": "3"}})
    row = grade(quiz, None, out)["ada"]
    assert (row["essay"], row["confirm"]) == ("2", "held") and '"3"' in row["note"]
    type_in(out, {"ada": {"essay": "3"}})
    row = grade(quiz, None, out)["ada"]
    assert (row["essay"], row["confirm"], row["note"]) == ("3", "", "")


def test_a_stale_sheet_neither_marks_nor_confirms_an_answer_that_came_later(quiz, out, batch):
    left_open = read_grades(out)
    batch("ada", essay="Or not.")
    save(out, left_open, {"ada": {"essay": "5", "confirm": "yes"}})
    assert grade(quiz, None, out)["ada"]["confirm"] == "held"
    type_in(out, {"ada": {"note": ""}})
    assert grade(quiz, None, out)["ada"]["confirm"] == "held"
    type_in(out, {"ada": {"essay": "4"}})
    assert grade(quiz, None, out)["ada"]["confirm"] == ""


def test_deleted_rows_columns_and_sheets_come_back(quiz, marked):
    rows = read_grades(marked)
    save(marked, with_headings({"bob": rows["bob"]}, {"comment": None, "score": None}))
    assert grade(quiz, None, marked) == rows
    (marked / "grades.csv").unlink()
    assert grade(quiz, None, marked) == rows


def test_a_student_is_removed_and_brought_back(quiz, marked, batch):
    type_in(marked, {"bob": {"remove": "yes"}})
    assert batch("bob")["bob"]["status"] == "removed"
    assert sorted(each.stem for each in (marked / "feedback").iterdir()) == ["ada", "cyd"]
    assert "bob" not in (marked / "written.html").read_text("utf-8")
    type_in(marked, {"bob": {"remove": ""}})
    assert grade(quiz, None, marked)["bob"]["score"] == "7"
    assert "For Bob." in (marked / "feedback" / "bob.html").read_text("utf-8")


def test_a_retyped_heading_counts_and_a_renamed_one_is_refused(quiz, out):
    type_in(out, MARKS)
    rows = read_grades(out)
    save(out, with_headings(rows, {"adjustment": "Penalty"}))
    with pytest.raises(SystemExit, match=r"adjustment is missing.*\n  Penalty"):
        grade(quiz, None, out)
    save(out, with_headings(rows, {"adjustment": " Adjustment", "essay": "ESSAY", "key": "Key"}))
    assert column(grade(quiz, None, out), "score") == ["5", "7", "7"]


@pytest.mark.parametrize(
    ("heading", "confirm"),
    [("score", "held"), ("half-test", "held"), ("note", ""), ("status", ""), ("student", "")],
)
def test_text_over_a_computed_cell_is_kept_until_confirmed(quiz, marked, capsys, heading, confirm):
    before = read_grades(marked)["ada"]
    type_in(marked, {"ada": {heading: "see me"}})
    grade(quiz, None, marked)
    assert "see me" in capsys.readouterr().out
    row = grade(quiz, None, marked)["ada"]
    assert "see me" in row["note"] and (row["score"], row["confirm"]) == ("5", confirm)
    type_in(marked, {"ada": {"confirm": "yes"}})
    assert grade(quiz, None, marked)["ada"] | {"key": ""} == before | {"key": ""}


@pytest.mark.parametrize("adds_up_first", [False, True])
def test_a_row_outlives_its_record(quiz, marked, batch, adds_up_first):
    (marked / "records" / f"{records.key_of('bob')}.json").unlink()
    if adds_up_first:
        assert grade(quiz, None, marked)["bob"]["status"] == "no record"
    row = batch("bob")["bob"]
    assert (row["score"], row["comment"], row["note"]) == ("7", "For Bob.", "")


def test_an_emptied_cell_is_named_with_what_it_held(quiz, marked, capsys):
    type_in(marked, {"cyd": {"adjustment": ""}})
    assert grade(quiz, None, marked)["cyd"]["score"] == "9"
    assert '(cyd): adjustment was "-2"' in capsys.readouterr().out


def test_names_that_a_spreadsheet_would_round_are_written_as_text(quiz, out, batch):
    names = ["1E5", "202312345678901234", "202312345678901235"]
    rows = batch(*names)
    assert list(rows)[:3] == [f"'{name}" for name in names] and grade(quiz, None, out) == rows


def test_a_pasted_row_is_refused(quiz, out):
    rows = read_grades(out)
    save(out, rows | {"again": rows["bob"]})
    with pytest.raises(SystemExit, match=r"row 3 \(bob\)\n  row 5 \(bob\)"):
        grade(quiz, None, out)


def test_text_is_no_formula_wherever_a_line_is_split(quiz, out, batch):
    batch("=1+1", "x;=2+2")
    type_in(out, {"ada": {"comment": "-1 for this; +1 for that", "@mine": "=A1"}})
    rows = grade(quiz, None, out)
    assert rows == grade(quiz, None, out) and {"'=1+1", "x;'=2+2"} < set(rows)
    assert rows["ada"]["'@mine"] == "'=A1" and not any(column(rows, "note"))
    assert ">-1 for this; +1 for that<" in (out / "feedback" / "ada.html").read_text("utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_the_sheet_keeps_its_permissions(quiz, out):
    (out / "grades.csv").chmod(0o600)
    type_in(out, MARKS)
    grade(quiz, None, out)
    assert stat.S_IMODE((out / "grades.csv").stat().st_mode) == 0o600


@pytest.mark.parametrize("writes", range(7))
def test_a_disk_that_fills_at_any_point_loses_nothing(quiz, out, monkeypatch, writes):
    type_in(out, MARKS)
    room = iter(range(writes))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(SystemExit, match="No space"):
            grade(quiz, None, out)
    rows = grade(quiz, None, out)
    assert column(rows, "score") == ["5", "7", "7"] and not any(column(rows, "note"))


def test_a_second_run_waits_for_the_first(quiz, out, monkeypatch):
    is_waiting = threading.Event()
    monkeypatch.setattr(
        "cartlab_grader.results.folder.print", lambda *_, **__: is_waiting.set(), raising=False
    )
    with ThreadPoolExecutor() as pool, locked(out):
        folder, second = Folder(quiz, out), pool.submit(add_up, quiz, out)
        assert is_waiting.wait(60)
        folder.put(records.Record("quiz", "late", "blank", key=records.key_of("late")))
    second.result()
    assert list(read_grades(out)) == [*MARKS, "late"]
