"""The executed notebooks that the site is made from, which are kept in _build/executed.

Jupyter Book runs notebooks one at a time, and its cache does not notice a change to cartlab.
Here they run side by side, and a stored run is used only while nothing it rests on has changed.
nbval's runs are stored too, by the conftest.py at the root, so `make test` runs a chapter once.
"""

import hashlib
import os
import site
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib import metadata
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError
from sphinx.errors import SphinxError
from sphinx.util import logging

from tools import refresh_notebooks
from tools.site import homework

STARTUP = Path(__file__).with_name("kernel_startup.py")

logger = logging.getLogger(__name__)


class NotebookError(SphinxError):
    category = "A notebook failed"


@cache
def fingerprint(root: Path) -> bytes:
    """Return a digest of what results rest on: cartlab, these scripts and the packages.

    cartlab/course is left out, because no chapter imports it, and a homework's checks are not run.
    nbval's run checks the first.
    """
    module = root / "cartlab"
    files = [Path(__file__), Path(refresh_notebooks.__file__), Path(homework.__file__), STARTUP]
    for file in sorted(module.rglob("*")):
        is_left_out = "__pycache__" in file.parts or file.is_relative_to(module / "course")
        if file.is_file() and not is_left_out:
            files.append(file)
    digest = hashlib.sha256(b"".join(file.name.encode() + file.read_bytes() for file in files))
    # Not `sys.path`, which grows when some packages are imported, such as setuptools.
    installed = metadata.distributions(path=[*site.getsitepackages(), site.getusersitepackages()])
    versions = {f"{each.name} {each.version}" for each in installed}
    digest.update(" ".join(sorted(versions)).encode())
    return digest.digest()


def stored_run(root: Path, source: Path) -> Path:
    """Return where the executed copy of `source`, as it stands now, is kept."""
    digest = hashlib.sha256(fingerprint(root) + source.read_bytes()).hexdigest()[:20]
    return root / "_build" / "executed" / source.stem / f"{digest}.ipynb"


def store(notebook: nbformat.NotebookNode, stored: Path) -> None:
    """Keep an executed notebook as `stored`, in place of its older runs."""
    stored.parent.mkdir(parents=True, exist_ok=True)
    for older in stored.parent.iterdir():
        older.unlink()
    # Written under another name first, so that an interrupted build leaves no half notebook.
    nbformat.write(notebook, draft := stored.with_suffix(".draft"))
    draft.replace(stored)


def run(source: Path, stored: Path) -> None:
    logger.info(f"running {source.name}")
    notebook = nbformat.read(source, as_version=4)
    if homework.is_homework(source):
        homework.run_given_cells(notebook, source.parent)
    else:
        # Explorers draw every frame, since the site has no kernel.
        option, frames = f"--IPKernelApp.exec_files={STARTUP}", {"CARTLAB_FRAMES": "1"}
        try:
            refresh_notebooks.execute(notebook, source.parent, option, environment=frames)
        except CellExecutionError as error:
            raise NotebookError(f"{source.name}: {error}") from None
    store(notebook, stored)


def run_missing(root: Path, sources: Iterable[Path]) -> None:
    """Run each notebook that has no stored run, one to a core."""
    # The first chapters are the quickest. Run last, they leave no core to finish alone.
    notebooks = sorted((path for path in sources if path.suffix == ".ipynb"), reverse=True)
    runs = {path: stored_run(root, path) for path in notebooks}
    missing = {source: stored for source, stored in runs.items() if not stored.exists()}
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        list(pool.map(run, missing, missing.values()))
