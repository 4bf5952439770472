"""Chapter 12's recipe works on other tables, with only its first cell changed."""

import json
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

import cartlab as cl

CHAPTER = Path(__file__).parent.parent / "chapters" / "12-four-classifiers.ipynb"
FIRST, *REST = (
    cell.source
    for cell in nbformat.read(CHAPTER, as_version=4).cells
    if cell.id.startswith("recipe-")
)
LOAD = """
import json, pickle, sys
import pandas as pd
with open(sys.argv[1], "rb") as file:
    model = pickle.load(file)
print(json.dumps([model.predict(pd.read_csv(name)).tolist() for name in sys.argv[2:]]))
"""

# The chapter tells the reader to expect this warning.
pytestmark = pytest.mark.filterwarnings("ignore:Found unknown categories")


def loans(labels=("repaid", "default")):
    rng, n = np.random.default_rng(0), 150
    debt, town = rng.normal(size=n), rng.choice(["Busan", "臺南", "Évora"], n)
    risky = debt + (town == "Busan") + rng.normal(0, 0.5, n) > 0.8
    table = pd.DataFrame(
        {
            "debt (k€)": debt.round(2),
            "children": rng.integers(0, 4, n),
            "town": np.where(np.arange(n) == 7, "Oslo", town),
            "owner": rng.random(n) < 0.5,
            "insured": rng.random(n) < 0.5,
            "outcome": np.where(risky, labels[1], labels[0]),
        }
    )
    missing = rng.random(table.shape) < [0.1, 0.1, 0.1, 0, 0.1, 0.03]
    return table.astype(object).mask(missing).assign(notes=None, customer=np.arange(n))


def follow(folder, table, positive, costs=(1, 3)):
    table.to_csv(folder / "loans.csv", index=False)
    first = re.sub(r"pd\.read_csv\(.*", "pd.read_csv(path)", FIRST)
    names = {"practice": folder / "loans.csv"}
    exec(first, names)
    names.update(TARGET="outcome", POSITIVE=positive, UNWANTED=["customer"])
    names["COST_FP"], names["COST_FN"] = costs
    for source in REST:
        exec(source, names)
    return names


@pytest.mark.parametrize(
    ("labels", "columns"),
    [
        (("repaid", "default"), []),
        ((0, 1), ["town", "insured"]),
        ((True, False), ["debt (k€)", "children", "owner"]),
    ],
    ids=["positive sorts first", "numbers only", "categories only"],
)
@pytest.mark.slow
def test_the_saved_object_applies_its_threshold_in_another_process(tmp_path, labels, columns):
    made = follow(tmp_path, loans(labels).drop(columns=columns), labels[1])
    final, X_test = made["final"], made["X_test"]
    p = final.predict_proba(X_test)[:, list(final.classes_).index(labels[1])]
    expected = np.where(p >= made["thresholds"][made["best"]], labels[1], labels[0]).tolist()
    assert len(set(expected)) == 2
    assert cl.ThresholdCurve.from_scores(made["y_test"], p, positive=labels[1]).auc > 0.55

    # In a file of one row, pandas gives a column another type than it had in training.
    X_test.iloc[:, ::-1].assign(extra=1).to_csv(tmp_path / "all.csv", index=False)
    files = [tmp_path / f"{k}.csv" for k in range(len(X_test))]
    for k, file in enumerate(files):
        X_test.iloc[[k]].to_csv(file, index=False)
    command = [sys.executable, "-c", LOAD, tmp_path / "loans.pkl", tmp_path / "all.csv", *files]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    together, *alone = json.loads(run.stdout)
    assert together == expected
    assert [row[0] for row in alone] == expected


def test_a_third_label_stops_the_recipe(tmp_path):
    table = loans()
    table.loc[:20, "outcome"] = "unknown"
    with pytest.raises(ValueError, match="exactly two labels"):
        follow(tmp_path, table, "default")


def test_a_misspelt_positive_label_stops_the_recipe(tmp_path):
    with pytest.raises(ValueError, match="POSITIVE"):
        follow(tmp_path, loans(), "Default")
