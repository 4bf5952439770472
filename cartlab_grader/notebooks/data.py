"""An assignment's data: the files beside its source notebook that are named in a list."""

import re
from pathlib import Path

from cartlab_grader.notebooks.leaks import Secret, leak_in_file

LIST = "data-files.txt"
EXPORTS = (".py", ".html", ".pdf", ".md", ".tex", ".rst", ".docx", ".bak", ".orig")


def files_beside(source: Path) -> list[Path]:
    beside = sorted(source.parent.glob("[!.]*"))
    return [path for path in beside if path.is_file() and path.name not in (source.name, LIST)]


def names_listed(source: Path) -> list[str]:
    listing = source.with_name(LIST)
    try:
        lines = listing.read_text("utf-8-sig").splitlines() if listing.exists() else []
    except UnicodeError:
        raise ValueError(f"{listing} cannot be read. Save it as UTF-8.") from None
    return sorted({line.strip() for line in lines} - {""})


def why_private(path: Path, source: Path, secrets: list[Secret]) -> str:
    """Say why students must not get this file. Return "" if they may."""
    if leak := leak_in_file(path.read_bytes(), secrets):
        return f"it holds {leak}"
    # The text of a PDF cannot be searched, so the name counts too.
    name = path.name.casefold()
    if name.startswith(source.name.casefold()) or (
        name.startswith(f"{source.stem.casefold()}.") and name.endswith(EXPORTS)
    ):
        return f"it is named like a backup or an export of {source.name}"
    return ""


def data_files(source: Path, given_text: str, secrets: list[Secret]) -> list[Path]:
    """Return the listed files. Refuse a list that leaks, or that lacks what students may need."""
    listing, names = source.with_name(LIST), names_listed(source)
    beside = {path.name: path for path in files_beside(source)}
    for name in names:
        if name not in beside:
            raise ValueError(
                f"{listing} names {name!r}, which is not a data file in that folder. "
                "Put the file there, or correct or delete that line."
            )
        if reason := why_private(beside[name], source, secrets):
            raise ValueError(f"{name} cannot be data: {reason}. Delete its line in {listing}.")

    def is_mentioned(name: str) -> bool:
        return bool(re.search(rf"(?<![\w.-]){re.escape(name)}(?!\.?\w)", given_text))

    # Without a list, nothing shows which of the files students need.
    unlisted = [
        name
        for name, path in beside.items()
        if name not in names
        and (is_mentioned(name) or not listing.exists())
        and not why_private(path, source, secrets)
    ]
    if unlisted:
        lines = "\n".join(unlisted)
        advice = (
            "The notebook mentions each of them. If students do not need one, move it elsewhere."
            if listing.exists()
            else "Leave out any file that students must not get. The list may be empty."
        )
        raise ValueError(
            f"Students get only the data files that are named. Put these lines in {listing}:\n\n"
            f"{lines}\n\n{advice}"
        )
    return [beside[name] for name in names]
