"""The feedback page for each student, and the page of written answers for the marker."""

import re
from collections import Counter
from html import escape
from itertools import groupby

from cartlab_grader.notebooks.assignment import Assignment, Question
from cartlab_grader.results.markup import cell_html, markdown, tag
from cartlab_grader.results.records import Record
from cartlab_grader.results.table import AWAITING, CHANGED, NO_ANSWER, Row, number

WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)\s*(\..*)?", re.IGNORECASE)

WHERE_TO_START = "Correct the first mistake first. Later code that uses a wrong answer fails too."

# A second guard: the browser itself refuses every script, and every request to the network.
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'none'"

STYLE = """
:root { color-scheme: light dark; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem;
  overflow-wrap: anywhere; }
h1 { font-size: 1.5rem; line-height: 1.25; }
h2 { font-size: 1.15rem; margin: 2rem 0 .5rem; }
h3 { font-size: 1.05rem; margin: 1.8rem 0 0; }
pre, blockquote { white-space: pre-wrap; margin: .5rem 0; padding: .6rem .8rem; background: #8881; }
pre { font-size: .85rem; }
summary { cursor: pointer; }
table { border-collapse: collapse; margin: .5rem 0; }
th, td { padding: .25rem .6rem; text-align: left; vertical-align: top; overflow-wrap: normal;
  border-bottom: 1px solid #8884; }
img { max-width: 100%; background: white; }
.answer { margin: .5rem 0; padding: .1rem .8rem; border: 1px solid #8886; overflow-x: auto; }
.output { white-space: pre; overflow-x: auto; }
/* A shadow at the right edge shows that there is more to scroll to. */
.answer, .output { background: linear-gradient(Canvas, Canvas) right / 1rem 100% no-repeat local,
  linear-gradient(to left, #888a, #8880) right / 1rem 100% no-repeat scroll; }
.place { font-style: italic; }
.score { font-size: 1.3rem; }
.line { margin: .4rem 0; padding: .1rem .8rem; border-left: 4px solid #888; }
.full { border-color: #009e73; }
.lost { border-color: #d55e00; }
.bars { width: 100%; }
.bars td:first-child { width: 100%; padding-left: 0; }
.bars th:first-child { padding-left: 0; }
.bar { height: .6rem; background: #0072b2; print-color-adjust: exact; }
"""


def page(title: str, body: list[str]) -> str:
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{STYLE}</style>\n"
        + "\n".join([tag("h1", title), *filter(None, body), "</html>\n"])
    )


def folded(label: str, content: str) -> str:
    return f"<details>{tag('summary', label)}{content}</details>" if content else ""


def boxed(html: str) -> str:
    return f'<div class="answer">{html}</div>' if html else ""


