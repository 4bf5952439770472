"""What a reader takes away from the site, whether it is served or opened from its folder."""

import json
import re
import zipfile
from types import SimpleNamespace

import pytest
from sphinx.errors import SphinxError

import cartlab
from cartlab.course.edition import student_edition
from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.notebooks.recognise import recognise
from tests.support.book import CHAPTERS, PAGES, SOURCES
from tools.site.downloads import refuse_leaks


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


def test_the_links_of_a_downloaded_homework_lead_to_sections_of_the_site(page, front, site):
    name = "hw2-curves-and-intervals"
    page.goto(f"{front}/chapters/homework/{name}.html")
    page.locator(".dropdown-download-buttons > button").click()
    saved = save(page, page.locator("a.btn-download-source-button"))
    cells = json.loads(saved.path().read_bytes())["cells"]
    text = "".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    links = re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text)
    assert len(links) > 10 and not any(cell.get("outputs") for cell in cells)
    for address, anchor in links:
        html = (site / address.removeprefix(f"{front}/")).read_text(encoding="utf-8")
        assert not anchor or f'id="{anchor}"' in html, (address, anchor)
    assignment = Assignment.find(SOURCES, "hw2")
    assert recognise(assignment, cells) == assignment.releases[0]  # The grader sees no edit.


def test_a_homework_page_shows_its_tables_and_says_how_to_begin(page, address):
    page.goto(f"{address}/chapters/homework/hw3-impurity-and-growth.html")
    article = page.locator("article")
    assert "odd scan" in article.locator(".cell_output table").first.inner_text()
    assert "download button" in article.locator("blockquote").first.inner_text()
    assert article.get_by_role("link", name="Getting started").is_visible()
    assert not re.search(
        "Error|not begun", " ".join(article.locator(".cell_output").all_inner_texts())
    )
    hint = article.locator("details", has_text="Hint 1").first
    assert not hint.locator("a").first.is_visible()
    hint.locator("summary").click()
    assert hint.locator("a").first.is_visible()


def test_a_source_that_was_left_among_the_chapters_stops_the_build(tmp_path):
    (tmp_path / "chapters" / "homework").mkdir(parents=True)
    app = SimpleNamespace(srcdir=tmp_path)
    (tmp_path / "chapters" / "homework" / "data.csv").write_text("1,2")
    refuse_leaks(app)
    (tmp_path / "chapters" / "homework" / "hw1.ipynb.bak").write_text("{}")
    with pytest.raises(SphinxError, match=r"hw1\.ipynb\.bak.*cartlab release"):
        refuse_leaks(app)
