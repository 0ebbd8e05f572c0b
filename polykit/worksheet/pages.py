"""Lay out the pages of a sheet and of the key.

Lengths are in points. A page's room has its top left corner at (0, 0), so y is negative in it.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise, zip_longest

from ..draw.colors import FAINT, GRAY
from ..draw.ladders import ladder_sketch
from ..draw.polygons import RULE, walk_sketch
from ..draw.sketch import (
    Box,
    Label,
    Line,
    Sketch,
    bounds,
    boxed_word,
    link,
    moved,
    paragraph,
    scaled,
    stack,
    word_width,
)
from ..examples import SECOND_TRIANGLE, TRIANGLE
from ..polygon import direction_name, solution, walk
from .puzzles import Sheet

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
MARGIN = 42
HEADER = 30  # for the title and the student's name
INTRO = 175  # for the rule and its example
GAP = 24  # between puzzles
CAPTION = 20  # for a puzzle's number
LETTER_BOX = 24  # in which a student writes one letter of the answer
LINE_SPACING = 26  # of ruled lines
LARGEST = 16  # of a polygon's letters
SMALLEST = 9  # a polygon whose letters would be smaller gets more of the page
KEY_SIZE = 9  # of the key's text
MOST_MAGNIFIED = 1.8
LADDER_RULE = (
    "Get from the top word to the bottom word by changing one letter at a time. Every rung has "
    "to be a real word. There may be more than one way. Try out words on the lines."
)

Words = Sequence[str]
Layout = Callable[[Words, float, float], Sketch]  # a puzzle, in a width and a height


def room_on(paper: str) -> tuple[float, float]:
    """The width and height inside the margins and below the header."""
    width, height = PAPERS[paper]
    return width - 2 * MARGIN, height - 2 * MARGIN - HEADER


def sheet_pages(sheet: Sheet, width: float, height: float) -> Iterator[Sketch]:
    """Pages of up to four puzzles of one kind, each under that kind's rule and an example."""
    polygons, ladders = sheet
    gives_it_away = any(puzzle.answer == solution(TRIANGLE) for puzzle in polygons)
    example = walk_sketch(walk(SECOND_TRIANGLE if gives_it_away else TRIANGLE))
    rings = [puzzle.words for puzzle in polygons]
    yield from _pages_of("Polygon", rings, _polygon, _intro(RULE, example, width), width, height)

    example = ladder_sketch(["cat", "cot", "cog", "dog"])
    intro = _intro(LADDER_RULE, example, width)
    yield from _pages_of("Ladder", ladders, _ladder, intro, width, height)


def scrap_page(width: float, height: float) -> Sketch:
    """A page of ruled lines."""
    return _text("Room to work things out", width) + _ruled(width, height)


def _intro(rule: str, example: Sketch, width: float) -> Sketch:
    """The rule on the left, and its example in the middle of the right half."""
    text = _text(f"{rule} The picture shows an example.", width / 2.2, size=12)
    return text + moved(_fitted(example, width / 2, INTRO - 15), width * 0.75, 0)


def _pages_of(
    kind: str, puzzles: Sequence[Words], layout: Layout, intro: Sketch, width: float, height: float
) -> Iterator[Sketch]:
    """Each page takes four puzzles if they can be read at that size, or else two, or else one."""
    done = 0
    while done < len(puzzles):
        for most in 4, 2, 1:
            batch = puzzles[done : done + most]
            columns = 2 if len(batch) > 2 else 1
            rows = 2 if len(batch) > 1 else 1
            across = (width + GAP) / columns
            down = (height + GAP - INTRO) / rows
            panels = [layout(words, across - GAP, down - GAP - CAPTION) for words in batch]
            if all(map(_is_legible, panels)):
                break
        page = list(intro)
        for place, panel in enumerate(panels):
            row, column = divmod(place, columns)
            caption = _text(f"{kind} {done + place + 1}", across, bold=True)
            page += moved(moved(panel, 0, -CAPTION) + caption, column * across, -INTRO - row * down)
        done += len(panels)
        yield page


def _is_legible(panel: Sketch) -> bool:
    letters = [part for part in panel if isinstance(part, Label) and part.mono]
    return all(letter.size >= SMALLEST for letter in letters)


