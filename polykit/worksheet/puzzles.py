"""Choose the puzzles for each student's sheet."""

import random
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from ..engines.hiding import PolygonPuzzle
from ..engines.new_puzzles import make_ladder, make_polygon
from ..engines.word_graph import shortest_ladder
from ..errors import Refusal
from ..ladder import MEDIUM

MOST_CORNERS = 6  # for the kit's own answers, so that four of them always fit on a page
TRIES = 1000  # to find a sheet's different puzzles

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
    sheet_seed = f"{plan.seed} {number}"
    polygons = [
        make_polygon(word, plan.corners, words=plan.words, seed=f"{sheet_seed} {word}")
        for word in [*plan.hide, *_dealt(plan, number)]
    ]
    seeds = _seeds(sheet_seed)

    ladders: dict[frozenset[str], list[str]] = {}  # by their ends, so that none comes twice
    while len(ladders) < plan.ladders:
        puzzle = make_ladder(plan.difficulty, plan.length, words=plan.words, seed=next(seeds))
        ends = puzzle.from_word, puzzle.to_word
        ladders[frozenset(ends)] = shortest_ladder(*ends, puzzle.word_set)

    while len(polygons) < plan.polygons and not plan.deck:
        new = make_polygon(None, plan.corners, words=plan.words, seed=next(seeds))
        fits = plan.corners or plan.words or len(new.words) <= MOST_CORNERS
        if fits and all(new.answer != old.answer for old in polygons):
            polygons.append(new)
    return polygons, list(ladders.values())


def _dealt(plan: Plan, number: int) -> list[str]:
    """This sheet's words from the shuffled deck, which starts again when it runs out."""
    deck = random.Random(plan.seed).sample(plan.deck, len(plan.deck))
    wanted = max(0, plan.polygons - len(plan.hide))
    hand = min(wanted, len(deck))
    first = (number - 1) * hand
    return [deck[place % len(deck)] for place in range(first, first + hand)]


def _seeds(sheet_seed: str) -> Iterator[str]:
    """A seed for each try at a new puzzle, until there have been too many."""
    for attempt in range(TRIES):
        yield f"{sheet_seed} {attempt}"
    raise Refusal("The word list gives too few different puzzles.")
