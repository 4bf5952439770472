"""Find slips in the markers and cell types that decide what is cut from the student copy.

nbgrader hands out whatever lies between markers that it does not know.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from nbformat import NotebookNode
from nbgrader import utils

from cartlab_grader.notebooks.leaks import KINDS, MARKER

EXACT = re.compile(rf"### {MARKER.pattern}( ###)?|=== {MARKER.pattern} ===")
VERBS = ["begin", "begins", "start", "starts", "end", "edn", "ends", "stop"]
NOUNS = ["solution", "hiddentests", "markscheme", "markingscheme"]
# These are ordinary words in a comment, and suggest a marker only in capitals or after `###`.
WEAK_NOUNS = ["hidden", "tests", "answer", "soln", "sol", "scheme"]


def is_verb(word: str) -> bool:
    return bool(get_close_matches(word, [each for each in VERBS if each[0] == word[0]], 1, 0.75))


def looks_like_a_marker(line: str, is_code: bool) -> bool:
    """Tell a line that is little more than a marker's words from a sentence that uses them."""
    if MARKER.search(line):
        return True
    text = line.partition("#")[2] if is_code and "#" in line else line
    if is_code and "#" not in line and not re.fullmatch(r"[A-Z\s]+", line):
        return False
    is_loud = text.isupper() or (is_code and text.startswith("#"))
    has_capital_verb = bool(re.match(r"[\W_]*(BEGIN|END)", text))
    text = re.sub(r"\b(begin|end)(?=sol|hid|mark)", r"\1 ", text.lower())
    fillers = ("of", "the") if is_loud else ("of",)
    words = [word for word in re.findall(r"[^\W\d_]+", text) if word not in fillers]
    if not words:
        return False
    nouns = ["".join(words[:-1])] if is_verb(words[-1]) else []
    if is_verb(words[0]):
        nouns.append("".join(words[1:]))
    if get_close_matches("".join(words), NOUNS, 1, 0.9):  # the verb is missing
        return is_code and is_loud and "#" in line
    if has_capital_verb:  # a remark may follow the marker
        starts = ("".join(words[1:2]), "".join(words[1:3]))
        if any(get_close_matches(start, NOUNS, 1, 0.9) for start in starts):
            return True
    return any(get_close_matches(noun, NOUNS + WEAK_NOUNS * is_loud, 1, 0.8) for noun in nouns)


def cell_needed(kind: str, cell: NotebookNode) -> str:
    """Return the type that the cell must have to hold this kind of region, or "" if it has it."""
    is_answer, has_marks = utils.is_solution(cell), utils.is_grade(cell)
    if kind == "SOLUTION":
        return "" if is_answer else 'an "Autograded answer" or a "Manually graded answer"'
    if kind == "HIDDEN TESTS":
        is_test = has_marks and not is_answer and cell.cell_type == "code"
        return "" if is_test else 'a code cell of the type "Autograded tests"'
    return "" if is_answer and has_marks else 'a "Manually graded answer"'


def slips_in(cell: NotebookNode) -> Iterator[str]:
    if cell.source.strip() and not cell.metadata.get("nbgrader", {}).get("grade_id"):
        yield (
            "it has no nbgrader type and ID, so it may be an answer. Give it both in the Create "
            'Assignment panel. Text and code for students are "Read-only".'
        )
    opened: list[str] = []
    for line in map(str.strip, cell.source.splitlines()):
        if not (EXACT.fullmatch(line) and (marker := MARKER.search(line))):
            if looks_like_a_marker(line, cell.cell_type == "code"):
                yield (
                    f"`{line}` looks like a mistyped marker. Write `### BEGIN` or `### END`, and "
                    f"then one of {', '.join(KINDS)}, alone on a line. If it is no marker, "
                    "reword it."
                )
                return  # its partner would be reported as a second slip
            continue
        verb, kind = marker.groups()
        if verb == "BEGIN" and kind in opened:
            break
        if verb == "BEGIN":
            opened.append(kind)
            if needed := cell_needed(kind, cell):
                yield f"`{line}` is in the wrong type of cell. It belongs in {needed}."
        elif kind in opened:
            opened.remove(kind)
        else:
            yield f"`{line}` has no `### BEGIN {kind}` before it. Add that line."
    for kind in opened:
        yield f"`### BEGIN {kind}` has no `### END {kind}` after it. Add that line."


def marker_problems(source: NotebookNode) -> Iterator[str]:
    for number, cell in enumerate(source.cells, start=1):
        yield from (f"Cell {number} ({cell.id}): {slip}" for slip in slips_in(cell))
