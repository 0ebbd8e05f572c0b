"""A picture that is yet to be drawn, for reports and feedback pages."""

from typing import Any, NamedTuple

from .. import draw
from .scene import Scene


class Drawing(NamedTuple):
    """A call of a function of `polykit.draw`, as data that another process can carry out."""

    function: str
    args: tuple[Any, ...]
    options: dict[str, Any]

    @property
    def alt(self) -> str:
        """The text alternative, or "" if it cannot be drawn."""
        return scene.alt if (scene := self._scene()) else ""

    def html(self, height: int | None = None) -> str:
        """The picture for a page, or "" if it cannot be drawn. This needs no matplotlib."""
        return scene.html(height) if (scene := self._scene()) else ""

    def picture(self) -> Any:
        """What the call returns, or None if it cannot be drawn."""
        return scene.picture() if (scene := self._scene()) else None

    def _scene(self) -> Scene | None:
        layout = getattr(draw, self.function).__wrapped__
        try:
            return layout(*self.args, **self.options)  # type: ignore[no-any-return]
        except ValueError:
            return None


def drawing(function: str, *args: Any, **options: Any) -> Drawing:
    """Put off the call `polykit.draw.function(*args, **options)`."""
    return Drawing(function, args, options)
