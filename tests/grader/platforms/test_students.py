"""Two students are never merged, one is never split, and what is unclear is said."""

import pytest

from tests.support.classroom import SOLVED, filled, grade, hand_in

pytestmark = pytest.mark.usefixtures("no_running")


@pytest.fixture
def notes(quiz, tmp_path_factory):
    """Grade a batch of notebooks with these names, and return everyone's note so far."""
    out = tmp_path_factory.mktemp("out")

    def notes(*names):
        files = dict.fromkeys(names, filled(quiz, SOLVED))
        rows = grade(quiz, hand_in(tmp_path_factory.mktemp("in"), files), out)
        return {student: row["note"] for student, row in rows.items()}

    return notes


def test_anonymous_and_late_work_on_canvas(notes):
    found = notes("anon_Ab3dE_998877_q.ipynb", "LATE_anon_Zz9yX_998878_q.ipynb")
    assert found == {"anon_Ab3dE": "", "anon_Zz9yX": "Canvas says that this work was late."}


def test_a_name_that_can_be_read_in_two_ways_gets_a_note(notes):
    assert "ID is 101 or 4717" in notes("team_101_4717_998877_q.ipynb")["team_101"]


def test_an_earlier_batch_settles_how_a_name_is_read(notes):
    expected = {"team_101_4717": "", "bo_12": ""}
    assert notes("team_101_4717_998877_q.ipynb", "bo_12_998800_q.ipynb") == expected
    assert notes("team_101_4717_999000_q.ipynb") == expected


def test_names_that_only_look_like_a_platforms_are_not_merged(notes):
    assert set(notes("ada_2026_1001_q.ipynb", "bob_2026_1002_q.ipynb")) == {"ada_2026", "bob_2026"}


def test_a_student_who_changes_their_name_keeps_their_row(notes):
    notes("Ann Lee_4711_assignsubmission_file/q.ipynb")
    found = notes("Ann Kim_4711_assignsubmission_file/q.ipynb")
    assert found == {"Ann Kim_4711": "In an earlier batch this student was called Ann Lee_4711."}


def test_a_file_put_in_by_the_instructor_goes_to_the_students_row(notes):
    notes("leeann_108_998877_a.ipynb", "leeann_108_998878_b.ipynb")
    found = notes("leeann_108.ipynb")
    assert list(found) == ["leeann_108"] and "Only one" not in found["leeann_108"]


def test_a_late_batch_of_one_from_blackboard_is_read_like_the_class(notes):
    name = "HW_1_{}_attempt_2026-03-01-09-15-00_q.ipynb".format
    notes(name("j_smith"), name("a_smith"))
    assert notes(name("j_smith")) == {"j_smith": "", "a_smith": ""}


def test_a_submission_from_gradescope_without_its_index_gets_a_note(notes):
    assert "submission_metadata.yml is missing" in notes("submission_1/q.ipynb")["submission_1"]


@pytest.mark.parametrize("stray", ["quiz.ipynb.pdf", "Untitled.ipynb", "old.zip", "notes.txt"])
def test_a_stray_file_costs_nothing(quiz, tmp_path, stray):
    files = {"ada/quiz.ipynb": filled(quiz, SOLVED | {"essay": "So."}), f"ada/{stray}": b""}
    files["ada/untouched.ipynb"] = filled(quiz, {})
    row = grade(quiz, hand_in(tmp_path / "in", files), tmp_path / "out")["ada"]
    assert (row["status"], row["score"]) == ("awaiting marks", "5")
