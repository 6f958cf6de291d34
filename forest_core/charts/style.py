"""One colour for each idea. All are mid-tones, which read on the light theme and on the dark one."""

import html
import re
from collections.abc import Collection
from math import ceil, log

from forest_core.wording import isolated, shortened

# In the browser, these four codes are swapped for the colours of the theme in use.
INK = "#000037"
FADED_INK = "#000036"
PAPER = "#000038"
FAINT = "#000039"
ON_WHITE = {INK: "#1d2330", FADED_INK: "#5b6474", PAPER: "#ffffff", FAINT: "#e6e8ec"}
"""What they become in a notebook."""

FOREST = "#14907a"
TREE = "#8793a8"
IN_BAG = "#4a72d0"
OUT_OF_BAG = "#d9632b"
AMBIGUITY = "#c08a00"
VARIANCE = "#7865df"
CORRELATION = "#2496c2"
BIAS = "#c9569b"
NOISE = "#999284"
RIGHT = "#14907a"
WRONG = "#cf3a47"

# Okabe and Ito's hues, moved until each has a contrast of 3 on both themes and all stay apart under colour
# blindness. Seven colours and six shapes give 42 distinct pairs.
CLASS_COLOURS = ("#2f6cc0", "#d67f00", "#00a77b", "#c775ad", "#6b8cff", "#b24200", "#97964f")
CLASS_SHAPES = ("circle", "triangle-up", "square", "diamond", "cross", "triangle-down")
VALUE_COLOURS = ("#3b4ba8", "#2b8fb8", "#3fb98c", "#a6c84c", "#f8cf35")
"""From the lowest value of a regression target to the highest."""

TIE_OPACITY, UNANIMOUS_OPACITY, SURFACE_OPACITY = 0.04, 0.5, 0.8
"""How deeply a map is shaded, by a class's vote or by a value."""

CHART_HEIGHT = 390
FONT_SIZE = 14
LARGEST_SMALL_FONT = 16
LONGEST_LABEL = 28


def class_colour(code: int) -> str:
    return CLASS_COLOURS[code % len(CLASS_COLOURS)]


def class_shape(code: int) -> str:
    return CLASS_SHAPES[code % len(CLASS_SHAPES)]


def pale(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity:.2f})"


def plain(text: str, longest: int = LONGEST_LABEL, among: Collection[str] = ()) -> str:
    """A column name or a class label, shortened, in which Plotly finds no tag, template or formula."""
    short = isolated(shortened(text, longest, among))
    return html.escape(short, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def as_text(markup: str) -> str:
    """What Plotly would show. Text from a visitor's table is escaped, so the only tags are our own."""
    return html.unescape(re.sub(r"<[^>]*>", "", markup.replace("-<br>", "-").replace("<br>", " ")))


def steady_top(largest: float, yardstick: float) -> float:
    """An axis top that stays at the yardstick while the data fit, and otherwise grows in large steps."""
    if not yardstick > 0:
        return 1.2 * largest if largest > 0 else 1.0
    if not largest > yardstick:
        return yardstick
    return yardstick * 1.5 ** ceil(log(largest / yardstick, 1.5))
