"""One slip costs at most the marks of its own task."""

import json
import os
import subprocess
import sys
import tomllib

import pytest

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.running.launcher import ENVIRONMENT
from tests.support.classroom import filled, hand_in
from tests.support.homework import grade
from tests.support.leaks import ROOT, leaks


@pytest.mark.slow
def test_no_kept_wrong_answer_costs_a_mark_in_another_task(assignment, answers, tmp_path):
    wrong, results = tmp_path / "wrong.json", tmp_path / "results.json"
    wrong.write_text(json.dumps(answers["wrong"]), encoding="utf-8")
    assignment.copy_data(tmp_path)
    command = [sys.executable, "-m", "tests.homework.slips", assignment.path, wrong, results]
    paths = {"PYTHONPATH": str(ROOT), "IPYTHONDIR": str(tmp_path)}
    subprocess.run(command, cwd=tmp_path, env=os.environ | ENVIRONMENT | paths, check=True)
    marked, costly = json.loads(results.read_bytes()), []
    assert len(marked) == len(answers["wrong"])
    for each in marked:
        tasks = {test.title for test in assignment.questions if test.name in each["counted"]}
        if tasks != {assignment.titles[each["answer"]["cell"]]}:
            costly.append(each)
    assert costly == []


@pytest.mark.slow
def test_cartlab_grade_charges_a_wrong_split_gain_once(tmp_path):
    hw3 = Assignment.find(ROOT, "hw3")
    kept = tomllib.loads((ROOT / "homework/answers/hw3.toml").read_text("utf-8"))
    work = {answer["cell"]: answer["code"] for answer in kept["right"]}
    work["gain"] = "def split_gain(impurity, sick, goes_left, weights=None): return 0.0"
    submitted = hand_in(tmp_path / "in", {"ada.ipynb": filled(hw3, work)})
    row = grade(hw3, submitted, tmp_path / "out")["ada"]
    lost = {
        each.answer_cell for each in hw3.questions if not each.written and row[each.name] == "0"
    }
    page = (tmp_path / "out/feedback/ada.html").read_text("utf-8")
    assert lost == {"gain"} and page.count("with the right answer in its place") == 3
    assert not leaks(page)
