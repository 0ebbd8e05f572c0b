"""Pictures of both puzzles, from the layouts in `polygons`, `ladders` and `searches`.

Each function returns a `Picture`: a matplotlib figure that shows itself in a notebook, has a text
alternative in `alt`, and has `save(path)`. Given `ax`, it draws there instead. Where matplotlib
is missing, it returns a `Scene`, which has the same methods and writes only SVG.
"""

from functools import wraps
from inspect import Parameter, signature
from typing import Any

from .deferred import LAYOUTS, layout

__all__ = ["Picture", *LAYOUTS]


def __getattr__(name: str) -> Any:
    """Load the drawing code on first use, since a check that passes draws nothing."""
    if name not in __all__:
        raise AttributeError(f"module 'polykit.draw' has no attribute {name!r}")
    if name == "Picture":
        from .scene import Scene, figure_writer

        writer = figure_writer()
        return writer.Picture if writer else Scene
    globals()[name] = _drawing_function(name)
    return globals()[name]


def _drawing_function(name: str) -> Any:
    """A function that takes a layout's arguments and `ax`, and returns the picture."""

    @wraps(layout(name), ["__name__", "__doc__"])
    def draw(*args: Any, ax: Any = None, **options: Any) -> Any:
        return layout(name)(*args, **options).picture(ax)

    # For help() and Shift+Tab: the layout's parameters, and then ax.
    own = signature(draw)
    parameters = [*own.parameters.values(), Parameter("ax", Parameter.KEYWORD_ONLY, default=None)]
    vars(draw)["__signature__"] = own.replace(parameters=parameters, return_annotation="Picture")
    draw.__qualname__ = name
    return draw


def __dir__() -> list[str]:
    return __all__
