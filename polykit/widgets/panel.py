"""What all the widgets share: controls, a line of text, and one picture updated in place."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from html import escape
from typing import Any

import ipywidgets as w

from ..draw import Picture
from ..running.values import error_text

LABEL = {"description_width": "6.5em"}
PLAIN = 'class="tex2jax_ignore mathjax_ignore"'  # a typed $ is not the start of a formula


class Panel(w.VBox):
    """A widget whose `update` redraws it. It keeps one height, so the page never jumps."""

    def __init__(self, *controls: w.Widget, height: int, name: str, fill: bool = False) -> None:
        self.status = w.HTML(layout={"height": "3.2em", "overflow": "auto"})
        self.screen = w.HTML()
        self._height = height
        self._style = "width:100%;height:100%" if fill else "max-width:100%;max-height:100%"
        self._draw: Callable[[], Picture] | None = None
        self._busy = False
        super().__init__([*controls, self.status, self.screen], layout={"max_width": "60em"})
        self.add_class(f"polykit-{name}")

    @property
    def picture(self) -> Picture | None:
        """The picture on show, as a new figure."""
        return self._draw() if self._draw else None

    def update(self) -> None:
        """Make the text and the picture agree with the controls."""
        raise NotImplementedError

    def act(self, action: Callable[[], object] = lambda: None) -> None:
        """Do something, then update. An error shows in the widget, where Jupyter would hide it."""
        if self._busy:  # the action is setting other controls; one update at its end will do
            return
        self._busy = True
        try:
            action()
            self.update()
        except Exception as error:
            self.say(str(error) if isinstance(error, ValueError) else error_text(error), True)
        finally:
            self._busy = False

    def watch(self, control: w.Widget, action: Callable[[], object] = lambda: None) -> None:
        """Act whenever a control's value changes, or a button is pressed."""
        if isinstance(control, w.Button):
            control.on_click(lambda _: self.act(action))
        else:
            control.observe(lambda _: self.act(action), "value")

    def say(self, text: str, problem: bool = False) -> None:
        """Put a sentence above the picture."""
        self.status.value = sentence(text, problem)

    def show(self, draw: Callable[..., Picture], *args: Hashable, **options: Hashable) -> None:
        """Put up the picture `draw(*args, **options)`. One that was drawn before is reused."""
        self.screen.value = (
            f'<div style="height:{self._height}px;display:flex;align-items:center;'
            f'justify-content:center;background:#fff;border:1px solid #c5ccd6;border-radius:6px">'
            f"{_svg(self._style, draw, *args, **options)}</div>"
        )
        self._draw = partial(draw, *args, **options)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The live widget, with a still picture for viewers that cannot run it."""
        live = super()._repr_mimebundle_(**kwargs)
        if not (picture := self.picture):
            return live | {"text/plain": f"{type(self).__name__}, with nothing to draw yet."}
        still, metadata = picture.still()
        return live | still, metadata


def sentence(text: str, problem: bool = False) -> str:
    """Text as HTML that a screen reader announces."""
    color = "color:var(--jp-error-color1,#c3161c)" if problem else ""
    sign = "⚠ " if problem else ""
    return f'<div role="status" {PLAIN} style="line-height:1.4;{color}">{sign}{escape(text)}</div>'


def slider(kind: type[w.Widget], description: str, name: str, **options: Any) -> w.Widget:
    """A labelled slider that tests and style sheets can find by the class `polykit-<name>`."""
    control = kind(description=description, style=LABEL, layout={"width": "27em"}, **options)
    return control.add_class(f"polykit-{name}")


def player(steps: w.IntSlider, interval: int) -> w.Play:
    """A play button that drives a slider."""
    play = w.Play(value=steps.value, max=steps.max, interval=interval, show_repeat=False)
    w.dlink((steps, "max"), (play, "max"))
    w.jslink((steps, "value"), (play, "value"))
    return play


def row(*controls: w.Widget) -> w.HBox:
    """Controls side by side, wrapping in a narrow window."""
    return w.HBox(controls, layout={"flex_flow": "row wrap"})


@lru_cache(maxsize=512)
def _svg(style: str, draw: Callable[..., Picture], *args: Hashable, **options: Hashable) -> str:
    return draw(*args, **options).svg(style)
