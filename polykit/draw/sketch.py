"""A drawing as plain data: labels, boxes and lines, measured in points, with y pointing up."""

import gzip
import json
import math
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import bidirectional

from ..errors import Refusal
from .colors import FAINT, GOLD, GRAY, INK, PAPER, RED

Point = tuple[float, float]

PITCH = 0.74  # the width of a letter's cell, as a part of the font size
MARGIN = 8
WIDTHS = Path(__file__).with_name("widths.json.gz")  # made by tools/build_widths.py


class Label(NamedTuple):
    """One line of text, whose capitals are centered on y."""

    x: float
    y: float
    text: str
    size: float = 13
    color: str = INK
    bold: bool = False
    mono: bool = False
    anchor: float = 0.5  # the part of the text that lies left of x
    role: str = ""

    @property
    def width(self) -> float:
        return text_width(self.text, self.size, self.bold, self.mono)

    @property
    def baseline(self) -> float:
        return self.y - 0.365 * self.size  # half the height of a capital


class Box(NamedTuple):
    """A rounded rectangle centered on (x, y)."""

    x: float
    y: float
    width: float
    height: float
    edge: str = GRAY
    fill: str = PAPER
    weight: float = 1.2
    dashed: bool = False
    radius: float = 5
    role: str = ""

    @property
    def visible(self) -> bool:
        return not self.edge == self.fill == "none"


class Line(NamedTuple):
    """A line from (x, y) that runs for (dx, dy), with an arrowhead if `head` is not 0."""

    x: float
    y: float
    dx: float
    dy: float
    color: str = FAINT
    weight: float = 1.4
    head: float = 0
    dashed: bool = False
    role: str = ""

    @property
    def points(self) -> list[Point]:
        """The way of a pen that draws the line and goes round its arrowhead."""
        start, tip = (self.x, self.y), (self.x + self.dx, self.y + self.dy)
        if not self.head:
            return [start, tip]
        part = self.head / math.hypot(self.dx, self.dy)
        ux, uy = self.dx * part, self.dy * part
        neck = tip[0] - ux, tip[1] - uy
        barbs = [(neck[0] - side * uy, neck[1] + side * ux) for side in (0.4, -0.4)]
        return [start, neck, barbs[0], tip, barbs[1], neck]


Shape = Label | Box | Line
Sketch = list[Shape]  # later shapes are painted over earlier ones


class Bounds(NamedTuple):
    """The rectangle that holds a sketch."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def box(self, fill: str) -> Box:
        """The rectangle as a shape."""
        center = (self.left + self.right) / 2, (self.bottom + self.top) / 2
        return Box(*center, self.width, self.height, "none", fill, radius=0)


def bounds(sketch: Iterable[Shape]) -> Bounds:
    """The smallest rectangle that holds all the shapes."""
    xs: list[float] = []
    ys: list[float] = []
    for s in sketch:
        if isinstance(s, Label):
            xs += s.x - s.anchor * s.width, s.x + (1 - s.anchor) * s.width
            ys += s.y - 0.65 * s.size, s.y + 0.65 * s.size
        elif isinstance(s, Box):
            xs += s.x - s.width / 2, s.x + s.width / 2
            ys += s.y - s.height / 2, s.y + s.height / 2
        else:
            xs += s.x, s.x + s.dx
            ys += s.y, s.y + s.dy
    return Bounds(min(xs), min(ys), max(xs), max(ys)) if xs else Bounds(0, 0, 0, 0)


def page_of(sketch: Sketch) -> Bounds:
    """The paper that a sketch needs."""
    b = bounds(sketch)
    return Bounds(b.left - MARGIN, b.bottom - MARGIN, b.right + MARGIN, b.top + MARGIN)


def space(width: float, height: float, x: float = 0, y: float = 0) -> Box:
    """An invisible shape that keeps room, so that a picture's size need not follow its content."""
    return Box(x, y, width, height, "none", "none")


def moved(sketch: Sketch, dx: float, dy: float) -> Sketch:
    """The sketch, shifted."""
    return [shape._replace(x=shape.x + dx, y=shape.y + dy) for shape in sketch]


