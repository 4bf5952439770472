"""Sort a download by student, and find each student's notebook among their files."""

import errno
import io
import json
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cartlab_grader.notebooks.assignment import Assignment, Cell
from cartlab_grader.notebooks.recognise import recognise
from cartlab_grader.platforms import INDEX_FILES, platform_of
from cartlab_grader.platforms.files import Entry, Ungradable, in_folder, in_zip
from cartlab_grader.platforms.students import identify, plain_name, upload_time
from cartlab_grader.shared import MachineFault, Student

MOST_NOTEBOOKS = 50


@dataclass(frozen=True)
class Submission:
    """One student's files, and what the name at the top of each says about the student."""

    files: list[Entry] = field(default_factory=list)
    owners: dict[str, Student] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.files)

    @property
    def student(self) -> Student:
        return max(self.owners.values(), key=lambda each: (bool(each.uid), bool(each.feedback)))


class Choice(NamedTuple):
    """The notebook to grade, its cells, and what the instructor should know of the other files."""

    file: Entry
    cells: list[Cell]
    remarks: list[str]


def unwrapped(found: list[Entry], is_zip: bool) -> list[Entry]:
    """Look inside the one folder that holds everything, unless that folder is one student's."""
    tops = {entry.parts[0] for entry in found}
    inside = [replace(entry, parts=entry.parts[1:]) for entry in found if entry.parts[1:]]
    if len(tops) != 1 or platform_of(tops.pop()):
        return found
    handed_in = [entry for entry in inside if entry.has(".ipynb") or entry.has(".zip")]
    is_download = any(platform_of(entry.parts[0]) for entry in inside)
    return inside if is_download or (is_zip and len(handed_in) > 1) else found


def by_student(found: list[Entry], known: Iterable[Student]) -> dict[str, Submission]:
    owners = identify(found, known)
    names: dict[tuple[str, str], str] = {}
    submissions: dict[str, Submission] = defaultdict(Submission)
    for entry in sorted(found, key=str):
        top = entry.parts[0]
        is_loose = entry.open and len(entry.parts) == 1 and top not in owners
        is_work = entry.has(".ipynb") or entry.has(".zip")
        if is_loose and not is_work and (owners or top in INDEX_FILES):
            print(f"Ignored {top!r}, which is no student's work", file=sys.stderr)
            continue
        for student in owners.get(top) or [Student(plain_name(entry))]:
            name = names.setdefault((student.platform, student.uid or student.name), student.name)
            submissions[name].files.append(entry)
            submissions[name].owners[top] = replace(student, name=name)
    return submissions


@contextmanager
def open_class(
    path: Path, zip_encoding: str, known: Iterable[Student] = ()
) -> Iterator[dict[str, Submission]]:
    """Give each student's files in the folder or zip at `path`. `known` are from other batches."""
    if path.is_dir():
        yield by_student(unwrapped(list(in_folder(path)), is_zip=False), known)
        return
    try:
        archive = zipfile.ZipFile(path, metadata_encoding=zip_encoding)
    except (FileNotFoundError, zipfile.BadZipFile):
        raise ValueError(f"{path} is not a folder or a complete zip of submissions.") from None
    except (UnicodeDecodeError, LookupError):
        raise ValueError(
            f"The names in {path} are not in the encoding {zip_encoding}. For a zip made on "
            "Windows, try --zip-encoding cp949 (Korean), cp950 or gbk (Chinese), or cp437."
        ) from None
    with archive:
        yield by_student(unwrapped(list(in_zip(archive)), is_zip=True), known)


@contextmanager
def reading(entry: Entry, problems: list[Ungradable]) -> Iterator[None]:
    """Blame the file for whatever goes wrong: a damaged one can fail in any number of ways."""
    try:
        yield
    except Ungradable as problem:
        problems.append(problem)
    except Exception as error:
        # The system's errors have numbers. A damaged zip's have none, or that of a bad position.
        is_system = isinstance(error, OSError) and error.errno not in (None, errno.EINVAL)
        if is_system or isinstance(error, MemoryError):
            raise MachineFault(f"This machine could not read {entry}: {error!r}") from error
        reason = (
            f"{entry} cannot be read. It is empty, cut short or damaged, or it is another kind of "
            "file with this name. Save the notebook again in Jupyter, and hand in that file."
        )
        problems.append(Ungradable("unreadable", reason))


def notebooks_among(files: Iterable[Entry], problems: list[Ungradable]) -> Iterator[Entry]:
    """Yield a student's notebooks, and last those in a zip of the student's own."""
    yield from (entry for entry in files if entry.has(".ipynb"))
    for entry in (each for each in files if each.has(".zip")):
        inside = []
        with reading(entry, problems):
            inside = list(in_zip(zipfile.ZipFile(io.BytesIO(entry.read())), f"{entry}/"))
        yield from (each for each in inside if each.has(".ipynb"))


def is_worked(assignment: Assignment, copy: Choice) -> bool:
    return any(cell.source.strip() not in assignment.texts for cell in copy.cells)


def narrowed(assignment: Assignment, copies: list[Choice]) -> list[Choice]:
    """Leave out untouched copies, earlier uploads, and a zip's copy of a file that is beside it."""
    copies = [each for each in copies if is_worked(assignment, each)] or copies[:1]
    times = [upload_time(each.file) for each in copies]
    if all(times) and len(set(times)) > 1:
        last = max(filter(None, times))
        copies = [each for each, time in zip(copies, times, strict=True) if time == last]
        copies[0].remarks.append(f"The last of {len(set(times))} uploads was graded: {last}.")
    return copies[:1] + [
        each
        for each in copies[1:]
        if ".zip/" not in str(each.file).lower() or each.cells != copies[0].cells
    ]


def choose_notebook(assignment: Assignment, files: Iterable[Entry]) -> Choice:
    """Return the student's one copy of the assignment. Other files beside it cost nothing."""
    copies, count = [], 0
    problems: list[Ungradable] = []
    for count, entry in enumerate(notebooks_among(files, problems), start=1):
        if count > MOST_NOTEBOOKS:
            reason = f"There are more than {MOST_NOTEBOOKS} notebooks."
            problems.insert(0, Ungradable("too large", reason))
            break
        with reading(entry, problems):
            if cells := recognise(assignment, json.loads(entry.read())["cells"]):
                copies.append(Choice(entry, cells, []))
    copies = narrowed(assignment, copies)
    if len(copies) > 1:
        names = ", ".join(str(each.file) for each in copies)
        raise Ungradable("several notebooks", f"Only one of these can be graded: {names}.")
    if problems and not (copies and is_worked(assignment, copies[0])):
        raise problems[0]
    if not count:
        found = [f"{each} is not a notebook." for each in islice(files, 3)]
        raise Ungradable("no notebook", " ".join(["No .ipynb file was handed in.", *found]))
    if not copies:
        raise Ungradable("wrong notebook", f"No notebook here is a copy of {assignment.name}.")
    copies[0].remarks.extend(f"Another file was not graded: {each.args[1]}" for each in problems)
    return copies[0]
