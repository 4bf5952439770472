"""A notebook handed out with any release, and solved, earns every automatic mark."""

import zipfile

import pytest

from cartlab.course import has_checksum
from tests.released.cases import each_release
from tests.support.classroom import hand_in
from tests.support.homework import grade
from tests.support.leaks import ROOT
from tests.support.renumbering import with_our_numbers


@each_release()
@pytest.mark.parametrize("name", [f"hw{number}" for number in range(1, 7)])
@pytest.mark.slow
def test_it_earns_forty_marks_with_or_without_its_ids(release, name, tmp_path):
    with zipfile.ZipFile(ROOT / "homework" / f"solved-{release}.zip") as solved:
        files = {file: solved.read(f"{name}/{file}") for file in ("intact.ipynb", "bare.ipynb")}
    rows = grade(
        with_our_numbers(name, tmp_path), hand_in(tmp_path / "in", files), tmp_path / "out"
    )
    assert {student: (row["status"], row["score"]) for student, row in rows.items()} == {
        "intact": ("awaiting marks", "40"),
        "bare": ("awaiting marks", "40"),
    }


@pytest.mark.parametrize(("released", "then", "now"), [(17, 76.2, 76.03), (66, 57.62, 57.12)])
def test_the_checks_in_an_old_homework_4_pass_the_errors_of_today(released, then, now):
    passes = [has_checksum(mse, released, within=0.06) for mse in (then, now, now - 1)]
    assert passes == [True, True, False]
