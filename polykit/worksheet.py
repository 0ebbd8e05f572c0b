"""Puzzles to solve on paper, and their answer key."""

import math
import random
from collections.abc import Callable, Iterator, Sequence, Set
from itertools import combinations, pairwise, zip_longest
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages

from polytutor.files import replacing

from .draw import sketch as s
from .draw.colors import FAINT, GRAY
from .draw.ladders import ladder_sketch
from .draw.picture import SAVING, render
from .draw.polygons import RULE, walk_sketch
from .draw.sketch import Box, Label, Line, Sketch, bounds, moved
from .engines.hiding import PolygonPuzzle
from .engines.new_puzzles import make_ladder, make_polygon
from .engines.word_graph import shortest_ladder
from .errors import Refusal
from .examples import SECOND_TRIANGLE, TRIANGLE
from .ladder import MEDIUM
from .polygon import direction_name, solution, walk
from .words import plain

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # in points
MARGIN, HEADER, INTRO, GAP = 42, 30, 175, 24
SMALLEST = 9  # a polygon whose letters would be smaller gets more of the page
MOST_CORNERS = 6  # for the kit's own answers, so that four of them always fit on a page
TRIES = 1000  # to find a sheet's different puzzles
LADDER_RULE = (
    "Get from the top word to the bottom word by changing one letter at a time. Every rung has "
    "to be a real word. There may be more than one way. Try out words on the lines."
)
Sheet = tuple[list[PolygonPuzzle], list[list[str]]]  # one student's polygons and ladders


class Plan(NamedTuple):
    """What goes on each sheet. Its polygons hide `hide`, then words of `deck` or random ones."""

    seed: int
    hide: Sequence[str] = ()
    polygons: int = 4
    corners: int | None = None
    ladders: int = 4
    difficulty: str = MEDIUM
    length: int = 4
    words: Set[str] | None = None
    deck: Sequence[str] = ()


def make_sheet(plan: Plan, number: int) -> Sheet:
    """The sheet with this number. It is the same however many others are made."""
    deck = random.Random(plan.seed).sample(plan.deck, len(plan.deck))
    hand = max(0, min(plan.polygons - len(plan.hide), len(deck)))
    named = [*plan.hide, *(deck[k % len(deck)] for k in range((number - 1) * hand, number * hand))]
    base = f"{plan.seed} {number}"
    polygons = [make_polygon(w, plan.corners, words=plan.words, seed=f"{base} {w}") for w in named]
    ladders: dict[frozenset[str], list[str]] = {}
    for seed in (f"{base} {k}" for k in range(TRIES)):
        if len(ladders) < plan.ladders:
            puzzle = make_ladder(plan.difficulty, plan.length, words=plan.words, seed=seed)
            ends = puzzle.from_word, puzzle.to_word
            ladders[frozenset(ends)] = shortest_ladder(*ends, puzzle.word_set)
        elif len(polygons) < plan.polygons and not deck:
            new = make_polygon(None, plan.corners, words=plan.words, seed=seed)
            fits = plan.corners or plan.words or len(new.words) <= MOST_CORNERS
            if fits and all(new.answer != old.answer for old in polygons):
                polygons.append(new)
        else:
            return polygons, list(ladders.values())
    raise Refusal("The word list gives too few different puzzles.")


def write_worksheets(
    path: Path, plan: Plan, copies: int, paper: str, tell: Callable[[str], None]
) -> Path:
    """Write the sheets to `path`, telling how it goes. Returns the path of their key."""
    page = s.Bounds(0, 0, *PAPERS[paper])
    width, height = page.width - 2 * MARGIN, page.height - 2 * MARGIN - HEADER

    def add(pdf: PdfPages, title: str, pages: list[Sketch]) -> None:
        for k, body in enumerate(pages, 1):
            footer = f"polykit, seed {plan.seed}, page {k} of {len(pages)}"
            body.append(Label(0, 22, title, 17, bold=True, anchor=0))
            body.append(Label(width / 2, -height - 14, footer, 8, GRAY))
            pdf.savefig(render(moved(body, MARGIN, MARGIN + height), "", page=page))

    key, sheets = path.with_name(f"{path.stem}-key.pdf"), []
    about = {"Title": "Word puzzles", "CreationDate": None}
    with replacing(path) as sheet_file, replacing(key) as key_file, matplotlib.rc_context(SAVING):
        with PdfPages(sheet_file, metadata=about) as pdf:
            for number in range(1, copies + 1):
                sheets.append(sheet := make_sheet(plan, number))
                odd = [w for puzzle in sheet[0] for w in puzzle.words if w.lower() not in plain()]
                for word in odd if plan.words is None else []:
                    tell(f"Sheet {number} has {word} on a corner, since no plain word would do.")
                pages = list(_sheet_pages(sheet, width, height))
                if copies > 1 and len(pages) % 2:  # so that no leaf is shared by two students
                    pages.append(_text("Room to work things out", width) + _ruled(width, height))
                for front in pages[::2]:
                    front += Label(width - 200, 21, "Name", 11), Line(width, 16, -180, 0, GRAY)
                add(pdf, f"Word puzzles, sheet {number}", pages)
                if number % 5 == 0:
                    tell(f"Made {number} of {copies} sheets.")
        with PdfPages(key_file, metadata=about) as pdf:
            add(pdf, "Answer key", _key_pages(sheets, width, height))
    return key


