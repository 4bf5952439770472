"""Mark each kept wrong answer in an otherwise right notebook: `python -m tests.homework.slips`.

The arguments are the source, a JSON file of the answers, and the file for the results. The
solution is run once. Each run that the grader asks for goes on from a fork at the slip's own task.
"""

import json
import pickle
import sys
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from cartlab_grader.following import Notebook, follow_through
from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.notebooks.flow import changed_in, flows, inputs_of
from cartlab_grader.notebooks.restore import restore
from cartlab_grader.running.isolation import isolated
from cartlab_grader.running.shell import Shell
from cartlab_grader.shared import Failure


def contents(shell):
    found = {}
    for name in shell.user_ns.keys() - shell.user_ns_hidden.keys() - {"task_checks"}:
        with suppress(Exception):
            found[name] = pickle.dumps(shell.user_ns[name])
    return found


def run_all(shell, steps):
    failures = {}
    for step in steps:
        if not (step.owner == "hidden" and step.name in failures) and (failure := shell.run(step)):
            failures.setdefault(step.name, failure)
    return failures


def first_run(shell, own, later, names, is_real):
    """Run the slip's task, and the later steps up to the last that the slip can reach.

    What the slip did to the given data is seen here by running it, and not as the grader sees it.
    Unless `is_real`, the later steps are not run, and every test that it can reach fails.
    """
    before = contents(shell)
    failures, after = run_all(shell, own), contents(shell)
    names = names | {name for name in before if before[name] != after.get(name)}
    reached = []
    for step in later:
        if inputs_of(flows(step.source)) & names:
            reached.append(step)
            names = names | changed_in(flows(step.source))
    if not is_real:
        tests = (step.name for step in reached if step.owner in ("check", "hidden"))
        return failures | dict.fromkeys(tests, Failure("AssertionError"))
    later = later[: later.index(reached[-1]) + 1] if reached else []
    steps = [step for step in later if step in reached or step.owner in ("student", "given")]
    return failures | run_all(shell, steps)


def main(source, answers, results):
    assignment, shell, marked = Assignment(source), Shell.start(), []
    solution = restore(assignment, assignment.cells).code
    titles = [assignment.titles[step.name] for step in solution]

    def in_fork(function, *arguments):
        call = partial(function, shell, *arguments)
        return isolated(call, shell.user_ns, set(shell.user_ns_hidden))

    for title in dict.fromkeys(titles):
        start, end = titles.index(title), len(titles) - titles[::-1].index(title)
        done, run_rest = {step.name for step in solution[:start]}, cache(partial(in_fork, run_all))

        def run(steps, done=done, run_rest=run_rest):
            return run_rest(tuple(step for step in steps if step.name not in done))

        for answer in json.loads(answers.read_bytes()):
            if assignment.titles[answer["cell"]] != title:
                continue
            steps = [
                replace(step, source=answer["code"]) if step.name == answer["cell"] else step
                for step in solution
            ]
            both = [*steps[start:end], *solution[start:end]]
            names = changed_in(f for s in both if s.owner == "student" for f in flows(s.source))
            # The worst case is cheap. A cell's first slip, and any in doubt, are run in full too.
            is_first = all(each["answer"]["cell"] != answer["cell"] for each in marked)
            for is_real in [True] if is_first else [False, True]:
                first = in_fork(first_run, steps[start:end], steps[end:], names, is_real)
                failures, _ = follow_through(Notebook(assignment, steps, first), run)
                if all(assignment.title_of(name) == title for name in failures):
                    break
            marked.append({"answer": answer, "first": list(first), "counted": list(failures)})
        run_all(shell, [step for step in solution[start:end] if step.owner in ("student", "given")])
    results.write_text(json.dumps(marked), encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
