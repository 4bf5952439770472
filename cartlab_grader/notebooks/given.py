"""The steps for a given cell or a test: the source's code, and what the student added to it."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import groupby, takewhile
from typing import Literal

from cartlab_grader.notebooks.explanations import BEGIN_HIDDEN
from cartlab_grader.notebooks.statements import Statement, names_read, statements
from cartlab_grader.shared import Step

# Ends the name of a step from an earlier wording. It runs only for the names that it sets.
OUTDATED = "+outdated"


def names_in(code: Iterable[Statement]) -> set[str]:
    return {name for each in code for name in each.binds}


@dataclass(frozen=True)
class Given:
    """A given code cell: its source, each text it was handed out with, and the student's copy.

    The first of `wordings` is today's. The copy is None if the notebook lacks the cell.
    """

    name: str
    source: str
    wordings: list[str]
    copy: str | None

    @property
    def ours(self) -> tuple[Statement, ...]:
        return statements(self.wordings[0]) or ()

    @property
    def theirs(self) -> tuple[Statement, ...]:
        return statements(self.copy or "") or ()

    @property
    def known(self) -> set[Statement]:
        """Every statement that the instructor wrote."""
        return {each for text in [self.source, *self.wordings] for each in statements(text) or ()}

    @property
    def unseen_names(self) -> tuple[str, ...]:
        """The names that this cell sets, but did not set when the student ran it."""
        seen = names_in(each for each in self.ours if each in self.theirs)
        return tuple(sorted(names_in(self.ours) - seen))

    @property
    def was_changed(self) -> bool:
        """Whether the copy lost or altered a statement that does more than import or display."""
        if self.copy is None or self.copy in self.wordings:
            return False
        return statements(self.copy) is None or not any(
            all(each in self.theirs or each.is_import or each.kind is ast.Expr for each in wording)
            for wording in (statements(text) or () for text in [self.source, *self.wordings])
        )

    def added(self, code: Iterable[Statement]) -> list[Step]:
        """Return a step for each statement, so that one that fails does not stop the others."""
        return [Step(f"{self.name}+added", each.text) for each in code]

    def merged(self) -> list[Statement]:
        """Return our statements with the student's among them. Where both set a name, ours wins."""
        merged: list[Statement] = []
        known, matcher = self.known, SequenceMatcher(None, self.ours, self.theirs, autojunk=False)
        for _, start, end, their_start, their_end in matcher.get_opcodes():
            ours, names = self.ours[start:end], names_in(self.ours[start:end])
            new = [each for each in self.theirs[their_start:their_end] if each not in known]
            merged += [each for each in new if each.binds & names and each.binds - names]
            merged += [*ours, *(each for each in new if not each.binds & names)]
        return merged

    def steps(self, is_new: bool) -> list[Step]:
        """Return the steps of a cell that is no test. `is_new` if it was added to a release."""
        if set(self.theirs) <= self.known:
            borrowed = self.unseen_names if is_new and self.copy is None else ()
            return [Step(self.name, self.source, "given", borrowed=borrowed)]
        steps = []
        for is_ours, code in groupby(self.merged(), self.known.__contains__):
            if is_ours:
                steps.append(Step(self.name, "\n".join(each.text for each in code), "given"))
            else:
                steps += self.added(code)
        return steps

    def test_steps(self, imports: str, asked: set[str]) -> list[Step]:
        """Return the visible checks and the hidden tests, with the student's code around them.

        `asked` has the names that the solution sets, whose meaning is the student's to give.
        """

        def test(source: str, owner: Literal["check", "hidden"]) -> Step:
            fixed = tuple(sorted(names_read(source) - asked))
            return Step(self.name, source, owner, imports, fixed=fixed)

        known, visible = self.known, self.wordings[0]
        before = list(takewhile(lambda each: each not in known, self.theirs))
        before = before if len(before) < len(self.theirs) else []
        run = {*self.ours, *(statements(self.source) or ())}
        after = [each for each in self.theirs[len(before) :] if each not in run]
        steps = [replace(test(visible, "check"), borrowed=self.unseen_names)]
        if BEGIN_HIDDEN in self.source:
            above = self.source.partition(BEGIN_HIDDEN)[0].rpartition("\n")[0]
            if above.strip() == visible.strip() and not self.is_nested:
                # Comments take the place of the visible lines, so that line numbers stay true.
                hidden = "#\n" * above.count("\n") + "#" + self.source[len(above) :]
                steps.append(test(hidden if above else self.source, "hidden"))
            else:
                steps.insert(0, test(self.source, "hidden"))
        replaced = names_in(each for each in self.ours if each.kind is ast.FunctionDef)
        for each in (each for each in after if each.kind is not ast.Assert):
            if each not in known:
                steps += self.added([each])
            elif not each.binds & replaced:
                steps.append(Step(self.name + OUTDATED, each.text, "given"))
        return self.added(before) + steps

    @property
    def is_nested(self) -> bool:
        """Whether hidden tests lie inside a visible statement, such as a loop."""
        return (statements(self.source) or ())[: len(self.ours)] != self.ours
