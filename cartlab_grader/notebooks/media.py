"""Pick out the outputs and pasted pictures that a notebook has stored with a cell."""

import base64
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

# Each is its type, its content, and the name of a pasted picture. A picture is in base 64.
Medium = tuple[str, str, str]

PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")


def best_of(bundle: dict, name: str = "") -> Iterator[Medium]:
    """Yield the richest form of an output that can be shown without running anything."""
    for kind in (*PICTURES, "text/html", "text/markdown", "text/latex", "text/plain"):
        content = "".join(bundle.get(kind, ""))
        if kind == "image/svg+xml" and "<svg" in content:
            content = base64.b64encode(content.encode(errors="replace")).decode()
        if content and (kind != "text/html" or "<table" in content):
            yield kind, content, name
            return


def drop_unused_attachments(cell: dict) -> None:
    """Remove the pasted pictures that the text does not show, such as a model answer's."""
    text = cell["source"] + unquote(cell["source"])
    attachments = cell.pop("attachments", {})
    if shown := {name: each for name, each in attachments.items() if f"attachment:{name}" in text}:
        cell["attachments"] = shown


def media_of(cell: dict) -> tuple[Medium, ...]:
    media: list[Medium] = []
    with suppress(AttributeError, TypeError):  # damaged outputs must not cost the marks
        for name, bundle in (cell.get("attachments") or {}).items():
            media += best_of(bundle, name)
        for output in cell.get("outputs") or []:
            error = f"{output['ename']}: {output.get('evalue')}" if "ename" in output else ""
            media += best_of(output.get("data") or {"text/plain": output.get("text", error)})
    return tuple(media)
