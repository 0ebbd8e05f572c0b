"""A picture that is yet to be drawn, for reports and feedback pages."""

from importlib import import_module
from typing import Any, NamedTuple

LAYOUTS = {  # the module of each
    "riddle": "polygons",
    "solved": "polygons",
    "side_by_side": "polygons",
    "candidates": "polygons",
    "puzzle_page": "polygons",
    "fault": "polygons",
    "compare": "polygons",
    "attempt": "polygons",
    "ladder": "ladders",
    "neighbors": "ladders",
    "fan": "ladders",
    "layers": "ladders",
    "search": "searches",
}


def layout(name: str) -> Any:
    """The function that makes the `Scene` for one function of `polykit.draw`."""
    return getattr(import_module(f".{LAYOUTS[name]}", __package__), name)


class Drawing(NamedTuple):
    """A call of a function of `polykit.draw`, as data that another process can carry out."""

    function: str
    args: tuple[Any, ...]
    options: dict[str, Any]

    @property
    def alt(self) -> str:
        """The text alternative, or "" if it cannot be drawn."""
        scene = self._scene()
        return scene.alt if scene else ""

    def html(self, height: int | None = None) -> str:
        """The picture for a page, or "" if it cannot be drawn. This needs no matplotlib."""
        scene = self._scene()
        return scene.html(height) if scene else ""

    def picture(self) -> Any:
        """What the call returns, or None if it cannot be drawn."""
        scene = self._scene()
        return scene.picture() if scene else None

    def _scene(self) -> Any:
        try:
            return layout(self.function)(*self.args, **self.options)
        except ValueError:
            return None


def drawing(function: str, *args: Any, **options: Any) -> Drawing:
    """Put off the call `polykit.draw.function(*args, **options)`."""
    return Drawing(function, args, options)
