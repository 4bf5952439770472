"""Gradescope, as public scripts that read its files have it."""

from collections import defaultdict

import yaml

from cartlab_grader.platforms.files import Entry, Ungradable
from cartlab_grader.platforms.gradebook import Gradebook
from cartlab_grader.platforms.platform import Fields, Owners, Platform
from cartlab_grader.shared import Student

INDEX = "submission_metadata.yml"


class Gradescope(Platform):
    name = "Gradescope"
    files = (r"submission_\d+",)  # its index file says whose each is
    id_column = "SID|Email"
    sign = "Total Score"
    mark_column = "Total Score"
    advice = "To get the marks into another platform, give that platform's export as --gradebook."

    def identify(
        self, names: dict[str, Fields], files: list[Entry], known: list[Student]
    ) -> Owners:
        doubt = f"Gradescope's {INDEX} is missing, or does not say whose this is."
        owners = {top: [Student(top, doubt=doubt)] for top in names}
        for entry in files:
            if str(entry) == INDEX:
                owners |= submitters(entry)
        return owners

    def rows_of(self, student: Student, gradebook: Gradebook) -> tuple[set[int], bool]:
        return gradebook.with_id(student.ids, public=True), False


def submitters(index: Entry) -> Owners:
    """Return who handed in each submission. A group has several members."""
    students = defaultdict(list)
    try:
        # BaseLoader makes nothing but text, so a student's number keeps its leading zeros.
        for top, submission in yaml.load(index.read(), yaml.BaseLoader).items():
            for person in submission.get(":submitters") or []:
                ids = [person.get(key, "") for key in (":sid", ":email")]
                if ids := [each for each in ids if each not in ("", "~", "null")]:
                    name = f"{person.get(':name', '')}_{ids[0]}"
                    students[top].append(Student(name, Gradescope.name, ids[0], ids))
    except (Ungradable, yaml.YAMLError, AttributeError, TypeError):
        raise ValueError(f"{index} cannot be read. Export the submissions again.") from None
    return students
