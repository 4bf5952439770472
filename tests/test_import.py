"""`import cartlab` is light and leaves the interpreter as it found it."""

import subprocess
import sys


def run(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_computing_loads_no_drawing_or_reference_library():
    code = """
import sys
import cartlab as cl
X, y = cl.datasets.load("cancer")
for model in cl.ClassificationTree(), cl.ClassificationForest(n_estimators=2), cl.SVM():
    cl.ConfusionMatrix.from_labels(y, model.fit(X, y).predict(X), positive="malignant")
print({"matplotlib", "ipywidgets", "IPython", "sklearn", "polars"} & set(sys.modules))
"""
    assert run(code) == "set()"


def test_importing_and_fitting_change_no_global_state():
    code = """
import multiprocessing, os, pickle, random, sys, threading, warnings
import matplotlib.pyplot, numpy, pandas, scipy.special

def state():
    return {
        "random": pickle.dumps((random.getstate(), numpy.random.get_state())),
        "numpy": (numpy.get_printoptions(), numpy.geterr()),
        "pandas": [pandas.get_option(f"display.{o}") for o in ("precision", "max_rows", "width")],
        "style": matplotlib.rcParams.copy(),
        "warnings": list(warnings.filters),
        "threads": (threading.active_count(), multiprocessing.get_start_method(allow_none=True)),
        "process": (dict(os.environ), sys.getrecursionlimit()),
    }

before = state()
import cartlab as cl
X, _, y, _ = cl.train_test_split(*cl.datasets.load("heart"), random_state=None)
cl.ClassificationForest(n_estimators=2).fit(X, y)
print([name for name, value in state().items() if value != before[name]])
"""
    assert run(code) == "[]"


def test_the_course_tools_are_an_attribute_of_the_package():
    code = "import cartlab as cl; print(cl.course.__name__)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "cartlab.course"
