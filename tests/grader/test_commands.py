"""`cartlab release`, and what the command says when it is used wrongly."""

import sys

import pytest

from cartlab import __version__
from cartlab.course.cli import main
from tests.support.classroom import filled, grade, hand_in, set_quiz


@pytest.mark.parametrize(("option", "text"), [("--help", "grade"), ("--version", __version__)])
def test_help_and_version(option, text, capsys):
    with pytest.raises(SystemExit) as stop:
        main([option])
    assert stop.value.code == 0 and text in capsys.readouterr().out


@pytest.mark.slow
def test_release_writes_the_student_copy_and_its_data(tmp_path, monkeypatch):
    set_quiz(tmp_path), set_quiz(tmp_path, "exam")
    monkeypatch.chdir(tmp_path)
    main(["release", "quiz"])
    copies = tmp_path / "chapters" / "homework"
    assert sorted(path.name for path in copies.iterdir()) == ["quiz.ipynb", "ten.txt"]
    assert "4321" not in (copies / "quiz.ipynb").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("grade hw9 in --out out", "no assignment 'hw9'. Choose from quiz"),
        ("grade quiz nowhere --out out", "nowhere is not a folder or a complete zip"),
        ("grade quiz in --out out", "no submissions in in"),
        ("grade quiz --out out", "no grades in out yet"),
        ("grade quiz in --out in/out", "among the submissions"),
        ("copy homework/source/quiz/ten.txt", "ten.txt"),
    ],
)
def test_mistakes_get_a_sentence(tmp_path, monkeypatch, arguments, message):
    set_quiz(tmp_path)
    (tmp_path / "in").mkdir()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=message):
        main(arguments.split())


def test_grading_needs_the_checkout_and_the_teach_extra(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="instructor's checkout"):
        main(["release"])
    monkeypatch.setitem(sys.modules, "nbgrader", None)
    for arguments in (["release"], ["grade", "hw1", "--out", "out"]):
        with pytest.raises(SystemExit, match=r"nbgrader is missing.*teach"):
            main(arguments)


@pytest.mark.slow
def test_nobody_is_graded_where_the_solution_fails(tmp_path):
    quiz = set_quiz(tmp_path)
    quiz.path.with_name("ten.txt").write_text("ten")
    with pytest.raises(SystemExit, match=r"solution itself fails here in cell setup"):
        grade(quiz, hand_in(tmp_path / "in", {"a.ipynb": filled(quiz, {})}), tmp_path / "out")
    assert not (tmp_path / "out").exists()
