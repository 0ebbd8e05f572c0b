"""The matplotlib writer: turn a sketch into a figure that can show and save itself."""

import base64
import html
import io
import re
from pathlib import Path
from typing import Any, Protocol, cast

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import BoxStyle, PathPatch
from matplotlib.path import Path as Outline
from matplotlib.text import Text
from matplotlib.transforms import TransformedPatchPath

from .colors import PAPER
from .formats import PIXELS_PER_INCH, POINTS_PER_INCH, PRINT_DPI, SCREEN_DPI, file_kind
from .sketch import DASH, Bounds, Box, Label, Line, Sketch, drawable, page_of, require_letters
from .svg import img

MAX_PIXELS = 20_000_000  # a larger PNG gets fewer dots to the inch
LEAST_SCALE = 0.7  # a changed figure is shrunk no further than this on a page
ALIGNMENTS: Any = {0: "left", 0.5: "center", 1: "right"}  # by a label's anchor
# A user's matplotlibrc must not crop the picture, and the same picture must give the same file.
SAVING: Any = {
    "savefig.bbox": None,
    "savefig.transparent": False,
    "svg.fonttype": "path",
    "svg.hashsalt": "polykit",
    "pdf.fonttype": 42,
}


class Source(Protocol):
    """What a figure was made from. It can show the same picture as panels that wrap."""

    def html(self, height: int | None = None) -> str: ...


class Picture(Figure):
    """A figure on white paper, with a text alternative in `alt`."""

    alt = ""
    scene: Source | None = None

    def save(self, path: str | Path) -> None:
        """Write the picture as PNG, SVG or PDF, by the file's ending."""
        Path(path).write_bytes(self.export(file_kind(path), dpi=PRINT_DPI))

    def export(self, kind: str, dpi: float = SCREEN_DPI) -> bytes:
        """The content of a file of one of the three kinds."""
        metadata: dict[str, str | None] = {"Title": self.alt}
        if kind == "svg":
            metadata["Date"] = None
        elif kind == "pdf":
            metadata["CreationDate"] = None
        square_inches = self.get_figwidth() * self.get_figheight()
        dpi = min(dpi, (MAX_PIXELS / square_inches) ** 0.5)
        file, stale = io.BytesIO(), self.stale
        with matplotlib.rc_context(SAVING):
            self.savefig(file, format=kind, dpi=dpi, facecolor=PAPER, metadata=metadata)
        self.stale = stale  # saving is no change to the figure
        return file.getvalue()

    def svg(self, style: str = "") -> str:
        """An <svg> element for a page."""
        text = self.export("svg").decode("utf-8")
        text = re.sub(r"<(metadata|style)\b.*?</\1>", "", text[text.index("<svg") :], flags=re.S)
        opening = f'<svg role="img" aria-label="{html.escape(self.alt)}" style="{style}"'
        return opening + re.sub(r"\n\s*", " ", text).removeprefix("<svg")

    def html(self, height: int | None = None) -> str:
        """The picture and its text alternative for a page, shrunk toward `height` pixels."""
        if self.scene and not self.stale:  # matplotlib calls a figure stale once it is changed
            return self.scene.html(height)
        width = self.get_figwidth() * PIXELS_PER_INCH
        if height:
            fitting = height / (self.get_figheight() * PIXELS_PER_INCH)
            width *= max(LEAST_SCALE, min(1, fitting))
        return img(self.export("svg"), self.alt, width)

    def still(self) -> tuple[dict[str, str], dict[str, Any]]:
        """The picture as a notebook output that needs no HTML, and that output's metadata."""
        png = base64.b64encode(self.export("png")).decode("ascii")
        about = {"alt": self.alt, "width": round(self.get_figwidth() * PIXELS_PER_INCH)}
        return {"image/png": png, "text/plain": self.alt}, {"image/png": about}

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        data, metadata = self.still()
        return data | {"text/html": self.html()}, metadata


def render(
    sketch: Sketch,
    alt: str,
    ax: Axes | None = None,
    page: Bounds | None = None,
    scene: Source | None = None,
) -> Picture:
    """Draw on `ax`, with `alt` as its label, and return its figure; or return a new `Picture`."""
    require_letters("".join(shape.text for shape in sketch if isinstance(shape, Label)))
    page = page or page_of(sketch)
    if ax is None:
        inches = page.width / POINTS_PER_INCH, page.height / POINTS_PER_INCH
        picture = Picture(inches, facecolor=PAPER)
        picture.set_layout_engine("none")
        render(sketch, alt, picture.add_axes((0, 0, 1, 1)), page)
        picture.alt, picture.scene, picture.stale = alt, scene, False
        return picture
    ax.set_axis_off()
    ax.set(xlim=(page.left, page.right), ylim=(page.bottom, page.top), aspect=1, label=alt)
    paper_edge = TransformedPatchPath(ax.patch)
    scaler = _Scaler()
    ax.add_artist(scaler)
    for order, shape in enumerate([page.box(PAPER), *sketch]):
        if isinstance(shape, Box) and not shape.visible:
            continue
        artist = _text(shape) if isinstance(shape, Label) else _patch(shape)
        artist.update({"label": shape.role, "zorder": order, "clip_on": False, "in_layout": False})
        artist.set_clip_path(paper_edge)  # unused, but it saves add_artist from making one
        ax.add_artist(artist)
        scaler.sizes.append((artist, shape.size if isinstance(shape, Label) else shape.weight))
    return cast(Picture, ax.figure)


def font(bold: bool, mono: bool) -> FontProperties:
    """The fonts that come with matplotlib, so that figures are the same everywhere."""
    family = ["DejaVu Sans Mono", "DejaVu Sans"] if mono else ["DejaVu Sans"]
    return FontProperties(family=family, style="normal", weight="bold" if bold else "normal")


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


def _text(label: Label) -> Text:
    return Text(
        label.x,
        label.baseline,
        drawable(label.text),
        color=label.color,
        fontproperties=font(label.bold, label.mono),
        horizontalalignment=ALIGNMENTS[label.anchor],
        verticalalignment="baseline",
        fontsize=label.size,
        parse_math=False,
        usetex=False,
    )


def _patch(shape: Box | Line) -> PathPatch:
    if isinstance(shape, Box):
        outline, edge, fill = _rounded(shape), shape.edge, shape.fill
    else:
        outline, edge = Outline(shape.points), shape.color
        fill = shape.color if shape.head else "none"
    dashes: Any = (0, DASH) if shape.dashed else "solid"
    return PathPatch(outline, ec=edge, fc=fill, lw=shape.weight, ls=dashes, joinstyle="round")


def _rounded(box: Box) -> Any:
    radius = min(box.radius, box.width / 2, box.height / 2)
    outline_of: Any = BoxStyle("round", pad=0, rounding_size=radius)
    return outline_of(box.x - box.width / 2, box.y - box.height / 2, box.width, box.height, 1)
