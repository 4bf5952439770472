"""A student's copy of the course in a real JupyterLab, with a live kernel."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from uuid import uuid4

import nbformat
import pytest
from playwright.sync_api import expect

from cartlab.course.copying import copy_course
from cartlab.course.edition import FIRST_PAGE
from cartlab.explore.explorer import LIVE_NOTE
from cartlab.explore.workbench import STILL_NOTE
from tests.support.book import ROOT
from tests.support.lab import SOLUTIONS

EXPLORER = """import cartlab as cl
labels = ["$5 to $9", "<b>x</b>", "$5 to $9", "<b>x</b>"]
cl.explore.threshold(labels, [1, 2, 3, 4], positive="<b>x</b>")"""
CHOICE = """from cartlab.explore import Explorer, Panel, Slider
sliders = [Slider("Data", ["spam", "<b>x</b>"]), Slider("n", [1, 2])]
Explorer("E", sliders, [Panel("P", lambda ax, data, n: None)], lambda *all: {"v": "%s %s" % all})"""
TABLES = """import cartlab as cl
import pandas as pd
from IPython.display import HTML
labels = ["$5 to $9", "<b>x</b>"] * 4
X = pd.DataFrame({"$5 to $9 <b>x</b>": [0, 1] * 4})
tree = cl.ClassificationTree().fit(X, labels)
display(cl.ConfusionMatrix.from_labels(labels, labels, positive="<b>x</b>"))
display(tree.rules(), cl.permutation_importance(tree, X, labels))
display(tree.to_text(), tree.explain(X.iloc[0]), tree.feature_importances_)
HTML("<p id='control'>$5 to $9</p>")"""
WORKBENCHES = """import cartlab as cl
X, y = [[0, 0], [1, 1], [2, 0]], ["ham", "spam", "ham"]
display(cl.explore.counts(cl.ConfusionMatrix(tp=1, fn=2, fp=3, tn=4)), cl.explore.plane(X, y))
cl.explore.tree(cl.ClassificationTree().fit(X, y))"""
MARKUP = r"\{\w+\}|[`$]|\*\*|\]\(|::|</?[a-z]+[ >]|\|-|(?:^|\n)#+ "


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """Start JupyterLab on a copy of the course. Yield the folder and the server's description."""
    tmp_path = tmp_path_factory.mktemp("lab")
    copy_course(tmp_path / "my-course")
    # An installation puts this file in place, but a checkout may be newer than its installation.
    (settings := tmp_path / "JUPYTER_CONFIG_DIR/jupyter_server_config.d").mkdir(parents=True)
    shutil.copy(ROOT / "cartlab/course/server.json", settings)
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    environment = os.environ | {name: str(tmp_path / name) for name in folders}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    options += ["--LabApp.extension_manager=readonly", "--LabApp.news_url="]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    command = [sys.executable, "-m", "jupyterlab", "my-course", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            yield tmp_path / "my-course", started(server, tmp_path / "JUPYTER_RUNTIME_DIR")
        finally:
            server.terminate()


def started(server, folder):
    """Wait for the server, and return its address, its token and the page that it opens."""
    for _ in range(1500):
        assert server.poll() is None, "JupyterLab stopped"
        # The page that opens the browser is written after the server's description.
        if opener := next(folder.glob("jpserver-*-open.html"), None):
            about = json.loads(next(folder.glob("jpserver-*.json")).read_text(encoding="utf-8"))
            return about | {"opener": opener.as_uri()}
        time.sleep(0.2)
    raise TimeoutError("JupyterLab did not start")


def visit(lab, page, name):
    """Open a notebook in a workspace of its own, and wait for its kernel."""
    _, about = lab
    page.goto(f"{about['url']}lab/workspaces/{uuid4().hex}/tree/{name}?token={about['token']}")
    # The toolbar's indicator says "idle" from the start, when a request to run is still dropped.
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")


def choose(page, menu, item):
    page.locator("#jp-MainMenu").get_by_text(menu, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def save(page, path):
    with page.expect_response(lambda r: r.request.method == "PUT" and path.name in r.url):
        choose(page, "File", "Save Notebook")


def run(lab, page, name, code):
    """Open a new notebook of one cell, and run it."""
    folder, _ = lab
    assert not (folder / f"{name}.ipynb").exists(), "it would have another test's kernel"
    kernel = {"name": "python3", "display_name": "Python 3"}
    cells = [nbformat.v4.new_code_cell(code)]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, folder / f"{name}.ipynb")
    visit(lab, page, f"{name}.ipynb")
    page.locator(".jp-Notebook .cm-content").first.press("Control+Enter")


def test_the_threshold_explorer_redraws_from_the_keyboard_and_from_a_typed_value(lab, page, faults):
    run(lab, page, "explorer", EXPLORER)
    counts, picture = page.locator(".cartlab-readout dd"), page.locator(".cartlab-view img").first
    expect(counts.first).to_have_text("1")
    assert counts.all_inner_texts()[:4] == ["1", "1", "1", "1"]  # TP, FN, FP and TN at 3
    name, value = (
        page.locator(".cartlab-readout dt").first.bounding_box(),
        counts.first.bounding_box(),
    )
    assert (name["x"], name["width"]) == (value["x"], value["width"])  # one above the other
    before = picture.get_attribute("src")
    page.locator(".jp-OutputArea").get_by_role("slider").press("ArrowLeft")
    expect(counts.first).to_have_text("2")
    assert counts.all_inner_texts()[:4] == ["2", "0", "1", "1"]
    assert picture.get_attribute("src") != before
    box = page.locator(".jp-OutputArea").get_by_role("textbox")
    box.fill("1")
    box.press("Enter")
    expect(counts.nth(2)).to_have_text("2")
    assert counts.all_inner_texts()[:4] == ["2", "0", "2", "0"]
    assert [fault for fault in faults if fault.startswith("outside")] == []


def test_keys_on_an_explorers_controls_do_not_reach_the_notebook(lab, page):
    run(lab, page, "choice", CHOICE)
    output, shown = page.locator(".jp-OutputArea"), page.locator(".cartlab-readout dd")
    expect(shown).to_have_text("spam 1")
    output.get_by_role("button", name="<b>x</b>").press("Enter")
    expect(shown).to_have_text("<b>x</b> 1")
    for control in (output.get_by_role("slider"), output.get_by_role("button", name="spam")):
        for key in "abmrddx":
            control.press(key)
    output.get_by_role("slider").press("ArrowRight")
    expect(shown).to_have_text("<b>x</b> 2")
    assert page.locator(".jp-Cell").count() == page.locator(".jp-CodeCell").count() == 1
    with page.expect_response(
        lambda response: response.request.method == "PUT" and "choice.ipynb" in response.url
    ):
        page.keyboard.press("Control+s")
    expect(output.get_by_text(LIVE_NOTE)).to_be_visible()


def test_a_stored_workbench_is_still_until_it_is_trusted_or_run(lab, page):
    folder, _ = lab
    code = """import cartlab as cl
bench = cl.explore.plane([[0, 0], [1, 0], [2, 0], [3, 0]], ["$5 to $9"] * 2 + ["</script>"] * 2)"""
    exec(code, names := {})
    stored = nbformat.v4.new_output("display_data", {"text/html": names["bench"].page()})
    cell = nbformat.v4.new_code_cell(f"{code}\nbench", outputs=[stored])
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel})
    nbformat.write(notebook, folder / "stored.ipynb")
    visit(lab, page, "stored.ipynb")

    output, score = page.locator(".jp-OutputArea-output"), page.locator(".wb-score")
    assert output.inner_text().strip() == STILL_NOTE
    assert output.get_by_role("img").evaluate("e => e.decode().then(() => e.naturalWidth)") > 300

    page.keyboard.press("Control+Shift+C")
    page.locator(".lm-CommandPalette-input").fill("Trust Notebook")
    page.locator(".lm-CommandPalette-item").filter(has_text="Trust Notebook").click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(score).to_have_text("0 cuts: 2 errors on 4 points.")
    # These keys are also JupyterLab's own, with which it would leave the cell or edit it.
    for key in ("ArrowRight", "ArrowUp", "ArrowLeft", "ArrowRight", "Enter"):
        page.get_by_role("application", name="The plane").press(key)
    expect(score).to_have_text("1 cut: 0 errors. CART: 0 errors.")
    assert output.locator(".wb-key button").all_inner_texts() == ["$5 to $9", "</script>"]

    page.locator(".jp-Notebook .cm-content").first.press("Control+Enter")
    expect(score).to_have_text("0 cuts: 2 errors on 4 points.")


