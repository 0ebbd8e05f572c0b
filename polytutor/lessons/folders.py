"""Which files of a course's folder are lessons, which go with them, and which are kept back."""

from collections.abc import Iterator
from pathlib import Path

PRIVATE = "private"  # the folder whose files are never handed out
RECORD = "handed-out.json"  # in a hand-out: the fingerprints of the files that go with the lessons
LITTER = {"__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini", RECORD}
# A folder that holds one of these was made by a program: it is a Python environment, a hand-out,
# a class's marks or a built site. It is no part of the course that it lies in.
MADE_BY_A_PROGRAM = ["pyvenv.cfg", "conda-meta", RECORD, ".grades.csv.crc32", ".nojekyll"]


def notebooks_in(folder: Path) -> list[Path]:
    """The notebooks at the top of a folder."""
    return sorted(path for path in folder.glob("[!.]*.ipynb") if path.is_file())


def other_files(
    folder: Path, private: bool = False, without: Path | None = None
) -> dict[str, Path]:
    """Every file but the notebooks and what is hidden, by its name within the folder.

    A notebook further down is left out too, since it may hold solutions. So is the folder
    `without`, to which the files are about to be copied. With `private`, the files that are kept
    back from students are included.
    """
    files = {}
    for path in _files_below(folder, without.resolve() if without else None):
        name = path.relative_to(folder).as_posix()
        if path.suffix != ".ipynb" and (private or not (is_private(name) or holds_solution(path))):
            files[name] = path
    return files


def is_private(name: str) -> bool:
    """Is this file in the folder that is never handed out?"""
    return name.lower().startswith(f"{PRIVATE}/")


def holds_solution(path: Path) -> bool:
    """Has this file a solution's marker, as a master has that was saved as a script or a page?"""
    return b"### BEGIN SOLUTION" in path.read_bytes()


def _files_below(folder: Path, without: Path | None) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith(".") or entry.name in LITTER:
            continue
        if entry.is_file():
            yield entry
        elif _is_part_of_the_course(entry) and entry.resolve() != without:
            yield from _files_below(entry, without)


def _is_part_of_the_course(folder: Path) -> bool:
    if not folder.is_dir() or folder.is_symlink():  # a link may lead round in a circle
        return False
    return not any((folder / sign).exists() for sign in MADE_BY_A_PROGRAM)