def scaled(sketch: Sketch, factor: float) -> Sketch:
    """The sketch, grown or shrunk about the origin."""
    lengths = {"x", "y", "dx", "dy", "size", "width", "height", "weight", "head", "radius"}
    return [
        shape._replace(**{k: v * factor for k, v in shape._asdict().items() if k in lengths})
        for shape in sketch
    ]


def stack(*sketches: Sketch, gap: float = 10) -> Sketch:
    """The sketches from top to bottom, centered on x = 0."""
    whole: Sketch = []
    y = 0.0
    for sketch in filter(None, sketches):
        b = bounds(sketch)
        whole += moved(sketch, -(b.left + b.right) / 2, y - b.top)
        y -= b.height + gap
    return whole


def beside(*sketches: Sketch, gap: float = 30, align: float = 1) -> Sketch:
    """The sketches from left to right. `align` is 1 for level tops, 0.5 for level middles."""
    whole: Sketch = []
    x = 0.0
    for sketch in filter(None, sketches):
        b = bounds(sketch)
        whole += moved(sketch, x - b.left, -(b.bottom + align * b.height))
        x += b.width + gap
    return whole


def link(a: Point, b: Point, color: str = FAINT, weight: float = 1.4, role: str = "") -> Line:
    """The line from a to b."""
    return Line(a[0], a[1], b[0] - a[0], b[1] - a[1], color, weight, role=role)


def paragraph(
    text: str, width: float, size: float = 13, color: str = INK, bold: bool = False
) -> Sketch:
    """Centered text, broken into lines no wider than `width` (unless one word is)."""
    lines: list[str] = []
    named = "".join(c if c.isspace() or drawable(c) == c else f"U+{ord(c):04X}" for c in text)
    for word in named.split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [
        Label(0, -1.35 * size * i, line, size, color, bold, role="caption")
        for i, line in enumerate(lines)
    ]


def word_width(letters: int, size: float) -> float:
    """The width of the box round a word."""
    return (letters * PITCH + 0.8) * size


def boxed_word(
    word: str, box: Box, size: float, marked: Iterable[int] = (), ringed: int | None = None
) -> Sketch:
    """A word in its box. Marked letters are red, bold and underlined; one may be highlighted."""
    sketch: Sketch = [box]
    marked = set(marked)
    for i, letter in enumerate(word):
        x = box.x + (i - (len(word) - 1) / 2) * PITCH * size
        if i == ringed:
            cell = Box(x, box.y - 0.06 * size, PITCH * size, 1.36 * size, INK, GOLD, 0.9, radius=2)
            sketch.append(cell._replace(role=f"ring {box.role} {i}"))
        color = RED if i in marked else INK
        sketch.append(
            Label(x, box.y, letter, size, color, i in marked, True, role=f"{box.role} {i}")
        )
        if i in marked:
            y = box.y - 0.58 * size
            sketch.append(
                Line(x - 0.27 * size, y, 0.54 * size, 0, RED, size / 10, role="underline")
            )
    return sketch


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool = False, mono: bool = False) -> float:
    """How wide a line of text is drawn."""
    return size * sum(_widths()[char][bold + 2 * mono] for char in drawable(text))


def printable(text: str) -> str:
    """The text, with a replacement mark for each control character."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "\ufffd" for c in text)


@lru_cache(maxsize=4096)
def drawable(text: str) -> str:
    """The text, with a replacement mark for each character that cannot be drawn."""
    return "".join(c if c in _widths() and not _leftward(c) else "\ufffd" for c in text)


def require_letters(text: str) -> None:
    """Refuse text that has a letter which would come out as a mark, or in the wrong order."""
    for letter in dict.fromkeys(filter(str.isalpha, text)):
        if drawable(letter) != letter:
            why = "is written from right to left" if _leftward(letter) else "is not in their font"
            raise Refusal(f"Pictures cannot show these words: the letter {letter!r} {why}.")


def _leftward(char: str) -> bool:
    return bidirectional(char) in ("R", "AL")


@cache
def _widths() -> dict[str, list[float]]:
    """For each character of the DejaVu fonts, its widths: plain, bold, and both in mono."""
    return dict(json.loads(gzip.decompress(WIDTHS.read_bytes())))
