"""Pictures of polygon puzzles."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes

from ..errors import Refusal
from ..polygon import Polygon, Walk, direction_name, find_fault, require_polygon, walk, walks
from ..wording import clipped
from .picture import Picture, render
from .ring import MAX_LETTERS, Marks, ring
from .sketch import (
    BLUE,
    GRAY,
    INK,
    RED,
    Box,
    Label,
    Sketch,
    beside,
    bounds,
    grid,
    paragraph,
    space,
    stack,
)

MAX_PANELS = 12


def riddle(p: Polygon, *, ax: Axes | None = None) -> Picture:
    """The puzzle, with a question mark in the center."""
    return render(riddle_sketch(p), _about(p), ax)


def solved(
    p: Polygon,
    start: int = 0,
    clockwise: bool = True,
    *,
    letters: int | None = None,
    ax: Axes | None = None,
) -> Picture:
    """One walk and its candidate. With `letters`, the walk stops after that many."""
    require_polygon(p)
    path = walk(p, start, clockwise)
    if letters is not None and not 0 <= letters <= len(path.word):
        raise Refusal(f"This walk takes 0 to {len(path.word)} letters, not {letters}.")
    return render(walk_sketch(path, letters), f"{_about(p)} {describe(path, letters)}", ax)


def side_by_side(*items: Polygon | Walk, ax: Axes | None = None) -> Picture:
    """Several puzzles in rows of three: a polygon as a riddle, a `Walk` as solved."""
    _require_few(items)
    panels = [walk_sketch(i) if isinstance(i, Walk) else riddle_sketch(i) for i in items]
    texts = [
        f"{_about(i.polygon)} {describe(i)}" if isinstance(i, Walk) else _about(i) for i in items
    ]
    return render(grid(panels, 2 if len(items) == 4 else 3), " ".join(texts), ax)


def candidates(
    p: Polygon,
    clockwise: bool | None = None,
    *,
    real: Callable[[str], bool] | None = None,
    notes: Mapping[str, str] | None = None,
    ax: Axes | None = None,
) -> Picture:
    """Every walk in a grid. `real`, such as `polykit.words.is_real`, picks out the real words.

    `notes` frames other candidates, each under a remark.
    """
    require_polygon(p)
    every = walks(p, clockwise)
    hits = {each.word for each in every if real and real(each.word)}
    alt = f"{_about(p)} Its {len(every)} walks spell {', '.join(w.word for w in every)}."
    verdict = f"Real: {', '.join(sorted(hits))}." if hits else "None of these is in the dictionary."
    alt += "".join(f" {word}: {note}." for word, note in (notes or {}).items())
    panels = _grid(every, {**dict.fromkeys(hits, "a real word"), **(notes or {})})
    if real:
        return render(stack(panels, paragraph(verdict, 600, 18, bold=True)), f"{alt} {verdict}", ax)
    return render(panels, alt, ax)


def fault(*things: object, labels: Sequence[str] = (), ax: Axes | None = None) -> Picture:
    """Would-be polygons, each with the first rule that it breaks marked and named."""
    _require_few(things)
    names = [f"{label}: " for label in labels] + [""] * len(things)
    drawn = [_fault_sketch(thing, name) for thing, name in zip(things, names, strict=False)]
    panels = grid([sketch for sketch, _ in drawn], 2 if len(things) == 4 else 3)
    return render(panels, " ".join(alt for _, alt in drawn), ax)


def compare(
    theirs: Walk | None, right: Walk, *, letters: int | None = None, ax: Axes | None = None
) -> Picture:
    """A student's walk beside the right one, with the first wrong letter highlighted."""
    if theirs is None:
        alone = stack([Label(0, 0, "The right walk", 15, bold=True)], walk_sketch(right))
        return render(alone, f"The right walk. {describe(right)}", ax)
    ours, yours = right.word[:letters], theirs.word[:letters]
    wrong = next((i for i in range(len(ours) + 1) if ours[i : i + 1] != yours[i : i + 1]), None)
    room = min(max(len(right.word), len(theirs.word)), MAX_LETTERS)
    panels = []
    for title, path in ("Your walk", theirs), ("The right walk", right):
        picture = _ring(path, letters, wrong, room)
        panels.append(stack([Label(0, 0, title, 15, bold=True)], picture))
    if wrong is None:
        verdict = "The two walks agree."
    elif wrong < min(len(ours), len(yours)):
        verdict = (
            f"The first wrong letter is at position {wrong}: {yours[wrong]}, not {ours[wrong]}."
        )
    else:
        verdict = f"The number of letters is {len(yours)} in yours, and should be {len(ours)}."
    both = beside(*panels)
    caption = [space(bounds(both).width, 34, y=-8), *paragraph(verdict, bounds(both).width)]
    alt = f"Your walk spells {clipped(yours, 60)}. The right walk spells {ours}. {verdict}"
    return render(stack(both, caption), alt, ax)


