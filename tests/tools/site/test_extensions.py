"""What the site's extensions make of cells and of pages, without a build."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from tools.site.cells import prepare_cells
from tools.site.search import sections
from tools.site.wrapping import text_of, with_hanging_lines


def test_a_trees_questions_join_the_alt_text_of_its_figure():
    figure = new_output("display_data", {}, metadata={"labels": ["", "Decision tree: a ≤ 1."]})
    cell = new_code_cell(outputs=[figure], metadata={"mystnb": {"image": {"alt": "A stump."}}})
    [cell] = prepare_cells([cell])
    assert cell.metadata.mystnb["image"]["alt"] == "A stump. Decision tree: a ≤ 1."


def test_only_a_solutions_own_code_moves_into_its_fold():
    text = new_markdown_cell("<details>Why</details>", metadata={"tags": ["solution"]})
    own = new_code_cell("own", metadata={"tags": ["solution", "hide-cell"]})
    cells = prepare_cells([text, own, new_code_cell("later")])
    shown = "".join("".join(cell.source for cell in cells).split("\n"))
    assert shown == '<div class="tag_solution"><details>Whyown</details></div>later'
    assert own.metadata.tags == []


def test_the_search_gives_away_no_folded_answer():
    body = '<section id="a"><h2>A</h2><p>Why?</p><details><p>Because.</p></details></section>'
    assert [section["paragraphs"] for section in sections("page", body)] == [["Why?"]]


@pytest.mark.parametrize(
    ("language", "text", "indents"),
    [
        ("ipython3", "if a &lt; b:  # why\n\n    c\n", [0, 4]),
        ("myst-ansi", "a sentence\n  and a branch\n", [0, 2]),
        ("myst-ansi", "name  value\nrecall  0.5\n", []),
    ],
)
def test_lines_wrap_unless_they_are_a_table_and_no_text_changes(language, text, indents):
    start = f'<div class="output highlight-{language} notranslate"><div class="highlight"><pre>'
    page = with_hanging_lines(f"{start}{text}</pre></div></div>")
    assert [int(part[0]) for part in page.split("--indent:")[1:]] == indents
    assert text_of(page) == text_of(text)
