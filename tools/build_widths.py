"""Measure the fonts that come with matplotlib: `python -m tools.build_widths`.

Layouts need to know how wide a text is, also where matplotlib is missing.
"""

import gzip
import json

from matplotlib.font_manager import findfont
from matplotlib.ft2font import FT2Font

from polykit.draw.picture import font
from polykit.draw.sketch import WIDTHS


def measured(bold: bool, mono: bool) -> dict[str, float]:
    """The width of each printable character of one font, as a part of the font size."""
    face = FT2Font(findfont(font(bold, mono)))
    face.set_size(100, 72)
    return {
        chr(code): round(face.load_char(code).linearHoriAdvance / 65536 / 100, 3)
        for code in sorted(face.get_charmap())
        if chr(code).isprintable()
    }


def table() -> dict[str, list[float]]:
    """For each character that all styles can draw, its widths: plain, bold, and both in mono."""
    plain, bold = measured(False, False), measured(True, False)
    styles = [plain, bold, plain | measured(False, True), bold | measured(True, True)]
    return {char: [style[char] for style in styles] for char in plain if char in bold}


if __name__ == "__main__":
    text = json.dumps(table(), ensure_ascii=False, separators=(",", ":"))
    WIDTHS.write_bytes(gzip.compress(text.encode("utf-8"), mtime=0))
