"""A folder that any release's `cartlab copy` made is brought up to date, and loses nothing."""

import zipfile

from cartlab.course.cli import main
from tests.released.cases import FIXTURES, each_release
from tests.support.copies import EDITS, cells, change, opened, was_run


def texts(path):
    """A notebook with no new version is kept, with the empty cell that running it added."""
    return [text for text in cells(path) if text]


@each_release()
def test_only_the_files_that_the_student_edited_stay_as_they_were(release, tmp_path, capsys):
    old, new = tmp_path / "old", tmp_path / "new"
    with zipfile.ZipFile(FIXTURES / release / "my-course.zip") as folder:
        folder.extractall(old)
    first, second = sorted(old.glob("homework/*.ipynb"))
    (formulas,), pages = old.glob("appendix/formulas.*"), set(old.rglob("*.md"))
    change(old / "01-confusion-matrix.ipynb", opened, was_run)
    change(second, opened)
    formulas.write_bytes(b"My notes")
    edited = {first: change(first, EDITS["a note"]), formulas: b"My notes"}
    main(["copy", str(old)])
    assert capsys.readouterr().out.count("Skipped") == 2
    assert {path: path.read_bytes() for path in edited} == edited

    main(["copy", str(new)])
    names = [path.relative_to(new) for path in new.rglob("*.ipynb")]
    unedited = [name for name in names if old / name not in edited]
    assert unedited and [name for name in unedited if texts(old / name) != texts(new / name)] == []
    # Release 1.0.0 copied pages as Markdown, and its notebooks link to them by those names.
    for path in pages - {formulas}:
        name = "00-start-here" if path.stem == "welcome" else path.stem
        assert f"now {name}.ipynb" in path.read_text("utf-8")