def _sheet_pages(sheet: Sheet, width: float, height: float) -> Iterator[Sketch]:
    """Pages of up to four puzzles of one kind, each under that kind's rule and an example."""
    polygons, ladders = sheet
    taken = any(puzzle.answer == solution(TRIANGLE) for puzzle in polygons)
    triangle = walk_sketch(walk(SECOND_TRIANGLE if taken else TRIANGLE))
    for kind, puzzles, draw, rule, example in (
        ("Polygon", [puzzle.words for puzzle in polygons], _polygon, RULE, triangle),
        ("Ladder", ladders, _ladder, LADDER_RULE, ladder_sketch(["cat", "cot", "cog", "dog"])),
    ):
        done = 0
        while done < len(puzzles):
            for batch in (puzzles[done : done + most] for most in (4, 2, 1)):
                columns, rows = 1 + (len(batch) > 2), 1 + (len(batch) > 1)
                w, h = (width + GAP) / columns, (height + GAP - INTRO) / rows
                panels = [moved(draw(words, w - GAP, h - GAP - 20), 0, -20) for words in batch]
                if all(
                    x.size >= SMALLEST for p in panels for x in p if type(x) is Label and x.mono
                ):
                    break
            page = _text(f"{rule} The picture shows an example.", width / 2.2, 12)
            page += moved(_fitted(example, width / 2, INTRO - 15), width * 0.75, 0)
            for k, panel in enumerate(panels):
                panel += _text(f"{kind} {done + k + 1}", w, bold=True)
                page += moved(panel, k % columns * w, -INTRO - k // columns * h)
            done += len(panels)
            yield page


def _polygon(words: Sequence[str], width: float, height: float) -> Sketch:
    """The words round an oval that fills the room, as large as they fit, and a box per letter."""
    n, letters = len(words), len(words[0])
    angles = [math.tau * corner / n for corner in range(n)]
    for size in range(16, 0, -1):
        w, h = s.word_width(letters, size), 1.8 * size
        across = min(width - w, 1.9 * height) / 2 / max(map(math.sin, angles))
        down = (height - 36 - h) / (1 - min(map(math.cos, angles)))
        spots = [(across * math.sin(a), down * (math.cos(a) - 1) - h / 2) for a in angles]
        pairs = combinations(spots, 2)
        if all(abs(a[0] - b[0]) > w + 14 or abs(a[1] - b[1]) > h + 8 for a, b in pairs):
            break
    sketch: Sketch = [s.link(a, b, GRAY, 1) for a, b in pairwise([*spots, spots[0]])]
    for word, spot in zip(words, spots, strict=True):
        sketch += s.boxed_word(word, Box(*spot, w, h), size)
    side = min(24, width / letters)
    boxes: Sketch = [Box(side * i, 0, side, 24, radius=0) for i in range(letters)]
    return moved(sketch, width / 2, 0) + moved(s.stack(boxes), width / 2, 24 - height)


def _ladder(words: Sequence[str], width: float, height: float) -> Sketch:
    """The ends with empty rungs between, and lines to work on."""
    blank = [words[0], *[None] * (len(words) - 2), words[-1]]
    rungs = _fitted(ladder_sketch(blank), width - 60, height)
    used = bounds(rungs).width
    return moved(rungs, used / 2, 0) + moved(_ruled(width - used - 14, height), used + 14, 0)


def _key_pages(sheets: list[Sheet], width: float, height: float) -> list[Sketch]:
    """A table with a row for each puzzle number. A sheet's rows stay together if they can."""
    pages: list[Sketch] = []
    y = -math.inf
    for number, (polygons, ladders) in enumerate(sheets, 1):
        left = [f"{word} from {ring[k]}, {direction_name(way)}" for ring, k, way, word in polygons]
        rows = [
            _text(f"{k}. {polygon}", 250, 9) + moved(_text(" → ".join(rungs), 195, 9), 260, 0)
            for k, (polygon, rungs) in enumerate(zip_longest(left, ladders, fillvalue=""), 1)
        ]
        for k, row in enumerate(rows):
            if y - sum(bounds(each).height for each in ([row] if k else rows)) < -height:
                pages, y = [*pages, []], 0
            if k == 0 or y == 0:
                heading = _text(f"Sheet {number}", 60, 9, bold=True)
                pages[-1] += moved([Line(0, 3, width, 0, FAINT, 0.8), *heading], 0, y)
            pages[-1] += moved(row, 56, y)
            y -= bounds(row).height
        y -= 6
    return pages


def _text(text: str, width: float, size: float = 11, bold: bool = False) -> Sketch:
    """Lines that start at x = 0, and run down from y = 0."""
    lines = s.paragraph(text, width, size, bold=bold)
    return [x._replace(y=x.y - 0.65 * size, anchor=0) for x in lines if isinstance(x, Label)]


def _ruled(width: float, height: float) -> Sketch:
    return [Line(0, -y, width, 0, FAINT, 0.8) for y in range(26, int(height), 26)]


def _fitted(sketch: Sketch, width: float, height: float) -> Sketch:
    b = bounds(sketch)
    return s.stack(s.scaled(sketch, min(1.8, width / b.width, height / b.height)))
