"""Made-up memos for homework 1, and a graded class made from records, with no notebook run.

A memo has one passage of memos.toml for each of ten topics. Student (a, b) takes passage
a + b * topic, modulo 11. So any two of the 121 share at most one passage word for word, as if both
remembered a sentence of a lecture. All else that they share comes from making the same points
with the same terms.
"""

import random
import tomllib
from itertools import pairwise
from pathlib import Path

from cartlab_grader.results.records import Record, key_of
from cartlab_grader.shared import Student

TOPICS = list(tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).values())
WAYS = 11
PARAGRAPHS = (0, 4, 7, 8, 10)


def passages(number):
    step, first = divmod(number, WAYS)
    return [ways[(first + step * topic) % WAYS] for topic, ways in enumerate(TOPICS)]


def memo(number):
    parts = passages(number)
    return "\n\n".join(" ".join(parts[a:b]) for a, b in pairwise(PARAGRAPHS))


def lightly_edited(text, every, seed=0):
    """Reorder the paragraphs, and change, cut or add one word in `every`."""
    draw, paragraphs = random.Random(seed), []
    for paragraph in text.split("\n\n"):
        words = paragraph.split()
        for at in draw.sample(range(len(words)), len(words) // every):
            filler = draw.choice(["quite", "really", "indeed", "simply", "perhaps"])
            words[at] = draw.choice([filler, "", f"{filler} {words[at]}"])
        paragraphs.append(" ".join(filter(None, words)))
    return "\n\n".join(draw.sample(paragraphs, len(paragraphs)))


def record_of(assignment, name, *texts):
    """Return the record of a student with full automatic marks, and these written answers."""
    written = (each.name for each in assignment.questions if each.written)
    answers = dict(zip(written, texts, strict=True))
    return Record(
        assignment.name,
        name,
        "graded",
        file=f"{name}.ipynb",
        marks={each.name: each.points for each in assignment.questions if not each.written},
        answers=answers,
        key=key_of(name),
        identity=Student(name),
        written={
            question: [{"place": "", "is_code": False, "text": text, "media": []}] * bool(text)
            for question, text in answers.items()
        },
    )
