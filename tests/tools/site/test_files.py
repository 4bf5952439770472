"""What the site's folder holds: whole links and no secrets."""

import zipfile
from functools import cache
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

from tests.support.book import PAGES, ROOT, SOURCES, each
from tests.support.leaks import SOURCES as ASSIGNMENTS
from tests.support.leaks import leaks


class Outline(HTMLParser):
    """The anchors of a page, and the addresses that it refers to."""

    def __init__(self, path):
        super().__init__()
        self.anchors, self.links = {""}, []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.anchors |= {value for name, value in attributes if name == "id"}
        self.links += [value for name, value in attributes if name in ("href", "src") and value]


outline = cache(Outline)


def broken_links(path):
    broken = []
    for link in map(urlsplit, outline(path).links):
        if link.scheme:
            continue
        target = (path.parent / unquote(link.path)).resolve() if link.path else path
        anchor = unquote(link.fragment)
        if not target.is_file() or (anchor and anchor not in outline(target).anchors):
            broken.append(link.geturl())
    return broken


@each(PAGES)
def test_every_link_within_the_site_arrives(name, site):
    assert broken_links(site / f"{name}.html") == []


def test_a_broken_link_is_noticed(tmp_path):
    path = tmp_path / "page.html"
    links = ["#here", "page.html#here", "#gone", "gone.html"]
    path.write_text("".join(f'<a id="here" href="{link}">' for link in links), encoding="utf-8")
    assert broken_links(path) == ["#gone", "gone.html"]


def test_the_site_has_the_pages_of_the_contents_and_no_others(site):
    pages = {path.relative_to(site).with_suffix("") for path in site.rglob("*.html")}
    pages = {page.as_posix() for page in pages if page.parts[0] not in ("_static", "_modules")}
    decks = {f"chapters/lectures/{number:02}" for number in range(1, 9)}
    assert pages - {"index", "search", "genindex"} == set(PAGES) | decks


def test_github_pages_is_told_not_to_run_jekyll(site):
    """Jekyll drops the folders whose names start with an underscore, such as _static."""
    assert (site / ".nojekyll").is_file()


def published(site):
    """Yield the name and text of each file that comes from the book and not from its theme."""
    for path in site.rglob("*"):
        name = path.relative_to(site)
        if path.suffix == ".whl":
            with zipfile.ZipFile(path) as wheel:
                for member in wheel.namelist():
                    yield name / member, wheel.read(member).decode(errors="replace")
        elif path.is_file() and name.parts[0] not in ("_static", "_images"):
            yield name, path.read_text(encoding="utf-8", errors="replace")


def test_no_solution_or_hidden_test_is_published(site):
    files = dict(published(site))
    assert ASSIGNMENTS and any(name.match("*.whl/cartlab/cart.py") for name in files)
    assert {name: found for name, text in files.items() if (found := leaks(text))} == {}
    # Sphinx publishes any file that a page links to.
    private = {path.read_bytes() for path in (ROOT / "homework").rglob("*") if path.is_file()}
    linked = [path for path in site.glob("_downloads/*/*") if path.read_bytes() in private]
    assert linked == []


def test_no_page_shows_where_it_was_built(site):
    places = (f"{SOURCES}/chapters", f"{ROOT}/cartlab", "site-packages/", "/ipykernel_")
    assert [name for name, text in published(site) if any(p in text for p in places)] == []
