"""What the website changes in a notebook's cells: styles, the folds of solutions, and alt text."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from cartlab.course.edition import END_OF_FOLD, alt_text, with_folded_code
from cartlab.course.outline import OFFER
from tools.site.outputs import Files, light_html

STYLED_TAGS = ("caption", "quiz", "exercise", "solution")


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def styled(cell: NotebookNode) -> str:
    """Return a Markdown cell's text inside a div with its tags as classes, as code cells have."""
    classes = [f"tag_{tag}" for tag in tags(cell) if tag in STYLED_TAGS]
    if not classes:
        return cell.source
    # A heading opens a section of the page, so it has to stay outside the div, with its offer.
    body = re.sub(rf"\A(?:(?:#+|{re.escape(OFFER)}) [^\n]*\n*)*", "", cell.source)
    headings = cell.source.removesuffix(body)
    return f'{headings}\n\n<div class="{" ".join(classes)}">\n\n{body}\n\n</div>'


def describe_trees(cell: NotebookNode) -> None:
    """Add the questions and predictions of each tree diagram to a code cell's alt text."""
    labels = [each for out in cell.outputs for each in out.get("metadata", {}).get("labels", [])]
    trees = re.findall(r"^Decision tree: .*", "\n".join(labels), re.MULTILINE)
    image = cell.metadata.get("mystnb", {}).get("image", {})
    if "alt" in image:
        image["alt"] = " ".join([image["alt"], *trees])


def lighten(cells: list[NotebookNode], files: Files) -> None:
    """Move the pictures of the cells' outputs into files."""
    for cell in cells:
        for output in cell.get("outputs", []):
            if markup := light_html(output, alt_text(cell), files):
                output.data = {"text/html": markup}


def caption_from_alt(cell: NotebookNode) -> list[NotebookNode]:
    """Return a caption for a solution's figure, which has no cell for one, or else nothing."""
    alt = alt_text(cell)
    sentence = alt.partition(" Decision tree: ")[0]
    caption = new_markdown_cell(f"*{sentence}*", metadata={"tags": ["caption"]})
    return [new_markdown_cell(styled(caption))] if alt else []


def prepare_cells(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Return the cells for the site. A solution's code and output move into its text's fold."""
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = styled(cell)
        elif cell.cell_type == "code":
            describe_trees(cell)
    prepared = []
    for cell, folded in with_folded_code(cells):
        prepared.append(cell)
        if folded:
            cell.source, end, rest = cell.source.rpartition(END_OF_FOLD)
            for code in folded:
                code.metadata.tags = []  # It needs no fold and no style of its own.
                prepared += [code, *caption_from_alt(code)]
            prepared.append(new_markdown_cell(end + rest))
    return prepared
