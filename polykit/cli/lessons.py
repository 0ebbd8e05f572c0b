"""The commands that hand out lessons."""

from argparse import Namespace
from pathlib import Path

from .options import Commands, add_command, tell

LESSON_FOLDER = "my-lessons"


def add_commands(commands: Commands) -> None:
    """Declare these commands and their options."""
    add = add_command(
        commands, lab, "%(prog)s [DIR] [--copy-only] [--with-solutions] [JupyterLab options]"
    )
    add("--copy-only", action="store_true", help="do not start JupyterLab")
    add("--with-solutions", action="store_true", help="copy the solved lessons too")

    add = add_command(commands, export)
    add("format", choices=["nbgrader"])
    add("folder", type=Path, metavar="DIR")


def lab(args: Namespace) -> None:
    """Copy the lessons to DIR (default: my-lessons) and open them in JupyterLab."""
    from ..classroom.handout import copy_lessons, open_lab, split_lab_options

    words, options = split_lab_options(args.rest)
    if len(words) > 1:
        raise ValueError(f"The lessons go in one folder, but {len(words)} are named.")
    folder = Path(words[0] if words else LESSON_FOLDER)
    _tell_copied(copy_lessons(folder, args.with_solutions), folder)
    if not args.copy_only:
        open_lab(folder, options)


def export(args: Namespace) -> None:
    """Write the lessons as an nbgrader course."""
    from ..classroom.nbgrader import export

    _tell_copied(export(args.folder), args.folder)


def _tell_copied(outcomes: dict[str, str], folder: Path) -> None:
    for name, outcome in outcomes.items():
        if outcome == "kept":
            tell(f"Kept your {name}. For a fresh copy, rename it and run this again.")
    tell(f"New files in {folder}: {list(outcomes.values()).count('new')} of {len(outcomes)}.")
