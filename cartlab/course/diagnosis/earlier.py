"""Find an earlier task that this one uses, and whose check fails."""

from cartlab.course.diagnosis.case import Case, Diagnosis, answers_of, global_names


def earlier_task(case: Case) -> Diagnosis | None:
    """Name the first such task, unless its answer was run again after its check."""
    needed = case.notebook.needed_for(global_names(case.check.__code__))
    for ran in sorted((each for each in case.earlier if each.failed), key=lambda each: each.task):
        for name in answers_of(ran.check, case.notebook):
            cell = case.notebook.cell_of(name)
            used = sorted(needed & (cell.sets if cell else {name}))
            if used and not (cell and cell.count >= ran.count):
                advice = (
                    f"This task uses `{name if name in used else used[0]}` from task {ran.task}, "
                    f"which does not pass yet. Fix task {ran.task} first. Then run this task's "
                    "cells again."
                )
                return Diagnosis(advice)
    return None
