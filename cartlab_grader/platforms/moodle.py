"""Moodle, as its source has it: in mod/assign, classes/downloader.php, gradingtable.php,
feedback/offline/ and feedback/file/importziplib.php.

It translates its headings, so a column may be known only by its place.
"""

import re
import unicodedata

from cartlab_grader.platforms.gradebook import NAMES, NUMBER, Gradebook
from cartlab_grader.platforms.platform import Platform
from cartlab_grader.shared import Student


def as_folder(name: str) -> str:
    """Return a name without what Moodle may drop or change when it names a folder."""
    return re.sub(r"""&?amp;|[\s_&<>"`|':\\/]""", "", unicodedata.normalize("NFC", name))


def words(name: str) -> set[str]:
    return {as_folder(word) for word in re.split(r"[\s_,-]", name.casefold())} - {""}


class Moodle(Platform):
    name = "Moodle"
    files = (r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:(?P<upload>file_?)|.*)",)
    id_column = "Identifier"
    sign = "Grade"
    id_prefix = r"\D+"
    mark_column = "Grade"
    feedback = "{name}_{id}_assignsubmission_{upload}/feedback.html"
    advice = "Upload gradebook.csv first, since Moodle skips a row that changed after the export."
    takes_extra = False
    may_skip_zero = True  # the importer for several markers does

    def translated_ids(self, rows: list[list[str]]) -> list[int]:
        """In any language, each row below the header starts with one word and a number."""
        starts = {re.sub(r"\d+$", "0", row[0].strip()) for row in rows[1:] if any(row)}
        if len(rows[0]) <= 4 or len(starts) != 1 or rows[0][0][-1:].isdecimal():
            return []
        return [0] if re.fullmatch(r"\D+0", starts.pop()) else []

    def name_in(self, gradebook: Gradebook, row: int) -> str:
        has_heading = gradebook.columns(NAMES)
        return super().name_in(gradebook, row) if has_heading else gradebook.cell(row, 1)

    def total_columns(self, gradebook: Gradebook) -> list[int]:
        return super().total_columns(gradebook) or [gradebook.column + 1]

    def mark_columns(self, gradebook: Gradebook) -> dict[int, str]:
        """In any language the grade is just before the maximum, which is the same in every row."""
        if named := super().mark_columns(gradebook):
            return named
        places = range(len(gradebook.header))
        values = [{gradebook.cell(row, i) for row in gradebook.students} for i in places]
        numeric = [all(re.fullmatch(f"({NUMBER})?", cell) for cell in each) for each in values]
        is_maximum = [numeric[i] and len(values[i]) == 1 and "" not in values[i] for i in places]
        return {i: "" for i in places[:-1] if numeric[i] and is_maximum[i + 1]}

    def has_no_teams(self, gradebook: Gradebook) -> bool:
        """Only a worksheet in English shows it, by having no column Group."""
        return bool(gradebook.columns(self.sign)) and not gradebook.columns("Group")

    def team_rows(self, student: Student, gradebook: Gradebook) -> set[int]:
        """A team's folder has the group's name and ID, and the worksheet has only the name."""
        name = as_folder(student.name.rpartition("_")[0])
        is_english = gradebook.columns(self.sign)
        for column in gradebook.columns("Group") if is_english else range(2, gradebook.column):
            cells = {row: gradebook.cell(row, column) for row in gradebook.students}
            rows = {row for row, cell in cells.items() if as_folder(cell) == name}
            if name and len({cells[row] for row in rows}) == 1:
                return rows
        return set()

    def rows_of(self, student: Student, gradebook: Gradebook) -> tuple[set[int], bool]:
        """The number may be a group's, so the folder must also have the participant's name."""
        own, found = words(student.name.rpartition("_")[0]), set()
        is_solo = self.has_no_teams(gradebook)
        for row in super().rows_of(student, gradebook)[0]:
            name = words(gradebook.names[row])
            hidden = words(gradebook.cell(row, gradebook.id_columns[0]).rstrip("0123456789"))
            is_theirs = name and (name <= own or own <= name or (is_solo and name & own))
            if is_theirs or (hidden and hidden <= own):
                found.add(row)
        return found, False

    def other_cells(self, gradebook: Gradebook, row: int) -> dict[int, str]:
        """Moodle cannot read back a translated date, and then skips a row that has a grade.

        The grade's date is the last one. With the time of the export in its place, Moodle still
        skips a grade that has changed since.
        """
        if gradebook.columns(self.sign):
            return {}
        for column in reversed(range(gradebook.column + 2, len(gradebook.header))):
            cells = (gradebook.cell(each, column) for each in gradebook.students)
            if all(re.fullmatch(r"-|(?=.*\d{4})(?=.*\d[:.h]\s?\d\d).{10,60}", c) for c in cells):
                time = gradebook.saved.isoformat(timespec="seconds")
                return {} if gradebook.cell(row, column) == "-" else {column: time}
        return {}

    def page_name(self, student: Student, gradebook: Gradebook, row: int) -> str:
        """Moodle reads the number as it wrote it: a group's for team work, or a participant's.

        So for a file that it did not name, a name can be made only where there are no teams.
        """
        if student.platform == self.name:
            return student.feedback
        if not self.has_no_teams(gradebook):
            return ""
        fields = {"name": gradebook.names[row] or "Participant", "id": min(gradebook.ids(row))}
        return self.student(fields).feedback
