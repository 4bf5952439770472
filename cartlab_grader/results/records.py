"""What grading found for one student, kept on disk so that a run can be taken up again."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.shared import Student

# Format 1 lacks `key` and every field after it.
FORMAT = 2


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:10]


def tests_digest(assignment: Assignment) -> str:
    return digest(
        *((each.source, each.points) for each in assignment.questions if not each.written)
    )


def key_of(student: str) -> str:
    """Return a name for the student that no file system or spreadsheet will change."""
    return "s" + digest(student)


def save(path: Path, content: str | bytes) -> None:
    """Write a file whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
    draft.replace(path)


@dataclass(frozen=True)
class Record:
    """A student's automatic marks by test, with hints and errors by cell, and their answers.

    The student sees `note`. The remarks, on the run and on the files, are for the instructor.
    `written` has the cells to show for each written question, and `tests` is a digest of the
    tests that gave the marks.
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

    def save(self, out: Path) -> None:
        save(out / "records" / f"{self.key}.json", json.dumps(asdict(self), indent=1))


def load_records(out: Path, assignment: str) -> dict[str, Record]:
    """Return the records of earlier runs, by key."""
    records = {}
    for path in (out / "records").glob("s*.json"):
        try:
            fields = json.loads(path.read_bytes())
            if fields["format"] > FORMAT:
                raise RuntimeError(
                    f"A newer cartlab wrote {out}. Upgrade, or choose another --out."
                )
            identity = Student(**fields.get("identity", {"name": fields["student"]}))
            records[path.stem] = Record(**fields | {"key": path.stem, "identity": identity})
        except (ValueError, KeyError, TypeError):
            raise ValueError(f"{path} is damaged. Delete it to grade that student again.") from None
        if (other := records[path.stem].assignment) != assignment:
            raise ValueError(f"{out} holds the grades of {other}. Choose another --out.")
    return records
