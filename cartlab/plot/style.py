"""The book's look: its colours, its matplotlib settings and what every picture shares."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec

import matplotlib as mpl
import matplotlib.pyplot as plt
from cycler import cycler
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.text import Text

# Okabe and Ito's palette, which readers with the common colour deficiencies can tell apart.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#7F6A3F", "#555555")
NEGATIVE, POSITIVE = PALETTE[:2]
INK, GREY = "#222222", "#8A8A8A"

# Warm means truly positive and cool truly negative; dark means right and light wrong.
OUTCOME_COLORS = {"TP": POSITIVE, "FN": "#F5C15C", "FP": "#8ECDF2", "TN": NEGATIVE}

# DejaVu Sans has no Korean or Chinese, so labels fall back on whichever of these is installed.
_CJK_FAMILIES = (
    ("Noto Sans CJK JP", "Noto Sans CJK TC", "Noto Sans CJK KR", "Noto Sans CJK SC"),  # Linux
    ("Noto Sans TC", "Noto Sans KR", "Noto Sans SC", "WenQuanYi Zen Hei", "NanumGothic"),
    ("Malgun Gothic", "Microsoft JhengHei", "Microsoft YaHei", "Yu Gothic"),  # Windows
    (
        "Apple SD Gothic Neo",
        "PingFang TC",
        "Heiti TC",
        "Hiragino Sans",
        "Arial Unicode MS",
    ),  # macOS
)
_INSTALLED = set(font_manager.get_font_names())
_CJK_FONTS = [font for fonts in _CJK_FAMILIES for font in fonts if font in _INSTALLED]

Arguments = ParamSpec("Arguments")

STYLE: dict[Any, Any] = {
    "figure.figsize": (6.0, 3.6),
    "figure.dpi": 110,
    "figure.facecolor": "white",
    "figure.constrained_layout.use": True,
    "font.family": ["DejaVu Sans", *_CJK_FONTS],
    "font.size": 10.5,
    "text.color": INK,
    "axes.prop_cycle": cycler(color=PALETTE),
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "lines.linewidth": 2,
    "legend.frameon": False,
    "legend.fontsize": 9.5,
}


def use_style() -> None:
    """Give every later matplotlib figure the book's look. Nothing else changes global style."""
    mpl.rcParams.update(STYLE)


def with_fallbacks(family: list[str]) -> list[str]:
    """Return a font family, followed by the installed fonts for Korean and Chinese."""
    return list(dict.fromkeys([*family, *_CJK_FONTS]))


def in_any_script(draw: Callable[Arguments, Axes]) -> Callable[Arguments, Axes]:
    """Make a picture show Korean and Chinese labels, also without `use_style`."""

    @functools.wraps(draw)
    def with_fonts(*args: Arguments.args, **options: Arguments.kwargs) -> Axes:
        ax = draw(*args, **options)
        if not set(_CJK_FONTS) <= set(mpl.rcParams["font.family"]):
            for text in ax.findobj(Text):
                text.set_fontfamily(with_fallbacks(text.get_fontfamily()))
        return ax

    return with_fonts


def axes_or_new(ax: Axes | None, size: tuple[float, float] = (6.0, 3.6)) -> Axes:
    """Return `ax`, or the Axes of a new figure of `size` inches."""
    return ax if ax is not None else plt.subplots(figsize=size, layout="constrained")[1]


def literal(label: object) -> str:
    """Return a user's label as text that matplotlib shows as typed, and not as maths."""
    return str(label).replace("$", r"\$")
