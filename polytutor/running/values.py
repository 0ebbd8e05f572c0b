"""Write values the way a student would type them, the same on every run."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ..wording import clipped

MAX_ITEMS = 30
MAX_LENGTH = 400


def literal(value: object, depth: int = 0) -> str:
    """Like `repr`, with sets sorted, no memory addresses, and huge values cut short."""
    if isinstance(value, str):
        text = value[:MAX_LENGTH]
        return clipped(
            json.dumps(text, ensure_ascii=False) if text.isprintable() else repr(text), MAX_LENGTH
        )
    if isinstance(value, list | tuple | set) and value and depth < 4:
        items = [literal(item, depth + 1) for item in islice(value, 2000)]
        items = (
            sorted(items, key=lambda t: (t.isdigit() * len(t), t))
            if isinstance(value, set)
            else items
        )
        inside = ", ".join(items[:MAX_ITEMS] + ["…"] * (len(value) > MAX_ITEMS))
        if isinstance(value, tuple):
            return f"({inside}{',' * (len(value) == 1)})"
        return f"[{inside}]" if isinstance(value, list) else f"{{{inside}}}"
    if isinstance(value, Iterator):
        return f"<{type(value).__name__}>"
    if type(value).__repr__ is object.__repr__ and type(value).__str__ is not object.__str__:
        with suppress(Exception):
            return f"<{clipped(str(value), MAX_LENGTH)}>"
    return clipped(re.sub(r" at 0x\w+", "", repr(value)), MAX_LENGTH)


def error_text(error: BaseException) -> str:
    """An exception as Python's last line shows it."""
    text = "" if isinstance(error, RecursionError) else re.sub(r" at 0x\w+", "", str(error))
    return clipped(type(error).__name__ + (f": {text}" if text else ""), MAX_LENGTH)
