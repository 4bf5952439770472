"""Copies of the homework with other numbers than those in homework/numbers.toml."""

import shutil
from pathlib import Path

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.releasing.renumber import renumber
from tests.support.leaks import ROOT

OURS, OTHERS = (Path(__file__).with_name(f"{each}-numbers.toml") for each in ("our", "other"))


def copy_homework(root, numbers):
    shutil.copytree(ROOT / "homework", root / "homework")
    shutil.copyfile(numbers, root / "homework" / "numbers.toml")


def with_our_numbers(name, root):
    """Return the assignment with the numbers of its released notebooks, whatever today's are."""
    copy_homework(root, OURS)
    _, outdated = renumber(Assignment.find(root, name).path)
    for path, text in outdated.items():
        path.write_text(text, encoding="utf-8")
    return Assignment.find(root if outdated else ROOT, name)
