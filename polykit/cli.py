"""The `polykit` command: its options, and how it reports bad input."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from . import commands
from .ladder import MEDIUM, RATINGS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help).\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Bad input gets one sentence on standard error, and status 2."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    parser = _parser()
    args, rest = parser.parse_known_args(argv)
    if args.run is commands.lab:
        args.rest = rest
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: commands.tell(str(message))
            args.run(args)
            sys.stdout.flush()
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except ValueError as error:
        commands.tell(f"polykit: {error}")
        return 2
    except OSError as error:
        path = error.filename2 or error.filename
        commands.tell(
            f"polykit: Cannot use {path}: {error.strerror}." if path else f"polykit: {error}"
        )
        return 2
    except KeyboardInterrupt:
        commands.tell("polykit: Interrupted.")
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="polykit", description="Polygon puzzles and word ladders for class.")
    subcommands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[..., None], usage: str | None = None) -> Callable[..., object]:
        sub = subcommands.add_parser(
            run.__name__, help=run.__doc__, description=run.__doc__, usage=usage, allow_abbrev=False
        )
        sub.set_defaults(run=run)
        return sub.add_argument

    def word_list(add: Callable[..., object]) -> None:
        add("--words", dest="list", metavar="FILE", type=Path, help="your own word list")
        add("--column", help="the name or number of that file's column of words")

    add = command(
        commands.lab, "%(prog)s [DIR] [--copy-only] [--with-solutions] [JupyterLab options]"
    )
    add("--copy-only", action="store_true", help="do not start JupyterLab")
    add("--with-solutions", action="store_true", help="copy the solved lessons too")

    add = command(commands.polygon)
    add("corners", nargs="+", metavar="WORD", help="three or more, clockwise from the top")
    add("--start", type=int, metavar="K", help="only the walk from corner K")
    add("--counterclockwise", action="store_true", help="go that way round")
    add("--picture", type=Path, metavar="FILE", help="save a .png, .svg or .pdf")

    add = command(commands.ladder)
    add("first", metavar="FROM")
    add("last", metavar="TO")
    word_list(add)
    add("--all", action="store_true", help="every shortest ladder")
    add("--picture", type=Path, metavar="FILE", help="save a .png, .svg or .pdf")

    add = command(commands.worksheet)
    add("out", type=Path, metavar="OUT.pdf")
    add("--seed", type=int, metavar="N", help="the same seed gives the same sheets")
    add("--copies", type=_between(1, 500), default=1, metavar="N", help="different numbered sheets")
    add("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    add("--hide", nargs="+", default=[], metavar="WORD", help="the words to hide in polygons")
    add("--polygons", type=_between(0, 40), metavar="N", help="how many (4, or as many as --hide)")
    add("--corners", type=_between(3, 12), metavar="N", help="default: the fewest that work")
    add("--ladders", type=_between(0, 40), default=4, metavar="N", help="how many (4)")
    add("--difficulty", type=str.lower, choices=RATINGS[:-1], default=MEDIUM, help="of the ladders")
    add("--length", type=_between(2, 20), default=4, metavar="N", help="of the ladders' words (4)")
    word_list(add)

    add = command(commands.grade)
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a folder or a zip")
    add("--out", type=Path, metavar="DIR", required=True)
    add("--only", nargs="+", default=[], metavar="X", help="exercise names or lesson numbers")
    add("--exercises", type=Path, metavar="FILE", help="a .py file with exercises of your own")
    add(
        "--timeout", type=_between(1, 3600), default=15, metavar="SECONDS", help="for one step (15)"
    )

    add = command(commands.export)
    add("format", choices=["nbgrader"])
    add("folder", type=Path, metavar="DIR")
    return parser


def _between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"needs a number from {low} to {high}, not {text!r}")
        return int(text)

    return number
