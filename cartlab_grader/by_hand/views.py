"""What the page is sent. Unless `names` is set, no view has a name, a key or a file's name."""

import re
from collections import Counter
from typing import Any

from cartlab_grader.by_hand.answer import Answer
from cartlab_grader.by_hand.names import hide_names
from cartlab_grader.by_hand.session import Session
from cartlab_grader.results import pages, table, upload
from cartlab_grader.results.prose import prose_of, word_count
from cartlab_grader.results.records import Record

View = dict[str, Any]


def in_words(error: Exception | None, names: bool) -> str:
    """Return an error's message. Students are named in its list of rows, and in a page's path."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}."
    if error is None or names:
        return str(error or "")
    first, _, rows = re.sub(r"feedback[/\\].*\.html", "feedback", str(error)).partition(":\n")
    return first + ". The terminal lists the rows, and says what to do." * bool(rows)


def move(answers: list[Answer], address: str, step: str) -> Answer | None:
    """Return the answer that a step leads to from this one, or none for the overview.

    "left" is the next one that needs marks, in this question if there is one. "apart" is half way
    through those, out of the way of another marker.
    """
    places = [at for at, each in enumerate(answers) if each.id == address]
    if places and step in ("here", "previous", "next"):
        place = max(0, places[0] + {"here": 0, "previous": -1, "next": 1}[step])
        return answers[place] if place < len(answers) else None
    if step == "previous":
        return answers[-1] if answers else None
    ahead = answers[places[0] + 1 :] + answers[: places[0]] if places else answers
    left = [each for each in ahead if each.state == "left"]
    if places:
        left = [each for each in left if each.question is answers[places[0]].question] or left
    return left[len(left) // 2 if step == "apart" else 0] if left else None


def used_comments(answers: list[Answer]) -> list[str]:
    """Return each line of the class's comments, the commonest first."""
    counts = Counter(line for each in answers for line in each.reusable)
    return [line for line, _ in counts.most_common()]


def share_marked(answers: list[Answer]) -> float:
    states = Counter(each.state for each in answers)
    return states["marked"] / max(1, states["marked"] + states["left"])


def answer_view(session: Session, answers: list[Answer], answer: Answer, names: bool) -> View:
    name, lines = answer.question.name, answer.lines
    same = [each for each in answers if each.question.name == name]
    scored = answer.entries.scored.get(name)
    reading = pages.render(
        "mark-answer.html",
        session.assignment,
        shown=answer,
        number=[each.id for each in same].index(answer.id) + 1,
        count=len(same),
        words=word_count(prose_of(answer.record, name)),
        hide=None if names else hide_names,
    )
    earlier = scored.lines if scored and scored.lines != lines and not answer.draft else []
    left = sum(each.state == "left" for each in same)
    later = sum(each.state == "left" for each in answers) - left
    return {
        "reading": reading,
        "rubric": pages.render(
            "mark-rubric.html", session.assignment, shown=answer, earlier=earlier
        ),
        "progress": f"{left} left" + f", and {later} in other questions" * bool(later),
        "done": share_marked(same),
        "fault": in_words(session.fault, names),
        "answer": {
            "id": answer.id,
            "revision": answer.revision,
            "text": answer.text_digest,
            "state": answer.state,
            "mark": answer.mark,
            "points": answer.question.points,
            "lines": [{"points": each.points, "earned": each.earned} for each in lines],
            "comment": answer.comment,
            "comments": used_comments(answers),
        },
    }


def overview(session: Session, answers: list[Answer], names: bool) -> View:
    assignment = session.assignment
    by_question = {
        question.name: [each for each in answers if each.question is question]
        for question in session.questions
    }
    numbers = {
        (each.record.key, name): number
        for name, same in by_question.items()
        for number, each in enumerate(same, start=1)
    }

    def label(record: Record, cell: str) -> str:
        number = numbers.get((record.key, cell if cell in by_question else next(iter(by_question))))
        return record.student if names else f"Answer {number}" if number else "A student"

    records = [each for each in session.records.values() if not each.entries.is_removed]
    left = sum(each.state == "left" for each in answers)
    reading = pages.render(
        "mark-overview.html",
        assignment,
        questions=[(each, by_question[each.name]) for each in session.questions],
        left=left,
        is_written=not session.fault,
        out=session.out,
        command=pages.command("grade", assignment, session.out),
        has_old_upload=upload.is_outdated(assignment, records, session.out),
        held=sum(bool(table.holds_of(assignment, each)) for each in records),
        unread=sum(not each.file for each in records),
        notes=session.notes,
        label=label,
        hide=None if names else hide_names,
    )
    return {
        "reading": reading,
        "rubric": "",
        "progress": f"{left} left",
        "done": share_marked(answers),
        "fault": in_words(session.fault, names),
        "answer": None,
    }


def view(session: Session, address: str, step: str, names: bool) -> View:
    """Return the view that a step leads to. The overview first writes the results."""
    answers = session.listed()
    if step != "overview" and (answer := move(answers, address, step)):
        return answer_view(session, answers, answer, names)
    session.publish()
    return overview(session, session.listed(), names)
