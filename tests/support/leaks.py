"""What students must never see, read from the sources without the help of the code under test."""

import html
import json
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = sorted(ROOT.glob("homework/source/*/*.ipynb"))
REGION = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS)\n(.*?)#+ END \1", re.S)


def squeeze(text):
    """Keep only letters and digits, so that a leak is found through markup, JSON or wrapping."""
    return re.sub(r"[\W_]+", "", html.unescape(re.sub(r"</?\w[^<>\n]*>|\\n", "", text)))


def secrets_of(source):
    """Return each solution, block of hidden tests and paragraph of a model answer, squeezed."""
    found = []
    for cell in json.loads(source.read_text(encoding="utf-8"))["cells"]:
        text = "".join(cell["source"])
        found += [body for _, body in REGION.findall(text)]
        if cell["cell_type"] == "markdown" and cell["metadata"]["nbgrader"]["solution"]:
            found += text.split("\n\n")
    # A very short solution, such as `return a / b`, may turn up anywhere by chance.
    return [secret for secret in map(squeeze, found) if len(secret) >= 40]


def leaks(text, sources=SOURCES):
    """Return the secrets that `text` gives away."""
    text = squeeze(text)
    return [secret for source in sources for secret in secrets_of(source) if secret in text]
