"""The polygon explorer: choose a start corner and a direction, and watch the walk."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from polytutor.running import guard
from polytutor.running.functions import is_stub
from polytutor.running.values import literal

from ..draw.polygons import compare, describe, solved
from ..draw.ring import require_drawable
from ..engines.walk_tracing import traced
from ..errors import Refusal
from ..examples import POLYGONS, TRIANGLE
from ..polygon import Polygon, Walk, direction_name, require_polygon, typed_polygon, walk
from .panel import LABEL, Panel, player, row, sentence, slider

OWN = "your words"


class Explorer(Panel):
    """Sliders over one polygon. Given a student's `solution`, it shows that walk as well."""

    def __init__(
        self, polygon: Polygon = TRIANGLE, solution: Callable[..., Any] | None = None
    ) -> None:
        if callable(polygon) or not (solution is None or callable(solution)):
            raise Refusal("Give a polygon and then a function, as in Explorer(SQUARE, solution).")
        require_polygon(polygon)
        require_drawable(len(polygon), len(polygon[0]))
        self.solution = solution
        self._variables = getattr(solution, "__globals__", {})
        self._name = getattr(solution, "__name__", "")
        self._has_a_name = solution is not None and self._variables.get(self._name) is solution
        self._polygons: dict[str, tuple[str, ...]] = dict(POLYGONS)
        name = next((k for k, words in POLYGONS.items() if words == tuple(polygon)), OWN)
        self._polygons[name] = tuple(polygon)

        self.puzzle = w.Dropdown(
            options=list(self._polygons), value=name, description="Puzzle", style=LABEL
        )
        self.words = w.Text(placeholder="three or more, then Enter", description="Your words")
        self.words.continuous_update = False
        self.typo = w.HTML(layout={"min_height": "1.5em"})
        self.start = slider(w.IntSlider, "Start", "start", max=len(polygon) - 1)
        ways = [(direction_name(way), way) for way in (True, False)]
        self.direction = slider(w.SelectionSlider, "Direction", "direction", options=ways)
        letters = len(polygon[0])
        self.letters = slider(w.IntSlider, "Letters", "letters", max=letters, value=letters)
        self.play = player(self.letters)
        sliders = row(self.start, self.direction), row(self.letters, self.play)
        super().__init__(*sliders, name="explorer", below=[row(self.puzzle, self.words), self.typo])
        for control in self.start, self.direction, self.letters:
            self.watch(control)
        self.watch(self.puzzle, self._reset)
        self.watch(self.words, self._take_words)
        self.act()

    @property
    def polygon(self) -> tuple[str, ...]:
        """The words on show."""
        return self._polygons[self.puzzle.value]

    def update(self) -> None:
        right = walk(self.polygon, self.start.value, self.direction.value)
        letters = self.letters.value
        self._take_the_latest_solution()
        if not self.solution:
            self.say(describe(right, letters))
        elif is_stub(self.solution):
            self.say(f"{describe(right, letters)} Your function is not written yet.")
        else:
            outcome = guard.run(lambda: self._their_walk(right))
            theirs = outcome.value
            if isinstance(theirs, Walk):
                stop = None if letters == len(right.word) else letters
                self.show(compare, theirs, right, letters=stop)
                self.say(f"{describe(right)} Your function gives {literal(theirs.word)}.")
                return
            problem = outcome.trouble if outcome.error else f"It gave {theirs}, not a string."
            self.say(f"Your function has no walk to draw. {problem}", problem=True)
        self.show(solved, right.polygon, right.start, right.clockwise, letters=letters)

    def _take_the_latest_solution(self) -> None:
        """The function's cell may have been run again since the explorer was made."""
        latest = self._variables.get(self._name)
        if self._has_a_name and callable(latest):
            self.solution = latest

    def _their_walk(self, right: Walk) -> Walk | str:
        """The walk that their function takes, or else its result as text."""

        def spell(words: list[str]) -> object:
            assert self.solution
            return self.solution(words, right.start, right.clockwise)

        word = spell(list(right.polygon))
        return traced(spell, word, right) if isinstance(word, str) else literal(word)

    def _reset(self) -> None:
        self.start.value, self.start.max = 0, len(self.polygon) - 1
        self.letters.max = len(self.polygon[0])
        self.letters.value = self.letters.max
        self.direction.value = True
        self.typo.value = ""

    def _take_words(self) -> None:
        self.typo.value = ""
        if not self.words.value.strip():
            return
        try:
            words = typed_polygon(self.words.value)
            require_drawable(len(words), len(words[0]))
        except ValueError as error:
            self.typo.value = sentence(str(error), problem=True)
            return
        self._polygons[OWN] = words
        self.puzzle.options = list(self._polygons)
        self.puzzle.value = OWN
        self._reset()
