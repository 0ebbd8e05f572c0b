"""Tell a press of Enter in a text box from a click elsewhere."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w


class EnterKey:
    """Calls `action` once for each press of Enter, when the box's `value` is what the page shows.

    The page sends newly typed text both after Enter and when the box loses the focus. It reports
    Enter itself first, while `value` may still be an older word. So after that report we send a
    number to the page and back. Messages keep their order: new text, if there is any, comes before
    the number returns. No clock is involved, so a slow machine makes no difference.
    """

    def __init__(self, box: w.Text, action: Callable[[], object]) -> None:
        self.box, self.action = box, action
        self.waiting = False  # Enter has been pressed, and its text may be on the way
        self.sent, self.returned = w.IntText(), w.IntText()  # never displayed
        self._in_the_page = w.jsdlink((self.sent, "value"), (self.returned, "value"))
        box.continuous_update = False
        box.on_msg(self._on_message)
        box.observe(self._on_text, "value")
        self.returned.observe(self._on_return, "value")

    def _on_message(self, _box: w.Text, message: dict[str, Any], _buffers: object) -> None:
        if message.get("event") == "submit":
            self.waiting = True
            self.sent.value += 1

    def _on_text(self, _change: object) -> None:
        from_the_page = "value" in self.box._property_lock
        if self.waiting or not from_the_page:  # a program has no key to press
            self._enter()

    def _on_return(self, _change: object) -> None:
        if self.waiting and self.returned.value == self.sent.value:
            self._enter()

    def _enter(self) -> None:
        self.waiting = False
        self.action()
