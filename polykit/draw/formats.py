"""The kinds of file that a picture is saved as, and how fine they are."""

from pathlib import Path

from ..errors import Refusal

KINDS = ("png", "svg", "pdf")
SCREEN_DPI = 110
PRINT_DPI = 200
POINTS_PER_INCH = 72
PIXELS_PER_INCH = 96  # as CSS counts them


def file_kind(path: str | Path) -> str:
    """The kind of picture that a file's name asks for."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in KINDS:
        raise Refusal(f"A picture's name must end in .png, .svg or .pdf, not {str(path)!r}.")
    return kind
