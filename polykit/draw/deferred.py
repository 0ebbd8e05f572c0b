"""A picture that is yet to be drawn. A check that shows none never loads matplotlib."""

from typing import Any, NamedTuple


class Drawing(NamedTuple):
    """A call of a function of `polykit.draw`, as data that another process can carry out."""

    function: str
    args: tuple[Any, ...]
    options: dict[str, Any]

    @property
    def alt(self) -> str:
        """The text alternative, or "" if it is too large to draw."""
        return str(picture.alt) if (picture := self.picture()) else ""

    def html(self, height: int | None = None) -> str:
        """The picture for a page, or "" if it is too large to draw."""
        return str(picture.html(height)) if (picture := self.picture()) else ""

    def picture(self) -> Any:
        """The picture, or None if it is too large to draw."""
        from .. import draw

        try:
            return getattr(draw, self.function)(*self.args, **self.options)
        except ValueError:
            return None


def drawing(function: str, *args: Any, **options: Any) -> Drawing:
    """Put off the call `polykit.draw.function(*args, **options)`."""
    return Drawing(function, args, options)
