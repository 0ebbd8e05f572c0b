"""The puzzles that the lessons use. Their names do not give their answers away."""

from dataclasses import dataclass

from .search import Puzzle

TRIANGLE = ("DISEASES", "RENUMBER", "SOCIABLE")
SECOND_TRIANGLE = ("FREELOADS", "TIMEPIECE", "NORMALIZE")
SQUARE = ("PERFORMER", "ANTIVIRAL", "CROSSBOWS", "PHENOTYPE")
PENTAGON = ("KETTLEDRUM", "CONSULTANT", "CAPITALIZE", "SUBSECTION", "LOOKALIKES")
HEXAGON = ("KINGFISHER", "DROWSINESS", "SHOPKEEPER", "UNDERTAKEN", "SAFEGUARDS", "INFALLIBLE")

POLYGONS = {
    "triangle": TRIANGLE,
    "second triangle": SECOND_TRIANGLE,
    "square": SQUARE,
    "pentagon": PENTAGON,
}

# Few enough to draw, with a short and a long way from cat to dog, and dead ends.
SMALL_WORDS = frozenset(
    ["cat", "cot", "cog", "dog", "bat", "bad", "bed", "hat", "ham", "hum", "hug", "dug", "hen"]
)

# The moves in Lewis Carroll's own solutions to his Doublets of 1879.
CARROLL = {
    ("head", "tail"): 5,
    ("pig", "sty"): 5,
    ("four", "five"): 7,
    ("wheat", "bread"): 7,
    ("ape", "man"): 6,
    ("black", "white"): 8,
    ("pen", "ink"): 6,
    ("nose", "chin"): 6,
    ("tears", "smile"): 6,
    ("grass", "green"): 8,
    ("eye", "lid"): 4,
    ("one", "two"): 9,
    ("elm", "oak"): 8,
    ("flour", "bread"): 6,
}


@dataclass
class Hops(Puzzle):
    """A puzzle without words: get from one number to another by adding 1 or doubling."""

    number: int
    goal: int

    def __str__(self) -> str:
        return f"{self.number} -> {self.goal}"

    def is_solved(self) -> bool:
        return self.number == self.goal

    def extensions(self) -> list["Hops"]:
        return [Hops(number, self.goal) for number in sorted({self.number + 1, self.number * 2})]

    def fail_fast(self) -> bool:
        return self.number > self.goal  # no move makes the number smaller


@dataclass
class Stairs(Puzzle):
    """Go down by one step or two at a time, to `low` or below. A state's text is a bare number."""

    step: int
    low: int = 1
    broken: int | None = None  # a step from which no move leads on

    def __str__(self) -> str:
        return str(self.step)

    def is_solved(self) -> bool:
        return self.step <= self.low

    def extensions(self) -> list["Stairs"]:
        steps = [] if self.step == self.broken else [self.step - 1, self.step - 2]
        return [Stairs(step, self.low, self.broken) for step in steps if step >= 1]

    def fail_fast(self) -> bool:
        return self.step == self.broken
