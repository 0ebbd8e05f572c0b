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

# These are parts of the font size.
PITCH = 0.74  # the width of a letter's cell
PADDING = 0.8  # what a word's box adds to the width of its letters
CAPITAL = 0.73  # the height of a capital
TEXT_HEIGHT = 1.3  # the room that a line of text needs
LEADING = 1.35  # from one line of a paragraph to the next

MARGIN = 8
DASH = (3, 2)  # a dash and its gap, in widths of the line
BARB = 0.4  # half an arrowhead's width, as a part of its length
REPLACEMENT = "\ufffd"
WIDTHS = Path(__file__).with_name("widths.json.gz")  # made by tools/build_widths.py
FONTS = [(False, False), (True, False), (False, True), (True, True)]  # its order: bold, mono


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
        return self.y - CAPITAL / 2 * self.size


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
        return self.edge != "none" or self.fill != "none"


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
        head_dx, head_dy = self.dx * part, self.dy * part
        neck = tip[0] - head_dx, tip[1] - head_dy
        left = neck[0] - BARB * head_dy, neck[1] + BARB * head_dx
        right = neck[0] + BARB * head_dy, neck[1] - BARB * head_dx
        return [start, neck, left, tip, right, neck]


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
    for shape in sketch:
        x, y = shape.x, shape.y
        if isinstance(shape, Label):
            xs += x - shape.anchor * shape.width, x + (1 - shape.anchor) * shape.width
            ys += y - TEXT_HEIGHT / 2 * shape.size, y + TEXT_HEIGHT / 2 * shape.size
        elif isinstance(shape, Box):
            xs += x - shape.width / 2, x + shape.width / 2
            ys += y - shape.height / 2, y + shape.height / 2
        else:
            xs += x, x + shape.dx
            ys += y, y + shape.dy
    if not xs:
        return Bounds(0, 0, 0, 0)
    return Bounds(min(xs), min(ys), max(xs), max(ys))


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
    for word in "".join(map(_drawn_or_named, text)).split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [
        Label(0, -LEADING * size * i, line, size, color, bold, role="caption")
        for i, line in enumerate(lines)
    ]


def _drawn_or_named(char: str) -> str:
    """A character that cannot be drawn is given by its number in Unicode."""
    if char.isspace() or drawable(char) == char:
        return char
    return f"U+{ord(char):04X}"


def word_width(letters: int, size: float) -> float:
    """The width of the box round a word."""
    return (letters * PITCH + PADDING) * size


def boxed_word(
    word: str, box: Box, size: float, marked: Iterable[int] = (), ringed: int | None = None
) -> Sketch:
    """A word in its box. Marked letters are red, bold and underlined; one may be highlighted."""
    sketch: Sketch = [box]
    marked = set(marked)
    for i, letter in enumerate(word):
        x = box.x + (i - (len(word) - 1) / 2) * PITCH * size
        role = f"{box.role} {i}"
        if i == ringed:
            sketch.append(_highlight(x, box.y, size, f"ring {role}"))
        label = Label(x, box.y, letter, size, mono=True, role=role)
        if i in marked:
            sketch += label._replace(color=RED, bold=True), _underline(x, box.y, size)
        else:
            sketch.append(label)
    return sketch


def _highlight(x: float, y: float, size: float, role: str) -> Box:
    """The golden cell behind the letter at (x, y). It reaches down round an underline."""
    drop, height = 0.06 * size, 1.36 * size
    return Box(x, y - drop, PITCH * size, height, INK, GOLD, weight=0.9, radius=2, role=role)


def _underline(x: float, y: float, size: float) -> Line:
    """The line under the letter at (x, y)."""
    length, drop = 0.54 * size, 0.58 * size
    return Line(x - length / 2, y - drop, length, 0, RED, weight=size / 10, role="underline")


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool = False, mono: bool = False) -> float:
    """How wide a line of text is drawn."""
    font = FONTS.index((bold, mono))
    return size * sum(_widths()[char][font] for char in drawable(text))


def printable(text: str) -> str:
    """The text, with a replacement mark for each control character."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else REPLACEMENT for char in text)


@lru_cache(maxsize=4096)
def drawable(text: str) -> str:
    """The text, with a replacement mark for each character that cannot be drawn."""
    return "".join(c if c in _widths() and not _leftward(c) else REPLACEMENT for c in text)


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
