"""A Sphinx extension that runs the book's notebooks and prepares them for the website.

Jupyter Book runs notebooks one at a time, and its cache does not notice a change to cartlab.
Here they run side by side, and a stored run is used only while nothing it rests on has changed.
The files in chapters/ are never altered, so a page's download stays small.
"""

import hashlib
import os
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib import metadata
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError
from sphinx.util import logging
from traitlets.config import Config

import cartlab
from tools.site.cells import prepare_cells

KERNEL_ENVIRONMENT = {
    "CARTLAB_FRAMES": "1",  # explorers draw every frame, since the site has no kernel
    "CARTLAB_PROGRESS": "0",
    "OMP_NUM_THREADS": "1",  # each notebook has one core
    "OPENBLAS_NUM_THREADS": "1",
}
TIMEOUT = 600  # seconds, for a kernel to start or a cell to run
STARTUP = Path(__file__).with_name("kernel_startup.py")

logger = logging.getLogger(__name__)


class NotebookError(SphinxError):
    category = "A notebook failed"


def is_run(source: Path) -> bool:
    """Return whether the build runs this page. Students' homework is shown unanswered."""
    return source.suffix == ".ipynb" and source.parent.name != "homework"


@cache
def fingerprint() -> bytes:
    """Return a digest of what results rest on: cartlab, these scripts and the packages."""
    files = sorted(Path(cartlab.__file__).parent.rglob("*"))
    files = [file for file in files if file.is_file() and "__pycache__" not in file.parts]
    digest = hashlib.sha256(Path(__file__).read_bytes() + STARTUP.read_bytes())
    for file in files:
        digest.update(file.name.encode() + file.read_bytes())
    versions = sorted(f"{each.name} {each.version}" for each in metadata.distributions())
    digest.update(" ".join(versions).encode())
    return digest.digest()


def stored_run(app: Sphinx, source: Path) -> Path:
    """Return where the executed copy of `source`, as it stands now, is kept."""
    digest = hashlib.sha256(fingerprint() + source.read_bytes()).hexdigest()[:20]
    return Path(app.doctreedir).parent / "executed" / source.stem / f"{digest}.ipynb"


def executed(source: Path) -> nbformat.NotebookNode:
    """Return the notebook `source` with fresh outputs."""
    logger.info(f"running {source.name}")
    with tempfile.TemporaryDirectory() as folder:
        # Kernels that start together can pick the same port. Only Windows has to risk that.
        sockets = {} if os.name == "nt" else {"transport": "ipc", "ip": f"{folder}/kernel"}
        client = NotebookClient(
            nbformat.read(source, as_version=4),
            config=Config(KernelManager=sockets),
            kernel_name="python3",
            timeout=TIMEOUT,
            startup_timeout=TIMEOUT,
            store_widget_state=False,
            extra_arguments=[
                "--InlineBackend.figure_formats=retina",
                f"--IPKernelApp.exec_files={STARTUP}",
            ],
            resources={"metadata": {"path": str(source.parent)}},
        )
        try:
            return client.execute(env=os.environ | KERNEL_ENVIRONMENT)
        except CellExecutionError as error:
            raise NotebookError(f"{source.name}: {error}") from None


def run(source: Path, stored: Path) -> None:
    """Execute the notebook `source`, and keep the result as `stored` in place of older runs."""
    notebook = executed(source)
    stored.parent.mkdir(parents=True, exist_ok=True)
    for older in stored.parent.iterdir():
        older.unlink()
    # Written under another name first, so that an interrupted build leaves no half notebook.
    nbformat.write(notebook, draft := stored.with_suffix(".draft"))
    draft.replace(stored)


def run_all(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Run each notebook that has no stored run, one to a core."""
    # The first chapters are the quickest. Run last, they leave no core to finish alone.
    sources = [Path(env.doc2path(name)) for name in sorted(docnames, reverse=True)]
    runs = {source: stored_run(app, source) for source in sources if is_run(source)}
    missing = {source: stored for source, stored in runs.items() if not stored.exists()}
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        list(pool.map(run, missing, missing.values()))


def prepare(app: Sphinx, docname: str, text: list[str]) -> None:
    """Give Sphinx the executed and styled notebook in place of the committed one."""
    source = Path(app.env.doc2path(docname))
    if source.suffix != ".ipynb":
        return
    notebook = nbformat.read(stored_run(app, source) if is_run(source) else source, as_version=4)
    notebook.cells = prepare_cells(notebook.cells)
    text[0] = nbformat.writes(notebook)


def every_page(app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> set[str]:
    """Have every page read afresh: Sphinx warns only as it reads, and would pass a second try."""
    return env.found_docs


def clear_site(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Empty _build/html, where Sphinx would leave pages and downloads that have been removed."""
    site = Path(app.outdir)
    if site.parts[-2:] == ("_build", "html"):
        for entry in site.iterdir():
            if entry.name != "_static":  # extensions have already put their files there
                (shutil.rmtree if entry.is_dir() else Path.unlink)(entry)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("env-get-outdated", every_page)
    app.connect("env-before-read-docs", run_all)
    app.connect("env-before-read-docs", clear_site)
    app.connect("source-read", prepare)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
