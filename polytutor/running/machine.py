"""What this machine can bear: how slow it is, and how deep its calls may go."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

IN_BROWSER = sys.platform == "emscripten"
LAPTOP_SECONDS = 0.0006  # what `_test_loop` takes on an ordinary laptop
MOST_SLOWNESS = 8.0  # or on a very busy machine, a runaway would never be stopped
TEST_SECONDS = 0.03  # long enough to span the turns that other programs take
STACK_BYTES = 64 << 20

# The time that this thread has had the processor. A browser has only the wall clock.
work_clock = time.monotonic if IN_BROWSER else time.thread_time


@cache
def slowness() -> float:
    """How many times slower than an ordinary laptop this machine is. Time limits grow with it."""
    times = []
    for _ in range(5):
        start = time.perf_counter()
        _test_loop()
        times.append(time.perf_counter() - start)
    return _as_slowness(min(times))


def slowness_now() -> float:
    """The same, by the clock that the limits go by, with all that the machine is doing just now."""
    if sys.gettrace() or sys.getprofile():  # which would slow the test loop, and not the machine
        return slowness()
    start, rounds = work_clock(), 0
    while work_clock() < start + TEST_SECONDS:
        _test_loop()
        rounds += 1
    return _as_slowness((work_clock() - start) / max(rounds, 1))


def _test_loop() -> None:
    sum(number * number for number in range(10_000))


def _as_slowness(seconds: float) -> float:
    return min(max(seconds / LAPTOP_SECONDS, 1.0), MOST_SLOWNESS)


def most_depth() -> int:
    """The highest recursion limit at which calls through C, as in `sorted`, cannot crash Python."""
    if IN_BROWSER:
        return 250
    if sys.version_info >= (3, 14):  # it minds its own stack
        return 5_000
    if sys.platform == "linux":  # see `large_stack`
        return 5_000
    if sys.platform == "win32":  # `sorted` can crash at any limit that leaves room for right code
        return 5_000 if sys.version_info >= (3, 12) else 1_000  # 3.12 gave C a limit of its own
    return 2_500


@contextmanager
def large_stack() -> Iterator[None]:
    """Let the main thread's stack grow beyond the usual 8 MB. Only Linux can, once it runs."""
    if sys.platform != "linux":
        yield
        return
    import resource

    usual, hard = resource.getrlimit(resource.RLIMIT_STACK)
    if usual != resource.RLIM_INFINITY and usual < STACK_BYTES:
        with suppress(ValueError):  # the system's own limit is lower
            resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_STACK, (usual, hard))
