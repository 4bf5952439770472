"""The tools of the visible checks: checksums, and the record of which tasks pass."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from cartlab.course import TaskChecks, checksum, has_checksum


@pytest.mark.parametrize("size", [1, 3])
def test_every_close_answer_has_the_checksum_and_about_one_other_in_fifty(size):
    rng = np.random.default_rng(0)
    rights = rng.uniform(-5, 5, (1000, size))
    close, others = rights + rng.uniform(-0.01, 0.01, rights.shape), rng.permutation(rights) + 11
    sums = [checksum(right, 0.01) for right in rights]
    assert all(map(has_checksum, close, sums, [0.01] * 1000))
    assert 8 < sum(map(has_checksum, others, sums, [0.01] * 1000)) < 35


@pytest.mark.parametrize("right", [0.0312, 0.375, 0.7688])
def test_with_one_in_no_near_miss_passes_and_a_search_still_finds_candidates(right):
    expected = checksum(right, one_in=50)
    found = np.array([x for x in np.arange(1000) / 1000 if has_checksum(x, expected, one_in=50)])
    distances = abs(found - right)
    assert len(found) >= 18 and distances.min() < 0.001
    assert not any((distances > 0.0021) & (distances < 0.147))


@pytest.mark.parametrize("one_in", [50, 100, 1000])
def test_with_one_in_no_nearby_whole_number_passes(one_in):
    expected = checksum(14, one_in=one_in)
    assert [n for n in range(30) if has_checksum(n, expected, one_in=one_in)] == [14]


def test_a_pair_can_refuse_nearly_every_wrong_answer_and_still_leave_many_candidates():
    expected, pairs = checksum([0.3, 0.8], one_in=1000), np.random.default_rng(0).random((20000, 2))
    assert has_checksum([0.3009, 0.7991], expected, one_in=1000)
    # There are a million pairs of three decimals, so each pass here stands for 50 candidates.
    assert 5 <= sum(has_checksum(pair, expected, one_in=1000) for pair in pairs) <= 40


@pytest.mark.parametrize("half", [np.float32(0.5), Fraction(1, 2), np.array(0.5), pd.Series([0.5])])
def test_the_type_of_an_answer_does_not_matter(half):
    assert has_checksum((np.str_("ask"), half), checksum(["ask", 0.5]))


@pytest.mark.parametrize("answer", [np.nan, np.inf, "0.375", [], np.full(1000, 0.375)])
def test_what_is_not_the_number_fails(answer):
    assert not has_checksum(answer, checksum(0.375))


def run(task_checks, task, name, body):
    answer = "def misspelt():\n    return totl\n"
    source = f"{answer}@checks.run(task={task})\ndef check_{name}():\n    {body}"
    exec(source, {"checks": task_checks, "has_checksum": has_checksum})


@pytest.mark.parametrize(
    ("right", "answer", "within", "asks"),
    [
        (9 / 14, 0.64, 0.001, True),
        ([9 / 14, 0.885], [0.64, 0.89], 0.001, True),
        (3 / 34, 0.088, 0.0001, True),
        (9 / 14, 0.821, 0.001, False),
        (9 / 14, 2 / 3, 0.001, False),
        (25, 40, 0.001, False),
        (45.6, 47.2, 0.06, False),
    ],
)
def test_a_refused_number_with_few_decimals_may_be_rounded(right, answer, within, asks, capsys):
    checks, expected = TaskChecks([1, 1]), checksum(right, within)
    with pytest.raises(AssertionError, match="Divide by n") as caught:
        run(checks, 1, "a", f"assert has_checksum({answer}, {expected}, {within}), 'Divide by n.'")
    assert ("round too much" in caught.exconly()) == asks
    with pytest.raises(AssertionError):
        run(checks, 2, "b", "assert False, 'Count them.'")
    checks.report()
    first, second = capsys.readouterr().out.splitlines()[:2]
    assert ("round too much" in first, second) == (asks, "Task 2: FAILS. Count them.")


def test_the_report_follows_the_last_run_of_each_check(capsys):
    checks = TaskChecks([1, 2, 2, 1, 1])
    for task in (1, 2, 3):
        run(checks, task, "first_part", "pass")
    assert capsys.readouterr().out.startswith("Task 1, first part: this check passes.\n")
    with pytest.raises(AssertionError, match="Divide by n"):
        run(checks, 2, "second", "assert False, 'Divide by n.'")
    with pytest.raises(NotImplementedError, match="with your code"):
        run(checks, 4, "first", "raise NotImplementedError()")
    checks.report()
    said = capsys.readouterr().out
    assert said.splitlines()[:5] == [
        "Task 1: passes",
        "Task 2: FAILS. Divide by n.",
        "Task 3: not finished (checks passed: 1 of 2)",
        "Task 4: not begun",
        "Task 5: not begun",
    ]
    assert "When your work is marked, hidden tests check more" in said
    run(checks, 2, "second", "pass")
    checks.report()
    assert "Task 2: passes" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("body", "error", "state"),
    [
        ("alpha", NameError, "not begun"),
        ("(lambda: alpha)()", NameError, "not begun"),
        ("misspelt()", NameError, "FAILS. The function `misspelt` stopped with NameError"),
        ("len(None)", TypeError, "FAILS. The check stopped with TypeError"),
        ("raise KeyboardInterrupt", KeyboardInterrupt, "not begun"),
    ],
)
def test_an_error_is_raised_and_replaces_an_earlier_pass(body, error, state, capsys):
    checks = TaskChecks([1])
    run(checks, 1, "only", "pass")
    with pytest.raises(error):
        run(checks, 1, "only", body)
    checks.report()
    assert f"Task 1: {state}" in capsys.readouterr().out


def test_a_task_with_no_check_is_not_called_not_begun(capsys):
    TaskChecks(checks_per_task=[0, 1]).report()
    first, second, *_ = capsys.readouterr().out.splitlines()
    assert "has no check" in first and second == "Task 2: not begun"
