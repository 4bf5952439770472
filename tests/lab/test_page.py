"""The lab on the built site. Python is slow to start, so one reader does all that needs it."""

import subprocess
import sys
from types import SimpleNamespace

import nbformat
import pytest
from playwright.sync_api import expect

from cartlab.lab.edition import starter
from tests.lab.attempts import MISTAKES, RIGHT_WAYS, edited
from tests.support import looks
from tests.support.book import PHONE, ROOT, open_page, unavailable
from tests.support.lab import NAME, SOLUTIONS, Reader
from tools.site import lab

KEEP_WORKER = """window.Worker = class extends Worker {
    constructor(...options) { super(...options); window.newestWorker = this; } }"""
# Asks the page's own worker, since typing each attempt would take minutes.
VERDICTS = """async requests => {
    const found = [];
    for (const request of requests) await new Promise(done => {
        let verdict;
        newestWorker.onmessage = ({data}) => {
            verdict ??= data.news?.headline ? data.news : data.failed;
            if (data.done || data.failed) done(found.push(verdict));
        };
        newestWorker.postMessage(request);
    });
    return found;
}"""
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
FORBIDDEN = """const refuse = Storage.prototype.getItem;
Storage.prototype.setItem = Storage.prototype.getItem = function (key) {
    if (key.startsWith("cartlab")) throw new DOMException("", "SecurityError");
    return refuse.call(this, key);
}"""


@pytest.fixture(scope="module")
def live(site):
    if not (site / "_static/lab/lab.js").exists():
        unavailable("The site was built without npm. Install Node.js, and run `make book`.")


@pytest.fixture
def reader(live, page, visit, faults):
    """A reader at the open page, for whom Python never finishes loading."""
    page.context.route("**/worker.js", lambda it: it.fulfill(content_type="text/javascript"))
    visit(NAME)
    yield Reader(page)
    assert faults == []


def is_ready(page):
    expect(page.locator(".lab-start")).to_contain_text("Python is ready")


class TestOneReader:
    @pytest.fixture(scope="class")
    @staticmethod
    def started(live, new_page, address):
        """A reader who has typed step 1, reloaded, and started Python. With what was fetched."""
        with new_page(faults := []) as page:
            asked = []
            page.context.on("request", lambda request: asked.append(request.url.split("/")[-1]))
            page.add_init_script(KEEP_WORKER)
            open_page(page, address, NAME)
            reader, before = Reader(page), list(asked)
            reader.write(1, SOLUTIONS[0])
            page.reload()
            page.get_by_role("button", name="Start Python").click()
            expect(page.get_by_role("progressbar", name="Loading Python")).to_be_visible()
            reader.write(2, "# typed while loading")
            is_ready(page)
            yield SimpleNamespace(reader=reader, before=before, asked=asked, faults=faults)

    @pytest.fixture
    def reader(self, started):
        yield started.reader
        assert started.faults == []

    def test_python_loads_only_when_the_reader_starts(self, started, reader):
        assert "pyodide.asm.wasm" in started.asked
        assert not any("pyodide" in name or "worker" in name for name in started.before)
        assert [reader.code(1), reader.code(2)] == [SOLUTIONS[0], "# typed while loading"]
        expect(reader.page.get_by_role("progressbar")).to_be_hidden()

    def test_the_whole_lab_with_a_wrong_answer_and_a_loop(self, reader, tmp_path):
        page = reader.page
        wrong = reader.check(2, SOLUTIONS[1].replace("1 - squares", "squares")).inner_text()
        assert all(part in wrong for part in ("gini(y)", "0.32", "0.68", "Subtract it from 1"))
        assert "Go back to step 2 first" in reader.check(3).inner_text()

        loop = SOLUTIONS[1].replace("squares = 0", "while True: print('<img src=x>')")
        stopped = reader.check(2, loop)
        assert "loop does not end" in stopped.inner_text() and reader.code(2) == loop
        assert "<img src=x>" in stopped.inner_text() and stopped.locator("img").count() == 0
        expect(reader.section(2).locator(".lab-faulty")).to_contain_text("while True")
        returned = reader.check(2, "def gini(y):\n    return '`<b id=bold>`'")
        assert "<b id=bold>" in returned.inner_text() and page.locator("#bold").count() == 0

        reader.unfold(2, "Solution")
        page.once("dialog", lambda question: question.accept())
        reader.button(2, "Use this solution").click()
        assert "Step 2 is right" in reader.result(reader.section(2)).inner_text()
        for step, code in list(enumerate(SOLUTIONS, start=1))[2:]:
            result = reader.check(step, code)
            assert f"Step {step} is right" in result.inner_text()
            expect(result.locator(".wb-points, .lab-line").first).to_be_attached()
        assert page.locator(".lab-progress .lab-passed").count() == len(SOLUTIONS)
        result.get_by_role("slider", name="Alpha").press("Home")
        expect(result.locator(".wb-leaf")).to_have_count(31)
        assert "the same as cartlab's" in reader.compare().inner_text()

        reader.download().save_as(program := tmp_path / "my_cart.py")
        assert "\n\n\n".join(SOLUTIONS) in program.read_text(encoding="utf-8")
        printed = subprocess.check_output([sys.executable, "-IS", program], text=True)
        assert "A new email is spam" in printed

        reader.check(9, SOLUTIONS[8].replace('"right"', '"rigth"'))
        page.set_viewport_size(PHONE)
        page.emulate_media(color_scheme="dark")
        assert looks.problems(page) == {} and looks.serious(page) == {}

    def test_pyodide_names_the_same_mistakes_as_cpython(self, reader):
        """Its version of Python is newer, and words some errors differently."""
        # One step more than the attempt, with no code, ends the check before any picture.
        attempts = [each[:3] for each in [*MISTAKES, *RIGHT_WAYS]]
        sources = [[*edited(*each)[: each[0]], "1 / 0"] for each in attempts]
        found = reader.page.evaluate(VERDICTS, [{"asked": len(s), "sources": s} for s in sources])
        for (step, _, new, words), report in zip(MISTAKES, found, strict=False):
            assert report["step"] == step and words in report["headline"] + report["advice"], new
        right = zip(RIGHT_WAYS, found[len(MISTAKES) :], strict=True)
        assert [new for (step, _, new), report in right if report["step"] != step + 1] == []

    def test_a_loop_that_python_cannot_stop_ends_the_worker_and_another_starts(self, reader):
        endless = "def class_counts(y):\n    return sum(range(10**15))"
        reader.write(1, endless)
        stopped = reader.check(2).inner_text()
        assert "step 1 first. Your code was stopped" in stopped and reader.code(1) == endless
        assert "Step 1 is right" in reader.check(1, SOLUTIONS[0]).inner_text()


