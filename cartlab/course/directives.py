"""Plain Markdown for the Sphinx directives that the appendix uses, since students have no Sphinx.

Any other directive stays as it is, and a test of the copy points it out.
"""

import inspect
import re
import textwrap
from collections.abc import Iterator
from pkgutil import resolve_name

BLOCK = re.compile(r"^```\{([\w-]+)\} *([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
DIRECTIVE = re.compile(r"^\.\. ([\w:]+):: (.*)\n((?: .*\n|\n)*)", re.MULTILINE)


def expand(page: str) -> str:
    """Return the text of a page, with what each directive stands for in its place."""

    def replace(block: re.Match[str]) -> str:
        kind, argument, body = block.groups()
        if kind == "eval-rst":
            return "\n\n".join(reference(body))
        if kind == "literalinclude":
            return excerpt(argument, dict(re.findall(r'^:([\w-]+): "?(.*?)"?$', body, re.M)))
        return block[0]

    return BLOCK.sub(replace, page)


def excerpt(file: str, options: dict[str, str]) -> str:
    """Return a definition, or a range of lines, from the module whose path in a clone is `file`."""
    module = resolve_name(file.lstrip("./").removesuffix(".py").replace("/", "."))
    if "pyobject" in options:
        code = inspect.getsource(getattr(module, options["pyobject"]))
    else:
        first, last = re.escape(options["start-at"]), re.escape(options["end-at"])
        code = re.findall(rf"(?s:[^\n]*{first}.*?){last}.*\n", inspect.getsource(module))[0]
    return f"```python\n{code}```"


def reference(rst: str) -> Iterator[str]:
    """Yield a paragraph for each name in a part of the reference. `help()` has the rest."""
    for kind, argument, indented in DIRECTIVE.findall(rst):
        options, _, remarks = f"\n{indented}".partition("\n\n")
        name = argument.partition("(")[0]
        if kind == "py:data":
            yield ", ".join(f"**`{each}`**" for each in [name, *options.split()])
        elif kind == "automodule":
            yield inspect.getdoc(resolve_name(name)) or ""
        elif kind in ("autofunction", "autoclass"):
            summary = (inspect.getdoc(resolve_name(name)) or "").partition("\n\n")[0]
            yield f'**`{name}`**: {summary} For more, run `help("{name}")`.'
        elif kind != "py:currentmodule":
            yield f"    .. {kind}:: {argument}"
        yield from filter(None, [textwrap.dedent(remarks).strip()])
