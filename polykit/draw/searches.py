"""Pictures of recorded searches: a map when few states are found, bars when many are."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from ..engines.layering import layers_from
from ..errors import Refusal
from ..ladder import word_of
from ..recording import Search
from ..wording import clipped, counted
from .colors import BLUE, FAINT, GOLD, GRAY, INK, MIST, PAPER, RED
from .ladders import summary
from .scene import Scene
from .sketch import Box, Label, Point, Sketch, beside, bounds, link, paragraph, space, stack

MAP_ROWS, MAP_COLUMNS = 10, 5  # the largest search that is drawn state by state
MAX_BARS = 12
MAX_SEARCHES = 4
WIDTH = 296
LINK = "#8f99a7"
LOOKS = {  # edge, fill, text, dashed
    "visited": (BLUE, BLUE, PAPER, False),
    "frontier": (INK, GOLD, INK, True),
    "not found": (FAINT, MIST, GRAY, False),
}


Moves = Mapping[str, Sequence[str]]


def search(*searches: Search, step: int | None = None) -> Scene:
    """Recorded searches side by side, after `step` expansions or at their end."""
    return Board(searches).scene(step)


class Board:
    """A layout that some searches of one puzzle share, the same at every step.

    It has the moves that they saw, and any others of the puzzle that are `known`.
    """

    def __init__(self, searches: Sequence[Search], known: Moves | None = None) -> None:
        if not all(isinstance(each, Search) for each in searches):
            raise Refusal("Give recorded searches, as in draw.search(record(BfsSolver(), puzzle)).")
        if not 1 <= len(searches) <= MAX_SEARCHES:
            raise Refusal(f"A picture holds 1 to {MAX_SEARCHES} searches, not {len(searches)}.")
        if len({each.start for each in searches}) > 1:
            raise Refusal("Searches in one picture must start from the same puzzle.")
        self.searches = searches
        self.last_step = max(len(each.steps) for each in searches) + 1
        self.links = _links(searches, known or {})
        self.rows = list(layers_from(searches[0].start, lambda state: self.links.get(state, ())))
        self.as_map = len(self.rows) <= MAP_ROWS and max(map(len, self.rows)) <= MAP_COLUMNS

    def scene(self, step: int | None = None) -> Scene:
        """The searches after `step` expansions. One step more than a search took is its end."""
        k = self.last_step if step is None else step
        if k < 0:
            raise Refusal(f"Steps count from 0, so there is no step {k}.")
        texts = [(each, describe(each, k)) for each in self.searches]
        panels = [self._panel(each, k, text) for each, text in texts]
        alt = " ".join(f"{each.solver}: {' '.join(text)}" for each, text in texts)
        return Scene(alt, panels, 3 if len(panels) == 3 else 2, self._legend())

    def _panel(self, each: Search, k: int, sentences: list[str]) -> Sketch:
        route = [] if each.flaw and k > len(each.steps) else each.route(k)
        status = dict.fromkeys(each.frontier(k), "frontier")
        status |= dict.fromkeys([*each.expanded[:k], *route], "visited")
        times = Counter(each.expanded[:k])
        body = self._map(route, status, times) if self.as_map else self._bars(route, status)
        width = max(WIDTH, bounds(body).width)
        lines = [line for text in sentences for line in paragraph(text, width, 12)]
        text: Sketch = [line._replace(y=-16 * i) for i, line in enumerate(lines)]
        title = paragraph(clipped(each.solver, 30), width, 16, bold=True)
        return stack(title, body, [space(width, 66, y=-24), *text], gap=4)

    def _map(self, route: list[str], status: dict[str, str], times: Counter[str]) -> Sketch:
        names = {state: _name(state) for row in self.rows for state in row}
        width = max(Label(0, 0, name, 13, mono=True).width for name in names.values()) + 14
        at = {
            state: ((i - (len(row) - 1) / 2) * (width + 22), -44.0 * depth)
            for depth, row in enumerate(self.rows)
            for i, state in enumerate(row)
        }
        pairs = {(min(a, b), max(a, b)) for a in at for b in self.links.get(a, ()) if a != b}
        sketch: Sketch = [space(1, 24, y=12)]
        for a, b in sorted(pairs):
            color = LINK if abs(at[a][1] - at[b][1]) < 50 else FAINT  # long ones pass other states
            sketch += _joint(at[a], at[b], width, color, 1.2, f"link {names[a]} {names[b]}")
        for a, b in dict.fromkeys(pairwise(route)):
            if a in at and b in at and a != b:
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
                again = f"×{times[state]:,}"
                sketch.append(Label(x + 8, y + 22, again, 12, RED, True, anchor=0, role="again"))
        return sketch

    def _bars(self, route: list[str], status: dict[str, str]) -> Sketch:
        span = -(-len(self.rows) // MAX_BARS)
        bins = [
            [state for row in self.rows[first : first + span] for state in row]
            for first in range(0, len(self.rows), span)
        ]
        unit = 175 / max(map(len, bins))
        sketch: Sketch = [space(WIDTH, 1, 82, 20), Label(-10, 22, "moves", 12, GRAY, anchor=1)]
        sketch.append(Label(226, 22, "visited", 12, GRAY, anchor=1))
        for i, states in enumerate(bins):
            x, y = 0.0, -22.0 * i
            counts = Counter(status.get(state, "not found") for state in states)
            last = min((i + 1) * span, len(self.rows)) - 1
            name = f"{i * span}–{last}" if last > i * span else str(last)
            here = bool(route) and route[-1] in states
            sketch.append(space(1, 22, 0, y))
            name = f"→ {name}" if here else name
            sketch.append(Label(-10, y, name, 12, RED if here else GRAY, here, anchor=1))
            for kind, (edge, fill, _, dashed) in LOOKS.items():
                if width := counts[kind] * unit:
                    bar = Box(x + width / 2, y, width, 15, edge, fill, 0.8, dashed, 0)
                    sketch.append(bar._replace(role=f"{kind} bar {counts[kind]}"))
                    x += width
            sketch.append(Label(226, y, f"{counts['visited']:,}", 12, anchor=1))
        return sketch

    def _legend(self) -> Sketch:
        keys: list[Sketch] = [
            [Box(0, 0, 18, 12, edge, fill, 1, dashed, 2), Label(15, 0, kind, 12, anchor=0)]
            for kind, (edge, fill, _, dashed) in LOOKS.items()
        ]
        note = "Frontier: found, and not yet expanded."
        if self.as_map:
            keys.append([link((-9, 0), (9, 0), RED, 3.5), Label(15, 0, "path", 12, anchor=0)])
        else:
            total = sum(map(len, self.rows))
            note = f"Bars count the {total:,} states found by the end, by the fewest moves seen."
        return stack(beside(*keys, gap=9, align=0.5), paragraph(note, 320, 12, GRAY), gap=4)


def _links(searches: Sequence[Search], known: Moves) -> dict[str, dict[str, None]]:
    """The recorded moves. Where all that were seen from both sides go both ways, so do the rest."""
    seen = {step.state: step.found for each in searches for step in each.steps}
    links = {state: dict.fromkeys(found) for state, found in {**known, **seen}.items()}
    pairs = [(a, b) for a, found in links.items() for b in found]
    if all(a in links[b] for a, b in pairs if b in links):
        for a, b in pairs:
            links.setdefault(b, {})[a] = None
    return links


def describe(each: Search, k: int) -> list[str]:
    """A search after k steps, in a few short sentences."""
    done = each.expanded[:k]
    route = [_name(state) for state in each.route(k)]
    frontier = [_name(state) for state in each.frontier(k)]
    few = 5 if max(map(len, route + frontier), default=0) < 7 else 3
    again = len(done) - len(set(done))
    count = f"Expanded {len(done):,}" + f", counting {counted(again, 'repeat')}" * bool(again) + "."
    if k <= len(each.steps):
        waiting = f"Frontier of {len(frontier):,}: {summary(frontier, few, ', ') or 'empty'}."
        return [count, waiting, f"Path: {summary(route, few) or 'none yet'}."]
    if each.stopped or each.flaw:
        returned = [f"Returned {summary(route, few + 1, ', ')}."] * bool(route)
        return [count, *returned, clipped(each.stopped or each.flaw, 200)]
    if not route:
        return [count, "Found no path."]
    found = f"Found a path of {counted(len(route) - 1, 'move')}:"
    return [count, found, f"{summary(route, 2 * few)}."]


def _name(state: str) -> str:
    return clipped(word_of(state), 14)


def _joint(a: Point, b: Point, width: float, color: str, weight: float, role: str) -> Sketch:
    """A line between two states. It bends where it could be taken for two lines through a third."""
    (x1, y1), (x2, y2) = sorted([a, b], key=lambda point: (-point[1], point[0]))
    if y1 == y2 and x2 - x1 < width + 23:
        return [link(a, b, color, weight, role)]
    if 0 < y1 - y2 < 50:
        return [link((x1, y1 - 11), (x2, y2 + 11), color, weight, role)]
    if y1 == y2:
        y1, y2, out, down = y1 - 11, y2 - 11, 0.0, 14
    else:
        out, down = math.copysign(width / 2 + 14, x1 + x2), 0
    swell = [(k / 12, math.sin(math.pi * k / 12) ** 0.6) for k in range(13)]
    bend = [(x1 + (x2 - x1) * t + out * s, y1 + (y2 - y1) * t - down * s) for t, s in swell]
    return [link(p, q, color, weight, role) for p, q in pairwise(bend)]
