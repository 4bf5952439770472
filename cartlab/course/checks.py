"""What the checks in a homework notebook need beyond a plain `assert`."""

import sys
import warnings
from collections.abc import Callable
from types import FrameType

from cartlab.course.checksums import checksum, comparisons, has_checksum
from cartlab.course.diagnosis.case import Case, Ran
from cartlab.course.diagnosis.cells import Notebook
from cartlab.course.diagnosis.explaining import explain

__all__ = ["TaskChecks", "checksum", "has_checksum", "uses_library"]

# How NumPy 2.0 and pandas 2.2 warn of code that fails on the versions that mark the homework.
OLD_IDIOMS = [
    ("`trapz` is deprecated", DeprecationWarning),
    ("Series.__getitem__ treating keys as positions", FutureWarning),
    ("A value is trying to be set on a copy .* using an inplace method", FutureWarning),
]


def refuse_old_idioms() -> None:
    """Make such code an error in the student's own cells. The error says what to write."""
    for message, category in OLD_IDIOMS:
        warnings.filterwarnings("error", message, category, module="__main__")


def uses_library(
    call: Callable[[], object], banned: tuple[str, ...] = ("cartlab", "sklearn")
) -> bool:
    """Run `call()`, and tell whether it entered a function whose full name starts as in `banned`.

    It watches the calls that are made, so an alias or a helper function hides nothing.

    >>> import statistics
    >>> uses_library(lambda: statistics.mean([1, 2]), banned=("statistics",))
    True
    >>> uses_library(lambda: sum([1, 2]) / 2, banned=("statistics",))
    False
    """
    entered = set()

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call":
            entered.add(f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}")

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        call()
    finally:
        sys.setprofile(previous)
    # A diagnosis puts its own functions around the student's, and the grader handles `print`.
    ours = (str(__package__), "cartlab_grader")
    return any(name.startswith(banned) for name in entered if not name.startswith(ours))


class TaskChecks:
    """Runs the checks of one assignment, and remembers how each of them last ended.

    `checks_per_task` gives the number of checks in task 1, task 2 and so on.

    >>> task_checks = TaskChecks(checks_per_task=[1, 2])
    >>> @task_checks.run(task=1)
    ... def check_total():
    ...     assert 2 + 2 == 4, "Add the two numbers."
    Task 1, total: this check passes.
    """

    def __init__(self, checks_per_task: list[int]) -> None:
        self.checks_per_task = dict(enumerate(checks_per_task, start=1))
        self.outcomes: dict[int, dict[str, tuple[str, str]]] = {
            task: {} for task in self.checks_per_task
        }
        self.checks: dict[tuple[int, str], Ran] = {}
        self.notebook = Notebook.watch()
        if "google.colab" in sys.modules:
            refuse_old_idioms()

    def run(self, task: int) -> Callable[[Callable[[], None]], None]:
        """Return a decorator that runs a check at once. It says so or raises, as the check ends.

        `task` is the number of its task. A check is a function so that its variables
        do not replace the student's. When a check fails, it is tried again on copies of the
        student's variables, to look for a common slip such as a percentage for a proportion.
        """

        def run_now(check: Callable[[], None]) -> None:
            __tracebackhide__ = True  # IPython then leaves this frame out of an error's traceback
            name = check.__name__.removeprefix("check_").replace("_", " ")
            self.outcomes[task].pop(name, None)  # an interrupted check keeps no earlier pass
            self.checks[task, name] = Ran(task, check, self.notebook.count, failed=False)
            try:
                with comparisons() as compared:
                    check()
            except Exception as error:
                self.checks[task, name] = self.checks[task, name]._replace(failed=True)
                earlier = [each for each in self.checks.values() if each.task < task]
                case = Case(check, error, compared, self.notebook, earlier)
                self.outcomes[task][name] = explain(case, f"Task {task}, {name}")
                raise
            self.outcomes[task][name] = "passes", ""
            print(f"Task {task}, {name}: this check passes.")

        return run_now

    def _state(self, task: int) -> str:
        outcomes, total = self.outcomes[task].values(), self.checks_per_task[task]
        if hints := [hint for state, hint in outcomes if state == "fails"]:
            return f"FAILS. {hints[0]}"
        passed = sum(state == "passes" for state, _ in outcomes)
        if total == 0 and not passed:
            return "has no check here. It is marked after you hand in."
        if 0 < passed < total:
            return f"not finished (checks passed: {passed} of {total})"
        return "passes" if passed else "not begun"

    def report(self) -> None:
        """Print which tasks pass, which fail and which are not begun."""
        for task in self.checks_per_task:
            print(f"Task {task}: {self._state(task)}")
        print("\nThis shows each check as you last ran it.")
        print("A task is 'not begun' until you run its checks.")
        print("A pass does not promise full marks.")
        print("When your work is marked, hidden tests check more.")
