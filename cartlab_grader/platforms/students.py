"""Tell whose each file is, by the identifier that the learning platform put in its name."""

import re
import statistics
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import yaml

from cartlab_grader.platforms import platform as platforms
from cartlab_grader.platforms.files import Entry, Ungradable
from cartlab_grader.platforms.platform import BLACKBOARD, CANVAS, GRADESCOPE, Platform, platform_of
from cartlab_grader.shared import Student

Fields = dict[str, str]


def plain_name(entry: Entry) -> str:
    name = entry.parts[0]
    if entry.open and len(entry.parts) == 1:
        name = re.sub(r"(\.ipynb)?\.\w+$", "", name, flags=re.IGNORECASE)
    return re.sub(r"(?<=\S) ?\(\d\)$", "", name)  # a second download of the same file


def upload_time(entry: Entry) -> datetime | None:
    """Return when the file was handed in, if its name says so in a form that we know."""
    with suppress(ValueError):
        if (found := platform_of(entry.parts[0])) and (time := found[1].get("time")):
            return datetime.strptime(re.sub(r" (\d{3}) ", r" 0\1 ", time), found[0].time_format)
    return None


def is_late(entry: Entry) -> bool:
    found = platform_of(entry.parts[0])
    return bool(found and found[1].get("late"))


def numbered(platform: Platform, fields: Fields) -> Student:
    name, number, upload = fields["name"], fields["id"], fields.get("upload")
    # Canvas and Moodle count the underscores and the numbers in the name of a feedback file.
    safe = re.sub(r"[_/\\]", "" if platform is CANVAS else " ", name)
    safe = f"student{safe}" if safe.isdecimal() else safe
    feedback = platform.feedback.format(name=safe, id=number, upload=upload or "file")
    feedback = "" if platform is CANVAS and not upload else feedback
    return Student(f"{name}_{number}", platform.name, number, [number], feedback)


def canvas_students(names: dict[str, Fields], known: list[Student]) -> dict[str, Student]:
    """In `a_1_2000_3000_b`, the name may end with 1, or the student's file begin with 3000."""
    readings = {}
    for top, fields in names.items():
        readings[top] = [fields]
        pattern = r"(.*?_\d+)_([1-9]\d*)_([1-9]\d{3,})_.+"
        other = re.fullmatch(pattern, top)
        if other and other[1] == f"{fields['name']}_{fields['id']}":
            readings[top].append(dict(zip(("name", "id", "upload"), other.groups(), strict=True)))
    sure = [each[0] for each in readings.values() if len(each) == 1]
    # Canvas numbers uploads in order, so those for one assignment are close together.
    typical = statistics.median([int(each["upload"]) for each in sure if each.get("upload")] or [0])
    seen = {each["id"] for each in sure}
    seen |= {each.uid for each in known if each.platform == CANVAS.name and not each.doubt}
    students = {}
    for top, options in readings.items():
        if len(options) > 1:
            near = [each for each in options if typical / 2 < int(each["upload"]) < typical * 2]
            options = [each for each in near or options if each["id"] in seen] or near or options
        student = numbered(CANVAS, options[0])
        if len(options) > 1:
            ids = [each["id"] for each in options]
            doubt = f"The file's name does not show whether the Canvas ID is {' or '.join(ids)}."
            student = replace(numbered(CANVAS, options[len(ids[0]) < 3]), ids=ids, doubt=doubt)
        students[top] = student
    return kept_apart(students)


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


def blackboard_students(
    names: dict[str, Fields], files: list[Entry], known: list[Student]
) -> dict[str, Student]:
    """The title is what the names of the whole class have in common."""
    usernames, students = usernames_in(files), {}
    heads = {each["id"] for each in names.values()}
    heads |= {each.uid for each in known if each.platform == BLACKBOARD.name}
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
        students[top] = Student(name, BLACKBOARD.name, head, ids, doubt="" if is_clear else doubt)
    return students


def gradescope_students(index: Entry) -> dict[str, list[Student]]:
    """Return who handed in each submission. A group has several members."""
    students = defaultdict(list)
    try:
        # BaseLoader makes nothing but text, so a student's number keeps its leading zeros.
        for top, submission in yaml.load(index.read(), yaml.BaseLoader).items():
            for person in submission.get(":submitters") or []:
                ids = [person.get(key, "") for key in (":sid", ":email")]
                if ids := [each for each in ids if each not in ("", "~", "null")]:
                    name = f"{person.get(':name', '')}_{ids[0]}"
                    students[top].append(Student(name, GRADESCOPE.name, ids[0], ids))
    except (Ungradable, yaml.YAMLError, AttributeError, TypeError):
        raise ValueError(f"{index} cannot be read. Export the submissions again.") from None
    return students


def identify(files: list[Entry], known: Iterable[Student] = ()) -> dict[str, list[Student]]:
    """Return whose each name at the top of a download is. A name that no platform gave has none."""
    known = list(known)
    names: dict[Platform, dict[str, Fields]] = defaultdict(dict)
    for top in {entry.parts[0] for entry in files}:
        if found := platform_of(top):
            names[found[0]][top] = found[1]
    doubt = f"Gradescope's {platforms.GRADESCOPE_INDEX} is missing, or does not say whose this is."
    students = {top: Student(top, doubt=doubt) for top in names.pop(GRADESCOPE, {})}
    students |= canvas_students(names.pop(CANVAS, {}), known)
    students |= blackboard_students(names.pop(BLACKBOARD, {}), files, known)
    for platform, tops in names.items():
        students |= {top: numbered(platform, fields) for top, fields in tops.items()}
    owners = {top: [student] for top, student in students.items()}
    for entry in files:
        if str(entry) == platforms.GRADESCOPE_INDEX:
            owners |= gradescope_students(entry)
    return owners
