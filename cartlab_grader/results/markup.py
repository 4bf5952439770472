"""Turn a student's cells into HTML that looks as it did in Jupyter, and can run nothing."""

import re
from html import escape
from typing import Any
from urllib.parse import unquote

import mistune
import nh3
from latex2mathml.converter import convert
from markupsafe import Markup

from cartlab_grader.notebooks.media import PICTURES, Medium

LONGEST_TEXT = 50_000
TABLE_TAGS = {"table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td", "p", "br", "b", "i"}
MATH_TAGS = {"math", "menclose", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mroot", "mrow"}
MATH_TAGS |= {"mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext"}
MATH_TAGS |= {"mtr", "munder", "munderover"}
MATH_ATTRIBUTES = {"accent", "columnalign", "display", "displaystyle", "fence", "form"}
MATH_ATTRIBUTES |= {"linethickness", "mathvariant", "stretchy", "width"}

# Jupyter finds maths before it reads Markdown, so that `$a*b*c$` is not set in italics, and the
# bar in `$P(A|B)$` does not end a table's cell. A Markdown plugin, such as dollarmath, comes too
# late for that, and cannot both read `$ x $` and leave the price in `$20, so $x$`.
CODE_OR_MATH = re.compile(
    r"(?P<code>```[\s\S]*?```|`[^`\n]*`|\\\$)"
    r"|\$\$(?P<block>[^$]{1,4000})\$\$"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}[\s\S]{0,4000}?\\end\{(?P=name)\})"
    r"|\$(?![\s$])(?P<inline>(?:[^$\n]|\n(?![\n|])){1,1000})(?<![\s\\])\$(?!\d)"
    r"|\$ (?P<spaced>[^$\n]{1,1000}) \$(?!\d)"
)


# Jupyter needs no blank line above a table, but mistune does.
TABLE_AFTER_TEXT = re.compile(r"(?m)^([^|\n]+\n)(?=.*\|.*\n[ :|]*-[-: ]*\|)")


def cut(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT] + " [cut short]"


def tag(name: str, text: str, style: str = "") -> str:
    """Return `text` as the text of an element, and never as markup. No text gives no element."""
    return f'<{name} class="{style}">{escape(cut(text))}</{name}>' if text else ""


def mathml(latex: str, is_block: bool) -> str:
    """Return the formula as MathML, or as it was typed if that cannot be made."""
    source = re.sub(r"\\(begin|end)\{equation\*?\}", "", latex)
    source = re.sub(r"(\\(?:begin|end))\{align(?:ed)?\}", r"\1{align*}", source)
    try:
        made = convert(source, display="block" if is_block else "inline")
    except Exception:  # the converter has many kinds of error, with no common base
        return tag("code", latex)
    if not set(re.findall(r"</?([A-Za-z!][^\s/>]*)", made)) <= MATH_TAGS:
        return tag("code", latex)
    return nh3.clean(made, tags=MATH_TAGS, attributes={"*": MATH_ATTRIBUTES})


def picture(kind: str, content: str, label: str) -> str:
    return (
        f'<img alt="{escape(label)}" src="data:{kind};base64,{escape("".join(content.split()))}">'
    )


class Renderer(mistune.HTMLRenderer):
    """Shows HTML as text, and takes pictures only from the notebook itself."""

    def __init__(self, pasted: dict[str, Medium]) -> None:
        super().__init__(escape=True)
        self.pasted = pasted

    def image(self, text: str, url: str, title: str | None = None) -> str:
        if medium := self.pasted.pop(unquote(url).removeprefix("attachment:"), None):
            return picture(*medium)
        if (inline := re.fullmatch(r"data:(.+?);base64,(.*)", url)) and inline[1] in PICTURES:
            return picture(inline[1], unquote(inline[2]), "A picture in the answer")
        return tag("i", f"[A picture that is not in the notebook: {unquote(url)[:200]}]")

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return f"{text} ({escape(url)})" if url not in text and "://" in url else text

    def inline_html(self, html: str) -> str:
        return "<br>" if re.fullmatch(r"<br ?/?>", html) else escape(html)

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        return f"<h4>{text}</h4>"  # below the page's own headings


def markdown(text: str, pasted: dict[str, Medium] | None = None) -> Markup:
    """Return Markdown as HTML. The pictures that it uses are taken out of `pasted`."""
    formulas: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        if match["code"]:
            return match[0]
        block = match["block"] or match["environment"]
        formulas.append(mathml(block or match["inline"] or match["spaced"], bool(block)))
        return f"\ue000{len(formulas) - 1}\ue001"

    text = text if "base64," in text and len(text) < 40 * LONGEST_TEXT else cut(text)
    text = CODE_OR_MATH.sub(set_aside, text.replace("\ue000", ""))
    text = TABLE_AFTER_TEXT.sub("\\1\n", text)
    renderer = Renderer({} if pasted is None else pasted)
    html = mistune.create_markdown(renderer=renderer, plugins=["table", "strikethrough"])(text)
    # A formula goes back only between tags, never inside one.
    html = re.sub(
        r"<[^>]*>|\ue000(\d+)\ue001",
        lambda match: "".join(formulas[int(match[1]) :][:1]) if match[1] else match[0],
        str(html),
    )
    return Markup(html)


def output(kind: str, content: str, name: str) -> str:
    if kind in PICTURES:
        return picture(kind, content, name or "A figure made by the student's code")
    if kind == "text/html":
        attributes = {"*": {"colspan", "rowspan"}}
        return nh3.clean(content[: 10 * LONGEST_TEXT], tags=TABLE_TAGS, attributes=attributes)
    if kind == "text/plain":
        return tag("pre", re.sub(r"\x1b\[[\d;]*m", "", content), "output")
    return markdown(content)


def cell_html(cell: dict[str, Any]) -> Markup:
    """Return a cell of `written.shown`, with its stored outputs and pasted pictures."""
    pasted = {each[2]: each for each in cell["media"] if each[2] and each[0] in PICTURES}
    source = tag("pre", cell["text"]) if cell["is_code"] else markdown(cell["text"], pasted)
    rest = [each for each in cell["media"] if not each[2] or each[2] in pasted]
    return Markup("".join([source, *(output(*each) for each in rest)]))


def with_code(hint: str) -> Markup:
    """Return a hint as text, with what it has between backticks as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(hint)))
