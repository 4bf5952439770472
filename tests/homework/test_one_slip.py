"""One slip costs at most the marks of its own task."""

import json
import os
import subprocess
import sys

import pytest

from cartlab_grader.running.launcher import ENVIRONMENT
from tests.support.leaks import ROOT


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