def with_code(hint: str) -> str:
    """Return a hint as text, with what it has between backticks as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(hint))


def written_answer(record: Record, name: str) -> str:
    if name in record.written:
        return boxed("".join(map(cell_html, record.written[name])))
    return boxed(markdown(record.answers.get(name, "")))  # format 1 kept only the text


def mark_line(label: str, question: Question, mark: str, hint: str) -> str:
    style = "" if mark == AWAITING else "full" if number(mark) == question.points else "lost"
    result = f"{mark} out of {question.points:g}" if mark[0].isdigit() else mark
    return f'<p class="line {style}">{tag("b", f"{label}: {result}.")} {with_code(hint)}</p>'


def cell_errors(assignment: Assignment, record: Record, title: str) -> list[str]:
    """Return the errors of the cells under that heading, other than its checks."""
    checks = {question.name for question in assignment.questions}
    errors = (
        hint
        for name, hint in record.hints.items()
        if name not in checks and assignment.title_of(name) == title
    )
    return [f"<p>A cell failed. {with_code(each)}</p>" for each in dict.fromkeys(errors)]


def task_feedback(
    questions: list[Question], errors: list[str], record: Record, row: Row
) -> list[str]:
    """Return the marks for one task. Where any are lost, the code stands above the hints."""
    body, checks = [], [each for each in questions if not each.written]
    for cell, group in groupby(questions, lambda each: each.answer_cell):
        tests, answer = list(group), record.answers.get(cell, "")
        lines = [
            mark_line(
                "Written answer" if each.written else f"Check {checks.index(each) + 1}",
                each,
                row[each.name],
                record.hints.get(each.name, ""),
            )
            for each in tests
        ]
        if tests[0].written:
            body += [*lines, folded("Your answer", answer and written_answer(record, cell))]
        elif answer and any(each.name in record.hints for each in tests):
            body += ["<p>Your code:</p>", tag("pre", answer), *errors, *lines]
            errors = []
        else:
            body += [*lines, folded("Your code", tag("pre", answer))]
    return body


def feedback_page(assignment: Assignment, record: Record, row: Row) -> str:
    """Return a student's marks and hints. Of the source, only headings and hints appear."""
    pending = sum(each.points for each in assignment.questions if row[each.name] == AWAITING)
    score = f"{row['score']} out of {row['max_score']}"
    body = [
        tag("p", score + (f", with {pending:g} still to be marked" if pending else ""), "score"),
        tag("p", record.note and f"{record.status.capitalize()}. {record.note}", "line lost"),
        tag("p", row["adjustment"] and f"This includes an adjustment of {row['adjustment']}."),
        tag("blockquote", row.get("comment", "").removeprefix("'")),
    ]
    asked = assignment.questions if record.file else []
    if any(each.name in record.hints for each in asked):
        body.append(tag("p", WHERE_TO_START))
        body += cell_errors(assignment, record, assignment.title_of(""))
    for title, questions in groupby(asked, lambda each: each.title):
        errors = cell_errors(assignment, record, title)
        body += [tag("h2", title), *task_feedback(list(questions), errors, record, row)]
    return page(f"{assignment.name}: {record.student}", body)


def still_to_read(name: str, records: list[Record], rows: dict[str, Row]) -> str:
    """Return a link to each answer that is not marked, or has changed since it was."""
    links = [
        f'<a href="#{escape(name)}-{each.key}">{escape(each.student)}</a>'
        for each in records
        if rows[each.key][name] == AWAITING or CHANGED in rows[each.key]["note"]
    ]
    return folded(f"Answers to read: {len(links)}", "<br>".join(links)) or tag(
        "p", "All are marked."
    )


def written_page(assignment: Assignment, records: list[Record], rows: dict[str, Row]) -> str:
    """Return every written answer, a question at a time, under its rubric and model answer."""
    body = [tag("p", "For the marker only: it shows the model answers.")]
    names = [cell.name for cell in assignment.cells]
    for question in (each for each in assignment.questions if each.written):
        above, name = assignment.cells[names.index(question.name) - 1], question.name
        body += [
            tag("h2", question.title),
            tag("p", f'Type the marks in the column "{name}" of grades.csv.'),
            still_to_read(name, records, rows),
            folded("Question and rubric", boxed(markdown(above.source))),
            folded("Model answer", boxed(markdown(question.source))),
        ]
        for record in (each for each in records if each.file):
            answer, mark = written_answer(record, name), rows[record.key][name]
            remarks = [each for each in record.file_remarks if question.title in each]
            if mark == NO_ANSWER and answer:
                remarks.append("The answer cell is empty. This does not look like an answer.")
            if CHANGED in rows[record.key]["note"]:
                remarks.append("This student changed a written answer after it was marked.")
            if answer or remarks:
                mark = f"marked {mark} out of {question.points:g}" if mark[0].isdigit() else mark
                body.append(f'<h3 id="{escape(name)}-{record.key}">{escape(record.student)}</h3>')
                body.append(tag("small", f"{mark} · {record.file}"))
                body += [*(tag("p", each, "line lost") for each in remarks), answer]
    return page(f"{assignment.name}: written answers", body)


def page_names(records: list[Record]) -> dict[str, str]:
    """Return by key a file name for each student that is safe, and distinct, on every system."""
    safe = [re.sub(r"[^\w .,()'-]", "_", each.student)[:60].strip(" .") for each in records]
    uses = Counter(stem.casefold() for stem in safe)
    return {
        record.key: f"{stem}.html"
        if stem == record.student
        and uses[stem.casefold()] == 1
        and not WINDOWS_DEVICES.fullmatch(stem)
        else f"{stem.replace('.', '_')}-{record.key}.html"
        for record, stem in zip(records, safe, strict=True)
    }
