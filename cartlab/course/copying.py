"""Write the chapters and the student homework into a folder of the student's own."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path

from cartlab.course.edition import copy_name, student_edition
from cartlab.course.files import write_whole

PACKAGE = Path(__file__).resolve().parent

# The checksums of each file as it was written, which tell an old release from a student's changes.
# "files" is of the bytes, and "texts" is of what `text_checksum` reads. "begun" lists the
# texts that a run was about to write, so that the next run knows them if that one was stopped.
LEDGER = ".cartlab-copy.json"
# The ledgers of release 1.0.0 have no "texts". These are the ones that they would have had.
FIRST_TEXTS = PACKAGE / "texts-1.0.0.json"

PRIVATE_REGION = re.compile(rb"BEGIN (SOLUTION|HIDDEN TEST|MARK SCHEME)")


def book_folder() -> Path:
    """Return the folder of chapters. A wheel carries one; a clone has its own."""
    for book in (PACKAGE / "chapters", PACKAGE.parents[1] / "chapters"):
        if book.is_dir():
            return book
    raise ValueError("This installation has no chapters. Install cartlab again.")


def is_leaked(path: Path, book: Path) -> bool:
    """Tell whether this is a backup or an export of a homework's source, left by an old release."""
    if path.parent != book / "homework":
        return False
    is_export = path.suffix in (".py", ".html", ".pdf") and path.with_suffix(".ipynb").exists()
    is_backup = ".ipynb" in path.name and path.suffix != ".ipynb"
    return is_export or is_backup or bool(PRIVATE_REGION.search(path.read_bytes()))


def course_files(book: Path, folder: Path) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the content of each file that belongs in the student's folder."""
    for path in sorted(book.rglob("*")):
        name = path.relative_to(book)
        if not path.is_file() or any(part.startswith((".", "__")) for part in name.parts):
            continue
        if name.parts[0] == "lectures":
            continue
        if is_leaked(path, book):
            print(f"Left out {name.as_posix()}: it is not meant for students.")
            continue
        copied = copy_name(path, book).relative_to(book)
        yield copied.as_posix(), student_edition(path, book)
        # Release 1.0.0 copied pages as Markdown, and the notebooks of that release link to them.
        if copied != name and (folder / name).exists():
            yield name.as_posix(), f"This page is now {copied.name}, in this folder.\n".encode()


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def text_checksum(content: bytes) -> str:
    """Return a checksum of what a person writes in a notebook, or of all of any other file.

    Jupyter changes the outputs and the metadata by itself, and adds an empty cell at the end.
    """
    try:
        cells = [
            [cell["cell_type"], "".join(cell["source"]), cell["metadata"].get("tags", [])]
            for cell in json.loads(content)["cells"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError):
        return checksum(content)
    return checksum(json.dumps([cell for cell in cells if cell[1]]).encode())


def read_ledger(path: Path) -> tuple[dict[str, str], dict[str, str], list[list[str]]]:
    try:
        ledger = json.loads(path.read_bytes())
        return dict(ledger["files"]), dict(ledger.get("texts", {})), list(ledger.get("begun", []))
    except (OSError, ValueError, KeyError, TypeError):
        return {}, {}, []  # without it, every file that differs counts as the student's


def copy_course(folder: Path) -> None:
    """Write each file that is missing or out of date, and name those that the student changed."""
    book = book_folder()
    if folder.resolve().is_relative_to(book):
        raise ValueError(f"{folder} holds the originals. Choose another folder, such as my-course.")
    files, texts, begun = read_ledger(folder / LEDGER)
    first_texts = json.loads(FIRST_TEXTS.read_bytes())
    written, course = 0, dict(course_files(book, folder))
    ledger = {"format": 1, "files": files, "texts": texts}
    begun += [[name, text_checksum(latest)] for name, latest in course.items()]
    write_whole(folder / LEDGER, json.dumps(ledger | {"begun": begun}))
    for name, latest in course.items():
        target = folder / name
        current = target.read_bytes() if target.exists() else None
        text = None if current is None else text_checksum(current)
        if current is not None and not (
            checksum(current) == files.get(name)
            or text == texts.get(name, first_texts.get(name))
            or [name, text] in begun
        ):
            print(f"Skipped {name}: yours differs. Rename it and copy again to get a fresh one.")
            continue
        # A notebook that was run keeps its outputs until there is a new version of it.
        is_latest = checksum(latest) == files.get(name) and text == text_checksum(latest)
        if current != latest and not is_latest:
            write_whole(target, latest)
            written += 1
        files[name], texts[name] = checksum(latest), text_checksum(latest)
    write_whole(folder / LEDGER, json.dumps(ledger))
    print(f'Wrote {written} of {len(course)} files. Open them with: jupyter lab "{folder}"')
