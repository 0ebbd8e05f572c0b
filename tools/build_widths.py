"""Measure the fonts that come with matplotlib: `python -m tools.build_widths`.

Layouts need to know how wide a text is, also where matplotlib is missing.
"""

import gzip
import json

from matplotlib.font_manager import findfont
from matplotlib.ft2font import FT2Font

from polykit.draw.picture import font
from polykit.draw.sketch import WIDTHS

SIZE = 100  # points, at one pixel to the point
POINTS_PER_INCH = 72
UNITS_PER_PIXEL = 65536  # FreeType's fixed-point numbers


def measured(bold: bool, mono: bool) -> dict[str, float]:
    """The width of each printable character of one font, as a part of the font size."""
    face = FT2Font(findfont(font(bold, mono)))
    face.set_size(SIZE, POINTS_PER_INCH)
    return {
        chr(code): round(face.load_char(code).linearHoriAdvance / UNITS_PER_PIXEL / SIZE, 3)
        for code in sorted(face.get_charmap())
        if chr(code).isprintable()
    }


def table() -> dict[str, list[float]]:
    """For each character that all styles can draw, its widths: plain, bold, and both in mono."""
    plain, bold = measured(bold=False, mono=False), measured(bold=True, mono=False)
    mono = plain | measured(bold=False, mono=True)  # where it lacks a letter, the plain one is used
    bold_mono = bold | measured(bold=True, mono=True)
    styles = [plain, bold, mono, bold_mono]
    return {char: [style[char] for style in styles] for char in plain if char in bold}


if __name__ == "__main__":
    text = json.dumps(table(), ensure_ascii=False, separators=(",", ":"))
    WIDTHS.write_bytes(gzip.compress(text.encode("utf-8"), mtime=0))
