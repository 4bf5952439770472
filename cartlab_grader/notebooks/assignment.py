"""An assignment's source notebook, in nbgrader's layout, and the student copy made from it."""

import re
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from cartlab_grader.notebooks import data, wordings
from cartlab_grader.notebooks.leaks import Secret, is_marked, secrets_of
from cartlab_grader.notebooks.media import Medium, media_of

SOURCES = Path("homework", "source")
STUDENT_COPIES = Path("chapters", "homework")
HINT = re.compile(r"\s*<details><summary>Hint \d</summary>.*?</details>", re.DOTALL)


def student_copy_of(source: NotebookNode, path: Path) -> NotebookNode:
    from cartlab_grader.notebooks.clearing import cleared

    return cleared(source, path)


@dataclass(frozen=True)
class Cell:
    """A notebook cell. Its name is its nbgrader id, or its Jupyter id if it has none."""

    name: str
    source: str
    is_code: bool
    media: tuple[Medium, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def of(cls, cell: dict) -> "Cell":
        """Read a cell as a notebook file holds it."""
        name = cell.get("metadata", {}).get("nbgrader", {}).get("grade_id") or cell.get("id", "")
        return cls(str(name), "".join(cell["source"]), cell["cell_type"] == "code", media_of(cell))

    @property
    def without_hints(self) -> str:
        """The text of a task as an instructor needs it."""
        return HINT.sub("", self.source)


def wording_of(notebook: NotebookNode) -> wordings.Release:
    return [(Cell.of(cell).name, cell.cell_type, cell.source) for cell in notebook.cells]


@dataclass(frozen=True)
class Question:
    """A cell that carries marks: a test cell, or a written answer that a person marks."""

    name: str
    points: float
    written: bool
    title: str
    source: str
    answer_cell: str


@dataclass(frozen=True)
class Assignment:
    """The notebook `homework/source/NAME/*.ipynb`, with its solutions and hidden tests."""

    path: Path

    @classmethod
    def find_all(cls, root: Path) -> list["Assignment"]:
        """Return the assignments of the checkout at `root`."""
        paths = sorted((root / SOURCES).glob("[!.]*/*.ipynb"))
        if not paths:
            raise ValueError(
                f"There are no assignments in {(root / SOURCES).resolve()}. "
                "Run this command at the top of the instructor's checkout."
            )
        return [cls(path) for path in paths]

    @classmethod
    def find(cls, root: Path, name: str) -> "Assignment":
        """Return the assignment called `name`, such as "hw1"."""
        assignments = cls.find_all(root)
        found = [each for each in assignments if each.name == name]
        if not found:
            names = ", ".join(each.name for each in assignments)
            raise ValueError(f"There is no assignment {name!r}. Choose from {names}.")
        if len(found) > 1:
            raise ValueError(f"{root / SOURCES / name} holds {len(found)} notebooks. Keep one.")
        return found[0]

    @property
    def name(self) -> str:
        return self.path.parent.name

    @cached_property
    def source(self) -> NotebookNode:
        """The notebook, with nbgrader's ids as Jupyter's too, since editors drop either kind."""
        notebook = nbformat.read(self.path, as_version=4)
        for cell in notebook.cells:
            cell.id = Cell.of(cell).name
        return notebook

    @cached_property
    def cells(self) -> list[Cell]:
        return [Cell.of(cell) for cell in self.source.cells]

    @cached_property
    def blanks(self) -> dict[str, str]:
        """The cells that students fill in, each with its text as it is handed out."""
        cells = (cell for cell in self.student_copy.cells if is_marked(cell, "solution"))
        return {Cell.of(cell).name: cell.source for cell in cells}

    @cached_property
    def questions(self) -> list[Question]:
        """The cells that carry marks, each with the last heading and answer cell above it."""
        questions, answer = [], ""
        for cell in self.source.cells:
            name, is_answer = Cell.of(cell).name, is_marked(cell, "solution")
            answer = name if is_answer else answer
            if is_marked(cell, "task"):
                raise ValueError(f'Make the task cell {name!r} a "Manually graded answer".')
            if is_marked(cell, "grade"):
                points, title = cell.metadata.nbgrader.points, self.titles[name]
                questions.append(Question(name, points, is_answer, title, cell.source, answer))
        return questions

    @cached_property
    def student_copy(self) -> NotebookNode:
        """The notebook without solutions, hidden tests or outputs."""
        return student_copy_of(self.source, self.path)

    def make_student_copy_apart(self) -> None:
        """Use another process, so that this one need not keep nbgrader's 50 MB while it grades."""
        if "nbgrader" not in sys.modules:
            with ProcessPoolExecutor(1) as pool:
                made = pool.submit(student_copy_of, self.source, self.path)
                vars(self)["student_copy"] = made.result()

    @cached_property
    def releases(self) -> list[list[Cell]]:
        """The student copy as it is now, and then each earlier one, newest first."""
        stored = wordings.read_releases(self.path.with_name(wordings.FILE_NAME))
        now = wording_of(self.student_copy)
        return [
            [Cell(name, text, kind == "code") for name, kind, text in release]
            for release in [now, *(each for each in reversed(stored) if each != now)]
        ]

    @cached_property
    def texts(self) -> set[str]:
        """Every text that a cell was handed out with, and so is not a student's work."""
        return {"", *(cell.source.strip() for cells in self.releases for cell in cells)}

    def title_of(self, step: str) -> str:
        """Return the heading that a cell is under. A cell added after `name` is `name+1`."""
        title = self.titles.get(step.partition("+")[0], "")
        return title if any(each.title == title for each in self.questions) and title else "Set-up"

    @cached_property
    def titles(self) -> dict[str, str]:
        """The last heading at or above each cell."""
        titles, title = {}, ""
        for cell in self.cells:
            if not cell.is_code and cell.name not in self.blanks:
                headings = [line for line in cell.source.splitlines() if line.startswith("#")]
                title = headings[-1].lstrip("# ") if headings else title
            titles[cell.name] = title
        return titles

    def above(self, name: str) -> Cell:
        """Return the cell above this one, which for a written answer is its question."""
        return self.cells[[cell.name for cell in self.cells].index(name) - 1]

    def handed_out(self, name: str) -> list[str]:
        """Return each text that the cell has had in a student copy, newest first."""
        texts = (cell.source for cells in self.releases for cell in cells if cell.name == name)
        return list(dict.fromkeys(texts))

    def as_given(self, name: str) -> str:
        """Return a cell's text as students now get it, without its hints."""
        return HINT.sub("", "".join(self.handed_out(name)[:1]))

    @cached_property
    def secrets(self) -> list[Secret]:
        """The solutions, hidden tests and model answers, in the form to search for."""
        return [secret for cell in self.source.cells for secret in secrets_of(cell)]

    @cached_property
    def data_files(self) -> list[Path]:
        """The files that students get with the notebook, which its cells may open."""
        given_text = "\n".join(cell.source for cell in self.student_copy.cells)
        return data.data_files(self.path, given_text, self.secrets)

    def copy_data(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for path in self.data_files:
            shutil.copyfile(path, folder / path.name)
