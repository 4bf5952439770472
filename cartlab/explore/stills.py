"""The marks of a workbench's still picture. matplotlib's would differ between its versions."""

import html

from cartlab.plot.style import GREY, INK


def picture(width: int, height: int, marks: list[str]) -> str:
    """Return the marks as SVG. Its letters are large enough to read when a phone shrinks it."""
    size = f'width="{width}" height="{height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" '
        f'font-family="sans-serif" font-size="{max(13, width // 30)}" text-anchor="middle" '
        f'fill="{INK}"><rect {size} fill="white"/>{"".join(marks)}</svg>'
    )


def text(x: float, y: float, words: str, most: int = 24, turn: int = 0) -> str:
    """Return at most so many characters, centred on a place and turned by so many degrees."""
    words = "".join(filter(str.isprintable, words))  # SVG allows no control characters.
    shown = html.escape(words if len(words) <= most else words[: most - 1] + "…")
    return f'<text transform="translate({x:g} {y:g}) rotate({turn})" y="4">{shown}</text>'


def box(x: float, y: float, width: int, height: int, colour: str, *lines: str) -> str:
    """Return a tinted box with lines of text in it, centred on a place."""
    place = f'x="{x - width / 2:g}" y="{y - height / 2:g}" width="{width}" height="{height}"'
    top, most = y - 9 * (len(lines) - 1), width // 9
    words = "".join(text(x, top + 18 * at, line, most) for at, line in enumerate(lines))
    return f'<rect {place} rx="4" fill="{colour}" fill-opacity=".35" stroke="{GREY}"/>{words}'


def stroke(path: str, colour: str = GREY, width: int = 1) -> str:
    """Return a line. Its ends are round, so a line of no length is a dot."""
    pen = f'stroke="{colour}" stroke-width="{width}" stroke-linecap="round"'
    return f'<path d="{path}" fill="none" {pen}/>'
