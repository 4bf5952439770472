"""Each glossary entry has the form that the search reads, and leads to where it is taught."""

import functools
import re
from collections import Counter
from pathlib import Path

import nbformat
import pytest
from myst_parser.mdit_to_docutils.base import default_slugify

BOOK = Path(__file__).parent.parent / "chapters"
GLOSSARY = (BOOK / "appendix" / "glossary.md").read_text(encoding="utf-8")
ENTRIES = dict(re.findall(r"^### (.+)\n\n((?:(?!#).*\n)+)", GLOSSARY, re.MULTILINE))
FORM = re.compile(
    r'<span lang="ko">(?P<ko>[^<]+)</span> · <span lang="zh-Hant">(?P<zh>[^<]+)</span>\n\n'
    r".+\n\n"
    r"(?:\*Also called:\* .+\.\n\n)?"
    r"\[Chapter (?P<number>\d+): (?P<title>.+)\]\(\.\./(?P<file>.+)#(?P<anchor>.+)\)\n+"
)


@functools.cache
def sections(file):
    """Return each anchor's heading and text. A section ends at the next heading of any level."""
    cells = nbformat.read(BOOK / file, as_version=4).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    text = re.sub(r"(?s)<details>.*?</details>", "", text)  # A link opens no answer.
    parts = re.split(r"^#{2,3} (.+)$", text, flags=re.MULTILINE)[1:]
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return {default_slugify(title): (title, f"{title} {body}") for title, body in pairs}


def words(text):
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


@pytest.mark.parametrize("term", ENTRIES)
def test_an_entry_is_translated_and_links_to_a_section_that_holds_its_term(term):
    entry = FORM.fullmatch(ENTRIES[term])
    assert entry, ENTRIES[term]
    assert re.search("[가-힣]", entry["ko"])
    assert re.search("[一-龥]", entry["zh"])
    assert int(entry["file"][:2]) == int(entry["number"])
    title, text = sections(entry["file"])[entry["anchor"]]
    assert entry["title"] == title
    assert re.search(rf"\b{words(term)}(s|es)?\b", words(text))


def test_the_entries_are_in_order_and_each_has_its_own_anchor():
    terms = re.findall(r"^### (.+)", GLOSSARY, re.MULTILINE)
    assert len(terms) > 100
    assert terms == list(ENTRIES) == sorted(terms, key=words)
    assert [name for name, count in Counter(map(words, terms)).items() if count > 1] == []
