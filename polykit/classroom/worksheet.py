"""Puzzles to solve on paper, and their answer key."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages

from ..draw.ladders import ladder_sketch, moves
from ..draw.picture import SAVING, render
from ..draw.polygons import riddle_sketch, walk_sketch
from ..draw.sketch import (
    GRAY,
    Bounds,
    Box,
    Label,
    Line,
    Sketch,
    beside,
    bounds,
    moved,
    paragraph,
    scaled,
    space,
    stack,
)
from ..engines.hiding import PolygonPuzzle
from ..engines.new_puzzles import make_ladder, make_polygon
from ..engines.word_graph import shortest_ladder
from ..examples import SECOND_TRIANGLE, TRIANGLE
from ..ladder import MEDIUM
from ..polygon import solution, walk
from .files import replacing

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # in points
MARGIN = 42
HEADER = 44
SMALLEST = 0.55  # a polygon that would have to shrink further gets a row to itself

POLYGON_RULE = (
    "Choose a corner, and a way round: clockwise or counterclockwise. Take the first letter of "
    "that word, the second letter of the next word, the third of the next, and so on, round and "
    "round until the words end. One choice spells a hidden word. In the example it is {}."
)
LADDER_RULE = (
    "Get from the top word to the bottom word by changing one letter at a time. Every rung has "
    "to be a real word. The example gets from {} to {}. There may be more than one way."
)
EXAMPLE_LADDER = ["cat", "cot", "cog", "dog"]

Item = TypeVar("Item")


@dataclass(frozen=True)
class Plan:
    """What goes on each sheet. `hide` names the polygons' words; the rest are chosen."""

    seed: int
    hide: Sequence[str] = ()
    polygons: int = 4
    corners: int | None = None
    ladders: int = 4
    difficulty: str = MEDIUM
    length: int = 4
    words: Set[str] | None = None


class Sheet(NamedTuple):
    """One student's puzzles."""

    number: int
    polygons: list[PolygonPuzzle]
    ladders: list[list[str]]


def make_sheet(plan: Plan, number: int) -> Sheet:
    """The sheet with this number. It is the same however many others are made."""

    def polygon(answer: str | None, seed: str) -> PolygonPuzzle:
        return make_polygon(answer, plan.corners, words=plan.words, seed=seed)

    def ladder(seed: str) -> list[str]:
        puzzle = make_ladder(plan.difficulty, plan.length, words=plan.words, seed=seed)
        return shortest_ladder(puzzle.from_word, puzzle.to_word, puzzle.word_set)

    seed = f"{plan.seed} {number}"
    chosen = [polygon(answer, f"{seed} hide {k}") for k, answer in enumerate(plan.hide)]
    return Sheet(
        number,
        _fill(chosen, plan.polygons, lambda k: polygon(None, f"{seed} {k}"), lambda p: p.answer),
        _fill([], plan.ladders, lambda k: ladder(f"{seed} {k}"), lambda w: {w[0], w[-1]}),
    )


def write_worksheets(path: Path, plan: Plan, copies: int = 1, paper: str = "a4") -> Path:
    """Write the sheets to `path` and the answers beside it. Returns the key's path."""
    if path.suffix.lower() != ".pdf":
        raise ValueError(f"A worksheet's name must end in .pdf, not {path.name!r}.")
    if not (plan.hide or plan.polygons or plan.ladders):
        raise ValueError("A worksheet needs at least one polygon or one ladder.")
    sheets = [make_sheet(plan, number) for number in range(1, copies + 1)]
    key = path.with_name(f"{path.stem}-key.pdf")
    width, height = PAPERS[paper]
    with replacing(path) as sheet_file, replacing(key) as key_file, matplotlib.rc_context(SAVING):
        for file, answers in (sheet_file, False), (key_file, True):
            with PdfPages(file, metadata={"Title": "Word puzzles", "CreationDate": None}) as pdf:
                for sheet in sheets:
                    for page in _pages(sheet, plan.seed, answers, width, height):
                        pdf.savefig(render(page, "", page=Bounds(0, 0, width, height)))
    return key


def _fill(
    items: list[Item], count: int, make: Callable[[int], Item], key: Callable[[Item], object]
) -> list[Item]:
    """The items, with new and different ones added until there are `count`."""
    for attempt in range(50 * count):
        if len(items) < count and key(item := make(attempt)) not in map(key, items):
            items.append(item)
    if len(items) < count:
        raise ValueError(f"The word list gives only {len(items)} different puzzles, not {count}.")
    return items


