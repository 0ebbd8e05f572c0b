"""Pictures of recorded searches: a map when few states are found, bars when many are."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ..errors import Refusal
from ..ladder import word_of
from ..recording import Search
from ..wording import clipped
from .ladders import moves, summary
from .scene import Scene
from .sketch import (
    BLUE,
    FAINT,
    GOLD,
    GRAY,
    INK,
    MIST,
    PAPER,
    RED,
    Box,
    Label,
    Sketch,
    beside,
    bounds,
    link,
    paragraph,
    space,
    stack,
    text_width,
)

MAP_ROWS, MAP_COLUMNS = 10, 5  # the largest search that is drawn state by state
MAX_BARS = 12
MAX_SEARCHES = 4
WIDTH = 340
LINK = "#8f99a7"
LOOKS = {  # edge, fill, text, dashed
    "visited": (BLUE, BLUE, PAPER, False),
    "frontier": (INK, GOLD, INK, True),
    "not found": (FAINT, MIST, GRAY, False),
}


def search(*searches: Search, step: int | None = None) -> Scene:
    """Recorded searches side by side, after `step` expansions or at their end."""
    return Board(searches).scene(step)


class Board:
    """A layout that some searches of one puzzle share, the same at every step."""

    def __init__(self, searches: Sequence[Search]) -> None:
        if not 1 <= len(searches) <= MAX_SEARCHES:
            raise Refusal(f"A picture holds 1 to {MAX_SEARCHES} searches, not {len(searches)}.")
        if len({each.start for each in searches}) > 1:
            raise Refusal("Searches in one picture must start from the same puzzle.")
        self.searches = searches
        self.last_step = max(len(each.steps) for each in searches) + 1
        self.links = _links(searches)
        self.rows = self._rows(searches[0].start)
        self.as_map = len(self.rows) <= MAP_ROWS and max(map(len, self.rows)) <= MAP_COLUMNS

    def scene(self, step: int | None = None) -> Scene:
        """The searches after `step` expansions. One step more than a search took is its end."""
        k = self.last_step if step is None else step
        if k < 0:
            raise Refusal(f"Steps count from 0, so there is no step {k}.")
        panels = [self._panel(each, k) for each in self.searches]
        columns = 3 if len(panels) == 3 else 2
        alt = " ".join(f"{each.solver}: {' '.join(describe(each, k))}" for each in self.searches)
        return Scene(alt, panels, columns, self._legend())

    def _rows(self, start: str) -> list[list[str]]:
        """The states by their distance from the start, along the moves that were recorded."""
        rows, known = [], {start}
        row = [start]
        while row:
            rows.append(row)
            found = (other for state in row for other in self.links.get(state, ()))
            row = [state for state in dict.fromkeys(found) if state not in known]
            known.update(row)
        return rows

    def _panel(self, each: Search, k: int) -> Sketch:
        status = dict.fromkeys(each.frontier(k), "frontier")
        status |= dict.fromkeys([*each.expanded[:k], *each.route(k)], "visited")
        body = self._map(each, k, status) if self.as_map else self._bars(each, k, status)
        width = max(WIDTH, bounds(body).width)
        lines = [line for text in describe(each, k) for line in paragraph(text, width, 12)]
        text: Sketch = [line._replace(y=-16 * i) for i, line in enumerate(lines[:5])]
        title = Label(0, 0, clipped(each.solver, 30), 16, bold=True, role="solver")
        return stack([title], body, [space(width, 82, y=-32), *text])

    def _map(self, each: Search, k: int, status: dict[str, str]) -> Sketch:
        names = {state: _name(state) for row in self.rows for state in row}
        width = max(text_width(name, 13, mono=True) for name in names.values()) + 14
        at = {
            state: ((i - (len(row) - 1) / 2) * (width + 22), -44.0 * depth)
            for depth, row in enumerate(self.rows)
            for i, state in enumerate(row)
        }
        route = each.route(k)
        times = Counter(each.expanded[:k])
        pairs = {(min(a, b), max(a, b)) for a, found in self.links.items() for b in found}
        sketch: Sketch = [space(1, 24, y=12)]
        for a, b in sorted(pairs):
            if abs(at[a][1] - at[b][1]) < 50:  # a longer line would run behind other states
                sketch += _joint(at[a], at[b], width, LINK, 1.2, "")
        for a, b in dict.fromkeys(pairwise(route)):
            if a in at and b in at:
                sketch += _joint(at[a], at[b], width, RED, 3.5, "path")
        for state, (x, y) in at.items():
            kind = status.get(state, "not found")
            edge, fill, color, dashed = LOOKS[kind]
            sketch.append(space(width + 40, 32, x, y))
            if route and state == route[-1]:
                sketch.append(Box(x, y, width + 8, 30, RED, weight=2.5, radius=8, role="now"))
            sketch.append(Box(x, y, width, 22, edge, fill, dashed=dashed, role=f"{kind} {state}"))
            sketch.append(Label(x, y, names[state], 13, color, kind == "visited", True))
            if times[state] > 1:
                again = f"×{times[state]}"
                sketch.append(Label(x + 8, y + 22, again, 10, RED, True, anchor=0, role="again"))
        return sketch

    def _bars(self, each: Search, k: int, status: dict[str, str]) -> Sketch:
        span = -(-len(self.rows) // MAX_BARS)
        bins = [
            [state for row in self.rows[first : first + span] for state in row]
            for first in range(0, len(self.rows), span)
        ]
        unit = 210 / max(map(len, bins))
        now = each.route(k)[-1:]
        sketch: Sketch = [space(WIDTH, 1, 105, 20), Label(-10, 22, "moves", 11, GRAY, anchor=1)]
        sketch.append(Label(270, 22, "visited", 11, GRAY, anchor=1))
        for i, states in enumerate(bins):
            x, y = 0.0, -22.0 * i
            counts = Counter(status.get(state, "not found") for state in states)
            last = min((i + 1) * span, len(self.rows)) - 1
            name = f"{i * span}–{last}" if last > i * span else str(last)
            here = bool(now) and now[0] in states
            sketch.append(space(1, 22, 0, y))
            name = f"▸ {name}" if here else name
            sketch.append(Label(-10, y, name, 11, RED if here else GRAY, here, anchor=1))
            for kind, (edge, fill, _, dashed) in LOOKS.items():
                if width := counts[kind] * unit:
                    bar = Box(x + width / 2, y, width, 15, edge, fill, 0.8, dashed, 0)
                    sketch.append(bar._replace(role=f"{kind} bar {counts[kind]}"))
                    x += width
            sketch.append(Label(270, y, f"{counts['visited']:,}", 11, anchor=1))
        return sketch

    def _legend(self) -> Sketch:
        keys: list[Sketch] = [
            [Box(0, 0, 18, 12, edge, fill, 1, dashed, 2), Label(15, 0, kind, 12, anchor=0)]
            for kind, (edge, fill, _, dashed) in LOOKS.items()
        ]
        if self.as_map:
            keys.append([link((-9, 0), (9, 0), RED, 3.5), Label(15, 0, "path", 12, anchor=0)])
            return beside(*keys, gap=18, align=0.5)
        total = sum(map(len, self.rows))
        note = f"{total:,} states are too many to name. Bars count them by moves from the start."
        return stack(beside(*keys, gap=18, align=0.5), paragraph(note, WIDTH * 2, 11, GRAY), gap=6)


def _links(searches: Sequence[Search]) -> dict[str, dict[str, None]]:
    """The recorded moves. Where all that were seen from both sides go both ways, so do the rest."""
    links = {step.state: dict.fromkeys(step.found) for each in searches for step in each.steps}
    pairs = [(a, b) for a, found in links.items() for b in found]
    if all(a in links[b] for a, b in pairs if b in links):
        for a, b in pairs:
            links.setdefault(b, {})[a] = None
    return links


def describe(each: Search, k: int) -> list[str]:
    """A search after k steps, in three short sentences."""
    done = each.expanded[:k]
    route = [_name(state) for state in each.route(k)]
    frontier = [_name(state) for state in each.frontier(k)]
    few = 5 if max(map(len, route + frontier), default=0) < 7 else 3
    count = f"Expanded {len(done):,}"
    if again := len(done) - len(set(done)):
        count += f", of which {again:,} for a second time or more"
    if k <= len(each.steps):
        waiting = f"Frontier of {len(frontier):,}: {summary(frontier, few, ', ') or 'empty'}."
        return [f"{count}.", waiting, f"Path: {summary(route, few) or 'none yet'}."]
    if each.stopped:
        return [f"{count}.", clipped(each.stopped, 150)]
    if not route:
        return [f"{count}.", "Found no path."]
    return [f"{count}.", f"Found a path of {moves(len(route) - 1)}:", f"{summary(route, few + 1)}."]


def _name(state: str) -> str:
    return clipped(word_of(state), 14)


def _joint(
    a: tuple[float, float],
    b: tuple[float, float],
    width: float,
    color: str,
    weight: float,
    role: str,
) -> Sketch:
    """A line between two states that does not run behind a third in their row."""
    if a[1] != b[1]:
        (x1, y1), (x2, y2) = sorted([a, b], key=lambda point: -point[1])
        return [link((x1, y1 - 11), (x2, y2 + 11), color, weight, role)]
    if abs(a[0] - b[0]) < width + 23:
        return [link(a, b, color, weight, role)]
    (left, y), (right, _) = sorted([a, b])
    along = [k / 10 for k in range(11)]
    bend = [(left + 8 + (right - left - 16) * t, y - 11 - 56 * t * (1 - t)) for t in along]
    return [link(p, q, color, weight, role) for p, q in pairwise(bend)]
