"""The commands that mark students' work."""

from argparse import Namespace
from pathlib import Path

from .options import Commands, add_command, between, tell


def add_commands(commands: Commands) -> None:
    """Declare these commands and their options."""
    add = add_command(commands, grade)
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a folder or a zip")
    add("--out", type=Path, metavar="DIR", required=True)
    add("--only", nargs="+", default=[], metavar="X", help="exercise names or lesson numbers")
    add("--exercises", type=Path, metavar="FILE", help="a .py file with exercises of your own")
    add("--timeout", type=between(1, 3600), default=15, metavar="SECONDS", help="for one step (15)")


def grade(args: Namespace) -> None:
    """Grade a folder or zip of submissions."""
    from ..classroom.grading.grade import grade

    results = grade(args.submissions, args.out, args.only, args.exercises, args.timeout)
    print(args.out / "grades.csv", args.out / "class.html", sep="\n")
    if not any(result.present or args.only for result in results):
        tell("No submission holds an answer under the name of an exercise.")
