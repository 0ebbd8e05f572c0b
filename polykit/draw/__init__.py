"""Pictures of both puzzles.

Each function returns a `Picture`: a matplotlib figure that shows itself in a notebook, has a text
alternative in `alt`, and has `save(path)`. Given `ax`, it draws there instead. Where matplotlib
is missing, it returns a `Scene`, which has the same methods and writes only SVG.
"""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from typing import TYPE_CHECKING, Any

from . import ladders, polygons, searches
from .scene import Scene, figure_writer

if TYPE_CHECKING:
    from .picture import Picture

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
    "puzzle_page",
    "riddle",
    "search",
    "side_by_side",
    "solved",
]


def _pictured(layout: Callable[..., Scene]) -> Callable[..., "Picture"]:
    """The function that takes a layout's arguments and `ax`, and returns the picture."""

    @wraps(layout)
    def draw(*args: Any, ax: Any = None, **options: Any) -> Any:
        return layout(*args, **options).picture(ax)

    own, ax = signature(layout).parameters, Parameter("ax", Parameter.KEYWORD_ONLY, default=None)
    vars(draw)["__signature__"] = signature(layout).replace(
        parameters=[*own.values(), ax], return_annotation="Picture"
    )
    draw.__module__ = __name__
    return draw


attempt = _pictured(polygons.attempt)
candidates = _pictured(polygons.candidates)
compare = _pictured(polygons.compare)
fan = _pictured(ladders.fan)
fault = _pictured(polygons.fault)
ladder = _pictured(ladders.ladder)
layers = _pictured(ladders.layers)
neighbors = _pictured(ladders.neighbors)
puzzle_page = _pictured(polygons.puzzle_page)
riddle = _pictured(polygons.riddle)
search = _pictured(searches.search)
side_by_side = _pictured(polygons.side_by_side)
solved = _pictured(polygons.solved)


def __getattr__(name: str) -> Any:
    if name == "Picture":  # naming it is what loads matplotlib
        return getattr(figure_writer(), "Picture", Scene)
    raise AttributeError(f"module 'polykit.draw' has no attribute {name!r}")
