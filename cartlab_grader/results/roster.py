"""Match the students of a batch to the records of earlier runs, so that nobody is doubled."""

from cartlab_grader.platforms.submissions import Submission
from cartlab_grader.results.records import Record, key_of
from cartlab_grader.shared import Student


def new_key(student: Student, records: dict[str, Record]) -> str:
    key = key_of(student.name)
    while key in records:
        key = key_of(key + student.uid)
    return key


def is_same(student: Student, other: Student) -> bool:
    if not (student.uid and other.uid):
        return student.name == other.name
    if student.platform != other.platform:
        return False
    # On Blackboard the `uid` holds the assignment's title, which the instructor may change.
    is_sure = student.ids == other.ids and len(student.ids) == 1 and student.name == other.name
    return student.uid == other.uid or is_sure


def keyed(batch: dict[str, Submission], records: dict[str, Record]) -> dict[str, Submission]:
    """Return the batch by key: that of the student's earlier record, or a new one."""
    found, free = {}, dict(records)
    for submission in sorted(batch.values(), key=lambda each: not each.student.uid):
        student = submission.student
        same = [key for key, record in free.items() if is_same(student, record.identity)]
        same.sort(key=lambda key: not free[key].identity.uid)
        key = same[0] if same else new_key(student, records)
        found[key] = submission
        free.pop(key, None)
    return dict(sorted(found.items(), key=lambda item: item[1].student.name))
