"""What students get: look for secrets in it, and write it among the chapters."""

import base64
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import nbformat
from nbgrader import utils

from cartlab.course.files import write_whole
from cartlab_grader.notebooks import data, wordings
from cartlab_grader.notebooks.assignment import STUDENT_COPIES, Assignment, wording_of
from cartlab_grader.notebooks.leaks import leak_in_file, leak_in_text

WITHDRAWN = Path("homework", "withdrawn")


def attached_files(cell: nbformat.NotebookNode) -> Iterator[bytes]:
    for bundle in cell.get("attachments", {}).values():
        for content in map(str, bundle.values()):
            yield content.encode()
            with suppress(ValueError):  # not every type is stored in base 64
                yield base64.b64decode(content)


def leak_problems(assignment: Assignment) -> Iterator[str]:
    """Search the student copy. It has no outputs, and `data_files` searches the data."""
    notebook, secrets = assignment.student_copy, assignment.secrets
    beyond_asserts = [each for each in secrets if not each.is_assert]
    found = {"The notebook's metadata": leak_in_text(as_json(notebook.metadata), secrets)}
    for cell in notebook.cells:
        in_text = beyond_asserts if utils.is_grade(cell) else secrets
        in_files = (leak_in_file(each, secrets) for each in attached_files(cell))
        found |= {
            f"Cell {cell.id}": leak_in_text(cell.source, in_text),
            f"The metadata of cell {cell.id}": leak_in_text(as_json(cell.metadata), secrets),
            f"An attachment of cell {cell.id}": next(filter(None, in_files), ""),
        }
    for place, leak in found.items():
        if leak:
            yield f"{place} would show students {leak}. Remove it there."


def as_json(metadata: dict) -> str:
    return json.dumps(metadata, ensure_ascii=False)


def other_sources(assignment: Assignment) -> list[Path]:
    neighbours = Assignment.find_all(assignment.path.parents[3])
    return [each.path for each in neighbours if each.name != assignment.name]


def clash_problems(assignment: Assignment) -> Iterator[str]:
    """All assignments share one folder, where a file would replace another of the same name."""
    own = [assignment.path, *assignment.data_files]
    for other in other_sources(assignment):
        names = {other.name, *data.names_listed(other)}
        for path in own:
            twin = other.with_name(path.name)
            if path.name in names and twin.exists() and twin.read_bytes() != path.read_bytes():
                yield f"{path} and {twin} differ, and students get one folder. Rename one."


def withdraw(assignment: Assignment, root: Path) -> None:
    """Move out of the chapters each file of an earlier release that is not meant for students."""
    source, others = assignment.path, other_sources(assignment)
    meant = {name for each in [source, *others] for name in [each.name, *data.names_listed(each)]}
    unlisted = {path.name for path in data.files_beside(source)}
    unlisted -= {path.name for each in others for path in data.files_beside(each)}
    for path in sorted((root / STUDENT_COPIES).glob("[!.]*")):
        if path.name in meant or not path.is_file():
            continue
        if path.name in unlisted or data.why_private(path, source, assignment.secrets):
            target = root / WITHDRAWN / path.name
            while target.exists():
                target = target.with_name(f"{target.name}.again")
            target.parent.mkdir(exist_ok=True)
            path.rename(target)
            print(f"Moved {path} to {target}. If it was published, students may have it.")


def write_handout(assignment: Assignment, root: Path) -> Path:
    """Write the student copy and its data, and return the copy's path.

    The copy comes last, so it never exists without its data or the record of its wording.
    """
    target = root / STUDENT_COPIES / assignment.path.name
    record = assignment.path.with_name(wordings.FILE_NAME)
    if target.exists() and not record.exists():  # it was released before wordings were kept
        wordings.add_release(record, wording_of(nbformat.read(target, as_version=4)))
    wordings.add_release(record, wording_of(assignment.student_copy))
    withdraw(assignment, root)
    for path in assignment.data_files:
        write_whole(target.with_name(path.name), path.read_bytes())
    write_whole(target, nbformat.writes(assignment.student_copy) + "\n")
    return target
