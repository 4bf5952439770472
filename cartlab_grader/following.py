"""Follow-through marks: try a failed task again, with right answers to the tasks that it uses.

A model answer is a step of its own kind. It comes after every test of its own task, and a run that
holds one gives back only verdicts.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.notebooks.flow import Flow, changed_in, flows, inputs_of
from cartlab_grader.notebooks.statements import names_read
from cartlab_grader.running.runner import LIMITS, NOT_REACHED
from cartlab_grader.shared import Failure, Step

Failures = dict[str, Failure]
MODEL = "+model"  # ends the name of a model answer's step


def code_of(steps: list[Step], *owners: str) -> list[Flow]:
    return [each for step in steps if step.owner in owners for each in flows(step.source)]


@dataclass(frozen=True)
class Notebook:
    """A student's steps, in the source's order, and how they failed when they first ran."""

    assignment: Assignment
    steps: list[Step]
    failures: Failures

    @cached_property
    def tasks(self) -> dict[str, list[Step]]:
        """The steps under each heading, with each model answer before the student's own."""
        assignment, by_cell = self.assignment, dict[str, list[Step]]()
        for step in self.steps:
            by_cell.setdefault(step.name.partition("+")[0], []).append(step)
        found = {"": by_cell.get("", [])}
        written = {each.name for each in assignment.questions if each.written}
        for cell in assignment.cells:
            # Tasks with the same heading are one task, with all that lies between them.
            title = assignment.titles[cell.name]
            while title in found and title != next(reversed(found)):
                last = found.popitem()[1]
                found[next(reversed(found))] += last
            steps = found.setdefault(title, [])
            if cell.is_code and cell.name in assignment.blanks.keys() - written:
                steps.append(Step(cell.name + MODEL, cell.source, "model"))
            steps += by_cell.get(cell.name, [])
        return found

    @cached_property
    def given(self) -> set[str]:
        return changed_in(code_of(self.steps, "given"))

    @cached_property
    def asked(self) -> set[str]:
        """The names that students were told of. Any other name in an answer is its own helper."""
        cells = self.assignment.releases[0]
        prose = " ".join(cell.source for cell in cells if not cell.is_code)
        quoted = re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", prose)))
        stubs = [each for text in self.assignment.blanks.values() for each in flows(text)]
        handed_out = [*stubs, *code_of(self.steps, "given", "check", "hidden")]
        return changed_in(stubs).union(quoted, *(each.reads for each in handed_out))

    def names_under(self, title: str) -> set[str]:
        return {step.name for step in self.tasks[title] if step.owner != "model"}

    def lost(self, title: str, failures: Failures) -> float:
        failed = self.names_under(title) & failures.keys()
        return sum(each.points for each in self.assignment.questions if each.name in failed)

    @cached_property
    def failed(self) -> list[str]:
        return [title for title in self.tasks if self.lost(title, self.failures)]

    def tests_of_own_work(self, title: str) -> set[str]:
        """Return the tests that read something which the student worked out in this task.

        What was handed out does not count, nor a copy of an earlier answer or of its code.
        """
        steps, own = self.tasks[title], set[str]()
        earlier = list(self.tasks.values())[: list(self.tasks).index(title)]
        known = {each.text for task in earlier for each in code_of(task, "student")}
        for name in self.assignment.blanks:
            known |= {
                each.text for text in self.assignment.handed_out(name) for each in flows(text)
            }
        for step in steps:
            for each in flows(step.source) if step.owner in ("student", "given") else ():
                is_new = step.owner == "student" and not (each.text in known or each.is_copy)
                if (is_new and not each.is_import) or each.reads & own:
                    own |= each.changes
        tests = (step for step in steps if step.owner in ("check", "hidden"))
        return {step.name for step in tests if names_read(step.source) & own}


