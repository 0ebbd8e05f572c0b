"""Write values the way a student would type them, the same on every run."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from ..wording import clipped

MAX_ITEMS = 30
MAX_LENGTH = 400
MAX_DEPTH = 4
MAX_SORTED = 2000  # of a larger set, only a sample is looked at


def literal(value: object, depth: int = 0) -> str:
    """Like `repr`, with sets sorted, no memory addresses, and huge values cut short."""
    if isinstance(value, str):
        text = value[:MAX_LENGTH]
        return clipped(
            json.dumps(text, ensure_ascii=False) if text.isprintable() else repr(text), MAX_LENGTH
        )
    if isinstance(value, list | tuple | set) and value and depth < MAX_DEPTH:
        return _collection(value, depth)
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    if isinstance(value, Iterator):
        return f"<{type(value).__name__}>"
    if type(value).__repr__ is object.__repr__ and type(value).__str__ is not object.__str__:
        with suppress(Exception):
            return f"<{clipped(str(value), MAX_LENGTH)}>"
    return clipped(re.sub(r" at 0x\w+", "", repr(value)), MAX_LENGTH)


def _collection(value: list[Any] | tuple[Any, ...] | set[Any], depth: int) -> str:
    if isinstance(value, set):
        items = [literal(item, depth + 1) for item in islice(value, MAX_SORTED)]
        items = sorted(items, key=_numbers_by_size)[:MAX_ITEMS]
    else:
        items = [literal(item, depth + 1) for item in islice(value, MAX_ITEMS)]
    if len(value) > MAX_ITEMS:
        items.append("…")
    inside = ", ".join(items)
    if isinstance(value, tuple):
        return f"({inside},)" if len(value) == 1 else f"({inside})"
    return f"[{inside}]" if isinstance(value, list) else f"{{{inside}}}"


def _numbers_by_size(text: str) -> tuple[int, str]:
    """A key by which 9 comes before 10."""
    return (len(text) if text.isdigit() else 0), text


def error_text(error: BaseException) -> str:
    """An exception as Python's last line shows it."""
    text = "" if isinstance(error, RecursionError) else re.sub(r" at 0x\w+", "", str(error))
    return clipped(type(error).__name__ + (f": {text}" if text else ""), MAX_LENGTH)
