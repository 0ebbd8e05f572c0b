"""The SVG writer: one element for each shape of a sketch."""

import base64
from html import escape

from .colors import PAPER
from .sketch import Box, Label, Shape, Sketch, drawable, page_of

# Layouts are measured for DejaVu. The others are no wider, so text fits in any of them.
SANS = "'DejaVu Sans',Arial,'Liberation Sans',Helvetica,sans-serif"
MONO = "'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace"


def svg(sketch: Sketch, alt: str, style: str = "") -> str:
    """An <svg> element. Unlike an <img>, it replaces another on a page with no flicker."""
    page = page_of(sketch)
    about = f'role="img" aria-label="{escape(alt)}"' if alt else 'aria-hidden="true"'
    return (
        f'<svg {about} style="{style}" xmlns="http://www.w3.org/2000/svg" font-family="{SANS}" '
        f'width="{page.width:.1f}pt" height="{page.height:.1f}pt" stroke-linejoin="round" '
        f'viewBox="{page.left:.1f} {-page.top:.1f} {page.width:.1f} {page.height:.1f}">'
        f"<title>{escape(alt)}</title>{''.join(map(_element, [page.box(PAPER), *sketch]))}</svg>"
    )


def img(content: bytes, alt: str, width: float, style: str = "max-width:100%") -> str:
    """An <img> element that holds an SVG file. A notebook that is not trusted still shows it."""
    source = f"data:image/svg+xml;base64,{base64.b64encode(content).decode('ascii')}"
    return f'<img alt="{escape(alt)}" width="{width:.0f}" style="{style}" src="{source}">'


def _element(s: Shape) -> str:
    if isinstance(s, Label):
        anchor = ("start", "middle", "end")[round(s.anchor * 2)]
        font = f' font-family="{MONO}"' * s.mono + ' font-weight="bold"' * s.bold
        return (
            f'<text x="{s.x:.1f}" y="{-s.baseline:.1f}" font-size="{s.size:.3g}" fill="{s.color}" '
            f'text-anchor="{anchor}"{font}>{escape(drawable(s.text), quote=False)}</text>'
        )
    dashes = f' stroke-dasharray="{3 * s.weight:.1f} {2 * s.weight:.1f}"' * s.dashed
    pen = f'stroke-width="{s.weight:.2g}"{dashes}'
    if isinstance(s, Box):
        return (
            f'<rect x="{s.x - s.width / 2:.1f}" y="{-s.y - s.height / 2:.1f}" rx="{s.radius:.1f}" '
            f'width="{s.width:.1f}" height="{s.height:.1f}" fill="{s.fill}" stroke="{s.edge}" '
            f"{pen}/>"
        ) * s.visible
    points = " ".join(f"{x:.1f},{-y:.1f}" for x, y in s.points)
    return f'<polyline points="{points}" fill="{s.color}" stroke="{s.color}" {pen}/>'
