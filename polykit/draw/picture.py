"""Turn a sketch into a matplotlib figure that can show and save itself."""

import base64
import html
import io
import math
import re
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path as Outline
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, TransformedPatchPath

from ..errors import Refusal
from .sketch import PAPER, Bounds, Box, Label, Line, Sketch, bounds, drawable, font

MARGIN = 12
FORMATS = ("png", "svg", "pdf")
SCREEN_DPI = 110
# A user's matplotlibrc must not crop the picture, and the same picture must give the same file.
SAVING: Any = {
    "savefig.bbox": None,
    "savefig.transparent": False,
    "svg.fonttype": "path",
    "svg.hashsalt": "polykit",
    "pdf.fonttype": 42,
}


class Picture(Figure):
    """A figure on white paper, with a text alternative in `alt`."""

    alt = ""
    hurried = False  # see _Label

    def save(self, path: str | Path) -> None:
        """Write the picture as PNG, SVG or PDF, by the file's ending."""
        kind = Path(path).suffix.lower().lstrip(".")
        if kind not in FORMATS:
            raise Refusal(f"A picture's name must end in .png, .svg or .pdf, not {str(path)!r}.")
        Path(path).write_bytes(self.export(kind, dpi=200))

    def export(self, kind: str, dpi: float = SCREEN_DPI) -> bytes:
        """The content of a file of one of the three kinds."""
        metadata: dict[str, str | None] = {"Title": self.alt}
        metadata |= {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind, {})
        file = io.BytesIO()
        with matplotlib.rc_context(SAVING):
            self.savefig(file, format=kind, dpi=dpi, facecolor=PAPER, metadata=metadata)
        return file.getvalue()

    def svg(self, style: str = "") -> str:
        """An <svg> element for a page. Unlike an <img>, it replaces another with no flicker."""
        self.hurried = True
        try:
            text = self.export("svg").decode("utf-8")
        finally:
            self.hurried = False
        text = re.sub(r"<(metadata|style)\b.*?</\1>", "", text[text.index("<svg") :], flags=re.S)
        opening = f'<svg role="img" aria-label="{html.escape(self.alt)}" style="{style}"'
        return opening + re.sub(r"\n\s*", " ", text).removeprefix("<svg")

    def html(self, height: int | None = None) -> str:
        """An <img> element that holds the picture and its text alternative."""
        data = base64.b64encode(self.export("svg")).decode("ascii")
        # Shrink to the height asked for, but not so far that the letters become hard to read.
        scale = max(0.7, min(1, height / self.get_figheight() / 96)) if height else 1
        return (
            f'<img alt="{html.escape(self.alt)}" width="{self.get_figwidth() * 96 * scale:.0f}" '
            'style="max-width:100%;height:auto" '
            f'src="data:image/svg+xml;base64,{data}">'
        )

    def still(self) -> tuple[dict[str, str], dict[str, Any]]:
        """The picture as a notebook output that needs no HTML, and that output's metadata."""
        png = base64.b64encode(self.export("png")).decode("ascii")
        about = {"alt": self.alt, "width": round(self.get_figwidth() * 96)}
        return {"image/png": png, "text/plain": self.alt}, {"image/png": about}

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        data, metadata = self.still()
        return data | {"text/html": self.html()}, metadata


def render(sketch: Sketch, alt: str, ax: Axes | None = None, page: Bounds | None = None) -> Picture:
    """Draw on `ax` and return its figure, or, with no `ax`, return a new `Picture`.

    The text alternative is the axes' label, and a `Picture`'s `alt` as well.
    """
    alt = "".join(char if char.isprintable() else "\ufffd" for char in alt)
    if page is None:
        b = bounds(sketch)
        page = Bounds(b.left - MARGIN, b.bottom - MARGIN, b.right + MARGIN, b.top + MARGIN)
    if ax is None:
        size = page.width / 72, page.height / 72
        picture = Picture(size, facecolor=PAPER)
        picture.set_layout_engine("none")
        picture.alt = alt
        ax = picture.add_axes((0, 0, 1, 1))
    ax.set_axis_off()
    ax.set(xlim=(page.left, page.right), ylim=(page.bottom, page.top), aspect=1, label=alt)
    center = (page.left + page.right) / 2, (page.bottom + page.top) / 2
    paper = Box(*center, page.width, page.height, "none", PAPER, radius=0)
    paper_edge = TransformedPatchPath(ax.patch)
    scaler = _Scaler()
    ax.add_artist(scaler)
    for order, shape in enumerate([paper, *sketch]):
        if isinstance(shape, Box) and shape.edge == shape.fill == "none":
            continue
        artist = _text(shape) if isinstance(shape, Label) else _patch(shape)
        artist.set_label(shape.role)
        artist.set_zorder(order)
        artist.set_clip_on(False)
        artist.set_in_layout(False)
        artist.set_clip_path(paper_edge)  # unused, but it saves add_artist from making one
        ax.add_artist(artist)
        scaler.sizes.append((artist, shape.size if isinstance(shape, Label) else shape.weight))
    return cast(Picture, ax.figure)


