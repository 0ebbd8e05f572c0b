"""A picture of the letters that a program has read from a polygon."""

from collections.abc import Sequence
from itertools import pairwise

from ..polygon import Place, Polygon
from ..wording import counted
from .colors import GRAY
from .ring import Marks, ring
from .scene import Scene
from .sketch import Label, drawable, space, stack


def reading(polygon: Polygon, places: Sequence[Place], by_index: bool = True) -> Scene:
    """The letters are marked, the last one is ringed, and the center has the latest of them."""
    room = len(polygon[0])
    letters = "".join(polygon[corner][position] for corner, position in places[-room:])
    if len(places) > room:
        letters = "…" + letters[1:] if room > 1 else letters
    corners = [corner for corner, _ in places[-room:]]
    marks = Marks(
        taken=set(places), moves=set(pairwise(corners)), ringed=places[-1] if places else None
    )
    verb = "picked" if by_index else "read"
    caption = f"{counted(len(places), 'letter')} {verb} so far"
    alt = f"A polygon with {', '.join(polygon)}, clockwise from the top. {caption}"
    if places:
        alt += ": {}. The last is at corner {}, position {}".format(letters, *places[-1])
    picture = ring(polygon, drawable(letters.ljust(room, "·")), marks)
    return Scene(f"{alt}.", [stack(picture, [space(220, 22), Label(0, 0, caption, 16, GRAY)])])
