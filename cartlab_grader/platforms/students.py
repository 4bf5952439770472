"""Tell whose each file is, by the identifier that the learning platform put in its name."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from cartlab_grader.platforms import PLATFORMS, platform_of
from cartlab_grader.platforms.files import Entry
from cartlab_grader.platforms.platform import Fields, Owners, Platform
from cartlab_grader.shared import Student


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


def identify(files: list[Entry], known: Iterable[Student] = ()) -> Owners:
    """Return whose each name at the top of a download is. A name that no platform gave has none."""
    known = list(known)
    names: dict[Platform, dict[str, Fields]] = defaultdict(dict)
    for top in {entry.parts[0] for entry in files}:
        if found := platform_of(top):
            names[found[0]][top] = found[1]
    owners: Owners = {}
    for platform in PLATFORMS:
        owners |= platform.identify(names[platform], files, known)
    return owners
