"""From each platform's download, and its export, to the two files that go back."""

import re
import zipfile
from datetime import UTC, datetime

import pytest

from cartlab.course.files import write_whole
from cartlab_grader.results import records, upload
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


ADA = "a_108_998880_quiz.ipynb"
ONE_COLUMN = "Student,ID,Section,{} (77)\n Points Possible,,,10\nA,108,A,{}\n".format


@pytest.mark.parametrize("title", ["Midterm", "Exam 1"])
def test_an_export_of_another_assignment_alone_is_not_overwritten(run, no_essay, title):
    with pytest.raises(SystemExit, match=f'--column "{title}'):
        run({ADA: no_essay}, ONE_COLUMN(title, 9))
    assert run({ADA: no_essay}, ONE_COLUMN(title, 9), "--column", title)[0] == ONE_COLUMN(title, 5)


def test_a_score_above_the_maximum_is_held_until_that_score_is_confirmed(run, no_essay, tmp_path):
    blank = ONE_COLUMN("Quiz", "")
    run({ADA: no_essay}, blank)
    for adjustment, score in (("8", "13"), ("9", "14")):
        type_in(tmp_path / "out", {"a_108": {"adjustment": adjustment}})
        written, pages, said = run(None, blank)
        assert (written, pages) == (blank, {}) and score in listed(said, upload.HELD)[0]
        type_in(tmp_path / "out", {"a_108": {"confirm": "yes"}})
        assert run(None, blank)[0] == ONE_COLUMN("Quiz", score)


def test_a_removed_student_gets_no_mark_and_no_page(run, no_essay, tmp_path):
    blank = ONE_COLUMN("Quiz", "")
    run({ADA: no_essay}, blank)
    type_in(tmp_path / "out", {"a_108": {"remove": "yes"}})
    written, pages, said = run(None, blank)
    assert (written, pages) == (blank, {}) and listed(said, upload.REMOVED) == ["a_108"]


def test_two_pieces_of_work_for_one_row_are_settled_by_following_the_message(
    run, no_essay, tmp_path
):
    export = "Student,ID,SIS Login ID,Section,Quiz (77)\nA,108,ada,A,{}\n".format
    blank = export("")
    written, _, said = run({ADA: no_essay, "ada.ipynb": no_essay}, blank)
    assert written == blank and len(listed(said, upload.SHARED)) == 2
    type_in(tmp_path / "out", {"ada": {"remove": "yes"}})
    assert run(None, blank)[0] == export("5")


def test_a_gradebook_that_is_open_in_excel_is_named(run, no_essay, monkeypatch):
    def write(path, content):
        if path.name == "gradebook.csv":
            raise PermissionError
        write_whole(path, content)

    monkeypatch.setattr(records, "write_whole", write)
    with pytest.raises(SystemExit, match=r"gradebook\.csv .* close it"):
        run({ADA: no_essay}, ONE_COLUMN("Quiz", ""))


TEAMS = (
    "{},Ann Lee,Sent,R&D_A,?,10.00\n{},Bo Ray,Sent,R&D_A,?,10.00\n"
    "{},Cy Day,Sent,Team C,?,10.00\n{},Di Fox,Sent,Team D,,10.00\n"
)


@pytest.mark.parametrize(
    ("header", "word"),
    [
        ("Identifier,Full name,Status,Group,Grade,Maximum grade\n", "Participant "),
        ("ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung\n", "Teilnehmer/in"),
    ],
)
def test_a_team_on_moodle_is_not_the_participant_with_its_number(
    run, no_essay, tmp_path, header, word
):
    export = header + TEAMS.format(*(f"{word}{number}" for number in (10, 11, 12, 13)))
    folders = [f"{each}_assignsubmission_file/" for each in ("RD A_12", "Team C_10", "Gone_13")]
    run({f"{each}q.ipynb": no_essay for each in folders} | {"x.ipynb": b""}, with_marks(export))
    type_in(tmp_path / "out", {"RD A_12": {"adjustment": "-1"}})
    written, pages, said = run(None, with_marks(export))
    assert written == with_marks(export, "4", "4", "5")
    assert set(pages) == {f"{each}feedback.html" for each in folders[:2]}
    assert "4 out of 10" in pages[f"{folders[0]}feedback.html"]
    assert "Gone_13" in listed(said, upload.NO_ROW)


@pytest.mark.parametrize("name", ["Team C-Cy Day", "Day Cy", "cday Cy Day", "Participant"])
def test_a_participants_own_folder_on_moodle_is_still_theirs(run, no_essay, name):
    export = "Identifier,Full name,Group,Grade,Maximum grade\nParticipant 12,Cy Day,Team C,?,10\n"
    files = {f"{name}_12_assignsubmission_file/q.ipynb": no_essay}
    assert run(files, with_marks(export))[0] == with_marks(export, "5")


ANN = "Ann Lee_4711_assignsubmission_file/q.ipynb"


def test_a_participant_who_was_renamed_after_the_download_gets_their_mark(run, no_essay):
    export = MOODLE.export.replace("4711,Ann Lee", "4711,Ann Kim")
    assert run({ANN: no_essay}, with_marks(export))[0] == with_marks(export, "5")


def test_a_correction_in_a_translated_worksheet_gets_a_date_that_moodle_reads(
    run, no_essay, tmp_path
):
    date = '"Montag, 2. März 2026, 09:15"'
    export = (
        "ID,Name,Status,Bewertung,Bestwertung,Geändert (Abgabe),Geändert (Bewertung),Kommentar\n"
        "Teilnehmer/in4711,Ann Lee,Abgegeben,{},10,{date},{},\n"
        "Teilnehmer/in4712,Bo Ray,Abgegeben,3,10,{date},{date},\n"
    )
    assert run({ANN: no_essay}, export.format("", "-", date=date))[0] == export.format(
        5, "-", date=date
    )
    type_in(tmp_path / "out", {"Ann Lee_4711": {"adjustment": "1"}})
    written = run(None, export.format(5, date, date=date))[0]
    time = datetime.fromtimestamp(int((tmp_path / "export.csv").stat().st_mtime), UTC)
    assert written == export.format(6, time.isoformat(), date=date)


def test_a_worksheet_with_marks_that_are_not_ours_is_held(run, no_essay):
    export = with_marks(MOODLE.export, "9.00")
    written, pages, said = run({ANN: no_essay}, export)
    assert (written, pages) == (export, {}) and '--column "Grade"' in said
    assert run(None, export, "--column", "Grade")[0] == with_marks(MOODLE.export, "5")


def test_marks_that_moodle_would_skip_are_named(run, no_essay, tmp_path):
    blank = with_marks(MOODLE.export)
    run({ANN: no_essay}, blank)
    type_in(tmp_path / "out", {"Ann Lee_4711": {"adjustment": "-7"}})
    written, _, said = run(None, blank)
    assert written == with_marks(MOODLE.export, "0")
    assert listed(said, upload.ZERO) == ["Ann Lee_4711"]
    for typed in ({"adjustment": "6"}, {"confirm": "yes"}):
        type_in(tmp_path / "out", {"Ann Lee_4711": typed})
        written, _, said = run(None, blank)
    assert written == blank and listed(said, upload.TOO_HIGH) == ["Ann Lee_4711 (11 out of 10.00)"]


def test_a_mark_that_equals_the_platforms_maximum_is_filled_in(run, no_essay, tmp_path):
    blank = with_marks(MOODLE.export)
    run({ANN: no_essay}, blank)
    type_in(tmp_path / "out", {"Ann Lee_4711": {"adjustment": "5"}})
    assert run(None, blank)[0] == with_marks(MOODLE.export, "10")
