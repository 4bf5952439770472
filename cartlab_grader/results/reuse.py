"""Notes on work that may be reused, each with texts for the instructor to compare.

Answers are compared by their phrases, which are runs of three words. Right answers have the same
numbers, formulas, tables and code, and quote the same task, so none of those count.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby

from cartlab_grader.notebooks.assignment import Assignment, Question
from cartlab_grader.results.prose import prose_of
from cartlab_grader.results.records import Record

PHRASE = 3
# Two texts get a note if they share this many phrases, and this much of the shorter one's.
LEAST_PHRASES, LEAST_SHARE = 60, 0.5
# Only the last choice is a word. The others are code, a table's row and maths.
WORD = re.compile(r"(?m)```[\s\S]*?```|^ *\|.*|\$\$[^$]*\$\$|\\[a-zA-Z]+|([^\W\d_]+)")

Phrase = tuple[str, ...]
Pieces = list[tuple[str, bool]]


@dataclass(frozen=True)
class Side:
    """A text in pieces, some of which are highlighted. It is the students', or has a title."""

    pieces: Pieces
    records: list[Record]
    title: str = ""


@dataclass(frozen=True)
class Note:
    cell: str
    sentence: str
    sides: tuple[Side, ...]


def phrases_in(text: str) -> list[Phrase]:
    words = [word.casefold() for word in WORD.findall(text) if word]
    return list(zip(*(words[start:] for start in range(PHRASE)), strict=False))


def unwrapped(text: str) -> str:
    """Join the lines of each paragraph, but not those of a table, a list or a block of code."""
    return re.sub(r"(?<=[^\n|`])\n(?=[^\n|`*\- ])", " ", text)


def highlighted(text: str, shared: set[Phrase]) -> Pieces:
    """Return the text in pieces, with those phrases marked."""
    text = unwrapped(text)
    words, is_marked = [each for each in WORD.finditer(text) if each[1]], bytearray(len(text))
    for at, phrase in enumerate(phrases_in(text)):
        if phrase in shared:
            start, end = words[at].start(), words[at + PHRASE - 1].end()
            is_marked[start:end] = b"\1" * (end - start)
    pieces, start = [], 0
    for flag, run in groupby(is_marked):
        end = start + len(list(run))
        pieces.append((text[start:end], bool(flag)))
        start = end
    return pieces


def alike(texts: list[set[Phrase]]) -> list[tuple[int, int, float]]:
    """Return pairs of texts that are nearly the same, each with the share of the shorter one.

    Every text that is like another is in a pair. But ten copies give 9 pairs, and not 45: they
    are joined through the first text, which is the model answer, or else by their closest pairs.
    """
    import numpy as np  # only now, so that grading does not carry them
    from scipy import sparse

    columns: dict[Phrase, int] = {}
    used = [columns.setdefault(phrase, len(columns)) for text in texts for phrase in text]
    sizes = np.array([len(text) for text in texts])
    has = sparse.csr_array(
        (np.ones(len(used), np.int32), used, [0, *sizes.cumsum()]), (len(texts), len(columns) + 1)
    )
    shared = np.triu((has @ has.T).toarray(), 1)
    shares = shared / np.minimum.outer(sizes, sizes).clip(1)
    distances = np.where((shared >= LEAST_PHRASES) & (shares >= LEAST_SHARE), 3 - shares, 0)
    distances[0] = distances[0] > 0
    ends = sparse.csgraph.minimum_spanning_tree(distances).nonzero()
    pairs = sorted((int(min(pair)), int(max(pair))) for pair in zip(*ends, strict=True))
    return [(first, second, float(shares[first, second])) for first, second in pairs]


def grouped(pairs: list[tuple[int, int, float]]) -> list[tuple[set[int], float]]:
    """Join pairs that have an answer in common, or that answer would look like the source.

    Each group comes with its least share. A pair with the model answer stays a pair.
    """
    groups: list[tuple[set[int], float]] = []
    for first, second, share in pairs:  # those with the model answer come first
        members = {first, second}
        for group in [each for each in groups if 0 not in each[0] and each[0] & members]:
            groups.remove(group)
            members, share = members | group[0], min(share, group[1])
        groups.append((members, share))
    return groups


def notes_on_answers(
    assignment: Assignment, question: Question, records: list[Record]
) -> Iterator[Note]:
    given = {phrase for text in assignment.texts for phrase in phrases_in(text)}
    teams = defaultdict(list)  # the members of a team may each have a record of the same file
    for record in records:
        teams[record.file, prose_of(record, question.name)].append(record)
    owners, texts = [[], *teams.values()], [question.source, *(text for _, text in teams)]
    own = [set(phrases_in(text)) - given for text in texts]
    if sum(len(each) >= LEAST_PHRASES for each in own) < 2:
        return
    for members, share in grouped(alike(own)):
        uses = Counter(phrase for at in members for phrase in own[at])
        shared = {phrase for phrase, count in uses.items() if count > 1}
        sides = tuple(
            Side(highlighted(texts[at], shared), owners[at], "The model answer")
            for at in sorted(members, reverse=True)
        )
        what = f"These {len(members)} answers are alike"
        if 0 in members:
            what = "This answer is like the model answer"
        who = "They share" if len(members) == 2 else "Each shares with another at least"
        sentence = f"{what}. {who} {share:.0%} of the shorter one's phrases, as highlighted."
        yield Note(question.name, sentence, sides)


def with_new_numbers(text: str, other: str) -> Pieces:
    """Return the paragraphs that `other` lacks, in pieces, with the numbers that differ marked."""
    ours, theirs = (unwrapped(each).split("\n\n") for each in (text, other))
    text = "\n\n".join(each for each in ours if each not in theirs)
    other = "\n\n".join(each for each in theirs if each not in ours)
    pieces, others = (re.split(r"(\d+(?:[.,]\d+)*)", each) for each in (text, other))
    same = SequenceMatcher(None, pieces[1::2], others[1::2]).get_matching_blocks()
    kept = {start + step for start, _, length in same for step in range(length)}
    return [(each, at % 2 == 1 and at // 2 not in kept) for at, each in enumerate(pieces)]


def notes_on_numbers(assignment: Assignment, records: list[Record]) -> Iterator[Note]:
    """Yield one note for each text, however many notebooks have it."""
    owners = defaultdict(list)
    for record in records:
        for cell, text in record.other_numbers.items():
            owners[cell, text].append(record)
    sentence = (
        "The task has other numbers in the notebook that was handed in, as highlighted. It may "
        "be a copy from an earlier term, or from before you changed the numbers."
    )
    for (cell, text), students in owners.items():
        today = assignment.as_given(cell)
        if today and today != text:
            ours = Side(with_new_numbers(today, text), [], "The task as it is now")
            yield Note(cell, sentence, (Side(with_new_numbers(text, today), students), ours))


def notes_on(assignment: Assignment, records: list[Record]) -> list[Note]:
    records = sorted(records, key=lambda each: each.key)  # an order that tells no name
    written = (each for each in assignment.questions if each.written)
    on_answers = (note for each in written for note in notes_on_answers(assignment, each, records))
    return [*on_answers, *notes_on_numbers(assignment, records)]
