"""Fresh puzzles for the front of the class, each with a button that reveals the answer."""

import random

import ipywidgets as w

from ..draw.ladders import ladder, moves
from ..draw.polygons import riddle, solved
from ..engines.new_puzzles import Seed, make_ladder, make_polygon
from ..engines.word_graph import shortest_ladder
from ..ladder import EASY, HARD, MEDIUM
from .panel import LABEL, Panel, row


class _Show(Panel):
    def __init__(self, choice: w.Dropdown, seed: Seed, name: str) -> None:
        self._rng = random.Random(seed)
        self.choice = choice
        self.new = w.Button(description="New puzzle")
        self.reveal = w.Button(description="Reveal", button_style="primary")
        super().__init__(row(choice, self.new, self.reveal), height=560, name=name, fill=True)
        self.watch(self.choice, self._again)
        self.watch(self.new, self._again)
        self.watch(self.reveal, lambda: setattr(self.reveal, "disabled", True))
        self.act(self._again)

    def make(self, seed: int) -> None:
        """Make the next puzzle."""
        raise NotImplementedError

    def _again(self) -> None:
        self.make(self._rng.getrandbits(64))
        self.reveal.disabled = False


class PolygonShow(_Show):
    """A fresh polygon to solve together."""

    def __init__(self, seed: Seed = None) -> None:
        choice = w.Dropdown(options=range(3, 9), description="Corners", style=LABEL)
        super().__init__(choice, seed, "polygon-show")

    def make(self, seed: int) -> None:
        self.puzzle = make_polygon(n=self.choice.value, seed=seed)

    def update(self) -> None:
        words, start, clockwise, answer = self.puzzle
        if self.reveal.disabled:
            self.show(solved, words, start, clockwise)
            self.say(f"The hidden word is {answer}.")
        else:
            self.show(riddle, words)
            self.say("From some corner, go round: first letter, next word's second letter, and on.")


class LadderShow(_Show):
    """A fresh word ladder to solve together."""

    def __init__(self, seed: Seed = None) -> None:
        ratings = [EASY, MEDIUM, HARD]
        choice = w.Dropdown(options=ratings, value=MEDIUM, description="Difficulty", style=LABEL)
        super().__init__(choice, seed, "ladder-show")

    def make(self, seed: int) -> None:
        puzzle = make_ladder(self.choice.value, seed=seed)
        self.ladder = tuple(shortest_ladder(puzzle.from_word, puzzle.to_word, puzzle.word_set))

    def update(self) -> None:
        first, *between, last = self.ladder
        if self.reveal.disabled:
            self.show(ladder, self.ladder)
            self.say(f"One answer: {' → '.join(self.ladder)}.")
        else:
            self.show(ladder, (first, *[None] * len(between), last))
            self.say(f"From {first} to {last} in {moves(len(between) + 1)}, one letter at a time.")
