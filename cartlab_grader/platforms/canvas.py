"""Canvas, as its source has it: lib/content_zipper.rb, lib/gradebook_importer.rb, and
`infer_comment_context_from_filename`."""

import re
import statistics
from collections import defaultdict
from dataclasses import replace

from cartlab_grader.platforms.files import Entry
from cartlab_grader.platforms.gradebook import Gradebook
from cartlab_grader.platforms.platform import Fields, Owners, Platform
from cartlab_grader.shared import Student


class Canvas(Platform):
    name = "Canvas"
    files = (
        r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z\d]{5})_"
        r"(?:(?P<upload>\d+)_.+|(?:text|link)\.html)",
        r"(?P<name>[^/]*?)_(?P<late>LATE|late)_(?P<id>[1-9]\d*)_(?P<upload>[1-9]\d*)_.+",
        r"(?P<name>[^/]*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)_(?:text|link)\.html",
        r"(?P<name>[^/]*?)_(?P<id>[1-9]\d*)_(?P<upload>[1-9]\d{3,})_.+",
    )
    id_column = "ID"
    sign = "Student|LastName"
    mark_column = r"(?P<title>.+) \(\d+\)"
    feedback = "{name}_{id}_{upload}_feedback.html"
    advice = (
        "Canvas may give each page the name of the student's own notebook. Tell the class to "
        "change its ending to .html and open it in a browser."
    )

    def student(self, fields: Fields, separator: str = "") -> Student:
        student = super().student(fields, separator)
        return student if fields.get("upload") else replace(student, feedback="")

    def identify(
        self, names: dict[str, Fields], files: list[Entry], known: list[Student]
    ) -> Owners:
        """In `a_1_2000_3000_b`, the name may end with 1, or the student's file begin with 3000."""
        readings = {}
        for top, fields in names.items():
            readings[top] = [fields]
            pattern = r"(.*?_\d+)_([1-9]\d*)_([1-9]\d{3,})_.+"
            other = re.fullmatch(pattern, top)
            if other and other[1] == f"{fields['name']}_{fields['id']}":
                readings[top].append(
                    dict(zip(("name", "id", "upload"), other.groups(), strict=True))
                )
        sure = [each[0] for each in readings.values() if len(each) == 1]
        # Canvas numbers uploads in order, so those for one assignment are close together.
        typical = statistics.median(
            [int(each["upload"]) for each in sure if each.get("upload")] or [0]
        )
        seen = {each["id"] for each in sure}
        seen |= {each.uid for each in known if each.platform == self.name and not each.doubt}
        students = {}
        for top, options in readings.items():
            if len(options) > 1:
                near = [each for each in options if typical / 2 < int(each["upload"]) < typical * 2]
                options = (
                    [each for each in near or options if each["id"] in seen] or near or options
                )
            student = self.student(options[0])
            if len(options) > 1:
                ids = [each["id"] for each in options]
                doubt = (
                    f"The file's name does not show whether the Canvas ID is {' or '.join(ids)}."
                )
                student = replace(self.student(options[len(ids[0]) < 3]), ids=ids, doubt=doubt)
            students[top] = student
        return {top: [each] for top, each in kept_apart(students).items()}

    def page_name(self, student: Student, gradebook: Gradebook, row: int) -> str:
        return student.feedback if student.uid in gradebook.ids(row) else ""


def kept_apart(students: dict[str, Student]) -> dict[str, Student]:
    """Names such as `ada_2026_1001_hw1` only look like Canvas's, so one number is not enough."""
    names = defaultdict(set)
    for student in students.values():
        names[student.uid].add(student.name)
    doubt = "These names have the same number, and are graded apart: {}."
    return {
        top: replace(each, uid=each.name, doubt=doubt.format(", ".join(sorted(names[each.uid]))))
        if len(names[each.uid]) > 1
        else each
        for top, each in students.items()
    }
