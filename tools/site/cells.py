"""What the website changes in a notebook's cells: styles, the folds of solutions, and alt text."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

STYLED_TAGS = ("quiz", "exercise", "solution")
END_OF_FOLD = "</details>"


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def styled(cell: NotebookNode) -> str:
    """Return a Markdown cell's text inside a div with its tags as classes, as code cells have."""
    classes = [f"tag_{tag}" for tag in tags(cell) if tag in STYLED_TAGS]
    if not classes:
        return cell.source
    # A heading opens a section of the page, so it has to stay outside the div.
    body = re.sub(r"\A(?:#+ [^\n]*\n*)*", "", cell.source)
    headings = cell.source.removesuffix(body)
    return f'{headings}\n\n<div class="{" ".join(classes)}">\n\n{body}\n\n</div>'


def describe_trees(cell: NotebookNode) -> None:
    """Add the questions and predictions of each tree diagram to a code cell's alt text."""
    texts = [output.data.get("text/plain", "") for output in cell.outputs if "data" in output]
    trees = re.findall(r"^Decision tree: .*", "\n".join(texts), re.MULTILINE)
    image = cell.metadata.get("mystnb", {}).get("image", {})
    if "alt" in image:
        image["alt"] = " ".join([image["alt"], *trees])


def prepare_cells(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Return the cells for the site. A solution's code and output move into its text's fold."""
    prepared: list[NotebookNode] = []
    closer = None
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source, closer = styled(cell), None
            text, end, rest = cell.source.rpartition(END_OF_FOLD)
            if "solution" in tags(cell) and end:
                cell.source, closer = text, new_markdown_cell(end + rest)
            prepared += [cell, closer] if closer else [cell]
            continue
        if cell.cell_type == "code":
            describe_trees(cell)
        if closer and "solution" in tags(cell):
            cell.metadata.tags = []  # It needs no fold and no style of its own.
            prepared.insert(-1, cell)
        else:
            prepared.append(cell)
            closer = None
    return prepared