class _Scaler(Artist):
    """Sizes text and lines to the axes just before they are drawn, so any axes will do."""

    zorder = -1

    def __init__(self) -> None:
        super().__init__()
        self.sizes: list[tuple[Text | PathPatch, float]] = []
        self.set_in_layout(False)

    def draw(self, renderer: Any) -> None:
        assert self.axes is not None
        scale = self.axes.bbox.width / self.axes.viewLim.width / renderer.points_to_pixels(1)
        for artist, size in self.sizes:
            if isinstance(artist, Text):
                artist.set_fontsize(max(1, round(size * scale, 2)))
            else:
                artist.set_linewidth(size * scale)


class _Label(Text):
    """Text that a slider need not wait for: in a hurry, it is drawn from a cached outline."""

    def __init__(self, label: Label, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label = label

    def draw(self, renderer: Any) -> None:
        if not getattr(self.figure, "hurried", False):
            super().draw(renderer)
            return
        label, (x, y) = self.label, self.get_position()
        outline = _outline(self.get_text(), label.size, label.bold, label.mono)
        place = Affine2D().translate(x - label.anchor * label.width, y) + self.get_transform()
        style = renderer.new_gc()
        style.set_linewidth(0)
        renderer.draw_path(style, outline, place.frozen(), to_rgba(label.color))


@lru_cache(maxsize=4096)
def _outline(text: str, size: float, bold: bool, mono: bool) -> Outline:
    if not text.strip():
        return Outline([(0, 0)])
    return TextPath((0, 0), text.replace("$", r"\$"), size, font(bold, mono))


def _text(label: Label) -> Text:
    return _Label(
        label,
        label.x,
        label.y - 0.365 * label.size,  # half the height of a capital
        drawable(label.text),
        color=label.color,
        fontproperties=font(label.bold, label.mono),
        horizontalalignment=("left", "center", "right")[round(label.anchor * 2)],
        verticalalignment="baseline",
        fontsize=label.size,
        parse_math=False,
        usetex=False,
    )


def _patch(shape: Box | Line) -> PathPatch:
    if isinstance(shape, Box):
        outline, edge, fill = _rounded(shape), shape.edge, shape.fill
    else:
        outline, edge, fill = _stroke(shape), shape.color, shape.color if shape.head else "none"
    style: Any = (0, (3, 2)) if shape.dashed else "solid"
    return PathPatch(
        outline,
        edgecolor=edge,
        facecolor=fill,
        linewidth=shape.weight,
        linestyle=style,
        joinstyle="round",
    )


def _rounded(box: Box) -> Outline:
    w, h = box.width / 2, box.height / 2
    r = min(box.radius, w, h)
    points = [(w, 0.0)]
    for sx, sy in (1, 1), (-1, 1), (-1, -1), (1, -1):
        turn = [(sx * w, sy * (h - r)), (sx * w, sy * h), (sx * (w - r), sy * h)]
        points += turn if sx == sy else turn[::-1]
    codes = [Outline.MOVETO, *[Outline.LINETO, Outline.CURVE3, Outline.CURVE3] * 4]
    vertices = [(box.x + x, box.y + y) for x, y in [*points, points[0]]]
    return Outline(vertices, [*codes, Outline.CLOSEPOLY])


def _stroke(line: Line) -> Outline:
    start, tip = (line.x, line.y), (line.x + line.dx, line.y + line.dy)
    if not line.head:
        return Outline([start, tip])
    part = line.head / math.hypot(line.dx, line.dy)
    ux, uy = line.dx * part, line.dy * part
    neck = tip[0] - ux, tip[1] - uy
    barbs = [(neck[0] - side * uy, neck[1] + side * ux) for side in (0.4, -0.4)]
    return Outline([start, neck, barbs[0], tip, barbs[1], neck])
