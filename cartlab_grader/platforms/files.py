"""The files in a folder or zip.

Nothing is unpacked. A zip's members are read into memory, up to a limit, so their names never
become paths on this machine.
"""

import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

LARGEST_FILE_MB = 20
CLUTTER = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini")


class Ungradable(Exception):
    """A submission that cannot be run. The arguments are its status and the reason."""


@dataclass(frozen=True)
class Entry:
    """A file among the submissions, or a folder, which has no `open`."""

    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]] | None

    def __str__(self) -> str:
        return "/".join(self.parts)

    def has(self, suffix: str) -> bool:
        # Browsers save notebooks as "hw1.ipynb.json" or "hw1.ipynb.txt".
        name = re.sub(r"\.(json|txt)$", "", self.parts[-1].lower())
        return self.open is not None and name.endswith(suffix)

    def read(self) -> bytes:
        assert self.open
        with self.open() as file:
            content = file.read(LARGEST_FILE_MB * 10**6 + 1)
        if len(content) > LARGEST_FILE_MB * 10**6:
            raise Ungradable("too large", f"{self} is larger than {LARGEST_FILE_MB} MB.")
        return content


def entries(name: str, open: Callable[[], IO[bytes]] | None) -> list[Entry]:
    """Return the entry of that name, or nothing for the clutter that systems leave."""
    # macOS spells Korean syllables letter by letter; NFC joins them again.
    name = unicodedata.normalize("NFC", name.encode("utf-8", "backslashreplace").decode())
    parts = tuple(part for part in name.split("/") if part.strip("."))
    return [Entry(parts, open)] if parts and not any(map(CLUTTER.fullmatch, parts)) else []


def in_folder(folder: Path) -> Iterator[Entry]:
    def open_file(path: Path) -> IO[bytes]:
        return path.open("rb")

    for path in folder.rglob("*"):
        # A link could point at anything that the grader may read.
        is_file = path.is_file() and not path.is_symlink()
        name = path.relative_to(folder).as_posix()
        yield from entries(name, partial(open_file, path) if is_file else None)


def in_zip(archive: zipfile.ZipFile, prefix: str = "") -> Iterator[Entry]:
    def open(member: zipfile.ZipInfo) -> IO[bytes]:
        # Python cannot bound what the other methods of compression expand to.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("it is not compressed in the ordinary way")
        return archive.open(member)

    for member in archive.infolist():
        name = prefix + member.filename.replace("\\", "/")
        yield from entries(name, None if name.endswith("/") else partial(open, member))
