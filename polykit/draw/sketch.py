"""A drawing as plain data: labels, boxes and lines, measured in points, with y pointing up."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from matplotlib.font_manager import FontProperties, findfont
from matplotlib.ft2font import FT2Font

Point = tuple[float, float]

# Every color that carries meaning has a second sign beside it: weight, a dash or an underline.
INK = "#1b2430"
GRAY = "#5b6572"
FAINT = "#c5ccd6"
PAPER = "#ffffff"
MIST = "#f1f4f8"
RED = "#c3161c"
BLUSH = "#fde3e0"
BLUE = "#17569b"
SKY = "#dbe9f8"
GOLD = "#ffe9a3"

PITCH = 0.74  # the width of a letter's cell, as a part of the font size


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


def grid(sketches: Sequence[Sketch], columns: int, gap: float = 30) -> Sketch:
    """The sketches in rows of `columns`."""
    rows = [beside(*sketches[i : i + columns], gap=gap) for i in range(0, len(sketches), columns)]
    return stack(*rows, gap=gap)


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


def text_width(text: str, size: float, bold: bool = False, mono: bool = False) -> float:
    """How wide a line of text is drawn."""
    return size * sum(_advance(char, bold, mono) for char in drawable(text))


def drawable(text: str) -> str:
    """The text, with a replacement mark for each character that the fonts lack."""
    if text.isascii() and text.isprintable():
        return text
    has_glyph = _face(False, False).get_char_index
    return "".join(c if c.isprintable() and has_glyph(ord(c)) else "\ufffd" for c in text)


@cache
def font(bold: bool, mono: bool) -> FontProperties:
    """The fonts that come with matplotlib, so that pictures are the same everywhere."""
    family = ["DejaVu Sans Mono"] * mono + ["DejaVu Sans"]
    return FontProperties(family=family, style="normal", weight="bold" if bold else "normal")


@cache
def _face(bold: bool, mono: bool) -> FT2Font:
    face = FT2Font(findfont(font(bold, mono)))
    face.set_size(100, 72)
    return face


@cache
def _advance(char: str, bold: bool, mono: bool) -> float:
    face = _face(bold, mono)
    return (
        face.load_char(ord(char)).linearHoriAdvance / 65536 / 100
        if face.get_char_index(ord(char))
        else 0.8
    )
