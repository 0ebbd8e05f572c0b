"""Which files of a course's folder are lessons, which go with them, and which are kept back."""

from collections.abc import Iterator
from pathlib import Path

PRIVATE = "private"  # the folder whose files are never handed out
LITTER = {"__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini"}


def notebooks_in(folder: Path) -> list[Path]:
    """The notebooks at the top of a folder."""
    return sorted(path for path in folder.glob("[!.]*.ipynb") if path.is_file())


def other_files(folder: Path, private: bool = False) -> dict[str, Path]:
    """Every file but the notebooks and what is hidden, by its name within the folder.

    A notebook further down is left out too, since it may hold solutions.
    """
    files = {path.relative_to(folder).as_posix(): path for path in _files_below(folder)}
    return {
        name: path
        for name, path in files.items()
        if path.suffix != ".ipynb" and (private or not name.lower().startswith(f"{PRIVATE}/"))
    }


def _files_below(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith(".") or entry.name in LITTER:
            continue
        if entry.is_file():
            yield entry
        elif entry.is_dir() and not entry.is_symlink() and not (entry / "pyvenv.cfg").exists():
            yield from _files_below(entry)
