"""`cartlab release` hands out only what is meant for students, and only if all is well."""

import base64
import gzip
import html
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from cartlab.course.cli import main
from cartlab_grader.marking import Grader
from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.releasing.markers import looks_like_a_marker
from cartlab_grader.releasing.release import check_text
from tests.support.classroom import cell, filled, grade, hand_in, set_quiz, zip_up
from tests.support.leaks import SOURCES

HIDDEN = "assert double(4321) == 8642"


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return set_quiz(tmp_path)


@pytest.fixture
def quiz(checkout, monkeypatch):
    """The quiz, whose solution is not run."""
    monkeypatch.setattr(Grader, "check_solution", lambda self: None)
    return checkout


def edit(quiz, name, old="", new="", **fields):
    notebook = Assignment(quiz.path).source
    (found,) = [each for each in notebook.cells if each.id == name]
    assert old in found.source
    found.update({"source": found.source.replace(old, new) if old else found.source + new} | fields)
    nbformat.write(notebook, quiz.path)


def files_in(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def refusal(quiz):
    """Return why the release is refused, having seen that it wrote nothing."""
    before = files_in(quiz.path.parents[3])
    with pytest.raises(SystemExit, match="Nothing was released") as stop:
        main(["release"])
    assert files_in(quiz.path.parents[3]) == before
    return str(stop.value)


def released(quiz):
    main(["release"])
    copies = files_in(quiz.path.parents[3] / "chapters")
    return {path.name: content.decode() for path, content in copies.items()}


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.parent.name)
def test_the_courses_own_homework_passes(source):
    check_text(Assignment(source))


@pytest.mark.parametrize(
    "typed",
    [
        *("### {} HIDDEN TEST", "### {} hidden tests", "###{} HIDDEN TESTS", "# {} HIDDEN TESTS"),
        *("## {} HIDDEN TESTS", "### {}  HIDDEN TESTS", "### {}_HIDDEN_TESTS", "### {} TESTS"),
        *("### {} HIDEN TESTS", "### HIDDEN TESTS {}", "### {}HIDDENTESTS", "### {} SOLUTIONS"),
        *("# {} Mark scheme", "### {} HIDDEN TEST for task 1", "### HIDDEN TESTS"),
        "### {}\N{NO-BREAK SPACE}HIDDEN TESTS",
    ],
)
def test_a_mistyped_pair_of_markers_is_named(quiz, typed):
    for verb in ("BEGIN", "END"):
        edit(quiz, "half-test", f"### {verb} HIDDEN TESTS", typed.format(verb))
    assert f"(half-test): `{typed.format('BEGIN')}` looks like a mistyped" in refusal(quiz)


@pytest.mark.parametrize(
    "line",
    [
        *("# The solution", "# Solution", "# find solution", "# Begin your solution with a loop."),
        *("# Hidden tests check more.", "end = solution", "# start test", "# send solution"),
        *("# At the end, test the solution", "## The end of the solution is a number", "# end"),
    ],
)
def test_an_ordinary_line_is_no_marker(line):
    assert not looks_like_a_marker(line, is_code=True)


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("half", {"old": "### BEGIN SOLUTION"}, "no `### BEGIN SOLUTION` before"),
        ("half-test", {"old": "### END HIDDEN TESTS"}, "no `### END HIDDEN TESTS` after"),
        ("half-test", {"old": "HIDDEN TESTS", "new": "SOLUTION"}, "wrong type of cell"),
        ("half", {"old": "SOLUTION", "new": "HIDDEN TESTS"}, "wrong type of cell"),
        ("essay", {"metadata": {}}, "no nbgrader type"),
        ("essay-task", {"new": "\n=== Begin mark scheme ===\nTwo marks."}, "mistyped marker"),
        ("essay-task", {"new": "\n### BEGIN MARK SCHEME\n### END MARK SCHEME"}, "wrong type"),
        ("setup", {"new": f"\n# {HIDDEN}"}, "the hidden test of cell 'double-test'"),
        ("half-task", {"new": "\ndef half(x): return x/2"}, "the solution of cell 'half'"),
        ("half-task", {"new": " (4 marks)"}, 'Write "(3 marks)"'),
    ],
)
def test_a_slip_stops_the_release_and_its_cell_is_named(quiz, name, change, message):
    edit(quiz, name, **change)
    assert message in (said := refusal(quiz)) and name in said


def test_a_secret_in_metadata_or_an_attachment_stops_the_release(quiz):
    edit(quiz, "setup", metadata=quiz.source.cells[0].metadata | {"history": [HIDDEN]})
    picture = {"a.svg": {"image/svg+xml": base64.b64encode(HIDDEN.encode()).decode()}}
    edit(quiz, "half-task", new="\n![](attachment:a.svg)", attachments=picture)
    said = refusal(quiz)
    assert "metadata of cell setup" in said and "attachment of cell half-task" in said


def test_outputs_and_the_pictures_of_a_model_answer_are_left_out(quiz):
    for name, content in (("essay", "QW5zd2Vy"), ("essay-task", "VGFzaw==")):
        pictures = {"a b.png": {"image/png": content}}
        edit(quiz, name, new="\n![](attachment:a%20b.png)", attachments=pictures)
    edit(quiz, "setup", outputs=[new_output("stream", text=HIDDEN)])
    text = released(quiz)["quiz.ipynb"]
    assert "VGFzaw==" in text and "QW5zd2Vy" not in text and "4321" not in text