def _polygon(words: Words, width: float, height: float) -> Sketch:
    """The words round an oval that fills the room, as large as they fit, and a box per letter."""
    for size in range(LARGEST, 0, -1):
        boxes = _round_an_oval(words, size, width, height)
        if all(_are_apart(one, other) for one, other in combinations(boxes, 2)):
            break
    centers = [(box.x, box.y) for box in boxes]
    ring: Sketch = [link(a, b, GRAY, 1) for a, b in pairwise([*centers, centers[0]])]
    for word, box in zip(words, boxes, strict=True):
        ring += boxed_word(word, box, size)

    letters = len(words[0])
    side = min(LETTER_BOX, width / letters)
    answer: Sketch = [Box(side * i, 0, side, LETTER_BOX, radius=0) for i in range(letters)]
    return moved(ring, width / 2, 0) + moved(stack(answer), width / 2, LETTER_BOX - height)


def _round_an_oval(words: Words, size: int, width: float, height: float) -> list[Box]:
    """A box for each word, clockwise from the top, with room for the answer below."""
    box_width, box_height = word_width(len(words[0]), size), 1.8 * size
    angles = [math.tau * corner / len(words) for corner in range(len(words))]
    widest = 1.9 * height  # a flatter oval no longer looks like a ring
    x_radius = min(width - box_width, widest) / 2 / max(map(math.sin, angles))
    y_radius = (height - 1.5 * LETTER_BOX - box_height) / (1 - min(map(math.cos, angles)))
    boxes = []
    for angle in angles:
        x = x_radius * math.sin(angle)
        y = y_radius * (math.cos(angle) - 1) - box_height / 2
        boxes.append(Box(x, y, box_width, box_height))
    return boxes


def _are_apart(one: Box, other: Box) -> bool:
    side_by_side = abs(one.x - other.x) > one.width + 14
    one_above = abs(one.y - other.y) > one.height + 8
    return side_by_side or one_above


def _ladder(words: Words, width: float, height: float) -> Sketch:
    """The ends with empty rungs between, and lines to work on."""
    blank = [words[0], *[None] * (len(words) - 2), words[-1]]
    shortest_line, gap = 46, 14
    rungs = _fitted(ladder_sketch(blank), width - gap - shortest_line, height)
    used = bounds(rungs).width
    return moved(rungs, used / 2, 0) + moved(_ruled(width - used - gap, height), used + gap, 0)


def key_pages(sheets: list[Sheet], width: float, height: float) -> list[Sketch]:
    """A table with a row for each puzzle number. A sheet's rows stay together if they can."""
    pages: list[Sketch] = []
    y = 0.0
    for number, sheet in enumerate(sheets, 1):
        rows = _key_rows(sheet)
        for row in rows:
            is_first = row is rows[0]
            needed = sum(bounds(each).height for each in rows) if is_first else bounds(row).height
            starts_a_page = not pages or y - needed < -height
            if starts_a_page:
                pages.append([])
                y = 0
            if is_first or starts_a_page:
                rule = Line(x=0, y=3, dx=width, dy=0, color=FAINT, weight=0.8)
                heading = _text(f"Sheet {number}", width=60, size=KEY_SIZE, bold=True)
                pages[-1] += moved([rule, *heading], 0, y)
            pages[-1] += moved(row, 56, y)  # to the right of the heading
            y -= bounds(row).height
        y -= 6  # between sheets
    return pages


def _key_rows(sheet: Sheet) -> list[Sketch]:
    """Each row has a polygon's answer on the left, and a ladder on the right."""
    polygons, ladders = sheet
    answers = [
        f"{each.answer} from {each.words[each.start]}, {direction_name(each.clockwise)}"
        for each in polygons
    ]
    rows = []
    for number, (answer, rungs) in enumerate(zip_longest(answers, ladders, fillvalue=""), 1):
        left = _text(f"{number}. {answer}", width=250, size=KEY_SIZE)
        right = _text(" → ".join(rungs), width=195, size=KEY_SIZE)
        rows.append(left + moved(right, 260, 0))
    return rows


def _text(text: str, width: float, size: float = 11, bold: bool = False) -> Sketch:
    """Lines that start at x = 0, and run down from y = 0."""
    lines = [part for part in paragraph(text, width, size, bold=bold) if isinstance(part, Label)]
    return [line._replace(y=line.y - 0.65 * size, anchor=0) for line in lines]


def _ruled(width: float, height: float) -> Sketch:
    depths = range(LINE_SPACING, int(height), LINE_SPACING)
    return [Line(x=0, y=-depth, dx=width, dy=0, color=FAINT, weight=0.8) for depth in depths]


def _fitted(sketch: Sketch, width: float, height: float) -> Sketch:
    size = bounds(sketch)
    return stack(scaled(sketch, min(MOST_MAGNIFIED, width / size.width, height / size.height)))
