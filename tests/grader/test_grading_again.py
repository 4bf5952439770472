"""A second run keeps what the first one found and what the instructor has typed since."""

import json
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest
from nbformat.v4 import new_code_cell

from cartlab_grader.marking import Grader
from cartlab_grader.notebooks import wordings
from cartlab_grader.releasing.handout import write_handout
from cartlab_grader.results.records import FORMAT
from tests.support.classroom import (
    SOLVED,
    cell,
    filled,
    grade,
    hand_in,
    set_quiz,
    type_in,
)

pytestmark = pytest.mark.slow

ESSAY = SOLVED | {"essay": "Because."}


@pytest.fixture(scope="module")
def first_run(quiz, tmp_path_factory):
    root = tmp_path_factory.mktemp("first")
    hand_in(root / "in", {f"{name}.ipynb": filled(quiz, ESSAY) for name in ("007", "陳小明")})
    grade(quiz, root / "in", root / "out")
    return root


@pytest.fixture
def folders(first_run, tmp_path, monkeypatch):
    monkeypatch.setattr(Grader, "check_solution", lambda self: None)  # the first run has done it
    shutil.copytree(first_run, tmp_path, dirs_exist_ok=True)
    return tmp_path / "in", tmp_path / "out"


@pytest.mark.parametrize(("delimiter", "mark"), [(",", "3.5"), (";", "3,5")])
def test_typed_marks_survive_excel_and_two_more_runs(quiz, folders, monkeypatch, delimiter, mark):
    monkeypatch.setattr(Grader, "mark", lambda *_: pytest.fail("unchanged work was run again"))
    typed = {"essay": mark, "adjustment": "-1", "comment": "Clear, but late.", "group": "B"}
    type_in(folders[1], {"007": typed}, delimiter)
    grade(quiz, *folders)
    rows = grade(quiz, *folders)
    expected = typed | {"essay": "3.5", "score": "7.5", "status": "graded", "note": ""}
    assert {column: rows["007"][column] for column in expected} == expected
    assert rows["陳小明"]["essay"] == rows["陳小明"]["status"] == "awaiting marks"
    page = (folders[1] / "feedback" / "007.html").read_text("utf-8")
    assert "7.5 out of 10" in page and "Clear, but late." in page


@pytest.mark.parametrize(
    ("typed", "encoding", "message"),
    [
        ({"essay": "6"}, "utf-8", "'6' under essay. Type a number from 0 to 5"),
        ({"essay": "good"}, "utf-8", "'good' under essay"),
        ({"essay": "4", "key": "", "student": "Mean"}, "utf-8", "no key"),
        ({"": "see me"}, "utf-8", "a heading of its own"),
        ({"essay": "4"}, "cp950", "CSV UTF-8"),
    ],
)
def test_a_table_that_cannot_be_read_is_left_alone(quiz, folders, typed, encoding, message):
    type_in(folders[1], {"007": typed}, encoding=encoding)
    before = (folders[1] / "grades.csv").read_bytes()
    with pytest.raises(SystemExit, match=message):
        grade(quiz, *folders)
    assert (folders[1] / "grades.csv").read_bytes() == before


def test_a_table_with_tabs_is_read_and_one_with_a_title_is_refused(quiz, folders):
    type_in(folders[1], {"007": {"essay": "3"}}, "\t")
    assert grade(quiz, None, folders[1])["007"]["score"] == "8"
    path = folders[1] / "grades.csv"
    path.write_text("Marks\n" + path.read_text("utf-8-sig"), "utf-8")
    with pytest.raises(SystemExit, match='no heading "student"'):
        grade(quiz, None, folders[1])


def test_a_check_that_was_corrected_is_not_taken_for_the_students_code(tmp_path):
    def released(limit, extra):
        check = f"@lambda check: check()\ndef check():\n    assert k < {limit}, 'Under {limit}.'"
        answer = "### BEGIN SOLUTION\nk = 1\n### END SOLUTION"
        cells = [
            cell(new_code_cell, "k", answer, solution=True),
            cell(new_code_cell, "k-test", check + extra, points=1),
        ]
        return set_quiz(tmp_path / str(limit), cells=cells)

    old, new = released(2, "\nfor each in [k]:\n    assert each < 2"), released(9, "")
    write_handout(old, tmp_path)
    shutil.copy(old.path.with_name(wordings.FILE_NAME), new.path.parent)
    files = {"ada.ipynb": filled(old, {"k": "k = 5"}), "bob.ipynb": filled(old, {})}
    rows = grade(new, hand_in(tmp_path / "in", files), tmp_path / "out")
    results = [(row["status"], row["score"], row["note"]) for row in rows.values()]
    assert results == [("graded", "1", ""), ("blank", "0", "")]


def test_a_late_batch_adds_to_the_class_and_a_changed_answer_is_flagged(quiz, folders, tmp_path):
    type_in(folders[1], {"007": {"essay": "4"}, "陳小明": {"essay": "2"}})
    late = hand_in(tmp_path / "late", {"007.ipynb": filled(quiz, {"essay": "On second thoughts."})})
    rows = grade(quiz, late, folders[1])
    assert (rows["007"]["score"], rows["陳小明"]["score"]) == ("4", "7")
    assert "has changed" in rows["007"]["note"] and not rows["陳小明"]["note"]


