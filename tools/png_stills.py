"""Imported by the kernels that run the masters: each widget then displays as an ordinary picture.

That has a PNG, which GitHub shows. A widget's own still is HTML, made without matplotlib.
"""

from IPython.display import display

from polykit.widgets.panel import Panel


def _display(panel: Panel) -> None:
    """The text is the live widget's, which nbval compares with it."""
    data, metadata = panel.still.picture().still()
    data["text/plain"] = panel._repr_mimebundle_()["text/plain"]
    display(data, metadata=metadata, raw=True)


Panel._ipython_display_ = _display  # type: ignore[method-assign,assignment]
