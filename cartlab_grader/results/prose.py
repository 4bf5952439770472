"""The words of a written answer, without the code and pictures that came with it."""

import re

from cartlab_grader.results.markup import cut
from cartlab_grader.results.records import Record

PICTURE = re.compile(r"!\[[^\]\n]{0,200}\]\([^)\s]*\)|data:[\w/+]+;base64,[\w+/=]*")


def prose_of(record: Record, question: str) -> str:
    """Return the text cells of the answer, or its code cells if it was typed in those."""
    if question not in record.written:  # format 1 kept only the text
        return cut(PICTURE.sub("", record.answers.get(question, "")))
    cells = record.written[question]
    texts = [each for each in cells if not each["is_code"]] or cells
    return cut(PICTURE.sub("", "\n\n".join(each["text"] for each in texts)))


def word_count(text: str) -> int:
    """Count as a word processor does, but not the signs of Markdown, such as `|` and `##`."""
    return sum(any(map(str.isalnum, word)) for word in text.split())