def attempt(path: Walk, wrong: int, *, ax: Axes | None = None) -> Picture:
    """A student's walk alone, for where the right one would give an answer away."""
    picture = _ring(path, None, wrong, min(len(path.word), MAX_LETTERS))
    return render(picture, f"{_about(path.polygon)} Your letters: {clipped(path.word, 60)}.", ax)


def describe(path: Walk, letters: int | None = None) -> str:
    """A walk in a sentence."""
    text = f"Start {path.start}, {direction_name(path.clockwise)}"
    if letters is None or letters == len(path.word):
        return f"{text}: {path.word}."
    return f"{text}, after {letters} of {len(path.word)} letters: {path.word[:letters]}…"


def riddle_sketch(p: Polygon) -> Sketch:
    """The puzzle alone."""
    require_polygon(p)
    return ring(p, "?", Marks())


def walk_sketch(path: Walk, letters: int | None = None) -> Sketch:
    """A walk, with its start and direction written below."""
    latest = letters - 1 if letters and letters < len(path.word) else None
    caption = Label(0, 0, f"start {path.start}, {direction_name(path.clockwise)}", 15, GRAY)
    return stack(_ring(path, letters, latest), [space(210, 20), caption._replace(role="caption")])


def _grid(every: Sequence[Walk], notes: Mapping[str, str]) -> Sketch:
    """Walks in a grid. One whose word has a note gets a frame and the note."""
    panels = []
    for path in every:
        note = notes.get(path.word, "")
        heading: Sketch = [space(1, 20), Label(0, 0, note, 15, BLUE, True, role="note")]
        panel = stack(heading if notes else [], walk_sketch(path), gap=2)
        b = bounds(panel)
        frame = space(b.width + 14, b.height + 14, 0, -b.height / 2)
        panels.append([frame._replace(edge=BLUE, weight=2.5) if note else frame, *panel])
    n = len(every[0].polygon)
    if len(every) == n or n == 3:
        return grid(panels, 2 if 3 < n <= 6 else 3, gap=8)
    # A row of larger polygons would be too small to read: put each start's two walks together.
    pairs = [panel for start in range(n) for panel in panels[start::n]]
    return grid(pairs, 2 if n <= 6 else 4, gap=8)


def _ring(path: Walk, letters: int | None, ringed: int | None, room: int = 0) -> Sketch:
    places = path.places[:letters]
    corners = [corner for corner, _ in places]
    center = clipped(path.word[:letters].ljust(len(path.word), "·"), MAX_LETTERS)
    marks = Marks(
        taken=places,
        start=path.start if path.places else None,
        moves=set(pairwise(corners)),
        clockwise=path.clockwise if path.places else None,
        ringed=places[ringed] if ringed is not None and ringed < len(places) else None,
        ringed_center=ringed,
    )
    return ring(path.polygon, center, marks, room)


def _fault_sketch(thing: Any, name: str) -> tuple[Sketch, str]:
    problem = find_fault(thing)
    message = name + (problem.message if problem else "This is a valid polygon.")
    if isinstance(thing, list | tuple) and thing:
        words = [word if isinstance(word, str) else clipped(repr(word), 12) for word in thing]
        marks = Marks(broken=problem.corner if problem else None)
        if problem and problem.corner is not None and problem.position is not None:
            place = problem.corner, problem.position
            marks = marks._replace(taken=[place], ringed=place)
        sketch, shown = ring(words, "", marks), ", ".join(words)
    else:
        shown = repr(thing)
        if isinstance(thing, set | frozenset) and thing:  # the same order on every run
            shown = "{" + ", ".join(sorted(map(repr, thing))) + "}"
        label = Label(0, 0, (shown := clipped(shown, 40)), 14, mono=True)
        box = Box(0, 0, label.width + 24, 40, RED, weight=2.6, dashed=True, role="whole")
        sketch = [space(1, 150), box, label]
    width = max(bounds(sketch).width, 230)
    caption = paragraph(message, width, color=RED if problem else INK)
    return stack(sketch, [space(width, 1), *caption]), f"{shown}. {message}"


def _require_few(items: Sequence[object]) -> None:
    if not 1 <= len(items) <= MAX_PANELS:
        raise Refusal(f"A picture holds 1 to {MAX_PANELS} polygons, not {len(items)}.")


def _about(p: Polygon) -> str:
    return f"A polygon with {', '.join(p)}, clockwise from the top."
