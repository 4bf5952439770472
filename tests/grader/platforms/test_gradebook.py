"""From each platform's download, and its export, to the two files that go back."""

import re
import zipfile

import pytest

from cartlab_grader.results import upload
from tests.grader.downloads import CANVAS, DOWNLOADS, GRADESCOPE, MOODLE, files_of
from tests.support.classroom import SOLVED, filled, grade, hand_in, type_in, zip_up

pytestmark = pytest.mark.usefixtures("no_running")


@pytest.fixture
def run(quiz, tmp_path, capsys):
    """Grade these files with this export. Return the filled export, the pages and the messages."""

    def run(files, export, *options):
        path, out = tmp_path / "export.csv", tmp_path / "out"
        content = export if isinstance(export, bytes) else export.encode()
        path.write_bytes(content)
        batch = files and zip_up(tmp_path / "in.zip", files)
        grade(quiz, batch, out, "--gradebook", str(path), *options)
        assert path.read_bytes() == content
        with zipfile.ZipFile(out / "feedback.zip") as archive:
            pages = {name: archive.read(name).decode() for name in archive.namelist()}
        return (out / "gradebook.csv").read_bytes().decode(), pages, capsys.readouterr().out

    return run


def listed(said, heading):
    """Return the names that were printed under a heading, which gives their number."""
    count, lines = re.search(rf"{re.escape(heading)} \((\d+)\):((?:\n  .*)*)", said).groups()
    names = lines.split("\n  ")[1:]
    assert len(names) == int(count)
    return names


def with_marks(export, *marks):
    for mark in [*marks, "", "", ""]:
        export = export.replace("?", mark, 1)
    return export


@pytest.fixture(scope="module")
def work(quiz):
    return filled(quiz, SOLVED | {"essay": "Because."})


@pytest.fixture(scope="module")
def no_essay(quiz):
    return filled(quiz, SOLVED)


@pytest.mark.parametrize("platform", DOWNLOADS)
def test_each_student_gets_their_own_mark_and_page(quiz, run, work, tmp_path, platform):
    download, blank = DOWNLOADS[platform], with_marks(DOWNLOADS[platform].export)
    written, pages, said = run(files_of(download, work), blank)
    assert (written, pages) == (blank, {})
    assert len(listed(said, upload.UNFINISHED)) == len(download.pages)

    marks = {name: {"essay": f"{i}.5"} for i, name in enumerate(download.pages)}
    type_in(tmp_path / "out", marks)
    written, pages, said = run(None, blank)
    assert written == with_marks(download.export, "5.5", "6.5", "7.5")
    assert set(grade(quiz, None, tmp_path / "out")) == set(download.pages)
    assert set(pages) == set(download.pages.values())
    for i, (student, name) in enumerate(download.pages.items()):
        assert student in pages[name] and f"{5.5 + i} out of 10" in pages[name]
    assert listed(said, upload.NOTHING) == [download.absent]
    assert f"for {platform}" in said and "Warning" not in said


def test_work_that_cannot_be_placed_or_graded_is_listed(run, no_essay):
    files = {
        "leeann_108_998880_quiz.ipynb": b"{",
        "gone_555_998881_quiz.ipynb": no_essay,
        "al.ipynb": no_essay,  # named after a username
    }
    written, pages, said = run(files, with_marks(CANVAS.export))
    assert written == with_marks(CANVAS.export).replace("al,B,,", "al,B,5,") and not pages
    assert listed(said, upload.NO_ROW) == ["gone_555"]
    assert listed(said, upload.UNFINISHED) == ["leeann_108 (unreadable)"]
    assert listed(said, upload.NO_PAGE) == ["al"]


def test_an_excused_student_who_handed_in_nothing_is_listed_as_excused(run, no_essay):
    _, _, said = run({"al.ipynb": no_essay}, with_marks(CANVAS.export, "EX"))
    assert len(listed(said, upload.EXCUSED)) == 1