def test_the_hold_stays_until_it_is_confirmed_or_the_marked_answer_returns(
    quiz, folders, tmp_path, no_running
):
    type_in(folders[1], {"007": {"essay": "4"}})
    other = hand_in(tmp_path / "late", {"007.ipynb": filled(quiz, {"essay": "Or not."})})
    grade(quiz, other, folders[1])
    assert "has changed" in grade(quiz, None, folders[1])["007"]["note"]
    assert "has changed" not in grade(quiz, *folders)["007"]["note"]
    assert "has changed" in grade(quiz, other, folders[1])["007"]["note"]
    type_in(folders[1], {"007": {"confirm": "yes"}})
    assert "has changed" not in grade(quiz, other, folders[1])["007"]["note"]


def test_a_faulty_file_that_replaces_marked_work_says_how_to_get_it_back(quiz, folders, tmp_path):
    type_in(folders[1], {"007": {"essay": "4"}})
    faulty = hand_in(tmp_path / "late", {"007.ipynb": "{"})
    assert "grade that work again" in grade(quiz, faulty, folders[1])["007"]["note"]
    row = grade(quiz, *folders)["007"]
    assert row["score"] == "9" and "grade that work again" not in row["note"]


def test_a_note_of_changed_marks_stays_until_it_is_confirmed(quiz, folders, tmp_path, no_running):
    grade(quiz, hand_in(tmp_path / "late", {"007.ipynb": "{"}), folders[1])
    assert "half-test was" in grade(quiz, None, folders[1])["007"]["note"]
    type_in(folders[1], {"007": {"confirm": "yes"}})
    assert "half-test was" not in grade(quiz, None, folders[1])["007"]["note"]


def test_students_left_on_a_test_that_was_corrected_are_named(
    folders, tmp_path, no_running, capsys
):
    quiz = set_quiz(tmp_path)
    quiz.path.write_text(quiz.path.read_text("utf-8").replace("8765", "8765.0"), "utf-8")
    grade(quiz, hand_in(tmp_path / "late", {"007.ipynb": filled(quiz, ESSAY)}), folders[1])
    assert "Grade their work again: 陳小明\n" in capsys.readouterr().out
    grade(quiz, *folders)
    assert "Warning" not in capsys.readouterr().out


def test_typed_marks_are_added_up_without_the_submissions(quiz, folders):
    type_in(folders[1], {"007": {"essay": "4"}})
    rows = grade(quiz, None, folders[1])
    assert (rows["007"]["score"], rows["陳小明"]["score"]) == ("9", "5")
    assert "9 out of 10" in (folders[1] / "feedback" / "007.html").read_text("utf-8")


def test_a_typed_over_automatic_mark_is_not_replaced_in_silence(quiz, folders, capsys):
    type_in(folders[1], {"007": {"half-test": "1,5"}, "陳小明": {"half-test": "3.00"}})
    rows = grade(quiz, *folders)
    assert (rows["007"]["half-test"], rows["陳小明"]["note"]) == ("3", "")
    assert rows["007"]["confirm"] == "held" and '"1,5"' in rows["007"]["note"]
    assert '007: "1,5" was typed under half-test' in capsys.readouterr().out


def test_changed_data_are_graded_afresh(folders, tmp_path):
    quiz = set_quiz(tmp_path)
    quiz.path.with_name("ten.txt").write_text("11", encoding="utf-8")
    assert grade(quiz, *folders)["007"]["score"] == "0"


def test_a_folder_of_other_grades_is_refused(quiz, folders, tmp_path):
    with pytest.raises(SystemExit, match="holds the grades of quiz"):
        grade(set_quiz(tmp_path, "exam"), *folders)
    record = next((folders[1] / "records").iterdir())
    record.write_text(json.dumps({"format": FORMAT + 1}), encoding="utf-8")
    with pytest.raises(SystemExit, match="newer cartlab"):
        grade(quiz, *folders)


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def is_over(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_an_interrupted_run_goes_on_where_it_stopped(quiz, tmp_path, how):
    if how == "ctrl-c" and sys.platform == "win32":
        pytest.skip("Windows cannot send Ctrl-C to one process")
    log, gate, out = tmp_path / "log", tmp_path / "gate", tmp_path / "out"
    sign = f"import os, time\nwith open({str(log)!r}, 'a') as log: log.write('%s')\n"
    wait = f"while not os.path.exists({str(gate)!r}): time.sleep(0.1)\n"
    files = {
        "a.ipynb": filled(quiz, SOLVED | {"double": sign % "a" + SOLVED["double"]}),
        "b.ipynb": filled(quiz, SOLVED | {"double": sign % "b" + wait + SOLVED["double"]}),
    }
    arguments = ["grade", "quiz", hand_in(tmp_path / "in", files), "--out", out, "--jobs", "1"]
    arguments.append("--no-sandbox")  # the notebooks write to this test's log
    # A test run that was started in the background inherits an ignored Ctrl-C.
    start = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    command = [sys.executable, "-c", start + "from cartlab.course.cli import main; main()"]
    with subprocess.Popen([*command, *arguments], cwd=quiz.path.parents[3]) as grader:
        wait_for(lambda: list(out.glob("records/s*")) and log.read_bytes() == b"ab")
        workers = psutil.Process(grader.pid).children(recursive=True)
        grader.send_signal(signal.SIGINT) if how == "ctrl-c" else grader.kill()
    assert workers and (how == "kill" or grader.returncode == 130)
    wait_for(lambda: all(map(is_over, workers)))
    gate.touch()
    rows = grade(quiz, tmp_path / "in", out, "--no-sandbox")
    assert [row["score"] for row in rows.values()] == ["5", "5"]
    assert log.read_bytes() == b"abb"
