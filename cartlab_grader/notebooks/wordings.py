"""Every wording in which an assignment was handed out, since students keep the one they got.

The file is a list of releases, oldest first. A release lists its cells in order, each as its name,
its type and its text. The text is left out where the release before had the same.
"""

import json
from pathlib import Path

from cartlab.course.files import write_whole

FILE_NAME = ".wordings.json"
FORMAT = 1

Release = list[tuple[str, str, str]]


def read_releases(path: Path) -> list[Release]:
    """Return the releases in that file, with every text filled in."""
    if not path.exists():
        return []
    releases = []
    texts: dict[str, str] = {}
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise RuntimeError(f"A newer cartlab wrote {path}. Upgrade cartlab.")
        for cells in stored["releases"]:
            texts |= {name: text[0] for name, _, *text in cells if text}
            releases.append([(name, kind, texts[name]) for name, kind, *_ in cells])
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{path} is damaged. Restore it from version control.") from None
    return releases


def add_release(path: Path, release: Release) -> None:
    """Add a release to the file, unless it is there already."""
    releases = read_releases(path)
    if release in releases:
        return
    blocks = []
    for before, cells in zip([[], *releases], [*releases, release], strict=True):
        lines = (json.dumps(cell[:2] if cell in before else cell) for cell in cells)
        blocks.append("[\n" + ",\n".join(lines) + "\n]")
    text = f'{{"format": {FORMAT}, "releases": [{", ".join(blocks)}]}}\n'
    write_whole(path, text)
