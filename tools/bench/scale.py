"""Time and peak memory at the usual size and at ten times that, each in a new process."""

import json
import random
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from string import ascii_uppercase
from tempfile import TemporaryDirectory

from polykit import WordGraph, load_words, make_polygon, shortest_ladder, solutions
from polykit.cli import main
from polykit.course import NOTEBOOKS
from polykit.words import shipped

from .timing import duration, require, row


def run() -> None:
    """Print the table. Memory is the largest single process, where the system tells."""

    from .grading import LESSON, hand_in

    row("Work", "Usual size", "Ten times", "Time ratio", header=True)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        words = _wordlike(800_000)
        for size in 80_000, 500_000, 800_000:
            (folder / f"{size}.txt").write_text("\n".join(words[:size]), encoding="utf-8")
        for size in 30, 300:
            hand_in(folder / str(size), size, NOTEBOOKS / LESSON.name)
        for title, job, sizes in [
            ("Load 80,000 words, find a ladder", "ladder", (80_000, 800_000)),
            ("Load 80,000 words, make a polygon", "make", (80_000, 800_000)),
            ("Grade 30 notebooks", "grade", (30, 300)),
            ("`solutions`, 5 words of 100 letters, 100 times", "solutions", (5, 50)),
            ("`solutions`, 50 words of 10 letters, 100 times", "letters", (10, 100)),
        ]:
            (small, text), (large, more) = (_measure(job, size, folder) for size in sizes)
            row(title, text, more, f"{large / small:.1f}x")
        print(
            "\nHardest ladder of each length, 500,000 words:",
            _measure("hardest", 500_000, folder)[1],
        )


def _wordlike(count: int) -> list[str]:
    """The shipped words, then made-up ones with the same runs of three letters."""
    rng = random.Random(0)
    words = dict.fromkeys(sorted(shipped()))
    following = defaultdict(list)
    for word in words:
        for i, letter in enumerate(f"{word}$"):
            following[f"^^{word}"[i : i + 2]].append(letter)
    while len(words) < count:
        word = "^^"
        while not word.endswith("$"):
            word += rng.choice(following[word[-2:]])
        if 3 < len(word) < 24:
            words[word[2:-1]] = None
    return list(words)


def _measure(job: str, size: int, folder: Path) -> tuple[float, str]:
    command = [sys.executable, "-m", __name__, job, str(size), str(folder)]
    seconds, megabytes = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return seconds, f"{duration(seconds)}, {megabytes} MB"


def _work(job: str, size: int, folder: Path) -> Callable[[], object]:
    def hardest() -> object:
        words = load_words(folder / f"{size}.txt")
        graph = WordGraph(words)
        return [graph.hardest(length) for length in set(map(len, words))]

    def grade() -> object:
        with redirect_stdout(sys.stderr):
            return (
                main(["grade", str(folder / str(size)), "--out", str(folder / f"out{size}")]) == 0
            )

    n, m = (50, size) if job == "letters" else (min(size, 50), 100)
    polygon = ["".join(random.choices(ascii_uppercase, k=m)) for _ in range(n)]
    return {
        "ladder": lambda: shortest_ladder("black", "white", load_words(folder / f"{size}.txt")),
        "make": lambda: make_polygon("LANTERN", words=load_words(folder / f"{size}.txt"), seed=0),
        "hardest": hardest,
        "grade": grade,
    }.get(job, lambda: [solutions(polygon) for _ in range(100)])


def _peak_megabytes() -> int | str:
    if sys.platform != "linux":
        return "?"
    import resource

    # This process's ru_maxrss would include its parent's, from before the exec.
    status = Path("/proc/self/status").read_text(encoding="ascii")
    own = int(status.partition("VmHWM:")[2].split()[0])
    return max(own, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss) // 1024


if __name__ == "__main__":
    work = _work(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
    start = time.perf_counter()
    require(bool(work()), "no result")
    print(json.dumps([time.perf_counter() - start, _peak_megabytes()]))
