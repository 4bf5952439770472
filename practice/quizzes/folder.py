"""Writing a run's files, without losing those of an earlier run."""

from itertools import count
from pathlib import Path

from cartlab.course.files import write_whole


def write_run(folder: Path, files: dict[str, bytes]) -> Path | None:
    """Write the files. If the folder holds others of these names, return where they were moved."""
    earlier = [folder / name for name in files if (folder / name).exists()]
    kept = None
    # A zip file holds the time, so it differs even when the questions are the same.
    if any(file.suffix != ".zip" and file.read_bytes() != files[file.name] for file in earlier):
        kept = next(path for k in count(1) if not (path := folder / f"earlier-{k}").exists())
        kept.mkdir()
        for file in earlier:
            file.rename(kept / file.name)
    for name, content in files.items():
        write_whole(folder / name, content)
    return kept
