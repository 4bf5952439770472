"""A command in the docs can be pasted into any shell, and each link leads somewhere."""

import re
from pathlib import Path

import nbformat
import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
# Named one by one, because a clone may also hold an environment or a copy of the course.
FOLDERS = ["cartlab", "cartlab_grader", "chapters", "docs", "tests"]
DOCS = [
    *ROOT.glob("*.md"),
    *(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.md")),
    *(ROOT / "chapters").rglob("*.ipynb"),
]
SHELLS = {"", "text", "sh", "bash", "shell", "console", "bat", "powershell"}


def markdown(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    cells = nbformat.read(path, as_version=4).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def commented_commands(text):
    blocks = (token for token in MarkdownIt().disable("inline").parse(text) if token.tag == "code")
    lines = (line for each in blocks if each.info in SHELLS for line in each.content.splitlines())
    return [line for line in lines if re.search(r"\S\s+#\s", line)]


def test_no_command_carries_a_trailing_comment():
    """The Command Prompt of Windows and the zsh of macOS pass it to the command as arguments."""
    assert ROOT / "chapters" / "appendix" / "getting-started.md" in DOCS
    assert {path: found for path in DOCS if (found := commented_commands(markdown(path)))} == {}


@pytest.mark.parametrize(("language", "found"), [("sh", ["go  # why"]), ("python", [])])
def test_a_trailing_comment_is_noticed_only_in_a_command(language, found):
    assert commented_commands(f"```{language}\ngo\ngo  # why\n```") == found


MANUAL = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]


def anchors(path):
    headings = re.findall(r"^#+ (.*)", markdown(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", MANUAL, ids=lambda path: path.name)
def test_each_link_leads_to_a_file_and_a_heading(page):
    broken, prose = [], re.sub(r"```.*?```|`!\[[^`]*`", "", markdown(page), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page_and_the_book_names_only_pages_that_exist():
    pages = {f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md")}
    assert set(re.findall(r"docs/\w+\.md", markdown(ROOT / "README.md"))) == pages
    for name in ("teaching-guide.md", "contributing.md"):
        named = set(re.findall(r"docs/\w+\.md", markdown(ROOT / "chapters/appendix" / name)))
        assert named and named <= pages