def test_marks_in_the_export_are_not_replaced_in_silence(run, no_essay):
    files = {name: no_essay for name in CANVAS.files if name.endswith("ipynb")}
    written, _, said = run(files, with_marks(CANVAS.export, "3.00", "EX", "5.00"))
    assert written == with_marks(CANVAS.export, "5", "EX", "5")
    assert listed(said, upload.REPLACED) == ["project_team_1_4717 (3.00 to 5)"]
    assert len(listed(said, upload.EXCUSED)) == 1


def test_namesakes_on_brightspace_are_not_guessed(run, no_essay):
    export = "OrgDefinedId,Last Name,First Name,Quiz Points Grade\n#1,Lee,Ann,\n#2,Lee,Ann,\n"
    files = {"10001-500001 - Ann Lee - Oct 9, 2025 922 AM/quiz.ipynb": no_essay}
    written, pages, said = run(files, export)
    assert (written, pages) == (export, {}) and listed(said, upload.UNCLEAR) == ["Ann Lee_10001"]


def test_a_worksheet_in_german_gets_decimal_commas(run, no_essay, tmp_path):
    export = (
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\n"
        'Teilnehmer/in4711,Ann Lee,Abgegeben,?,"10,00",-\n'
    )
    run({"Ann Lee_4711_assignsubmission_file/q.ipynb": no_essay}, with_marks(export))
    type_in(tmp_path / "out", {"Ann Lee_4711": {"adjustment": "-0.5"}})
    assert run(None, with_marks(export))[0] == with_marks(export, '"4,5"')


def test_rows_and_separators_that_a_spreadsheet_added_come_through(run, no_essay):
    export = "Marks;;;\n" + MOODLE.export[1:].replace(",", ";").replace("\r", "") + "Total;;;\n"
    files = {name: no_essay for name in MOODLE.files if name.endswith("ipynb")}
    written, _, said = run(files, with_marks(export))
    assert written == with_marks(export, "5", "5", "5") and "3 of 4 students" in said


def test_a_download_from_gradescope_fills_in_moodles_worksheet(run, no_essay):
    written, pages, said = run(files_of(GRADESCOPE, no_essay), with_marks(MOODLE.export))
    assert written == with_marks(MOODLE.export, "5", "5") and "Cy Day_cy@example.edu" in listed(
        said, upload.NO_ROW
    )
    assert sorted(pages) == list(MOODLE.pages.values())[:2]


def test_an_unclear_column_is_named_by_following_the_error(run, no_essay):
    export = "Student,ID,Section,Week 1 (77),Week 2 (78)\n,,,,\n Points Possible,,,9,8\nA,108,A,,\n"
    files = {"a_108_998880_quiz.ipynb": no_essay}
    with pytest.raises(SystemExit, match=r'"Week 1 \(77\)"\n  --column "Week 2 \(78\)"$'):
        run(files, export)
    written, _, said = run(files, export, "--column", "Week 2 (78)")
    assert written.endswith("A,108,A,,5\n") and re.search(r"Warning.*\b8\b.*\b10\b", said)
    with pytest.raises(SystemExit, match="no columns for marks"):
        run(files, export, "--column", "ID")


@pytest.mark.parametrize(
    ("export", "message"),
    [
        (b"", "not a CSV export that cartlab knows"),
        (b"name,mark\nAnn,\n", "not a CSV export that cartlab knows"),
        (MOODLE.export.encode("utf-16"), "CSV UTF-8"),
        (b"Student,ID,Section,Quiz (77)\nLee, Ann,108,A,1\n", "Row 2 .* more cells"),
    ],
)
def test_a_bad_export_is_refused_before_any_grading(run, no_essay, tmp_path, export, message):
    with pytest.raises(SystemExit, match=message):
        run({"a.ipynb": no_essay}, export)
    assert not (tmp_path / "out").exists()


def test_the_export_cannot_be_the_file_that_is_written(quiz, tmp_path):
    export = hand_in(tmp_path, {"gradebook.csv": CANVAS.export.encode()}) / "gradebook.csv"
    with pytest.raises(SystemExit, match="another name or folder"):
        grade(quiz, None, tmp_path, "--gradebook", str(export))
