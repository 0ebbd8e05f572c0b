"""What a layout makes, and how it gets onto a page or into a file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import Refusal
from .sketch import MARGIN, Label, Sketch, beside, page_of, printable, require_letters, stack
from .svg import img, svg

LEAST_TEXT = 11  # pixels. A panel that would have smaller text scrolls sideways.
WRAP = 0.76  # pixels for each point, below which the panels of a cell or a report wrap


@dataclass(repr=False)
class Scene:
    """A text alternative, and panels in rows above a footer. On a page, the rows wrap."""

    alt: str
    panels: Sequence[Sketch]
    columns: int = 3
    footer: Sketch = field(default_factory=list)

    def __post_init__(self) -> None:
        self.alt = printable(self.alt)
        require_letters("".join(s.text for p in self.panels for s in p if isinstance(s, Label)))

    @property
    def sketch(self) -> Sketch:
        """The whole scene, with `columns` panels in each row."""
        firsts = range(0, len(self.panels), self.columns)
        rows = [beside(*self.panels[i : i + self.columns], gap=2 * MARGIN) for i in firsts]
        return stack(*rows, self.footer, gap=2 * MARGIN)

    def picture(self, ax: Any = None) -> Any:
        """The scene as a matplotlib figure, or as itself where matplotlib is missing."""
        writer = figure_writer()
        return writer.render(self.sketch, self.alt, ax, scene=self) if writer else self

    def save(self, path: str | Path) -> None:
        """Write the picture as PNG, SVG or PDF, by the file's ending."""
        Path(path).write_bytes(self.export(file_kind(path), dpi=200))

    def export(self, kind: str, dpi: float = 110) -> bytes:
        """The content of a file of one of the three kinds."""
        if kind == "svg":
            return f'<?xml version="1.0" encoding="utf-8"?>\n{self.svg()}\n'.encode()
        if not figure_writer():
            raise Refusal(f"A .{kind} file needs matplotlib, which is not here. Use .svg instead.")
        return bytes(self.picture().export(kind, dpi))

    def svg(self, style: str = "") -> str:
        """The whole scene as one <svg> element."""
        return svg(self.sketch, self.alt, style)

    def html(self, height: int | None = None, *, live: str = "") -> str:
        """Panels that shrink a little, toward `height` pixels or a narrow window, and then wrap.

        They are <img> elements. `live` asks for <svg> elements, and is a height in CSS.
        """
        whole = page_of(self.sketch)
        least = max(map(_least, self.panels))
        wrap = least if live else max(least, WRAP)
        most = 4 / 3 if live or len(self.panels) == 1 else wrap * 1.3  # no room for one more
        most = max(wrap, min(most, height / whole.height)) if height else most
        point = f"clamp({least:.3f}px,({live})/{whole.height:.0f},var(--most,{most:.3f}px))"

        def tile(sketch: Sketch, alt: str = "") -> str:
            width = page_of(sketch).width
            widest = f"calc({width:.1f}*{point})" if live else f"{width * most:.0f}px"
            style = (
                f"flex:1 1 {width * wrap:.0f}px;min-width:{width * _least(sketch) + 1:.0f}px;"
                f"max-width:{widest};height:auto;vertical-align:top"
            )
            if live:
                return svg(sketch, alt, style)
            return img(svg(sketch, alt).encode(), alt, width * most, style)

        rows = [tile(self.panels[0], self.alt) + "".join(map(tile, self.panels[1:]))]
        rows += [tile(self.footer)] if self.footer else []
        room = "" if live else f"max-width:{whole.width * most + 8:.0f}px;"
        flow = "display:flex;flex-wrap:wrap;align-items:flex-start;justify-content:safe center"
        inside = "".join(f'<div style="{flow}">{row}</div>' for row in rows)
        return f'<div style="{room}overflow-x:auto;background-color:#fff">{inside}</div>'

    def still(self) -> tuple[dict[str, str], dict[str, Any]]:
        """The picture as a notebook output that needs no HTML, and that output's metadata."""
        return {"image/svg+xml": self.svg(), "text/plain": self.alt}, {}

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/html": self.html(), "text/plain": self.alt}


def _least(sketch: Sketch) -> float:
    """The fewest pixels for each point at which all text is legible."""
    return LEAST_TEXT / min((s.size for s in sketch if isinstance(s, Label)), default=LEAST_TEXT)


def file_kind(path: str | Path) -> str:
    """The kind of picture that a file's name asks for."""
    if (kind := Path(path).suffix.lower()) not in (".png", ".svg", ".pdf"):
        raise Refusal(f"A picture's name must end in .png, .svg or .pdf, not {str(path)!r}.")
    return kind[1:]


def figure_writer() -> Any:
    """The module that makes matplotlib figures, or None where matplotlib is missing."""
    try:
        from . import picture
    except ModuleNotFoundError:
        return None
    return picture
