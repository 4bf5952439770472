"""The instructor's side of a record: what was typed, what is held, and what the sheet has shown."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

Row = dict[str, str]


class Notice(NamedTuple):
    """Something that the instructor must be told of, until they confirm it.

    `table.NOTICES` has the kinds. A notice with another `value` must be confirmed anew.
    """

    kind: str
    column: str = ""
    value: str = ""


class RubricLine(NamedTuple):
    """A line of a rubric, with the marks that an answer earned for it, once it has been marked."""

    text: str
    points: float
    earned: float | None = None


@dataclass(frozen=True)
class Scoring:
    """A rubric as it was when the answer with this digest was marked by it."""

    answer: str
    lines: list[RubricLine]

    @property
    def total(self) -> str:
        """The mark as a cell holds it, which is empty until every line is marked."""
        earned = [line.earned for line in self.lines if line.earned is not None]
        return f"{round(sum(earned), 6):g}" if len(earned) == len(self.lines) else ""


@dataclass
class Version:
    """A row as grades.csv once showed it, with the notices and the answers' digests of that time.

    `read` has, for each column, the other values that copies of this row have come back with.
    """

    row: Row = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)
    read: dict[str, list[str]] = field(default_factory=dict)


@dataclass
class Entries:
    """What outlasts a regrade.

    `typed` has the filled cells by column, and `marked` a digest of the answer that each written
    mark was given for. `uploaded` has the scores that were ever put in gradebook.csv. `versions`
    are by the stamp in the row's key, oldest first. By question, `scored` has the last rubric that
    was marked in full, and `drafts` one that is marked in part. Only `typed` counts for the score.
    """

    typed: Row = field(default_factory=dict)
    marked: dict[str, str] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)
    confirmed: list[Notice] = field(default_factory=list)
    uploaded: list[str] = field(default_factory=list)
    versions: dict[str, Version] = field(default_factory=dict)
    scored: dict[str, Scoring] = field(default_factory=dict)
    drafts: dict[str, Scoring] = field(default_factory=dict)

    @classmethod
    def of(cls, fields: dict[str, Any]) -> "Entries":
        """Read them as JSON holds them."""
        entries = cls(**fields)
        entries.versions = {
            key: Version(**each) for key, each in fields.get("versions", {}).items()
        }
        shown = [each.notices for each in entries.versions.values()]
        for notices in (entries.notices, entries.confirmed, *shown):
            notices[:] = [Notice(*each) for each in notices]
        for name, scorings in (("scored", entries.scored), ("drafts", entries.drafts)):
            for question, each in fields.get(name, {}).items():
                lines = [RubricLine(*line) for line in each["lines"]]
                scorings[question] = Scoring(each["answer"], lines)
        return entries

    @property
    def is_removed(self) -> bool:
        return "remove" in self.typed

    @property
    def latest(self) -> Version:
        return next(reversed(self.versions.values()), Version())

    def enter(self, column: str, value: str, answer: str = "") -> None:
        """Fill or empty a cell. For a written mark, `answer` is the digest of what was read."""
        self.typed.pop(column, None)
        self.marked.pop(column, None)
        self.drafts.pop(column, None)
        self.typed |= {column: value} if value else {}
        self.marked |= {column: answer} if value and answer else {}
        self.notices = [each for each in self.notices if each[:2] != ("conflict", column)]

    def lines_behind(self, question: str) -> list[RubricLine]:
        """Return the lines that make up a written mark. One typed in the sheet may have none."""
        scoring, mark = self.scored.get(question), self.typed.get(question)
        if scoring and (scoring.total, scoring.answer) == (mark, self.marked.get(question)):
            return scoring.lines
        return []

    def notify(self, notice: Notice) -> None:
        self.notices = [*(each for each in self.notices if each != notice), notice]

    def note_new_mark(self, column: str, old: str, new: str) -> None:
        """Tell of an automatic mark that is not what it was when last confirmed."""
        told = [each for each in self.notices if each[:2] == ("replaced", column)]
        first = told[0] if told else Notice("replaced", column, old)
        if old != new:
            self.notices = [each for each in self.notices if each not in told]
            self.notices += [first] * (first.value != new)

    def confirm(self, notices: list[Notice]) -> None:
        """Drop these notices. One that follows from the record's state is remembered instead."""
        self.confirmed += [each for each in notices if each not in self.notices + self.confirmed]
        self.notices = [each for each in self.notices if each not in notices]
