"""A small class as each platform hands it over, with the export of its gradebook.

The names and headings follow the sources that `platforms.py` gives. The people are made up.
"""

from typing import NamedTuple

WORK = "a notebook"


class Download(NamedTuple):
    """`?` in the export is where a mark belongs. `pages` are feedback.zip's names, by student."""

    files: dict[str, object]
    export: str
    pages: dict[str, str]
    absent: str


CANVAS = Download(
    {
        "project_team_1_4717_998877_quiz.ipynb": WORK,
        "project_team_1_4717_998878_quiz.pdf": b"%PDF",
        "leeann_108_text.html": b"<p>See the file.</p>",
        "leeann_108_998880_20231234_quiz.ipynb": WORK,
        "leeann_LATE_109_998990_quiz-1.ipynb": WORK,
    },
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (77),Essay (78),Current Score\n"
    ",,,,,Manual Posting,,\n"
    "    Points Possible,,,,,10.00,5.00,(read only)\n"
    "project_team_1,4717,007,team,A,?,4.50,90\n"
    '"Lee, Ann",108,0012,ann,A,?,EX,\n'
    '"Lee, Ann",109,0013,ann2,B,?,,\n'
    '"Away, Al",110,0014,al,B,,1.00,20\n',
    {
        "project_team_1_4717": "projectteam1_4717_998877_feedback.html",
        "leeann_108": "leeann_108_998880_feedback.html",
        "leeann_109": "leeann_109_998990_feedback.html",
    },
    "Away, Al (110)",
)
MOODLE = Download(
    {
        "Ann Lee_4711_assignsubmission_file/quiz.ipynb": WORK,
        "Ann Lee_4711_assignsubmission_onlinetext/onlinetext.html": b"Hello",
        "Ann Lee_4712_assignsubmission_file/quiz.ipynb": WORK,
        "김민준_4713_assignsubmission_file_/과제.ipynb": WORK,
    },
    "\ufeffIdentifier,Full name,ID number,Status,Grade,Maximum grade,Last modified (grade)\r\n"
    "Participant 4711,Ann Lee,007,Submitted,?,10.00,-\r\n"
    "Participant 4712,Ann Lee,008,Submitted,?,10.00,-\r\n"
    "Participant 4713,김민준,009,Submitted,?,10.00,-\r\n"
    "Participant 4714,Al Away,010,No submission,,10.00,-\r\n",
    {
        "Ann Lee_4711": "Ann Lee_4711_assignsubmission_file/feedback.html",
        "Ann Lee_4712": "Ann Lee_4712_assignsubmission_file/feedback.html",
        "김민준_4713": "김민준_4713_assignsubmission_file_/feedback.html",
    },
    "Al Away (4714)",
)
BLACKBOARD = Download(
    {
        "Quiz_1_j_smith_attempt_2026-03-01-09-15-00_quiz.ipynb": WORK,
        "Quiz_1_j_smith_attempt_2026-03-01-09-15-00.txt": b"Name: Jo Smith (j_smith)\n",
        "Quiz_1_a_smith_attempt_2026-03-01-09-15-00_quiz.ipynb": WORK,
        "Quiz_1_a_smith_attempt_2026-03-02-10-00-00_quiz.ipynb": WORK,
    },
    '"Last Name","First Name","Username","Student ID","Quiz_1 [Total Pts: 10 Score] |31"\n'
    '"Smith","Jo","j_smith","007","?"\n'
    '"Smith","Al","a_smith","008","?"\n'
    '"Smith","Sam","smith","009",""\n',
    {"j_smith": "j_smith.html", "a_smith": "a_smith.html"},
    "Smith Sam (smith)",
)
BRIGHTSPACE = Download(
    {
        "10001-500001 - Ann Lee - Oct 9, 2025 922 AM/quiz.ipynb": WORK,
        "10001-500001 - Ann Lee - Oct 10, 2025 1022 AM/quiz.ipynb": WORK,
        "10002-500001 - Bo Smith-Ray - Oct 10, 2025 1022 PM - quiz.ipynb": WORK,
        "index.html": b"<html>",
    },
    "OrgDefinedId,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:10>,"
    "End-of-Line Indicator\n"
    "#10001,Lee,Ann,?,#\n"
    "#0077,Smith-Ray,Bo,?,#\n"
    "#10002,Away,Al,,#\n",
    {
        "Ann Lee_10001": "10001-500001 - Ann Lee - Oct 10, 2025 1022 AM/feedback.html",
        "Bo Smith-Ray_10002": "10002-500001 - Bo Smith-Ray - Oct 10, 2025 1022 PM/feedback.html",
    },
    "Away Al (10002)",
)
GRADESCOPE = Download(
    {
        "export/submission_1001/quiz.ipynb": WORK,
        "export/submission_1002/quiz.ipynb": WORK,
        "export/submission_metadata.yml": b"submission_1001:\n  :submitters:\n"
        b"  - :name: Ann Lee\n    :sid: 007\n    :email: ann@example.edu\n"
        b"submission_1002:\n  :submitters:\n"
        b"  - :name: Bo Ray\n    :sid: '008'\n    :email: bo@example.edu\n"
        b"  - :name: Cy Day\n    :sid:\n    :email: cy@example.edu\n",
    },
    "Name,SID,Email,Total Score,Max Points,Status\n"
    "Ann Lee,007,ann@example.edu,?,10.0,Ungraded\n"
    "Bo Ray,008,bo@example.edu,?,10.0,Ungraded\n"
    "Cy Day,,cy@example.edu,?,10.0,Ungraded\n"
    "Al Away,7,al@example.edu,,10.0,Missing\n",
    {
        "Ann Lee_007": "Ann Lee_007.html",
        "Bo Ray_008": "Bo Ray_008.html",
        "Cy Day_cy@example.edu": "Cy Day_cy_example_edu-s08a7075147.html",
    },
    "Al Away (7)",
)
DOWNLOADS = {
    "Canvas": CANVAS,
    "Moodle": MOODLE,
    "Blackboard": BLACKBOARD,
    "Brightspace": BRIGHTSPACE,
    "Gradescope": GRADESCOPE,
}


def files_of(download, notebook):
    return {name: notebook if each is WORK else each for name, each in download.files.items()}
