"""Notes on reused work find copies, leave honest answers alone, and reach only the instructor."""

from dataclasses import replace
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.results import reuse
from tests.grader.memos import lightly_edited, memo, passages, record_of
from tests.support.classroom import filled, grade, hand_in

HW1 = Assignment.find(Path(__file__).parents[3], "hw1")
MODEL, TASK = HW1.questions[-1].source, HW1.above("memo").source
CODE = "\n".join(cell.source for cell in HW1.cells if cell.name in HW1.blanks and cell.is_code)
POLICIES = ("nobody", "both", "angina", "dip", "either", "everybody")
TABLE = "".join(f"| refer {each} at the practice | does harm per thousand |\n" for each in POLICIES)


def honest(number):
    """Some write little, and some paste in the task, a table or the same right code."""
    parts = passages(number)
    return [
        memo(number),
        " ".join(parts[2:6]),
        f"{TASK}\n\n{memo(number)}",
        f"{' '.join(parts[::2])}\n\n{TABLE}\n```python\n{CODE}\n```",
        memo(number),
    ][number % 5]


def pairs(texts):
    records = [record_of(HW1, name, text) for name, text in texts.items()]
    return sorted(
        sorted(side.records[0].student if side.records else "model" for side in note.sides)
        for note in reuse.notes_on(HW1, records)
    )


@pytest.fixture
def everyone():
    return {f"s{number}": honest(number) for number in range(120)}


def test_a_class_of_120_honest_students_gets_no_note(everyone):
    assert len(set(everyone.values())) == 120 and pairs(everyone) == []


def test_short_right_answers_get_no_note_even_if_they_are_the_same():
    short = " ".join(passages(0)[2:4])
    assert pairs({"a": short, "b": short, "c": MODEL.split("\n\n")[0], "d": "", "e": ""}) == []


@pytest.mark.parametrize("every", [1000, 20, 10, 7])
def test_lightly_edited_copies_are_found_among_them(everyone, every):
    sources = {f"s{number}": memo(number) for number in range(0, 100, 5)} | {"model": MODEL}
    copies = {f"z-{name}": lightly_edited(text, every) for name, text in sources.items()}
    assert pairs(everyone | copies) == sorted([name, f"z-{name}"] for name in sources)


def test_a_copy_is_found_with_other_numbers_with_padding_and_cut_short():
    renumbered = memo(0).translate(str.maketrans("123456", "654321")).upper()
    for copy in (renumbered, f"{memo(0)}\n\n{memo(60)}", memo(0)[: len(memo(0)) // 2]):
        assert pairs({"a": memo(0), "b": copy}) == [["a", "b"]]


def test_copies_of_one_students_text_share_one_note():
    assert pairs(dict.fromkeys("abc", MODEL)) == [[each, "model"] for each in "abc"]
    found = pairs(dict.fromkeys("abcde", memo(0)) | dict.fromkeys("xyz", memo(60)))
    assert found == [list("abcde"), list("xyz")]


def test_a_team_that_handed_in_one_file_gets_no_note():
    team = [replace(record_of(HW1, name, memo(0)), file="team.ipynb") for name in "ab"]
    assert reuse.notes_on(HW1, team) == []


def test_notes_show_both_texts_and_change_nothing_that_others_see(
    tmp_path, no_running, monkeypatch
):
    task = HW1.as_given("leaflet-task")
    old = task.replace(" patients. It was positive for ", "5 patients. It was positive for ")
    files = {
        "ada.ipynb": filled(HW1, {"memo": memo(0)}),
        "bob.ipynb": filled(HW1, {"memo": f"<b>Mine</b>\n\n{memo(0)}", "leaflet-task": old}),
    }
    rows = grade(HW1, hand_in(tmp_path / "in", files), out := tmp_path / "out")
    page = BeautifulSoup((out / "reuse.html").read_text("utf-8"), "html.parser")
    alike, numbers = page.select(".pair")
    assert sorted(each.text.strip() for each in alike.select("b")) == ["ada", "bob"]
    assert "<b>Mine</b>" in alike.text
    assert all(passages(0)[3] in each.text for each in alike.select("blockquote"))
    theirs, ours = (each.text for each in numbers.select("mark"))
    assert theirs == ours + "5" and numbers.b.text.strip() == "bob"

    others = [out / "summary.html", *sorted((out / "feedback").iterdir())]
    before = [path.read_text("utf-8") for path in others]
    assert not any("earlier term" in text for text in before)
    monkeypatch.setattr(reuse, "notes_on", lambda *_: [])
    assert grade(HW1, None, out) == rows
    assert [path.read_text("utf-8") for path in others] == before
