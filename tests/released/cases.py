"""The inputs from which the fixtures were made. Changing one breaks its fixture."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import cartlab as cl

FIXTURES = Path(__file__).parent
RELEASES = ("1.0.0", "1.1.0")
SEEDS = (0, 1, 7)


def table(name):
    """Return the rows that a pickled model was fitted on, and then other rows to predict."""
    X, y = cl.datasets.load(name.removesuffix("-array"))
    X = X.iloc[:, :4] if name.startswith("cancer") else X
    X = X.to_numpy() if name.endswith("-array") else X
    return X[::3], y[::3], X[1::9], y[1::9]


def moved(name, changes):
    """Return a training row for each [row, column, value], with that value put in that column."""
    X = table(name)[0]
    rows = pd.DataFrame(X).iloc[[row for row, _, _ in changes]].reset_index(drop=True)
    rows = rows.astype(dict.fromkeys(rows.select_dtypes("number"), float))
    for row, (_, column, value) in enumerate(changes):
        rows.iloc[row, column] = value
    return rows if isinstance(X, pd.DataFrame) else rows.to_numpy()


def labels():
    """Return class labels of every kind, by name."""
    row = np.arange(60)
    return {
        "text": np.array(["spam", "ham", "ham"])[row * row % 7 % 3],
        "booleans": row % 5 == 0,
        "0 and 1": (row % 4 == 0) * 1,
        "-1 and 1": np.where(row < 20, -1, 1),
        "0.0 and 1.0": (row % 4 == 0) * 1.0,
        "1 to 5": row * 7 % 11 % 5 + 1,
        "a class of one row": np.append(row[1:] % 2, 2),
        "ten digits": row * 7 % 10,
        "ten uneven digits": np.append(np.arange(10), row[:30] ** 2 % 10),
        "thirty codes": np.arange(120) * 7 % 30,
        "years": 2020 + row % 3,
        "eight rows": np.array([0, 0, 0, 1, 1, 1, 2, 2]),
        "heart": cl.datasets.load("heart")[1].to_numpy(),
    }


def sampled(y, seed):
    """Return the test rows in order, the folds, and both again without strata."""
    rows = np.arange(len(y))
    found = []
    for stratify in (True, False):
        found += [cl.train_test_split(rows, y, random_state=seed, stratify=stratify)[1]]
        found += [cl.assign_folds(y, 4, random_state=seed, stratify=stratify)]
    return [" ".join(map(str, each)) for each in found]


def pinned(release, name):
    """Return the contents of a JSON fixture."""
    return json.loads((FIXTURES / release / name).read_text(encoding="utf-8"))


def each_release(since=RELEASES[0]):
    """Run a test for each release, from the first that has its fixture."""
    return pytest.mark.parametrize("release", RELEASES[RELEASES.index(since) :])


def each_entry(name, since=RELEASES[0], having=None):
    """Run a test for each `kind` and its `old` entry in a JSON fixture, in each release."""
    entries = [
        pytest.param(release, kind, old, id=f"{release}-{kind}")
        for release in RELEASES[RELEASES.index(since) :]
        for kind, old in pinned(release, name).items()
        if having is None or having in old
    ]
    return pytest.mark.parametrize(("release", "kind", "old"), entries)
