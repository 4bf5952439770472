"""One student's answer to one question, and each change that a marker can make to its marks."""

import math
from dataclasses import dataclass
from functools import cached_property

from cartlab_grader.by_hand.names import hide_in_text
from cartlab_grader.notebooks.assignment import Assignment, Question
from cartlab_grader.results import table
from cartlab_grader.results.entries import Entries, Notice, RubricLine, Scoring
from cartlab_grader.results.records import Record, digest
from cartlab_grader.results.sheet import from_text

LONGEST_COMMENT = 10_000


@dataclass(frozen=True)
class Answer:
    """The methods that change it alter only `record.entries`. Make a new one to see the result."""

    assignment: Assignment
    question: Question
    rubric: list[RubricLine]
    record: Record

    @cached_property
    def id(self) -> str:
        """Its address, which also gives an order that is not that of the names."""
        return digest(self.question.name, self.record.key)

    @property
    def entries(self) -> Entries:
        return self.record.entries

    @cached_property
    def text_digest(self) -> str:
        return table.answers_of(self.assignment, self.record)[self.question.name]

    @property
    def mark(self) -> str:
        return self.entries.typed.get(self.question.name, "")

    @property
    def comment(self) -> str:
        return self.entries.typed.get("comment", "")

    @cached_property
    def reusable(self) -> list[str]:
        """The comment's lines that could be for anyone, since they lack this student's name."""
        lines = (line.strip() for line in self.comment.splitlines())
        return [line for line in lines if line and hide_in_text(line, [self.record]) == line]

    @cached_property
    def holds(self) -> list[Notice]:
        return table.holds_of(self.assignment, self.record)

    @property
    def conflicts(self) -> list[Notice]:
        """The other values that a copy of the sheet had for this mark, or for the comment."""
        ours = (("conflict", self.question.name), ("conflict", "comment"))
        return [each for each in self.entries.notices if each[:2] in ours]

    @property
    def has_changed(self) -> bool:
        """Whether the student has handed in another answer since this one was marked."""
        return any(each[:2] == ("changed", self.question.name) for each in self.holds)

    @property
    def is_too_high(self) -> bool:
        return table.number(self.mark) > self.question.points

    @property
    def has_other_total(self) -> bool:
        """Whether the mark was given when the question had another number of marks."""
        lines = self.entries.lines_behind(self.question.name) or self.rubric
        total = sum(line.points for line in lines)
        return self.is_too_high or not math.isclose(total, self.question.points)

    @property
    def draft(self) -> list[RubricLine]:
        draft = self.entries.drafts.get(self.question.name)
        return draft.lines if draft and draft.answer == self.text_digest else []

    @property
    def lines(self) -> list[RubricLine]:
        """Today's rubric. A line has its marks only if neither it nor the answer has changed."""
        stored = [] if self.has_changed else self.entries.lines_behind(self.question.name)
        stored, lines = list(self.draft or stored), []
        for line in self.rubric:
            same = [at for at, each in enumerate(stored) if each[:2] == line[:2]]
            lines.append(stored.pop(same[0]) if same else line)
        return lines

    @cached_property
    def state(self) -> str:
        """One of "left", "marked" and "blank". A blank answer scores 0, and needs no marker."""
        if self.draft or self.conflicts or self.has_changed or self.has_other_total:
            return "left"
        if self.mark:
            return "marked"
        # A few words outside the answer's cell score 0 in the sheet, but a person should see them.
        name = self.question.name
        return "left" if self.record.answers.get(name) or self.record.written.get(name) else "blank"

    @property
    def revision(self) -> str:
        """A digest of all that the marker decides by. A change must name the one that they saw."""
        scored = self.entries.scored.get(self.question.name)
        shown = (self.mark, self.comment, self.conflicts, self.has_changed, self.draft)
        return digest(self.text_digest, self.lines, scored and scored.lines, shown)

    def give(self, line: int, earned: float | None) -> None:
        """Mark a line, or empty it. The mark changes when the last line is marked."""
        name, lines = self.question.name, self.lines
        if not 0 <= line < len(lines):
            raise ValueError(f"The rubric has no line {line + 1}.")
        if earned is not None and not 0 <= earned <= lines[line].points:
            raise ValueError(f"Give this line a number from 0 to {lines[line].points:g}.")
        if any(each.column == name for each in self.conflicts):
            raise ValueError("First choose between the two marks, above the rubric.")
        is_made_of_lines = Scoring("", lines).total == self.mark != ""
        lines[line] = lines[line]._replace(earned=earned)
        scoring = Scoring(self.text_digest, lines)
        self.entries.drafts.pop(name, None)
        if scoring.total:
            self.entries.enter(name, scoring.total, self.text_digest)
            self.entries.scored[name] = scoring
            return
        if is_made_of_lines:
            self.entries.enter(name, "")
            self.entries.scored.pop(name, None)
        if any(each.earned is not None for each in lines):
            self.entries.drafts[name] = scoring

    def set_comment(self, text: str) -> None:
        if len(text) > LONGEST_COMMENT:
            raise ValueError(f"A comment may have {LONGEST_COMMENT:,} characters. Shorten it.")
        was_garbled = any(each.kind == "garbled" for each in self.holds)
        notices = self.entries.notices
        # Stored as the sheet will give it back, or the next merge would see a change.
        text = "".join(each for each in text if each >= " " or each in "\n\t")
        self.entries.enter("comment", from_text(text.encode(errors="replace").decode()))
        self.entries.notices = notices  # typing does not settle a conflict, which may be unread
        if not was_garbled:  # question marks that were typed here are meant
            holds = table.holds_of(self.assignment, self.record)
            self.entries.confirm([each for each in holds if each.kind == "garbled"])

    def keep(self) -> None:
        """Let the mark and the comment stand, for the answer and the question as they are now."""
        name = self.question.name
        if self.is_too_high:
            raise ValueError(f"{self.mark} is more than this question's marks. Mark it again.")
        if self.has_other_total:
            del self.entries.scored[name]
        elif lines := self.entries.lines_behind(name):
            self.entries.scored[name] = Scoring(self.text_digest, lines)
        self.entries.confirm(self.conflicts)
        if self.mark:
            self.entries.enter(name, self.mark, self.text_digest)

    def use_other(self) -> None:
        """Settle the first conflict for the value that the sheet had."""
        for _, column, value in self.conflicts[:1]:
            self.entries.enter(column, value, "" if column == "comment" else self.text_digest)

    def restore(self, earlier: "Answer") -> None:
        """Put back this question's entries and the comment, and leave the rest as it is now."""
        name = self.question.name
        for column in (name, "comment"):
            value, answer = (
                earlier.entries.typed.get(column, ""),
                earlier.entries.marked.get(column, ""),
            )
            self.entries.enter(column, value, answer)
        for now, then in (
            (self.entries.scored, earlier.entries.scored),
            (self.entries.drafts, earlier.entries.drafts),
        ):
            now.pop(name, None)
            now |= {name: then[name]} if name in then else {}
        self.entries.notices += earlier.conflicts
