"""Which files `cartlab copy` writes, and which it leaves to the student."""

import json
import os
from unittest.mock import Mock

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cartlab.course import copying
from cartlab.course.cli import main
from tests.support.classroom import hand_in
from tests.support.copies import EDITS, change, opened, was_run


@pytest.fixture
def release(tmp_path, monkeypatch, capsys):
    """Return a function that installs a book of one chapter, copies it, and returns the report."""
    monkeypatch.setattr(copying, "PACKAGE", tmp_path)

    def release(code):
        cells = [new_markdown_cell("# One", id="a"), new_code_cell(code, id="b")]
        hand_in(tmp_path / "chapters", {"1.ipynb": json.dumps(new_notebook(cells=cells)).encode()})
        main(["copy", str(tmp_path / "내 과제")])
        return capsys.readouterr().out

    release("old")
    return release


@pytest.fixture
def mine(tmp_path, release):
    return tmp_path / "내 과제" / "1.ipynb"


@pytest.mark.parametrize("steps", [[], [opened], [opened, was_run]], ids=["new", "opened", "run"])
def test_a_notebook_that_was_not_edited_is_kept_until_there_is_a_new_version(release, mine, steps):
    saved = change(mine, *steps)
    assert release("old").startswith("Wrote 0 of 1") and mine.read_bytes() == saved
    assert release("new").startswith("Wrote 1 of 1")
    assert nbformat.read(mine, as_version=4).cells[1].source == "new"


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_notebook_is_never_overwritten(release, mine, edit):
    saved = change(mine, opened, EDITS[edit])
    for code in ("old", "new", "newer"):
        assert "Skipped 1.ipynb" in release(code) and mine.read_bytes() == saved
    mine.rename(mine.with_name("mine.ipynb"))  # as the message advises
    assert release("newer").startswith("Wrote 1 of 1")


@pytest.mark.parametrize("content", [b"", b"[]", b'{"cells": [1]}', b"\xff half a file"])
def test_a_damaged_notebook_is_never_overwritten(release, mine, content):
    mine.write_bytes(content)
    assert "Skipped 1.ipynb" in release("new") and mine.read_bytes() == content


def test_without_its_ledger_a_file_that_differs_is_the_students(release, mine):
    (mine.parent / copying.LEDGER).write_bytes(b"damaged")
    assert "Skipped 1.ipynb" in release("new")


def test_the_originals_are_not_a_place_for_the_copy(release, tmp_path):
    with pytest.raises(SystemExit, match="holds the originals"):
        main(["copy", str(tmp_path / "chapters")])


@pytest.mark.parametrize("stop", [OSError(28, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("writes", [0, 1, 2], ids=["first ledger", "chapter", "last ledger"])
@pytest.mark.parametrize("following", ["old", "new", "newer"])
def test_the_next_run_finishes_one_that_was_stopped(release, mine, stop, writes, following):
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(os, "fsync", Mock(side_effect=[*[None] * writes, stop]))
        release("new")
    assert nbformat.read(mine, as_version=4).cells[1].source == ("new" if writes == 2 else "old")
    assert "Skipped" not in release(following)
    assert nbformat.read(mine, as_version=4).cells[1].source == following


def test_a_source_that_an_old_release_left_with_the_homework_is_not_copied(release, mine, tmp_path):
    files = {"hw.ipynb": new_notebook(), "hw.csv": b"1", "helpers.py": b"# a solution"}
    leaked = {"hw.ipynb.bak": b"{}", "hw.pdf": b"%PDF", "old.py": b"### BEGIN SOLUTION"}
    hand_in(tmp_path / "chapters" / "homework", files | leaked)
    release("old")
    assert {path.name for path in mine.parent.glob("homework/*")} == set(files)
