"""What the commands share. Each imports only what it needs, so that it starts quickly."""

import argparse
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..words import load_words

Commands = Any  # argparse keeps the type of its set of subcommands private
AddOption = Callable[..., object]


def add_command(commands: Commands, run: Callable[..., Any], usage: str | None = None) -> AddOption:
    """Add the command that is named after `run`, which may return an exit status."""
    name = run.__name__.rstrip("_")  # a function cannot be called `return`
    parser: argparse.ArgumentParser = commands.add_parser(
        name, help=run.__doc__, description=run.__doc__, usage=usage, allow_abbrev=False
    )
    parser.set_defaults(run=run)
    return parser.add_argument


def word_list(add: AddOption) -> None:
    """Add the options that `own_words` reads."""
    add("--words", dest="list", metavar="FILE", type=Path, help="your own word list")
    add("--column", help="the name or number of that file's column of words")
    add("--encoding", help="that file's encoding if it is not Unicode, such as cp1251")
    add("--skip-capitals", action="store_true", help="leave out its words with a capital")


def own_words(args: Namespace) -> frozenset[str] | None:
    if args.list is None:
        return None
    return frozenset(words_in(args.list, args))


def words_in(path: Path, args: Namespace) -> set[str]:
    """The words of a file, read as the options say."""
    return load_words(
        path, column=args.column, encoding=args.encoding, skip_capitals=args.skip_capitals
    )


def between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"needs a number from {low} to {high}, not {text!r}")
        return int(text)

    return number


def tell(text: str) -> None:
    """Say something that is not a result."""
    print(text, file=sys.stderr)
