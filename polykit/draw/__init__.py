"""Pictures of both puzzles, made with matplotlib and without pyplot.

Each function returns a `Picture`: a figure that shows itself in a notebook, has a text
alternative in `alt`, and has `save(path)`. Given `ax`, it draws there instead.
"""

from .ladders import fan, ladder, layers, neighbors
from .picture import Picture
from .polygons import attempt, candidates, compare, fault, riddle, side_by_side, solved
from .searches import search

__all__ = [
    "Picture",
    "attempt",
    "candidates",
    "compare",
    "fan",
    "fault",
    "ladder",
    "layers",
    "neighbors",
    "riddle",
    "search",
    "side_by_side",
    "solved",
]
