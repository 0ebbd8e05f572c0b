"""How much memory Python holds, a ceiling on it, and giving it back."""

import gc
import sys
from contextlib import suppress
from typing import Any

USUAL_MOST = 450 << 20
LEAST_ROOM = 100 << 20


def in_use() -> int:
    """The bytes that this process holds."""
    return int(_usage().rss)


def committed() -> int:
    """The bytes that count against a ceiling."""
    usage = _usage()
    return int(getattr(usage, "data", usage.vms))


def room() -> int:
    """The bytes that guarded code may add."""
    return max(USUAL_MOST - in_use(), LEAST_ROOM)


def set_ceiling(limit: int | None = None) -> int | None:
    """Have the system refuse one huge request, such as [0] * 10**9, which no look is in time for.

    Returns the limit that was in force, to be handed back later. macOS has no such limit.
    """
    if sys.platform == "win32":
        from . import windows_job

        return windows_job.set_ceiling(limit or committed() + 2 * room())
    if sys.platform != "linux":
        return None
    import resource

    usual, hard = resource.getrlimit(resource.RLIMIT_DATA)
    with suppress(ValueError):  # the system's own limit is lower
        resource.setrlimit(resource.RLIMIT_DATA, (limit or committed() + 2 * room(), hard))
    return usual


def give_back() -> None:
    """Return what is no longer needed to the system."""
    gc.collect()
    if sys.platform == "linux":
        import ctypes

        with suppress(AttributeError):  # only the GNU C library hoards, and only it has this
            ctypes.CDLL(None).malloc_trim(0)


def _usage() -> Any:
    import psutil

    return psutil.Process().memory_info()
