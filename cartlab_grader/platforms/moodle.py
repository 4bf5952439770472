"""Moodle, as its source has it: in mod/assign/feedback, offline/importgradeslib.php and
file/importziplib.php. It translates its headings, so a column may be known only by its place."""

import re

from cartlab_grader.platforms.gradebook import NAMES, NUMBER, Gradebook
from cartlab_grader.platforms.platform import Platform
from cartlab_grader.shared import Student


class Moodle(Platform):
    name = "Moodle"
    files = (r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:(?P<upload>file_?)|.*)",)
    id_column = "Identifier"
    sign = "Grade"
    id_prefix = r"\D+"
    mark_column = "Grade"
    feedback = "{name}_{id}_assignsubmission_{upload}/feedback.html"
    advice = "Upload gradebook.csv first, since Moodle skips a row that changed after the export."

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

    def page_name(self, student: Student, gradebook: Gradebook, row: int) -> str:
        """The worksheet has all that the name needs, even for a file that Moodle did not name."""
        fields = {"name": gradebook.names[row] or "Participant", "id": min(gradebook.ids(row))}
        return student.feedback or self.student(fields).feedback
