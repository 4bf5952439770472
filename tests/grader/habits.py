"""Things that students do in Jupyter, each as changes to a solved copy of a small assignment.

A key is a cell's name, and its value the new text, in which `@@` is the text that was there.
A key such as `mean+` is a new cell after that cell, and None deletes a cell.
"""

from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.support.classroom import cell

HIDDEN = "\n### BEGIN HIDDEN TESTS\n{}\n### END HIDDEN TESTS"
SOLVED = {"mean": "def mean(values):\n    return sum(values) / len(values)", "gap": "gap = 20"}


def lab_cells():
    def answer(name):
        source = f"### BEGIN SOLUTION\n{SOLVED[name]}\n### END SOLUTION"
        return cell(new_code_cell, name, source, solution=True)

    mean_test = "rows = [1, 2, 3]\nassert mean(rows) == 2" + HIDDEN.format(
        "low, high = 100, 300\nassert abs(mean([low, high]) - 200) < 1e-9, 'Divide.'\n"
        "assert mean(np.random.rand(1) * 0 + random.random() * 0) == 0, 'Arrays too.'"
    )
    gap_test = "assert gap == 20 and len(rows) > 0" + HIDDEN.format(
        "assert max(gap, 0) == 20, 'No.'"
    )
    data = "ages = np.array([20, 30, 40])\nwoman = ages > 25\ntable = pd.DataFrame({'age': ages})"
    return [
        cell(new_code_cell, "setup", "import random\n\nimport numpy as np\nimport pandas as pd"),
        cell(new_markdown_cell, "mean-task", "## The mean"),
        answer("mean"),
        cell(new_code_cell, "mean-test", mean_test, points=1),
        cell(new_markdown_cell, "gap-task", "## The range"),
        cell(new_code_cell, "data", data + "\ntable.head(2)"),
        answer("gap"),
        cell(new_code_cell, "gap-test", gap_test, points=2),
    ]


def counting(start, count, read):
    """`mean` counts its calls, and the visible check makes exactly one."""
    function = f"{start}\n    {count}\n    return sum(values) / len(values)"
    return {"mean": function, "gap": f"gap = 20 * {read}"}


def seeded(seed, draw):
    return {"mean": f"@@\n{seed}\nfirst = {draw}\n{seed}", "gap": f"gap = 20 * ({draw} == first)"}