def _pages(sheet: Sheet, seed: int, answers: bool, width: float, height: float) -> Iterator[Sketch]:
    inner = width - 2 * MARGIN
    title = "Answer key" if answers else "Word puzzles"
    y = height - MARGIN
    frame: Sketch = [
        Label(MARGIN, y - 8, f"{title}, sheet {sheet.number}", 17, bold=True, anchor=0),
        Label(width / 2, MARGIN - 14, f"polykit, seed {seed}, sheet {sheet.number}", 8, GRAY),
    ]
    if not answers:
        frame.append(Label(width - MARGIN - 186, y - 9, "Name", 11, anchor=1))
        frame.append(Line(width - MARGIN - 180, y - 14, 180, 0, GRAY, 0.8))
    page: Sketch = []
    y -= HEADER
    for block in [*_polygon_blocks(sheet, answers, inner), *_ladder_blocks(sheet, answers, inner)]:
        b = bounds(block)
        if page and y - b.height < MARGIN:
            yield frame + page
            page, y = [], height - MARGIN - HEADER
        page += moved(stack(block), width / 2, y)
        y -= b.height + 20
    yield frame + page


def _polygon_blocks(sheet: Sheet, answers: bool, width: float) -> list[Sketch]:
    panels = []
    for number, puzzle in enumerate(sheet.polygons, 1):
        path = walk(puzzle.words, puzzle.start, puzzle.clockwise)
        picture = walk_sketch(path) if answers else riddle_sketch(puzzle.words)
        b = bounds(picture)
        roomy = b.width * SMALLEST > width / 2 - 12 or b.height * SMALLEST > 185
        room = width if roomy else width / 2 - 12
        picture = _fitted(picture, room, (300 if b.height < 600 else 430) if roomy else 185)
        side = min(22, room / len(puzzle.answer))
        boxes: Sketch = [Box(side * i, 0, side, 24, radius=0) for i in range(len(puzzle.answer))]
        heading: Sketch = [
            space(room, 12),
            Label(-room / 2, 0, f"Polygon {number}", 11, bold=True, anchor=0),
        ]
        below = puzzle.answer if answers else ""
        panels.append(stack(heading, picture, paragraph(below, room, bold=True) or boxes, gap=7))
    rows = _rows(panels, width)
    if rows and not answers:
        taken = any(puzzle.answer == solution(TRIANGLE) for puzzle in sheet.polygons)
        example = walk(SECOND_TRIANGLE if taken else TRIANGLE)
        rule = POLYGON_RULE.format(example.word)
        rows[0] = stack(_worked("Polygons", rule, walk_sketch(example), width), rows[0], gap=20)
    return rows


def _ladder_blocks(sheet: Sheet, answers: bool, width: float) -> list[Sketch]:
    panels = []
    for number, words in enumerate(sheet.ladders, 1):
        rungs = words if answers else [words[0], *[None] * (len(words) - 2), words[-1]]
        picture = _fitted(ladder_sketch(rungs), width, 400, most=0.8 if answers else 1.1)
        heading = Label(0, 0, f"Ladder {number}: {moves(len(words) - 1)}", 10, bold=True)
        panels.append(stack([heading], picture, gap=7))
    rows = _rows(panels, width)
    if rows and not answers:
        rule = LADDER_RULE.format(EXAMPLE_LADDER[0], EXAMPLE_LADDER[-1])
        example = _worked("Ladders", rule, ladder_sketch(EXAMPLE_LADDER), width)
        rows[0] = stack(example, rows[0], gap=20)
    return rows


def _worked(title: str, rule: str, example: Sketch, width: float) -> Sketch:
    """A heading and a rule, beside a worked example."""
    lines = [
        line._replace(anchor=0)
        for line in paragraph(rule, width / 2, 10.5)
        if isinstance(line, Label)
    ]
    text: Sketch = [
        space(width / 2, 1, width / 4),
        Label(0, 24, title, 14, bold=True, anchor=0),
        *lines,
    ]
    picture = stack([space(width / 2 - 20, 1)], _fitted(example, width / 2 - 20, 150), gap=0)
    return beside(text, picture, gap=20)


def _fitted(sketch: Sketch, width: float, height: float, most: float = 0.8) -> Sketch:
    b = bounds(sketch)
    return scaled(sketch, min(most, width / b.width, height / b.height))


def _rows(panels: list[Sketch], width: float) -> list[Sketch]:
    rows: list[Sketch] = []
    for panel in panels:
        if rows and bounds(wider := beside(rows[-1], panel, gap=20)).width <= width:
            rows[-1] = wider
        else:
            rows.append(panel)
    return rows
