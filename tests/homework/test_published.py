"""Nothing under chapters/ or in the wheel holds a solution, a hidden test or a page of docs/."""

import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from cartlab.course.copying import is_leaked
from tests.support.leaks import ROOT, SOURCES, secrets_of, squeeze

BOOK = ROOT / "chapters"


def private_texts():
    """Return the homework's secrets, and the long paragraphs of each page of docs/."""
    pages = (path.read_text("utf-8").split("\n\n") for path in (ROOT / "docs").rglob("*.md"))
    pages = [[text for text in map(squeeze, page) if len(text) > 100] for page in pages]
    return [secret for source in SOURCES for secret in secrets_of(source)], pages


def private_among(files):
    secrets, pages = private_texts()

    def is_private(text):
        # A published page may share a few paragraphs with the manual.
        shared = (sum(each in text for each in page) > 0.9 * len(page) for page in pages if page)
        return any(secret in text for secret in secrets) or any(shared)

    return [name for name, data in files if is_private(squeeze(data.decode(errors="replace")))]


def test_the_search_finds_a_source_and_a_page_of_the_manual():
    paths = [SOURCES[0], ROOT / "docs" / "assignments.md"]
    assert private_among((path, path.read_bytes()) for path in paths) == paths


def test_the_chapters_hold_nothing_private():
    paths = [path for path in BOOK.rglob("*") if path.is_file()]
    assert private_among((path, path.read_bytes()) for path in paths) == []
    assert [path for path in paths if is_leaked(path, BOOK)] == [], "Run `cartlab release`."


@pytest.mark.slow
def test_the_wheel_holds_nothing_private(tmp_path):
    (path,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(path) as wheel:
        names = wheel.namelist()
        assert "cartlab/course/chapters/welcome.md" in names
        assert [name for name in names if "docs" in name.split("/")] == []
        assert private_among((name, wheel.read(name)) for name in names) == []
