"""Habits that work in Jupyter cost nothing in the homework, in its present or first wording."""

import json
import zipfile

import pytest

from tests.support.classroom import filled, grade, hand_in
from tests.support.leaks import ROOT
from tests.support.renumbering import with_our_numbers

pytestmark = pytest.mark.slow

# As in `habits.py`, `@@` is the text that the cell had.
HABITS = {
    "hw1": {
        "setup": "@@\ndef share(part, whole):\n    return part / whole",
        "leaflet": "%%time\n%matplotlib inline\n@@\nleaflet_recall = share(tp, tp + fn)",
        "forager": "assert _.shape == (3, 3)\n@@",
        "survey": "%%capture out\n%pip --version\n@@",
        "patients": "@@\nman = ~woman",
        "women": "assert man.any() and out\n@@",
    },
    # The hidden tests between these two cells set the same names.
    "hw6": {"limits": "@@\nlow, high = 0.05, 0.75", "contest": "assert high - low == 0.7\n@@"},
}


@pytest.mark.parametrize("name", HABITS)
def test_ordinary_habits_earn_every_automatic_mark(name, tmp_path):
    assignment = with_our_numbers(name, tmp_path)
    solutions = {each.name: each.source for each in assignment.cells}
    files = {
        "present.ipynb": filled(assignment, {key: solutions[key] for key in assignment.blanks})
    }
    with zipfile.ZipFile(ROOT / "homework" / "solved-1.0.0.zip") as solved:
        files["first.ipynb"] = json.loads(solved.read(f"{name}/intact.ipynb"))
    for notebook in files.values():
        cells = {cell["id"]: cell for cell in notebook["cells"]}
        for key, habit in HABITS[name].items():
            cells[key]["source"] = habit.replace("@@", "".join(cells[key]["source"]))
    rows = grade(assignment, hand_in(tmp_path / "in", files), tmp_path / "out", "--timeout", "300")
    assert [(row["score"], row["note"]) for row in rows.values()] == [("40", "")] * 2
    records = (json.loads(path.read_bytes()) for path in (tmp_path / "out/records").iterdir())
    assert [record["hints"] for record in records] == [{}] * 2
