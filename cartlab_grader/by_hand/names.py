"""Take a student's name out of their own answer, where they signed it or a path shows it."""

import re
from itertools import pairwise

from markupsafe import Markup

from cartlab_grader.results.records import Record

HIDDEN = "[name]"
SHORTEST_ID = 5  # a shorter number may be part of the answer
TAG = re.compile(r"(<[^>]*>)")
WORD = re.compile(r"[^\W\d_]+")
BETWEEN = r"[ ,'’-]+"
LINE_START, LINE_END = re.compile(r"(?:^|[\n,:–—-]) *\Z"), re.compile(r"[.!]? *(?:\n|\Z)")


def is_name_alone(word: re.Match[str], parts: set[str]) -> bool:
    """A word such as "May" or "Park" is taken for a name only in a signature or a path."""
    name, before = word[0].casefold(), word.string[max(0, word.start() - 4) : word.start()]
    has_no_capitals = len(name) > 1 and name == name.upper()  # as in Chinese and Korean
    if has_no_capitals or before.endswith(("/", "\\")):
        return name in parts
    if not (word[0][0].isupper() and LINE_END.match(word.string, word.end())):
        return False
    # Canvas joins the family name and the given names, in that order.
    is_given_name = len(name) > 1 and any(part.endswith(name) for part in parts)
    return name in parts or (is_given_name and bool(LINE_START.search(before)))


def is_full_name(words: list[re.Match[str]], parts: set[str]) -> bool:
    names = [each[0].casefold() for each in words]
    joined = {"".join(names[turn:] + names[:turn]) for turn in range(len(names))}
    if len(words) < 2 or not (set(names) <= parts or joined & parts):
        return False
    return all(
        re.fullmatch(BETWEEN, first.string[first.end() : second.start()])
        for first, second in pairwise(words)
    )


def hide_in_text(text: str, records: list[Record]) -> str:
    parts = {part.casefold() for each in records for part in WORD.findall(each.student)}
    ids = {name for each in records for name in (each.student, *each.identity.ids)}
    for each in sorted(ids, key=len, reverse=True):
        if len(each) >= SHORTEST_ID and not each.isalpha() and each.casefold() in text.casefold():
            text = re.sub(rf"(?i)(?<![\w.]){re.escape(each)}(?!\w)", HIDDEN, text)
    words = list(WORD.finditer(text))
    spans = {each.span() for each in words if is_name_alone(each, parts)}
    for run in (words[at : at + length] for at in range(len(words)) for length in (2, 3)):
        if is_full_name(run, parts):
            spans |= {each.span() for each in run}
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + HIDDEN + text[end:]
    return re.sub(rf"\[name\](?:{BETWEEN}\[name\])+", HIDDEN, text)


def hide_names(html: Markup, records: list[Record]) -> Markup:
    """Return the HTML without these students' names and IDs, or the names of their pictures."""
    pieces = TAG.split(str(html))
    pieces[::2] = [text and hide_in_text(text, records) for text in pieces[::2]]
    pieces[1::2] = [re.sub(r' alt="[^"]*"', ' alt="A picture"', tag) for tag in pieces[1::2]]
    return Markup("".join(pieces))
