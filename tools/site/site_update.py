"""In the browser's Python: the merge of `polykit lab --update`, for the lesson page to call."""

import json

from IPython.display import display

from polykit.course import KIT
from polytutor.lessons.update import merge


def show_merge(request: str) -> None:
    """Send the page the merged notebook, and what to tell the student about it."""
    given = json.loads(request)
    merged = merge(given["mine"], given["lesson"], KIT.unstamped_edition(given["name"]))
    display({"application/json": {"polykit_merge": [merged.notebook, merged.notes]}}, raw=True)
