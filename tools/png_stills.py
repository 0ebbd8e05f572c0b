"""Imported by the kernels that run the masters: each widget then displays as an ordinary picture.

That has a PNG, which GitHub shows. A widget's own still is HTML, made without matplotlib.
"""

from IPython.display import display

from polykit.widgets.panel import Panel


def _display(panel: Panel) -> None:
    display(panel.still.picture())


Panel._ipython_display_ = _display  # type: ignore[method-assign,assignment]
