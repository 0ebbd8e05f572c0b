"""Put the kit's lessons, or a teacher's, in a folder, and keep them up to date there."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from ..course import Course
from ..files import write_new, write_text
from . import notebooks
from .update import editions, updated


def copy_lessons(
    kit: Course, folder: Path, source: Path | None, solved: bool, update: bool
) -> dict[str, str]:
    """Copy or update the lessons from `source`, or else the kit's. Says what became of each."""
    assert kit.installed
    lessons = _notebooks_in(source or kit.installed.handout)
    adapted = {path.name for path in folder.glob("*.ipynb") if _is_handout(path)}
    outcomes = {}
    if adapted and not source:  # the teacher's choice of lessons stands too
        lessons = {n: p for n, p in lessons.items() if (folder / n).exists() and n not in adapted}
        outcomes = dict.fromkeys(sorted(adapted), "adapted" if update else "same")
    if solved:
        lessons |= {f"solutions/{path.name}": path for path in kit.masters}
    for name, path in lessons.items():
        outcomes[name] = write_new(folder / name, path.read_bytes())
        if outcomes[name] == "kept":
            lesson = notebooks.stamped(notebooks.read(path), adapted=_is_handout(path))
            outcomes[name] = _bring_up_to_date(kit.installed.handout, folder, name, lesson, update)
    return outcomes


def export(folder: Path, masters: Path) -> dict[str, str]:
    """Write a student's copy of each master, in place of an earlier copy that nobody edited."""
    copies = {}
    for name, path in _notebooks_in(masters).items():
        try:
            copies[name] = notebooks.students_copy(notebooks.read(path), adapted=True)
        except ValueError as error:
            raise ValueError(f"{name} cannot be handed out. {error}") from None
    for name in copies:
        if _is_handout(folder / name):
            earlier = notebooks.read(folder / name)
            if earlier == notebooks.stamped(earlier, adapted=True):
                (folder / name).unlink()
    return {n: write_new(folder / n, notebooks.dumps(c).encode()) for n, c in copies.items()}


def _bring_up_to_date(
    kit: Path, folder: Path, name: str, lesson: notebooks.Notebook, update: bool
) -> str:
    try:
        mine = notebooks.read(folder / name)
        old, new = editions(mine, lesson, name, kit)
        if [*old.items()] == [*new.items()]:
            return "same" if update else "kept"
        if not update:
            return "waiting"
        text = notebooks.dumps(updated(mine, lesson, old, new))
    except (ValueError, LookupError, TypeError, AttributeError):  # JSON of some other shape
        return "unreadable"
    for backups in (folder / f".before-update/{n}" for n in count(1)):  # hidden from the grader
        if write_new(backups / name, (folder / name).read_bytes()) != "kept":
            break
    write_text(folder / name, text)
    return "updated"


def _notebooks_in(folder: Path) -> dict[str, Path]:
    if not (paths := sorted(folder.glob("[!.]*.ipynb"))):
        raise ValueError(f"There is no folder {folder} with notebooks in it.")
    return {path.name: path for path in paths}


def _is_handout(path: Path) -> bool:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return bool(notebooks.read(path)["metadata"]["polykit"]["adapted"])
    return False
