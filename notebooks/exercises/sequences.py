"""Compare a typed answer with the right one, item by item."""

from collections.abc import Sequence


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items agree, before the first that differs."""
    count = 0
    for item, other_item in zip(one, other, strict=False):
        if item != other_item:
            break
        count += 1
    return count