@dataclass
class Plan:
    """The steps that try the tasks `targets` again, found by going up the notebook from its end.

    A wrong answer gives way to the model's, except for the helpers that later code needs. One may
    have the name of a model's helper or of given data. The student's is used if `keeps_helpers`,
    and the plan then `has_clash`. `replaced` has the tasks whose answers gave way.
    """

    notebook: Notebook
    targets: list[str]
    keeps_helpers: bool = True
    steps: list[Step] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    has_clash: bool = False
    needed: set[str] = field(default_factory=set)  # by the notebook's code below
    needed_by_models: set[str] = field(default_factory=set)
    barred: set[str] = field(default_factory=set)  # the targets below must set these themselves

    def __post_init__(self) -> None:
        for title, steps in reversed(self.notebook.tasks.items()):
            if title in self.targets:
                self.add_target(title, steps)
            elif self.steps:
                self.add_earlier(title, steps)

    def add(self, step: Step, is_needed: bool = False) -> None:
        """Put the step first, and note what it needs to do its part."""
        self.steps.insert(0, step)
        for each in reversed(flows(step.source)):
            if is_needed or each.changes & self.needed:
                self.needed = self.needed - each.binds | each.reads

    def note_replaced(self, title: str) -> None:
        if title not in self.replaced:
            self.replaced.insert(0, title)

    def add_model(self, title: str, step: Step, own: set[str]) -> None:
        """Add a model answer if it is needed. `own` has the names that the student's code sets."""
        code = flows(step.source)
        names = changed_in(code)
        exports = names & self.needed - self.barred if title in self.notebook.failed else set()
        if self.keeps_helpers:
            helpers = exports & own - self.notebook.asked
            exports, self.has_clash = exports - helpers, self.has_clash or bool(helpers)
        if exports:
            self.note_replaced(title)
        if exports or names & self.needed_by_models:
            inputs, fixed = inputs_of(code), tuple(sorted(inputs_of(code) - names))
            self.steps.insert(0, replace(step, fixed=fixed, exports=tuple(sorted(exports))))
            self.needed_by_models = self.needed_by_models - names | inputs
            self.needed = self.needed - exports | inputs & self.notebook.given

    def add_target(self, title: str, steps: list[Step]) -> None:
        """Add the student's task with its tests, and after them the model answer for later ones."""
        model, own = code_of(steps, "model"), changed_in(code_of(steps, "student"))
        for step in reversed(steps if self.steps else []):
            if step.owner == "model":
                self.add_model(title, step, own)
            elif step.owner == "given" and inputs_of(flows(step.source)) & changed_in(model):
                self.add(replace(step, name=step.name + MODEL))
        for step in reversed(steps):
            if step.owner != "model":
                self.add(step, is_needed=True)
        self.barred |= changed_in(model) - inputs_of(model)

    def add_earlier(self, title: str, steps: list[Step]) -> None:
        """Add a task that is not tried again, so its tests are left out."""
        notebook, own = self.notebook, changed_in(code_of(steps, "student"))
        is_failed, model = title in notebook.failed, changed_in(code_of(steps, "model"))
        ours = model & notebook.asked if self.keeps_helpers else model | notebook.given
        ours -= self.barred
        if is_failed and any(
            each.changes & ours and each.changes & self.needed - ours
            for each in code_of(steps, "student")
        ):  # one statement sets a helper and a wrong answer, so the model must come after it too
            needed = self.needed
            for step in (each for each in reversed(steps) if each.owner == "model"):
                self.add_model(title, step, own)
            self.needed |= needed
        for step in reversed(steps):
            failure = notebook.failures.get(step.name)
            if step.owner == "model":
                self.add_model(title, step, own)
            elif step.owner in ("check", "hidden"):
                if step.owner == "check" and changed_in(flows(step.source)) & self.needed:
                    self.add(step)
            elif step.owner == "student" and is_failed:
                self.add_helpers(title, step, ours, model | notebook.given)
            elif step.owner == "given" or not failure or failure.kind not in LIMITS:
                self.add(step)

    def add_helpers(self, title: str, step: Step, ours: set[str], taken: set[str]) -> None:
        """Add those statements of a wrong answer that later code needs, apart from `ours`.

        `taken` has the names with which a helper's may clash.
        """
        for each in reversed(flows(step.source)):
            wanted = each.changes & self.needed
            if each.is_import or wanted - ours:
                self.has_clash |= not each.is_import and bool(wanted & taken)
                self.add(Step(step.name, each.text))
            elif wanted:
                self.note_replaced(title)


def causes_of(plan: Plan) -> list[str]:
    """Return the earlier tasks that may have made the plan's one target fail."""
    notebook, (title,) = plan.notebook, plan.targets
    if NOT_REACHED not in map(notebook.failures.get, notebook.names_under(title)):
        return plan.replaced
    slow = {name for name, each in notebook.failures.items() if each.kind == "timed out"}
    earlier = notebook.failed[: notebook.failed.index(title)]
    return [each for each in earlier if each in plan.replaced or notebook.names_under(each) & slow]


def follow_through(
    notebook: Notebook, run: Callable[[list[Step]], Failures]
) -> tuple[Failures, dict[str, list[str]]]:
    """Return the failures that count, and for each task marked anew the earlier ones at fault."""
    failures, causes = dict(notebook.failures), dict[str, list[str]]()
    tests = {title: notebook.tests_of_own_work(title) for title in notebook.failed[1:]}
    plans = {title: Plan(notebook, [title]) for title in tests if tests[title] & failures.keys()}
    questions = {each.name for each in notebook.assignment.questions}

    def take(plan: Plan, again: Failures, is_first_try: bool) -> None:
        (title,) = plan.targets
        names = notebook.names_under(title) - (questions - tests[title])
        merged = {name: each for name, each in failures.items() if name not in names}
        merged |= {name: each for name, each in again.items() if name in names}
        gain = notebook.lost(title, failures) - notebook.lost(title, merged)
        # With equal marks the new hint is the true one, unless a model answer could not run.
        is_sound = is_first_try and not any(name.endswith(MODEL) for name in again)
        if gain > 0 or (gain == 0 and is_sound):
            failures.clear()
            failures.update(merged)
            causes[title] = causes_of(plan)

    if targets := [title for title, plan in plans.items() if causes_of(plan)]:
        again = run(Plan(notebook, targets).steps)
        for title in targets:
            take(plans[title], again, is_first_try=True)
    for title, plan in plans.items():
        if plan.has_clash and notebook.lost(title, failures):
            other = Plan(notebook, [title], keeps_helpers=False)
            if other.replaced:
                take(other, run(other.steps), is_first_try=title not in targets)

    def at_fault(title: str) -> list[str]:
        """An earlier task that now has all its marks only passed on a fault."""
        found = (
            [each] if notebook.lost(each, failures) else at_fault(each) for each in causes[title]
        )
        return list(dict.fromkeys(each for titles in found for each in titles))

    return failures, {title: at_fault(title) for title in causes}
