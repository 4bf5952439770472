"""What a platform must say about itself, and the rules that hold unless it says otherwise."""

import re

from cartlab_grader.platforms.files import Entry
from cartlab_grader.platforms.gradebook import NAMES, TOTALS, Gradebook
from cartlab_grader.shared import Student

Fields = dict[str, str]
Owners = dict[str, list[Student]]


class Platform:
    """One platform's rules. Each is a regular expression for a whole name, unless it says not."""

    name: str
    # A file or folder at the top of a download. Its groups are the student's `id` and `name`, the
    # `time` of the upload, `late`, and `upload`, which the name of a feedback file must repeat.
    files: tuple[str, ...]
    # The heading of the export's column that holds the `id`, and of another that marks its header.
    id_column: str
    sign: str
    id_prefix = "#"  # what the export puts before an `id`
    # The heading of an assignment's column, perhaps with its `title` and its `total`.
    mark_column: str
    # A template for the name of a page in feedback.zip, if the platform takes such a zip.
    feedback = ""
    time_format = ""  # for strptime
    advice = ""  # printed with the files to upload
    may_skip_zero = False  # on import
    takes_extra = True  # whether it imports a mark above the maximum

    def identify(
        self, names: dict[str, Fields], files: list[Entry], known: list[Student]
    ) -> Owners:
        """Return whose each of this platform's `names` is. `known` are from other batches."""
        return {top: [self.student(fields)] for top, fields in names.items()}

    def student(self, fields: Fields, separator: str = " ") -> Student:
        """Return the student whom a file's name describes."""
        name, number, upload = fields["name"], fields["id"], fields.get("upload")
        # Canvas and Moodle count the underscores and the numbers in the name of a feedback file.
        safe = re.sub(r"[_/\\]", separator, name)
        safe = f"student{safe}" if safe.isdecimal() else safe
        feedback = self.feedback.format(name=safe, id=number, upload=upload or "file")
        return Student(f"{name}_{number}", self.name, number, [number], feedback)

    def translated_ids(self, rows: list[list[str]]) -> list[int]:
        """Return the columns of identifiers, if this is its export with unknown headings on top."""
        return []

    def name_in(self, gradebook: Gradebook, row: int) -> str:
        """Return the person's name in a row of this platform's export."""
        return " ".join(gradebook.cell(row, each) for each in gradebook.columns(NAMES)).strip()

    def total_columns(self, gradebook: Gradebook) -> list[int]:
        """Return the columns that say what the assignment is marked out of."""
        return gradebook.columns(TOTALS)

    def mark_columns(self, gradebook: Gradebook) -> dict[int, str]:
        """Return the columns that hold an assignment's marks, each with its title if it has one."""
        found = (re.fullmatch(self.mark_column, each.strip(), re.I) for each in gradebook.header)
        return {i: match.groupdict().get("title", "") for i, match in enumerate(found) if match}

    def rows_of(self, student: Student, gradebook: Gradebook) -> tuple[set[int], bool]:
        """Return the rows that may be this platform's student's, and whether only a name says so.

        The gradebook may be another platform's, on which this one's numbers mean nothing.
        """
        return gradebook.with_id(student.ids) if gradebook.platform is self else set(), False

    def team_rows(self, student: Student, gradebook: Gradebook) -> set[int]:
        """Return the rows of a team's members, if `student` is a team. All of them get its mark."""
        return set()

    def other_cells(self, gradebook: Gradebook, row: int) -> dict[int, str]:
        """Return what else must change in a row, by column, for its mark to be imported."""
        return {}

    def page_name(self, student: Student, gradebook: Gradebook, row: int) -> str:
        """Return the name by which the platform knows whose page this is, if it can be made."""
        return student.feedback
