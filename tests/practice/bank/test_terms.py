"""A core kind uses no term that its reader may have skipped."""

import json
import re
from functools import cache

import pytest

from practice.bank.drills import WEEKEND, chapter_file, on_site
from tests.practice.on_site import DRILLS

CHAPTERS = sorted({drill.chapter for drill in DRILLS})


@cache
def prose(chapter):
    """Return a chapter's whole text before its summary, and the text of its core."""
    texts = {True: "", False: ""}
    for cell in json.loads(chapter_file(chapter).read_text(encoding="utf-8"))["cells"]:
        text = "".join(cell["source"]) if cell["cell_type"] == "markdown" else ""
        if text.startswith("## Summary"):
            break
        texts["extra" in cell["metadata"].get("tags", [])] += " " + " ".join(text.lower().split())
    return texts[True] + texts[False], texts[False]


@cache
def skipped_terms(chapter):
    """Return the book's bold terms that no core has used, on the shortest way to this chapter."""
    read = [k for k in (WEEKEND if chapter in WEEKEND else CHAPTERS) if k <= chapter]
    known = " ".join(prose(k)[1] for k in read)
    written = " ".join(prose(k)[0] for k in CHAPTERS[: max(chapter, 4)])
    terms = set(re.findall(r"\*\*([\w' -]+)\*\*", written))
    return {term for term in terms if term not in known}


def test_the_weekend_route_skips_the_terms_of_chapters_3_and_4():
    assert "p-value" in skipped_terms(2) & skipped_terms(8) - skipped_terms(9)


@pytest.mark.parametrize(
    "drill", [drill for drill in DRILLS if not drill.section.is_extra], ids=lambda drill: drill.name
)
def test_a_core_kind_uses_only_the_terms_of_the_cores(drill):
    texts = {problem.text for problem in on_site(drill)}
    for part in (part for problem in on_site(drill) for part in problem.parts):
        texts |= {part.text, part.solution, *part.choices, *(why for _, why in part.mistakes)}
    text = " ".join(texts).lower()
    terms = [term for term in skipped_terms(drill.chapter) if term in text]
    assert [term for term in terms if re.search(rf"\b{term}\b", text)] == []
