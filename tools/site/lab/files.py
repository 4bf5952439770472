"""Write the lab's files into the site: its styles, its script, Pyodide, and the checks."""

import json
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from cartlab.explore.workbench import BROWSER
from cartlab.lab import notebook, plain
from cartlab.lab.tables import tables

HERE = Path(__file__).resolve().parent
RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs"]  # imported
FETCHED = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
PYODIDE = """Pyodide {version}, unchanged from its npm package

Pyodide is under the Mozilla Public License 2.0: https://www.mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide/tree/{version}
It holds CPython, under the Python Software Foundation License:
https://docs.python.org/3/license.html
"""


def esbuild(root: Path) -> str | None:
    return shutil.which("esbuild", path=root / "node_modules" / ".bin")


def is_installed(root: Path) -> bool:
    return bool(esbuild(root)) and (root / "node_modules" / "pyodide").is_dir()


def write_styles(folder: Path) -> None:
    """Start the folder afresh, with the one file that the page needs even when it is not live."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    pictures = [BROWSER / "workbench.css", notebook.PLANE_STYLE, notebook.DRAWING / "style.css"]
    styles = [*pictures, HERE / "lab.css"]
    (folder / "lab.css").write_bytes(b"".join(file.read_bytes() for file in styles))


def write_programs(root: Path, folder: Path) -> dict[str, Any]:
    """Write all that runs, and return what the page's script must be told."""
    pyodide, record = root / "node_modules" / "pyodide", folder / "inputs.json"
    options = ["--bundle", "--minify", "--log-level=warning", f"--metafile={record}"]
    command = [str(esbuild(root)), str(HERE / "main.js"), f"--outfile={folder / 'lab.js'}"]
    subprocess.run([*command, *options], cwd=root, check=True)
    (folder / "licences.txt").write_text(licences(root, record.read_text("utf-8")), "utf-8")
    record.unlink()

    for file in [HERE / "worker.js", *(pyodide / name for name in RUNTIME + FETCHED)]:
        shutil.copyfile(file, folder / file.name)
    modules = {file.name: file.read_text("utf-8") for file in Path(*plain.__path__).glob("*.py")}
    checks = {"modules": modules, "tables": json.dumps(tables())}
    (folder / "checks.json").write_text(json.dumps(checks, sort_keys=True), "utf-8")
    size = sum((folder / name).stat().st_size for name in [*FETCHED, "checks.json"])
    return {"bytes": size, "template": notebook.TEMPLATE}


def licences(root: Path, inputs: str) -> str:
    """Return Pyodide's notice, and the licence of each package that went into the script."""
    modules = root / "node_modules"
    about = json.loads((modules / "pyodide" / "package.json").read_bytes())
    names = sorted(set(re.findall(r'node_modules/((?:@[\w-]+/)?[\w-]+)/[^"]*":', inputs)))
    texts = [f"{name}\n\n{(modules / name / 'LICENSE').read_text('utf-8')}" for name in names]
    return f"\n{'-' * 80}\n\n".join([PYODIDE.format(version=about["version"]), *texts])
