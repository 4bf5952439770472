"""What a reader takes away from the site, whether it is served or opened from its folder."""

import re
import zipfile

import pytest

import cartlab
from cartlab.course.edition import student_edition
from tests.support.book import CHAPTERS, PAGES, SOURCES


@pytest.fixture(params=["served", "from its folder"])
def front(request, site, address):
    return address if request.param == "served" else site.as_uri()


def save(page, link):
    with page.expect_download() as download:
        link.click()
    return download.value


def test_each_notebook_to_download_is_the_one_that_cartlab_copy_writes(site):
    for name in PAGES:
        [source] = SOURCES.glob(f"{name}.*")
        download = (site / "_sources" / source.relative_to(SOURCES)).read_bytes()
        if source.suffix == ".ipynb":
            assert download == student_edition(source, SOURCES / "chapters"), name
            assert b"cartlab-explorer" not in download  # the site's stored frames
        else:
            assert download == source.read_bytes(), name


def test_the_download_button_saves_the_notebook(page, front, site, faults):
    page.goto(f"{front}/{CHAPTERS[0]}.html")
    page.locator(".dropdown-download-buttons > button").click()
    saved = save(page, page.locator("a.btn-download-source-button"))
    notebook = site / "_sources" / f"{CHAPTERS[0]}.ipynb"
    assert saved.suggested_filename == notebook.name
    assert saved.path().read_bytes() == notebook.read_bytes()
    assert faults == []


def test_getting_started_gives_the_wheel_that_its_commands_name(page, front):
    page.goto(f"{front}/chapters/appendix/getting-started.html")
    saved = save(page, page.locator("article a[href$='.whl']"))
    name = f"cartlab-{cartlab.__version__}-py3-none-any.whl"
    assert saved.suggested_filename == name
    assert set(re.findall(r"cartlab-\S+\.whl", page.locator("article").inner_text())) == {name}
    with zipfile.ZipFile(saved.path()) as wheel:
        for chapter in CHAPTERS:
            source = SOURCES / f"{chapter}.ipynb"
            assert wheel.read(f"cartlab/course/{chapter}.ipynb") == source.read_bytes()
