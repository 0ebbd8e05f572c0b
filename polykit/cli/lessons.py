"""The commands that hand out lessons."""

from argparse import Namespace
from itertools import pairwise
from pathlib import Path

from .options import Commands, add_command, tell

LESSON_FOLDER = "my-lessons"
OUTCOMES = {
    "kept": "Kept your {}. For a fresh copy, rename it and run this again.",
    "unreadable": "Kept your {} as it is, because it is damaged or is not a notebook.",
    "adapted": "Kept your teacher's {}. To update it, name their new hand-out with --from.",
    "updated": "Updated {}, with your work in it. The old file is under .before-update.",
}


def add_commands(commands: Commands) -> None:
    """Declare these commands and their options."""
    add = add_command(commands, lab, "%(prog)s [DIR] [options] [JupyterLab options]")
    add("--copy-only", action="store_true", help="do not start JupyterLab")
    add("--with-solutions", action="store_true", help="copy the solved lessons too")
    add("--update", action="store_true", help="take the new lessons, and carry your work over")
    add("--from", dest="source", type=Path, metavar="HANDOUT", help="a teacher's lessons")

    add = add_command(commands, export)
    add("format", choices=["handout", "nbgrader"])
    add("folder", type=Path, metavar="DIR")
    add("--from", dest="source", type=Path, metavar="MASTERS", help="for a handout: your masters")


def lab(args: Namespace) -> None:
    """Copy the lessons to DIR (default: my-lessons) and open them in JupyterLab."""
    from polytutor.lessons.handout import copy_lessons

    from ..course import KIT

    words, options = split_lab_options(args.rest)
    if len(words) > 1:
        raise ValueError(f"The lessons go in one folder, but {len(words)} are named.")
    folder = Path(words[0] if words else LESSON_FOLDER)
    outcomes = copy_lessons(KIT, folder, args.source, args.with_solutions, args.update)
    _tell_outcomes(outcomes, folder)
    if not args.copy_only:
        from polytutor.lessons.lab import open_lab

        open_lab(folder, options)
        if "waiting" in outcomes.values():  # JupyterLab's log has scrolled the notice away
            _tell_outcomes(outcomes, folder)


def export(args: Namespace) -> None:
    """Write students' copies of your own masters, or the lessons as an nbgrader course."""
    from polytutor.grading import nbgrader
    from polytutor.lessons import handout

    if bool(args.source) != (args.format == "handout"):
        raise ValueError("A handout needs --from MASTERS, and nbgrader does not take it.")
    done = handout.export(args.folder, args.source) if args.source else nbgrader.export(args.folder)
    _tell_outcomes(done, args.folder)


def _tell_outcomes(outcomes: dict[str, str], folder: Path) -> None:
    for name, outcome in outcomes.items():
        if outcome in OUTCOMES:
            tell(OUTCOMES[outcome].format(name))
    tell(f"New files in {folder}: {list(outcomes.values()).count('new')} of {len(outcomes)}.")
    if "waiting" in outcomes.values():
        tell("An update is waiting. Run this again with --update; your work is carried over.")


def split_lab_options(arguments: list[str]) -> tuple[list[str], list[str]]:
    """The bare words, and JupyterLab's options with their values: 9999 belongs to `--port`."""
    words: list[str] = []
    options: list[str] = []
    for before, argument in pairwise(["", *arguments]):
        belongs = argument.startswith("-") or (before.startswith("-") and _takes_value(before))
        (options if belongs else words).append(argument)
    return words, options


def _takes_value(option: str) -> bool:
    from jupyter_server.serverapp import ServerApp  # slow to import, and seldom needed here
    from jupyterlab.labapp import LabApp

    return "=" not in option and option.lstrip("-") not in LabApp().flags | ServerApp().flags