def test_the_total_and_the_checks_are_counted_and_the_remedies_work(quiz):
    notebook = quiz.source
    notebook.cells[:0] = [
        cell(new_markdown_cell, "title", "It is marked out\nof 50. 9 out of 10 pass."),
        cell(new_code_cell, "checks", "task_checks = TaskChecks(checks_per_task=[1])"),
    ]
    nbformat.write(notebook, quiz.path)
    check = "@task_checks.run(task=2)\ndef check_half():\n    assert half(ten)"
    edit(quiz, "half-test", "assert half(ten)", check)
    edit(quiz, "half-task", new=" (3 marks)\n### A subheading")
    said = refusal(quiz)
    assert 'Write "out of 10"' in said and "Write checks_per_task=[0, 1]" in said
    edit(quiz, "title", "50", "10"), edit(quiz, "checks", "[1]", "[0, 1]")
    assert "quiz.ipynb" in released(quiz)


COPIES = {
    "quiz.ipynb.bak": lambda text: text.encode(),
    "export.py": lambda text: HIDDEN.encode("utf-16"),
    "page.html": lambda text: f"<b>assert</b> {html.escape(HIDDEN[7:])}".encode(),
    "last-year.txt": lambda text: b"### BEGIN SOLUTION\nother = 1",
    "backup.gz": lambda text: gzip.compress(text.encode()),
    "backup.zip": lambda text: zip_up(Path("z"), {"a": text.encode()}).read_bytes(),
    "quiz.pdf": lambda text: b"%PDF",
}


@pytest.mark.parametrize("name", COPIES)
def test_a_copy_of_the_source_is_withdrawn_and_cannot_be_data(quiz, tmp_path, name):
    files = {name: COPIES[name](quiz.path.read_text("utf-8"))}
    hand_in(quiz.path.parent, files), hand_in(tmp_path / "chapters" / "homework", files)
    assert set(released(quiz)) == {"quiz.ipynb", "ten.txt"}
    assert (tmp_path / "homework" / "withdrawn" / name).read_bytes() == files[name]
    quiz.path.with_name("data-files.txt").write_text(f"ten.txt\n{name}")
    assert f"{name} cannot be data" in refusal(quiz)


def test_data_without_a_list_is_named_by_both_commands_and_the_remedy_works(checkout, tmp_path):
    (listing := checkout.path.with_name("data-files.txt")).unlink()
    hand_in(listing.parent, {"quiz.csv": b"1", "quiz.ipynb.bak": checkout.path.read_bytes()})
    lines = re.search(r"data-files.txt:\n\n(.*)\n\n", refusal(checkout), re.S)[1]
    with pytest.raises(SystemExit, match=f"data-files.txt:\n\n{lines}\n\n"):
        grade(checkout, hand_in(tmp_path / "in", {"a.ipynb": filled(checkout, {})}), tmp_path / "o")
    listing.write_text(lines)
    assert set(released(checkout)) == {"quiz.ipynb", "quiz.csv", "ten.txt"}


def test_an_unlisted_file_stays_private_unless_the_text_needs_it(quiz):
    hand_in(quiz.path.parent, {"notes.csv": b"1"})
    assert "notes.csv" not in released(quiz)
    edit(quiz, "half-task", new="\nOpen notes.csv.")
    assert "\nnotes.csv\n" in refusal(quiz)


@pytest.mark.parametrize("line", ["tne.txt", "../quiz/quiz.ipynb", "quiz.ipynb", ".wordings.json"])
def test_a_line_that_names_no_data_file_is_refused(quiz, line):
    quiz.path.with_name("data-files.txt").write_text(f"ten.txt\n{line}")
    assert "not a data file" in refusal(quiz)


def test_one_assignments_data_does_not_replace_anothers(quiz, tmp_path):
    set_quiz(tmp_path, "exam").path.with_name("ten.txt").write_text("10.0")
    assert "Rename one" in refusal(quiz)


@pytest.mark.slow
def test_a_solution_that_fails_stops_every_assignment(checkout, tmp_path):
    set_quiz(tmp_path, "exam")
    edit(checkout, "half", "x / 2", "x // 2")
    assert "in cell half-test" in (said := refusal(checkout)) and "graded" not in said


@pytest.mark.parametrize("writes", [0, 1, 2], ids=["wordings", "data", "notebook"])
def test_a_full_disk_leaves_each_file_old_or_new(quiz, tmp_path, writes):
    released(quiz)
    edit(quiz, "half-task", new=" again"), quiz.path.with_name("ten.txt").write_text(" 10")
    old = files_in(tmp_path)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit, match="No space"):
        patch.setattr(os, "fsync", Mock(side_effect=[*[None] * writes, OSError(28, "No space")]))
        main(["release"])
    between = files_in(tmp_path)
    assert "half again" in released(quiz)["quiz.ipynb"]
    new = files_in(tmp_path)
    assert all(content in (old[path], new[path]) for path, content in between.items())


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_kill_leaves_the_record_whole(quiz):
    released(quiz)
    record = quiz.path.with_name(".wordings.json")
    before = record.read_bytes()
    edit(quiz, "half-task", new=" again")
    program = (
        "import os; from cartlab.course.cli import main\n"
        "os.fsync = lambda file: os.kill(os.getpid(), 9)\nmain(['release'])"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == -signal.SIGKILL
    assert record.read_bytes() == before and "half again" in released(quiz)["quiz.ipynb"]
