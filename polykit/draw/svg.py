"""The SVG writer: one element for each shape of a sketch."""

import base64
from html import escape

from .colors import PAPER
from .sketch import DASH, Box, Label, Line, Shape, Sketch, drawable, page_of

# Layouts are measured for DejaVu. The others are no wider, so text fits in any of them.
SANS = "'DejaVu Sans',Arial,'Liberation Sans',Helvetica,sans-serif"
MONO = "'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace"
ANCHORS = {0: "start", 0.5: "middle", 1: "end"}  # by a label's anchor


def svg(sketch: Sketch, alt: str, style: str = "") -> str:
    """An <svg> element. Unlike an <img>, it replaces another on a page with no flicker."""
    page = page_of(sketch)
    about = f'role="img" aria-label="{escape(alt)}"' if alt else 'aria-hidden="true"'
    elements = "".join(_element(shape) for shape in [page.box(PAPER), *sketch])
    return (
        f'<svg {about} style="{style}" xmlns="http://www.w3.org/2000/svg" font-family="{SANS}" '
        f'width="{page.width:.1f}pt" height="{page.height:.1f}pt" stroke-linejoin="round" '
        f'viewBox="{page.left:.1f} {-page.top:.1f} {page.width:.1f} {page.height:.1f}">'
        f"<title>{escape(alt)}</title>{elements}</svg>"
    )


def img(content: bytes, alt: str, width: float, style: str = "max-width:100%") -> str:
    """An <img> element that holds an SVG file. A notebook that is not trusted still shows it."""
    source = f"data:image/svg+xml;base64,{base64.b64encode(content).decode('ascii')}"
    return f'<img alt="{escape(alt)}" width="{width:.0f}" style="{style}" src="{source}">'


def _element(shape: Shape) -> str:
    """A shape in SVG, whose y points down."""
    if isinstance(shape, Label):
        return _text(shape)
    if isinstance(shape, Line):
        return _polyline(shape)
    return _rect(shape) if shape.visible else ""


def _text(label: Label) -> str:
    font = ""
    if label.mono:
        font += f' font-family="{MONO}"'
    if label.bold:
        font += ' font-weight="bold"'
    return (
        f'<text x="{label.x:.1f}" y="{-label.baseline:.1f}" font-size="{label.size:.3g}" '
        f'fill="{label.color}" text-anchor="{ANCHORS[label.anchor]}"{font}>'
        f"{escape(drawable(label.text), quote=False)}</text>"
    )


def _rect(box: Box) -> str:
    left, top = box.x - box.width / 2, -box.y - box.height / 2
    return (
        f'<rect x="{left:.1f}" y="{top:.1f}" rx="{box.radius:.1f}" width="{box.width:.1f}" '
        f'height="{box.height:.1f}" fill="{box.fill}" stroke="{box.edge}" {_pen(box)}/>'
    )


def _polyline(line: Line) -> str:
    points = " ".join(f"{x:.1f},{-y:.1f}" for x, y in line.points)
    return f'<polyline points="{points}" fill="{line.color}" stroke="{line.color}" {_pen(line)}/>'


def _pen(shape: Box | Line) -> str:
    pen = f'stroke-width="{shape.weight:.2g}"'
    if shape.dashed:
        dash, gap = DASH
        pen += f' stroke-dasharray="{dash * shape.weight:.1f} {gap * shape.weight:.1f}"'
    return pen
