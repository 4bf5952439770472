"""Brightspace, as public scripts that read its files have it."""

import re

from cartlab_grader.platforms.gradebook import Gradebook
from cartlab_grader.platforms.platform import Platform
from cartlab_grader.shared import Student


def words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", name.casefold()))


class Brightspace(Platform):
    name = "Brightspace"
    files = (
        r"(?P<upload>(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>(?:(?! - ).)*\d{4}.*?))(?: - .*)?",
    )
    id_column = "OrgDefinedId|Username"
    sign = "End-of-Line Indicator|.* Points Grade.*"
    mark_column = r"(?P<title>.+) Points Grade(?: <.*?(?:MaxPoints:(?P<total>[\d.,]+).*)?>)?"
    feedback = "{upload}/feedback.html"
    time_format = "%b %d, %Y %I%M %p"

    def rows_of(self, student: Student, gradebook: Gradebook) -> tuple[set[int], bool]:
        """The number in a file's name need not be the one that Brightspace exports."""
        if gradebook.platform is not self:
            return set(), False
        own = words(student.name.rpartition("_")[0])
        names = {row: words(name) for row, name in gradebook.names.items()}
        numbered = gradebook.with_id(student.ids)
        if found := {row for row in numbered if not names[row] or names[row] & own}:
            return found, False
        return {row for row, name in names.items() if name == own}, True