# These hold even where a hidden test runs on copies of the variables, and not in a fork.
NO_TRACE = {
    "reuses a hidden name": {"mean": "@@\nlow, high = 20, 40", "gap": "gap = high - low"},
    "reads a global with a hidden name": {
        "mean": "low = 0\ndef mean(v): return sum(v, low) / len(v)"
    },
    "keeps a log": counting("log = []\ndef mean(values):", "log.append(1)", "len(log)"),
    "counts calls": counting("n = 0\ndef mean(values):\n    global n", "n += 1", "n"),
    "seeds numpy": seeded("np.random.seed(1)", "np.random.rand()"),
    "seeds random": seeded("random.seed(1)", "random.random()"),
    "shadows builtins": {"mean": "@@\nabs = 3", "gap": "max = 40\ngap = max - 20"},
    "keeps a thread pool": {
        "mean": "from concurrent.futures import ThreadPoolExecutor\npool = ThreadPoolExecutor(1)\n"
        "def mean(v): return pool.submit(sum, v).result() / len(v)",
        "gap-test+": "pool.shutdown()",
    },
}
NO_TRACE_IN_A_FORK = {
    "has a mutable default": counting(
        "def mean(values, seen=[]):", "seen.append(1)", "len(mean.__defaults__[0])"
    ),
    "draws from an iterator": counting(
        "ids = (i for i in range(9))\ndef mean(values):", "next(ids)", "next(ids)"
    ),
}
# These need the sandbox.
SHELL_COMMANDS = {
    "reads a command's output": {"gap": "k = 20\nlines = !echo {k}\ngap = int(lines[0])"},
    "makes a folder": {"gap": "!mkdir results\ntable.to_csv('results/ages.csv')\n%ls\n@@"},
    "joins commands": {"gap": "!echo 20 | cat > a && cp -p a b\ngap = int(open('b').read())"},
    "runs bash": {"data+": "%%bash\necho 20 > made", "gap": "gap = int(open('made').read())"},
}
OTHERS = {
    "changes nothing": {},
    "uses a visible check's name": {"gap": "gap = 10 * rows[1]"},
    "adds a helper to the set-up": {
        "setup": "@@\ndef twice(x):\n    return 2 * x",
        "gap": "gap = twice(10)",
    },
    "adds to a given cell": {"data": "@@\nman = ~woman", "gap": "gap = 20 * man.sum()"},
    "adds above a given cell": {"data": "step = 10\n@@", "gap": "gap = 2 * step"},
    "adds a column": {"data": "@@\ntable['x'] = 20", "gap": "gap = table.x[0]"},
    "extends an import": {
        "setup": "import random, math\nimport numpy as np, pandas as pd",
        "gap": "gap = math.floor(20.5)",
    },
    "times a given cell": {"data": "%%time\n@@\nk = 20", "gap": "gap = k"},
    "answers in the given cell": {"data": "@@\ngap = 20", "gap": ""},
    "answers in the check cell": {"gap": "", "gap-test": "gap = 20\n@@"},
    "adds below a check": {"mean-test": "@@\nk = 10 * mean(rows)", "gap": "gap = k"},
    "answers in a new cell": {"gap": None, "data+": "gap = 20"},
    "deletes a check": {"mean": "@@\nrows = [20]", "mean-test": None, "gap": "gap = rows[0]"},
    "mends an answer below": {"gap": "gap = 0", "gap+": "gap = 20"},
    "nests magics": {"gap": "%%time\n%matplotlib inline\n@@"},
    "captures pip": {"gap": "%%capture\n%pip --version\n@@"},
    "reads captured output": {
        "data+": "%%capture out\nprint(20)",
        "gap": "gap = int(out.stdout)",
    },
    "keeps a timing": {"gap": "t = %timeit -o -q -n 2 -r 2 mean(ages)\ngap = 10 * t.loops"},
    "times a cell": {"data+": "%%timeit -n1 -r1\nmean(ages)"},
    "times a statement": {"gap": "%time gap = 20"},
    "uses the last output": {"data+": "40 - 20", "gap": "gap = _"},
    "uses a given cell's output": {"gap": "gap = 10 * len(_)"},
    "uses the history": {"data+": "20", "gap": "gap = Out[max(Out)] if In[-1] else 0"},
    "asks for the encoding": {
        "gap": "import sys\nsys.stdout.encoding.lower()\nsys.stdout.flush()\n@@"
    },
    "imports get_ipython": {
        "gap": "from IPython import get_ipython\nget_ipython().run_line_magic('precision', '3')\n@@"
    },
    "reloads": {"gap": "%load_ext autoreload\n%autoreload 0\n%autosave 60\n@@"},
    "configures figures": {
        "gap": "%matplotlib inline\n%config InlineBackend.figure_format = 'retina'\n@@"
    },
    "plots": {
        "data+": "import matplotlib.pyplot as plt\ntable.plot();",
        "gap": "gap = 20 + len(plt.get_fignums())\nplt.plot(ages)\nplt.show()",
    },
    "displays": {
        "gap": "from IPython.display import *\ndisplay(table, Markdown('*a*'))\nclear_output()\n@@"
    },
    "makes a widget": {
        "gap": "import ipywidgets as w\nw.interact(lambda x: print(x), x=3)\n"
        "with w.Output():\n    @@"
    },
    "asks for help": {"gap": "mean?\nnp.ptp??\n%whos\n@@"},
    "awaits": {"gap": "import asyncio\ngap = await asyncio.sleep(0, 20)"},
    "writes a module": {
        "data+": "%%writefile mine.py\nk = 20",
        "gap": "from mine import k as gap",
    },
    "runs a script": {
        "data+": "%%writefile script.py\nk = 20",
        "gap": "%run script.py\ngap = k",
    },
    "copies and moves files": {
        "gap": "import os, shutil, tempfile\ntable.to_csv('t')\nshutil.copy2('t', 'u')\n"
        "shutil.move('u', tempfile.mkdtemp())\n@@"
    },
    "uses a pool of threads": {
        "gap": "from multiprocessing.pool import ThreadPool\n"
        "with ThreadPool(2) as p:\n    gap = sum(p.map(abs, [10, -10]))"
    },
    "fits with scikit-learn": {
        "mean": "from sklearn.cluster import KMeans\n"
        "def mean(v): return KMeans(1).fit(np.c_[v]).cluster_centers_[0, 0]"
    },
    "writes its own builtin": {
        "mean": "def abs(v): return sum(v)\ndef mean(v): return abs(v) / len(v)",
        "gap-test+": "del abs",
    },
    "adds to numpy": {"gap": "np.twenty = lambda: 20\ngap = np.twenty()"},
    "sets a variable": {"gap": "%env K=20\nimport os\ngap = int(os.environ['K'])"},
    "writes HTML": {"data+": "%%html\n<b>Note</b>"},
    "pickles a class": {
        "gap": "import pickle\nclass A: k = 20\ngap = pickle.loads(pickle.dumps(A())).k"
    },
    "reads its source": {"gap": "import inspect\ngap = 20 * ('return' in inspect.getsource(mean))"},
    "guards main": {"gap": "if __name__ == '__main__':\n    @@"},
    "pastes prompts": {"gap": ">>> gap = 20"},
    "indents a cell": {"gap": "    k = 20\n    gap = k"},
    "logs and warns": {
        "gap": "import logging, warnings\nlogging.warning('한')\nwarnings.warn('é')\n@@"
    },
    "uses every core": {
        "mean": "from joblib import Parallel, delayed\n"
        "def mean(v): return np.mean(Parallel(-1, prefer='threads')(delayed(float)(x) for x in v))"
    },
    "profiles a cell": {"gap": "%%prun -q\n@@"},
    "frees a name": {"gap": "@@\ndel ages\n%xdel table"},
    "leaves the raise below": {"gap": "@@\nraise NotImplementedError()"},
    "has a broken scratch cell": {"data+": "print(undefined)"},
}
WORKING = NO_TRACE | SHELL_COMMANDS | OTHERS
# Each with the checks that fail.
FAILING = {
    "dedents badly": ({"gap": "if True:\n        k = 1\n    gap = 20"}, {"gap-test"}),
    "leaves the raise above": ({"gap": "raise NotImplementedError()\n@@"}, {"gap-test"}),
    "mistypes a magic": ({"gap": "%matplotlb inline\n@@"}, {"gap-test"}),
    "fails under capture": ({"gap": "%%capture\n1 / 0\n@@"}, {"gap-test"}),
    "sets under timeit": ({"gap": "%timeit -n1 -r1 gap = 20"}, {"gap-test"}),
    "loses a name to a check": ({"mean": "@@\nrows = [20]", "gap": "gap = rows[0]"}, {"gap-test"}),
    "uses a hidden name unset": ({"gap": "gap = high / 15"}, {"gap-test"}),
    "prints and does not return": ({"mean": "def mean(v): print(2)"}, {"mean-test"}),
}
