"""Medians, and the rows of the tables."""

import gc
import statistics
import time
from collections.abc import Callable, Mapping
from typing import TypeVar

Answer = TypeVar("Answer")


def timed(work: Callable[[], Answer], runs: int = 5) -> tuple[float, Answer]:
    """The median seconds of some runs, and the last one's answer."""
    times = []
    for _ in range(runs):
        gc.collect()
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    return statistics.median(times), answer


def duration(seconds: float) -> str:
    """Seconds in a handy unit."""
    unit, size = ("s", 1.0) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{seconds / size:.3g} {unit}"


def row(*cells: object, header: bool = False) -> None:
    """Print one row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    if header:
        print("|---" * len(cells) + "|")


def comparisons() -> None:
    """Begin a table of comparisons."""
    row("Work", "polykit", "Peers", "Ratio", "Target", header=True)


def compare(work: str, ours: float, theirs: Mapping[str, float], target: float | None) -> None:
    """Print our time beside the peers', with the ratio to the fastest."""
    ratio = min(theirs.values()) / ours
    peers = ", ".join(
        f"{name} {duration(theirs[name])}" for name in sorted(theirs, key=theirs.__getitem__)
    )
    outcome = "none" if target is None else f"{target:g}x, {verdict(ratio >= target)}"
    row(work, duration(ours), peers, f"{ratio:.1f}x", outcome)


def verdict(met: bool) -> str:
    """The word for whether a target was met."""
    return "met" if met else "MISSED"


def require(condition: bool, message: str) -> None:
    """Stop the benchmark if the answers that it is timing are not right."""
    if not condition:
        raise SystemExit(f"Wrong answers: {message}")
