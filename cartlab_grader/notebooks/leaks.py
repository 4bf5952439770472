"""Find an assignment's solutions and hidden tests in other text, and in files."""

import ast
import gzip
import html
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from textwrap import dedent

from nbformat import NotebookNode

KINDS = {"SOLUTION": "solution", "HIDDEN TESTS": "hidden test", "MARK SCHEME": "mark scheme"}
MARKER = re.compile(rf"(BEGIN|END) ({'|'.join(KINDS)})")
REGION = re.compile(rf"BEGIN ({'|'.join(KINDS)})[^\n]*\n(.*?)^[^\n]*END \1", re.S | re.M)

# Shorter text, such as `return a / b`, may be anywhere by chance. Spaces are not counted.
SHORTEST_TEST, SHORTEST_ANSWER, SHORTEST_PARAGRAPH = 15, 20, 40


@dataclass(frozen=True)
class Secret:
    """A text that students must not get. A visible check may repeat one `is_assert` of several."""

    description: str
    squeezed: str
    is_assert: bool = False


def squeeze(text: str) -> str:
    """Drop what JSON, UTF-16, wrapping or turning into a comment would change."""
    return re.sub(r"""\\[nrt]|[\s\\"',#\0]""", "", text)


def asserts_in(code: str) -> Iterator[str]:
    """Yield each assert, without its message."""
    code = dedent(code)
    with suppress(SyntaxError):  # IPython's own syntax; the whole region is still looked for
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Assert):
                yield f"assert {ast.get_source_segment(code, node.test)}"


def is_marked(cell: NotebookNode, kind: str) -> bool:
    """Tell whether nbgrader's metadata call the cell a "solution", a "grade" or a "task"."""
    return bool(cell.metadata.get("nbgrader", {}).get(kind))


def secrets_of(cell: NotebookNode) -> Iterator[Secret]:
    def long_enough(kind: str, texts: list[str], least: int, *flags: bool) -> list[Secret]:
        description = f"the {KINDS[kind]} of cell {cell.id!r}"
        long = (text for text in map(squeeze, texts) if len(text) >= least)
        return [Secret(description, text, *flags) for text in long]

    regions = REGION.findall(cell.source)
    if is_marked(cell, "solution"):
        if not any(kind == "SOLUTION" for kind, _ in regions):
            regions.append(("SOLUTION", cell.source))
        # With its `def` line, a short solution is long enough to be known.
        whole = "".join(line for line in cell.source.splitlines() if not MARKER.search(line))
        if any(squeeze(text) for _, text in regions):
            yield from long_enough("SOLUTION", [whole], SHORTEST_TEST)
    for kind, text in regions:
        if kind == "HIDDEN TESTS":
            yield from long_enough(kind, [text], SHORTEST_TEST)
            yield from long_enough(kind, list(asserts_in(text)), SHORTEST_TEST, True)
        else:
            yield from long_enough(kind, [text], SHORTEST_ANSWER)
        if cell.cell_type != "code":
            yield from long_enough(kind, text.split("\n\n"), SHORTEST_PARAGRAPH)


def leak_in_text(text: str, secrets: list[Secret]) -> str:
    """Say which secret the text holds, as it is or as HTML. Return "" if it holds none."""
    forms = {squeeze(text), squeeze(html.unescape(re.sub(r"</?\w[^<>]*>", "", text)))}
    for secret in secrets:
        if any(secret.squeezed in form for form in forms):
            return secret.description
    # An older copy of the source has other solutions, between the same markers.
    for marker, kind in KINDS.items():
        if any(squeeze(f"BEGIN {marker}") in form for form in forms):
            return f"a marked {kind}"
    return ""


def unpacked(content: bytes) -> Iterator[bytes]:
    """Yield a file's content, and that of the files in it if it is a zip or a gzip."""
    yield content
    with suppress(zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError):
        if content.startswith(b"\x1f\x8b"):
            yield gzip.decompress(content)
        elif content.startswith(b"PK"):
            with zipfile.ZipFile(BytesIO(content)) as archive:
                yield from map(archive.read, archive.namelist())


def leak_in_file(content: bytes, secrets: list[Secret]) -> str:
    found = (leak_in_text(each.decode(errors="ignore"), secrets) for each in unpacked(content))
    return next(filter(None, found), "")
