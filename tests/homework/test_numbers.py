"""An instructor edits homework/numbers.toml, and `cartlab release` does the rest or refuses."""

import json
import re
import tomllib
import zipfile

import pytest

from cartlab.course.cli import main
from cartlab_grader.notebooks import places
from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.notebooks.recognise import recognise
from cartlab_grader.releasing.renumber import renumber
from tests.support.classroom import filled, grade, hand_in
from tests.support.leaks import ROOT
from tests.support.renumbering import OTHERS, OURS, copy_homework, with_our_numbers

TASKS = tomllib.loads(OURS.read_text("utf-8"))


def files_in(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def released(name):
    archives = sorted((ROOT / "homework").glob("solved-*.zip"))
    return {
        f"{path.stem}-{file}": zipfile.Path(path, f"{name}/{file}").read_bytes()
        for path in archives
        for file in ("intact.ipynb", "bare.ipynb")
    }


def test_the_source_and_the_kept_answers_have_todays_numbers(assignment):
    assert not renumber(assignment.path)[1], f"Run `cartlab release {assignment.name}`."


def remarks_on(assignment, cells):
    tasks = places.with_other_numbers(assignment, recognise(assignment, cells))
    return list(places.remarks_on_numbers(assignment, tasks))


@pytest.mark.parametrize("name", TASKS)
def test_released_notebooks_get_a_note_for_each_changed_task_and_no_other(name, tmp_path):
    ours = with_our_numbers(name, tmp_path / "ours")
    copy_homework(tmp_path, OTHERS)
    changed, _ = renumber(Assignment.find(tmp_path, name).path)
    for content in released(name).values():
        cells = json.loads(content)["cells"]
        assert not remarks_on(ours, cells)
        assert len(remarks_on(changed, cells)) == len(TASKS[name])


@pytest.mark.parametrize("name", TASKS)
@pytest.mark.slow
def test_every_task_is_marked_rightly_with_other_numbers(name, tmp_path, monkeypatch):
    copy_homework(tmp_path, OTHERS)
    monkeypatch.chdir(tmp_path)
    main(["release", name])
    changed = Assignment.find(tmp_path, name)
    assert not renumber(changed.path)[1]
    kept = places.read_toml(tmp_path / "homework" / "answers" / f"{name}.toml")
    wrong = [each for each in kept["wrong"] if each["cell"] in TASKS[name]]
    files = {"solution.ipynb": changed.path.read_bytes()}
    files["last-year.ipynb"] = released(name)["solved-1.1.0-intact.ipynb"]
    for each in wrong:
        files[f"{each['name']}.ipynb"] = filled(changed, {each["cell"]: each["code"]})
    rows = grade(changed, hand_in(tmp_path / "in", files), tmp_path / "out")

    assert (rows["solution"]["score"], rows["solution"]["note"]) == ("40", "")
    assert float(rows["last-year"]["score"]) < 40 and "other numbers" in rows["last-year"]["note"]
    records = (json.loads(path.read_bytes()) for path in (tmp_path / "out/records").iterdir())
    hints = {record["student"]: " ".join(record["hints"].values()) for record in records}
    for each in wrong:
        worth = sum(test.points for test in changed.questions if test.answer_cell == each["cell"])
        assert float(rows[each["name"]]["score"]) == worth - each["loses"], each
        assert each["hint"] in hints[each["name"]], each


@pytest.mark.parametrize(
    ("name", "edits", "reason"),
    [
        ("hw1", {"positives": 121}, "TP would be 90.75"),
        ("hw1", {"accuracy": 95}, "FN would be -10"),
        ("hw1", {"accuracy": 85}, "mistake swapped .* gives the right answer"),
        ("hw1", {"accuracy": '"80%"'}, r"under \[hw1.leaflet\]"),
        ("hw1", {"accuracy": "80%"}, "numbers.toml cannot be read"),
        ("hw2", {"right_a": 101}, "mistakes_of_a would be -1"),
        ("hw2", {"right_b": 92}, "mistake only_a .* gives the right answer"),
        ("hw3", {"root_gini": 0.5}, "the classes tie"),
        ("hw3", {"left": 100}, "mistake unweighted .* gives the right answer"),
        ("hw4", {"G": 400}, "four leaves tie"),
        ("hw4", {"D": 1800}, "children of B"),
        ("hw5", {"min_leaf": 15}, "Sorting must not be enough"),
        ("hw5", {"min_leaf": 19}, "mistake strictly_more .* gives the right answer"),
        ("hw5", {"photographs": 2.5}, "from 3 to 6"),
        ("hw6", {"sd_d": 1, "weight_d": -1.5}, "mistake standardised_d .* gives the right answer"),
        ("hw6", {"wide": [1.5, -5.25], "narrow": [2, -9]}, "no C breaks even"),
    ],
)
def test_numbers_that_spoil_a_task_are_refused(name, edits, reason, tmp_path, monkeypatch):
    copy_homework(tmp_path, OURS)
    text = OURS.read_text("utf-8")
    for key, value in edits.items():
        text = re.sub(rf"(?m)^{key} = .*", f"{key} = {value}", text)
    (tmp_path / "homework" / "numbers.toml").write_text(text, encoding="utf-8")
    before = files_in(tmp_path)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=reason):
        main(["release", name])
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("name", TASKS)
def test_putting_the_numbers_back_leaves_no_trace_of_the_others(name, tmp_path):
    copy_homework(tmp_path, OURS)
    path, results = Assignment.find(tmp_path, name).path, []
    for numbers in (OURS, OTHERS, OURS):
        (tmp_path / "homework" / "numbers.toml").write_bytes(numbers.read_bytes())
        for file, text in renumber(path)[1].items():
            file.write_text(text, encoding="utf-8")
        results.append(files_in(tmp_path))
    assert results[0] == results[2] and results[0][path] != results[1][path]


def test_rewording_around_a_number_names_the_text_to_mend(tmp_path):
    copy_homework(tmp_path, OURS)
    path = Assignment.find(tmp_path, "hw1").path
    path.write_bytes(path.read_bytes().replace(b"our test on", b"our kit on"))
    with pytest.raises(ValueError, match="leaflet-task no longer has the text 'our test on <<"):
        renumber(path)


def test_a_place_is_filled_wherever_it_is_and_however_it_is_wrapped():
    text = "on 4\npatients, upon 5 patients, on 6 patients\nn = 7\n"
    text = places.fill("on <<n>> patients", text, lambda _: "10")
    assert places.fill("n = <<n>>", text, lambda _: "10") == (
        "on 10\npatients, upon 5 patients, on 10 patients\nn = 10\n"
    )
