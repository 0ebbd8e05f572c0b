"""Shorten the text of a value so that the part which has just changed still shows."""

GAP = "…"
SEPARATOR = ", "


def clipped_to_change(text: str, before: str, most: int) -> str:
    """At most `most` characters: both ends, and where it first differs from `before`."""
    if len(text) <= most:
        return text
    change, edge = shared_length(text, before), most // 6
    if change <= most // 2:
        return _up_to(text, most - edge - 3) + GAP + _from(text, len(text) - edge)
    head = _up_to(text, edge) + GAP
    if len(text) - change <= most // 2:
        return head + _from(text, len(text) - (most - edge - 3), change)
    middle = _from(text, change - edge, change)
    return head + _up_to(middle, most - 2 * edge - 4) + GAP + _from(text, len(text) - edge)


def shared_length(one: str, other: str) -> int:
    """How many characters two texts begin with alike."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        if one.startswith(other[low:middle], low):
            low = middle
        else:
            high = middle - 1
    return low


def _up_to(text: str, end: int) -> str:
    """The beginning, cut after a whole item if that loses little."""
    comma = text.rfind(SEPARATOR, end // 2, end)
    return text[: comma + len(SEPARATOR)] if comma >= 0 else text[:end]


def _from(text: str, start: int, latest: int | None = None) -> str:
    """The end, cut before a whole item if one begins by `latest`."""
    comma = text.find(SEPARATOR, start, latest)
    return text[comma:] if 0 <= comma < start + 30 else text[start:]