def test_keys_in_a_workbench_leave_the_cells_alone_and_ctrl_s_saves(lab, page):
    run(lab, page, "keys", WORKBENCHES)
    expect(page.locator(".cartlab-workbench")).to_have_count(3)
    keys = [*"rmabddx", "ArrowDown", "Control+Backspace", "Control+Enter", "Alt+Enter"]
    for part in ("select", "[type=range]", "[type=text]", "button", ".wb-map", "g[tabindex='0']"):
        page.locator(f".cartlab-workbench {part}").first.focus()
        for key in keys:
            page.keyboard.press(key)
        assert page.locator(".cartlab-workbench :focus").count() == 1, part
    page.locator(".wb-plane .wb-note").click()  # This part takes no focus of its own.
    for key in keys:
        page.keyboard.press(key)
    with page.expect_response(lambda r: r.request.method == "PUT" and "keys.ipynb" in r.url):
        page.get_by_role("button", name="Keep cut").press("Control+s")
    cells = nbformat.read(lab[0] / "keys.ipynb", as_version=4).cells
    assert [(cell.source, cell.get("execution_count")) for cell in cells] == [(WORKBENCHES, 1)]


def test_a_solutions_figure_is_drawn_inside_its_fold(lab, page):
    folder, _ = lab
    copies = [nbformat.read(path, as_version=4) for path in sorted(folder.glob("0*.ipynb"))]
    cell = next(c for copy in copies for c in copy.cells if "<img alt=" in c.source)
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata=copies[0].metadata)
    nbformat.write(notebook, folder / "solution.ipynb")
    visit(lab, page, "solution.ipynb")
    page.locator(".jp-Notebook summary").click()
    figure = page.locator(".jp-Notebook details img").first
    assert figure.evaluate("e => e.decode().then(() => e.naturalWidth)") > 300


