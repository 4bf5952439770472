"""Blackboard, as public scripts that read its files have it."""

import re
from contextlib import suppress

from cartlab_grader.platforms.files import Entry
from cartlab_grader.platforms.gradebook import Gradebook
from cartlab_grader.platforms.platform import Fields, Owners, Platform
from cartlab_grader.shared import Student


class Blackboard(Platform):
    name = "Blackboard"
    # The `id` is the assignment's title and the username, and either may hold underscores.
    files = (r"(?P<id>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5}).*",)
    id_column = "Username"
    sign = r".*\|\d+|Last Access"
    mark_column = r"(?P<title>.+?)(?: \[[^\]\d]*(?P<total>[\d.,]+)?[^\]]*\])? ?\|\d+"
    time_format = "%Y-%m-%d-%H-%M-%S"

    def identify(
        self, names: dict[str, Fields], files: list[Entry], known: list[Student]
    ) -> Owners:
        """The title is what the names of the whole class have in common."""
        usernames, students = usernames_in(files), {}
        heads = {each["id"] for each in names.values()}
        heads |= {each.uid for each in known if each.platform == self.name}
        sure = {head.removesuffix(username) for head, username in usernames.items()}
        for top, fields in names.items():
            head = fields["id"]
            starts = [head[: match.end()] for match in re.finditer("_(?=.)", head)]
            shared = [each for each in starts if all(other.startswith(each) for other in heads)]
            titles = [each for each in starts if each in sure] or shared or starts
            ids = [head.removeprefix(title) for title in titles]
            is_clear = len(ids) == 1 or bool(shared and len(heads) > 1)
            doubt = f"The file's name does not show whether the username is {' or '.join(ids)}."
            name = ids[-1] if is_clear else ids[0]
            students[top] = [Student(name, self.name, head, ids, doubt="" if is_clear else doubt)]
        return students

    def rows_of(self, student: Student, gradebook: Gradebook) -> tuple[set[int], bool]:
        return gradebook.with_id(student.ids, public=gradebook.platform is not self), False


def usernames_in(files: list[Entry]) -> dict[str, str]:
    """Return the username in each receipt that Blackboard adds, by the start of the file's name."""
    usernames = {}
    for entry in files:
        match = re.fullmatch(r"(.+)_attempt_[\d-]+\.txt", str(entry))
        with suppress(Exception):  # without a readable receipt, the names alone usually tell
            first_line = entry.read().decode().splitlines()[0] if match else ""
            username = first_line.strip().rpartition("(")[2].removesuffix(")")
            if match and match[1].endswith(f"_{username}"):
                usernames[match[1]] = username
    return usernames
