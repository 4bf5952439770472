"""What grading found for one student, and what the instructor entered. See docs/records.md."""

import hashlib
import json
import os
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from cartlab.course.files import write_whole
from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.results.entries import Entries
from cartlab_grader.shared import Student

FORMAT = 3


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:10]


def tests_digest(assignment: Assignment) -> str:
    return digest(
        *((each.source, each.points) for each in assignment.questions if not each.written)
    )


def key_of(student: str) -> str:
    """Return a name for the student that no file system or spreadsheet will change."""
    return "s" + digest(student)


def is_key(text: str) -> bool:
    return bool(re.fullmatch(r"s[\da-f]{10}", text))


def save(path: Path, content: str | bytes) -> None:
    """Write a file, unless it is already so. A student's text may not be valid Unicode."""
    content = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        if not path.exists() or path.read_bytes() != content:
            write_whole(path, content)
    except PermissionError:
        raise ValueError(
            f"{path} cannot be written. If it is open in a spreadsheet, close it, and try again."
        ) from None


@dataclass(frozen=True)
class Record:
    """A student's automatic marks by test, with hints and errors by cell, and their answers.

    The student sees `note`. The remarks, on the run and on the files, are for the instructor.
    `written` has the cells to show for each written question, and `tests` is a digest of the
    tests that gave the marks. A record from format 1 may not yet know its student's identity.
    `other_numbers` has, by cell, each task's text that gave other numbers than the assignment.
    """

    assignment: str
    student: str
    status: str
    note: str = ""
    file: str = ""
    fingerprint: str = ""
    marks: dict[str, float] = field(default_factory=dict)
    hints: dict[str, str] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    format: int = FORMAT
    key: str = ""
    identity: Student = field(default_factory=lambda: Student(""))
    run_remarks: list[str] = field(default_factory=list)
    file_remarks: list[str] = field(default_factory=list)
    written: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    tests: str = ""
    entries: Entries = field(default_factory=Entries)
    is_from_format_1: bool = False
    other_numbers: dict[str, str] = field(default_factory=dict)

    def save(self, out: Path) -> None:
        save(out / "records" / f"{self.key}.json", json.dumps(asdict(self), indent=1))


def record_files(out: Path) -> dict[str, str]:
    """Return each record's path by key, and no copy that a syncing program or the like has made."""
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(out / "records") as files:
        found = ((file.name.rpartition("."), file.path) for file in files)
        return {key: path for (key, _, end), path in found if end == "json" and is_key(key)}
    return {}


def load_record(path: Path, assignment: str) -> Record:
    out = path.parents[1]
    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] > FORMAT:
            raise RuntimeError(f"A newer cartlab wrote {out}. Upgrade, or choose another --out.")
        identity = Student(**fields.get("identity", {"name": fields["student"]}))
        fields |= {"key": path.stem, "identity": identity}
        fields |= {"entries": Entries.of(fields.get("entries", {}))}
        record = Record(**{"is_from_format_1": fields["format"] == 1} | fields)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ValueError(
            f"{path} is damaged. Move it away, and grade that student again. "
            "What their row of grades.csv holds is kept."
        ) from None
    if record.assignment != assignment:
        raise ValueError(f"{out} holds the grades of {record.assignment}. Choose another --out.")
    return record


def load_records(out: Path, assignment: str) -> dict[str, Record]:
    """Return the records of earlier runs, by key."""
    return {key: load_record(Path(path), assignment) for key, path in record_files(out).items()}