def test_labels_stay_text_in_results(lab, page):
    run(lab, page, "tables", TABLES)
    # Unprotected, the same label is typeset. Once it has been, MathJax has had its turn.
    expect(page.locator("#control mjx-container")).to_be_attached()
    *results, _ = page.locator(".jp-OutputArea-output").all()
    assert len(results) == 6
    for result in results:
        assert result.locator("b, mjx-container").count() == 0, result.text_content()
        assert "$5 to $9" in result.text_content() and "<b>x</b>" in result.text_content()


def test_the_browser_opens_at_a_first_page_that_leads_to_chapter_1(lab, page):
    page.goto(lab[1]["opener"])
    expect(page.get_by_role("heading", name="Start here")).to_be_in_viewport()
    assert FIRST_PAGE in page.url
    page.get_by_role("link", name="chapter 1").first.click()
    expect(page.get_by_role("heading", name="1. The confusion matrix")).to_be_in_viewport()


def test_links_arrive_at_sections_whatever_their_titles_hold(lab, page):
    visit(lab, page, "appendix/glossary.ipynb")
    page.get_by_role("link", name="R", exact=True).click()
    expect(page.get_by_role("heading", name=re.compile("^R¶?$"))).to_be_in_viewport()
    for sign in "%(,":
        page.get_by_role("tab", name="glossary.ipynb").click()
        link = page.get_by_role("link", name=re.compile(f"^Chapter 3: .*[{sign}]")).last
        title = link.text_content().removeprefix("Chapter 3: ")
        link.click()
        expect(page.get_by_role("heading", name=title)).to_be_in_viewport()


