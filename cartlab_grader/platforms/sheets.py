"""Read a CSV file that a spreadsheet may have saved."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Sheet:
    """A file's text, and its rows when it is split at `delimiter`."""

    text: str
    delimiter: str
    rows: list[list[str]]


def readings(path: Path, **dialect: Any) -> Iterator[Sheet]:
    """Yield the file as split at each usual delimiter. The right one has the headings you expect.

    Where the decimal mark is a comma, Excel separates by semicolons.
    """
    try:
        text = path.read_bytes().decode("utf-8")
    except FileNotFoundError:
        raise ValueError(f"There is no file {path}.") from None
    except UnicodeDecodeError:
        raise ValueError(f'{path} is not in UTF-8. Export or save it as "CSV UTF-8".') from None
    for delimiter in ",;\t":
        lines = io.StringIO(text.removeprefix("\ufeff"), newline="")
        try:
            rows = list(csv.reader(lines, delimiter=delimiter, **dialect))
        except csv.Error:
            continue
        yield Sheet(text, delimiter, rows)