def test_the_keyboard_indents_undoes_and_leaves_the_editor(reader):
    page, keys = reader.page, reader.page.keyboard
    address = page.url
    reader.write(1, "def f(y):")
    keys.type("\nif y:\nreturn 1 / 2")
    assert reader.code(1) == "def f(y):\n    if y:\n        return 1 / 2"
    assert reader.editor(1).locator(".tok-keyword").all_inner_texts() == ["def", "if", "return"]
    keys.press("Shift+Tab")
    assert reader.code(1).endswith("\n    return 1 / 2")
    reader.button(1, "Indent more").click()
    assert reader.code(1).endswith("\n        return 1 / 2")
    keys.press("ArrowRight")
    keys.press("ControlOrMeta+z")
    assert not reader.code(1).endswith("\n        return 1 / 2")
    keys.press("Escape")
    expect(reader.button(1, "Check")).to_be_focused()
    assert page.url == address


def test_reset_asks_first_and_no_code_is_lost_by_back_or_in_another_tab(reader):
    page = reader.page
    assert reader.code(8) == starter(SOLUTIONS[7])
    (other := Reader(page.context.new_page())).page.goto(page.url)
    reader.write(3, "# mine")
    expect(other.editor(3)).to_have_text("# mine")
    page.goto("about:blank")
    page.go_back()
    assert reader.code(3) == "# mine"
    for answer, code in [("dismiss", "# mine"), ("accept", starter(SOLUTIONS[2]))]:
        page.once("dialog", lambda question, answer=answer: getattr(question, answer)())
        reader.button(3, "Reset").click()
        assert reader.code(3) == code
    reader.button(3, "Undo").click()
    assert reader.code(3) == "# mine"


def test_stored_work_of_the_first_release_opens(reader):
    stored = '{"code": "# kept", "passed": true}'
    reader.page.evaluate("text => localStorage.setItem('cartlab-lab:mean_leaf', text)", stored)
    reader.page.reload()
    assert reader.code(11) == "# kept"
    expect(reader.page.get_by_role("link", name="Step 11, passed")).to_be_visible()


@pytest.mark.parametrize("storage", [FULL, FORBIDDEN], ids=["full", "forbidden"])
def test_the_page_says_when_code_is_not_saved_and_offers_it_as_a_file(reader, storage):
    warning = reader.page.get_by_role("alert").filter(has_text="not being saved")
    expect(warning).to_be_hidden()
    reader.page.evaluate(f"() => {{ {storage} }}")
    reader.write(1, "# precious $& code")
    expect(warning).to_be_in_viewport()
    assert "# precious $& code" in reader.download().path().read_text(encoding="utf-8")


def test_a_failed_download_of_python_is_reported(live, page, visit):
    page.context.route("**/pyodide.asm.wasm", lambda route: route.fulfill(status=404))
    visit(NAME)
    assert "Python did not load" in Reader(page).check(1).inner_text()
    expect(page.get_by_role("button", name="Start Python")).to_be_visible()
    assert page.locator(".lab-passed").count() == 0


def test_from_a_folder_the_page_offers_the_unsolved_notebook(page, site, faults):
    page.goto((site / f"{NAME}.html").as_uri())
    with page.expect_download() as download:
        page.get_by_role("link", name="download the notebook").click()
    cells = nbformat.read(download.value.path(), as_version=4).cells
    assert starter(SOLUTIONS[0]) in [cell.source for cell in cells]
    assert page.locator(".lab-step").count() == 0 and faults == []


def test_no_other_page_has_the_labs_files_and_the_search_has_no_solution(live, site):
    pages = [path for path in site.rglob("*.html") if "_static/lab/" in path.read_text("utf-8")]
    assert pages == [site / f"{NAME}.html"]
    search = (site / "_static/search-sections.js").read_text(encoding="utf-8")
    assert "def class_counts(y)" in search and "counts.get(label" not in search
    credits = (site / "_static/lab/licences.txt").read_text(encoding="utf-8")
    assert "Mozilla Public License" in credits and "@codemirror/view" in credits


def test_without_npm_the_page_says_what_is_missing_and_nothing_warns(tmp_path, caplog):
    app = SimpleNamespace(srcdir=tmp_path, outdir=tmp_path / "html")
    text = [(ROOT / f"{NAME}.ipynb").read_text(encoding="utf-8")]
    with caplog.at_level("INFO"):
        lab.prepare(app, NAME, text)
    assert [(each.levelname, "npm" in each.message) for each in caplog.records] == [("INFO", True)]
    assert "needs npm" in text[0] and "download the notebook" in text[0]
    assert [file.name for file in (tmp_path / "html/_static/lab").iterdir()] == ["lab.css"]
