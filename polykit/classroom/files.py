"""Write a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path to write to. It takes the place of `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    """Replace a text file in one step."""
    with replacing(path) as scratch:
        scratch.write_text(text, encoding=encoding, errors="backslashreplace", newline="")


def write_new(path: Path, content: bytes) -> str:
    """Write a file unless it exists. Says whether it is "new", the "same", or "kept" as it was."""
    if path.exists():
        return "same" if path.read_bytes() == content else "kept"
    with replacing(path) as scratch:
        scratch.write_bytes(content)
    return "new"