def test_no_markup_is_shown_as_text(lab, page):
    folder, _ = lab
    # JupyterLab draws only the cells near the window, so the pages are joined into one cell.
    names = ("api", "cart", "getting-started", "glossary", "practice")
    books = [nbformat.read(folder / f"appendix/{name}.ipynb", as_version=4) for name in names]
    text = "\n\n".join(cell.source for book in books for cell in book.cells)
    cell = nbformat.v4.new_markdown_cell(f"{text}\n\nA fault to find: {{ref}}, then $x$")
    nbformat.write(
        nbformat.v4.new_notebook(cells=[cell], metadata=books[0].metadata),
        folder / "appendix/joined.ipynb",
    )
    visit(lab, page, "appendix/joined.ipynb")
    shown = page.locator(".jp-RenderedMarkdown")
    expect(shown.locator("p").last.locator("mjx-container")).to_be_attached()
    shown.locator("code").evaluate_all("all => all.forEach(code => code.remove())")
    assert re.findall(MARKUP, shown.inner_text()) == ["{ref}"]


def test_a_chapter_is_run_saved_reopened_and_edited(lab, page, capsys):
    folder, about = lab
    path = folder / "06-classification-trees.ipynb"
    cells = nbformat.read(ROOT / "chapters" / path.name, as_version=4).cells
    code = [cell for cell in cells if "hide-cell" in cell.metadata.get("tags", [])]
    printed = [out.text.strip() for cell in code for out in cell.outputs if "text" in out]
    secrets = [*printed, *(max(cell.source.splitlines(), key=len) for cell in code)]
    explorer = page.locator(".jp-CodeCell").first
    workbench = page.locator(".jp-CodeCell", has=page.locator(".cartlab-workbench")).first
    folds = page.locator(".jp-Notebook summary")

    def seen():
        # JupyterLab draws cells one by one, and one that is not there yet gives nothing away.
        expect(folds).to_have_count(sum(cell.source.count("<summary>") for cell in cells))
        text = page.locator(".jp-Notebook").inner_text()
        return [secret for secret in secrets if secret in text]

    def opened():
        visit(lab, page, path.name)
        # Otherwise the browser lays out only the cells near the window.
        page.add_style_tag(content=".jp-Cell { content-visibility: visible !important }")
        explorer.scroll_into_view_if_needed()
        expect(explorer.locator(".jp-RenderedImage img")).to_be_visible()
        assert explorer.get_by_role("slider").count() == 0
        workbench.scroll_into_view_if_needed()
        # It is a picture at first, and live once Jupyter trusts the notebook.
        expect(workbench.locator(".jp-OutputArea :is(img, button)").first).to_be_visible()
        assert seen() == []

    opened()
    choose(page, "Run", "Run All Cells")
    expect(page.locator(".jp-CodeCell .jp-InputPrompt").last).to_have_text(re.compile(r"\d"))
    assert seen() == []
    explorer.scroll_into_view_if_needed()
    expect(explorer.get_by_role("slider")).to_be_visible()
    before = path.read_bytes()
    save(page, path)
    expect(explorer.get_by_role("slider")).to_be_visible()
    copy_course(folder)
    assert path.read_bytes() != before and "Skipped" not in capsys.readouterr().out

    sessions, token = f"{about['url']}api/sessions", {"token": about["token"]}
    for session in page.request.get(sessions, params=token).json():
        assert page.request.delete(f"{sessions}/{session['id']}", params=token).ok
    opened()
    for fold in folds.all():
        fold.click()
    assert printed and seen() == secrets

    answer = page.locator(".jp-CodeCell", has_text="Try the exercise here.").last
    answer.scroll_into_view_if_needed()
    answer.locator(".cm-content").press("7")
    save(page, path)
    edited = path.read_bytes()
    copy_course(folder)
    assert f"Skipped {path.name}" in capsys.readouterr().out and path.read_bytes() == edited


def test_the_lab_draws_the_readers_tree_and_gives_the_program(lab, page):
    # One cell holds the program here, so only the notebook may run its last line.
    last = "__import__('cartlab.lab').lab.compare() if 'get_ipython' in globals() else None"
    run(lab, page, "own-cart", "\n".join([*SOLUTIONS, last]))
    output = page.locator(".jp-OutputArea")
    expect(output).to_contain_text("the same as cartlab's")
    expect(output.locator(".wb-leaf")).to_have_count(10)
    with page.expect_download() as download:
        output.get_by_role("button", name="Download my program").click()
    assert SOLUTIONS[-1] in download.value.path().read_text(encoding="utf-8")
