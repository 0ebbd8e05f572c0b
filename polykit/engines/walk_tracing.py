"""Recover the walk that a student's function takes, from nothing but what it returns."""

from collections.abc import Callable
from string import ascii_uppercase as ABC

from ..polygon import Walk


def traced(spell: Callable[[list[str]], object], word: str, right: Walk) -> Walk:
    """The walk behind `word`, which `spell` gave for the polygon of `right`.

    `spell` is run on two more polygons of the same shape, whose letters encode their own
    corner and position. If that does not explain `word`, the walk has no places.
    """
    polygon = right.polygon
    n, m = len(polygon), len(polygon[0])
    try:
        corners = spell([ABC[corner] * m for corner in range(n)])
        sums = spell([(ABC * 2)[corner : corner + m] for corner in range(n)])
        pairs = zip(map(ABC.index, str(corners)), map(ABC.index, str(sums)), strict=True)
        places = tuple((corner, (total - corner) % len(ABC)) for corner, total in pairs)
        if "".join(polygon[corner][position] for corner, position in places) != word:
            places = ()
    except Exception:
        places = ()
    start = places[0][0] if places else right.start
    turn = (places[1][0] - start) % n if len(places) > 1 else None
    clockwise = {1: True, n - 1: False}.get(turn or 0, right.clockwise)
    return Walk(polygon, start, clockwise, places, word)
