"""Execute notebooks in place, keeping only what belongs in git.

python tools/refresh_notebooks.py [NOTEBOOK ...]     # by default, every chapter and appendix
"""

import base64
import io
import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image
from traitlets.config import Config

from cartlab.explore.parts import png

CHAPTERS = Path(__file__).resolve().parent.parent / "chapters"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
WIDGET = "application/vnd.jupyter.widget-view+json"
# Each notebook has one core.
ENVIRONMENT = {"CARTLAB_PROGRESS": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
TIMEOUT = 600  # seconds, for a kernel to start or a cell to run


def execute(
    notebook: nbformat.NotebookNode,
    home: Path,
    *kernel_options: str,
    allow_errors: bool = False,
    environment: dict[str, str] | None = None,
) -> None:
    """Run the notebook in the folder `home`, for fresh outputs. The site's build calls this too."""
    with tempfile.TemporaryDirectory() as folder:
        # Kernels that start together can pick the same port. Only Windows has to risk that.
        sockets = {} if os.name == "nt" else {"transport": "ipc", "ip": f"{folder}/kernel"}
        NotebookClient(
            notebook,
            config=Config(KernelManager=sockets),
            kernel_name=KERNEL["name"],
            extra_arguments=list(kernel_options),
            allow_errors=allow_errors,
            timeout=TIMEOUT,
            startup_timeout=TIMEOUT,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            resources={"metadata": {"path": str(home)}},
        ).execute(env=os.environ | ENVIRONMENT | (environment or {}))


def slim(data: dict[str, str]) -> None:
    """Drop an output's live widget, which dies with its kernel, and shrink its picture."""
    data.pop(WIDGET, None)
    if "image/png" in data:
        picture = Image.open(io.BytesIO(base64.b64decode(data["image/png"])))
        data["image/png"] = base64.b64encode(png(picture)).decode()


def refresh(path: Path) -> None:
    """Run the notebook at `path` and store its outputs. A failing cell leaves the file alone."""
    notebook = nbformat.read(path, as_version=4)
    execute(notebook, path.parent)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            slim(output.get("data", {}))
    notebook.metadata.kernelspec = KERNEL
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    book = sorted([*CHAPTERS.glob("*.ipynb"), *CHAPTERS.glob("appendix/*.ipynb")])
    for path in [Path(name) for name in sys.argv[1:]] or book:
        print(path.name, flush=True)
        refresh(path)
