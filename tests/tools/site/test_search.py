"""Search leads to the teaching, also when the site is opened from its folder."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.book import PAGES, SOURCES

GLOSSARY = "chapters/appendix/glossary"
FIRST_THREE = """queries => queries.map(query => {
    Search.output.replaceChildren();
    Search.query(query);
    return [...Search.output.children].slice(0, 3).map(result =>
        [result.querySelector("a").textContent, result.querySelector("p").textContent]);
})"""


def glossary_names():
    """Yield (name, term) for each term of the glossary and each of its translations."""
    text = (SOURCES / f"{GLOSSARY}.md").read_text(encoding="utf-8")
    for entry in text.split("\n### ")[1:]:
        term, translations = entry.split("\n\n")[:2]
        yield term, term
        for names in re.findall(r">([^<]+)</span>", translations):
            yield from ((name, term) for name in re.split(", |、", " ".join(names.split())))


@pytest.fixture
def search(page, site):
    def search(words):
        page.goto(f"{(site / 'search.html').as_uri()}?q={words}")
        expect(page.locator("p.search-summary")).to_contain_text("found")
        return page.locator("ul.search li")

    return search


def test_the_search_box_leads_to_the_section_that_teaches_a_term(page, visit, faults):
    visit(PAGES[0])
    expect(page.locator(".search-button-field:visible")).to_have_count(1)
    page.locator(".search-button-field:visible").click()
    page.locator("input[type=search]:visible").fill("harmonic mean")
    page.keyboard.press("Enter")
    page.locator("ul.search a[href*='01-confusion-matrix.html#']").first.click()
    expect(page.locator("section:target")).to_contain_text("harmonic mean")
    assert faults == []


def test_each_term_is_among_the_first_three_results_in_each_language(page, search):
    names = list(glossary_names())
    assert len(names) > 1000
    search("recall")
    results = page.evaluate(FIRST_THREE, [name for name, _ in names])
    missed = [
        (name, term)
        for (name, term), found in zip(names, results, strict=True)
        if f"Glossary › {term}" not in [title.replace("’", "'") for title, _ in found]
    ]
    assert missed == []
    # The first two are the entry and the section that teaches it. A later one may be a table's row.
    assert [text for found in results for _, text in found[:2] if len(text) < 20] == []
    assert [text for found in results for _, text in found if re.search(r"\\[a-z(]", text)] == []


@pytest.mark.parametrize(
    ("words", "chapter"),
    [
        ("twoing", "05-"),
        ("Type I error", "02-"),
        ("Type I errors", "02-"),
        ("missing values", "09-"),
        ("재현율", "01-"),
        ("혼동행렬", "01-"),
        ("混淆", "01-"),
        ("剪枝", "08-"),
    ],
)
def test_the_chapter_that_teaches_a_term_is_the_first_chapter_found(words, chapter, search, faults):
    link = search(words).locator("a:not([href*='appendix/'])").first
    assert re.match(rf"chapters/{chapter}.*\.html#.", link.get_attribute("href"))
    assert faults == []


@pytest.mark.parametrize(
    ("words", "term"),
    [
        ("what is recall", "Recall"),
        ("What are surrogate splits?", "Surrogate split"),
        ("how do I calculate entropy", "Entropy"),
        ("재현율은", "Recall"),
        ("재현율이란 무엇인가요", "Recall"),
        ("什麼是召回率", "Recall"),
        ("χ²", "Chi-squared"),
        ("χ2 test", "Chi-squared"),
    ],
)
def test_a_question_an_ending_or_a_symbol_finds_the_term(words, term, search, faults):
    assert search(words).locator("a").first.inner_text().startswith(f"Glossary › {term}")
    assert faults == []


@pytest.mark.parametrize("word", ["constructor", "__proto__", "hasOwnProperty", "?"])
def test_a_name_that_javascript_knows_is_a_word_like_any_other(word, search, faults):
    search(word)
    assert faults == []


def test_a_word_is_not_reduced_to_another_word(search):
    assert all("twoing" in text.lower() for text in search("twoing").all_inner_texts())


def test_a_search_that_finds_nothing_says_so_and_stays_text(page, search, faults):
    assert search("<img src=zzyzx>").count() == 0
    expect(page.locator("p.search-summary")).to_contain_text("Nothing was found")
    assert faults == []
