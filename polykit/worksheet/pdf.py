"""Write the sheets and their key as PDF files."""

from collections.abc import Callable
from pathlib import Path

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages

from polytutor.files import replacing

from ..draw.colors import GRAY
from ..draw.picture import SAVING, render
from ..draw.sketch import Bounds, Label, Line, Sketch, moved
from ..words import plain
from .pages import MARGIN, PAPERS, key_pages, room_on, scrap_page, sheet_pages
from .puzzles import Plan, Sheet, make_sheet

METADATA = {"Title": "Word puzzles", "CreationDate": None}  # no date, so one seed gives one file
TELL_EVERY = 5  # sheets


def write_worksheets(
    path: Path, plan: Plan, copies: int, paper: str, tell: Callable[[str], None]
) -> Path:
    """Write the sheets to `path`, telling how it goes. Returns the path of their key."""
    key = path.with_name(f"{path.stem}-key.pdf")
    sheets = []
    with replacing(path) as sheet_file, replacing(key) as key_file, matplotlib.rc_context(SAVING):
        with PdfPages(sheet_file, metadata=METADATA) as pdf:
            for number in range(1, copies + 1):
                sheet = make_sheet(plan, number)
                sheets.append(sheet)
                if plan.words is None:
                    for word in _unusual_words(sheet):
                        tell(
                            f"Sheet {number} has {word} on a corner, since no plain word would do."
                        )
                pages = _leaves(sheet, paper, is_one_of_many=copies > 1)
                _add_pages(pdf, f"Word puzzles, sheet {number}", pages, paper, plan.seed)
                if number % TELL_EVERY == 0:
                    tell(f"Made {number} of {copies} sheets.")
        with PdfPages(key_file, metadata=METADATA) as pdf:
            _add_pages(pdf, "Answer key", key_pages(sheets, *room_on(paper)), paper, plan.seed)
    return key


def _unusual_words(sheet: Sheet) -> list[str]:
    polygons, _ = sheet
    return [word for puzzle in polygons for word in puzzle.words if word.lower() not in plain()]


def _leaves(sheet: Sheet, paper: str, is_one_of_many: bool) -> list[Sketch]:
    """A sheet's pages for printing on both sides, with a line for the name on each front."""
    width, height = room_on(paper)
    pages = list(sheet_pages(sheet, width, height))
    if is_one_of_many and len(pages) % 2 == 1:  # so that no leaf is shared by two students
        pages.append(scrap_page(width, height))
    for front in pages[::2]:
        front.append(Label(x=width - 200, y=21, text="Name", size=11))
        front.append(Line(x=width, y=16, dx=-180, dy=0, color=GRAY))
    return pages


def _add_pages(pdf: PdfPages, title: str, pages: list[Sketch], paper: str, seed: int) -> None:
    width, height = room_on(paper)
    whole_page = Bounds(0, 0, *PAPERS[paper])
    for number, body in enumerate(pages, 1):
        footer = f"polykit, seed {seed}, page {number} of {len(pages)}"
        body.append(Label(x=0, y=22, text=title, size=17, bold=True, anchor=0))
        body.append(Label(x=width / 2, y=-height - 14, text=footer, size=8, color=GRAY))
        pdf.savefig(render(moved(body, MARGIN, MARGIN + height), "", page=whole_page))
