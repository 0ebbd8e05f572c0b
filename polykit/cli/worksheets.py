"""The command that makes worksheets."""

import random
from argparse import Namespace
from pathlib import Path

from ..ladder import MEDIUM, RATINGS
from .options import Commands, add_command, between, own_words, tell, word_list


def add_commands(commands: Commands) -> None:
    """Declare these commands and their options."""
    add = add_command(commands, worksheet)
    add("out", type=Path, metavar="OUT.pdf")
    add("--seed", type=int, metavar="N", help="the same seed gives the same sheets")
    add("--copies", type=between(1, 500), default=1, metavar="N", help="different numbered sheets")
    add("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    add("--hide", nargs="+", default=[], metavar="WORD", help="the words to hide in polygons")
    add("--polygons", type=between(0, 40), metavar="N", help="how many (4, or as many as --hide)")
    add("--corners", type=between(3, 12), metavar="N", help="default: the fewest that work")
    add("--ladders", type=between(0, 40), default=4, metavar="N", help="how many (4)")
    add("--difficulty", type=str.lower, choices=RATINGS[:-1], default=MEDIUM, help="of the ladders")
    add("--length", type=between(2, 20), default=4, metavar="N", help="of the ladders' words (4)")
    word_list(add)


def worksheet(args: Namespace) -> None:
    """Write puzzles to solve on paper, and their answer key as OUT-key.pdf."""
    from ..classroom.worksheet import Plan, write_worksheets

    hide = " ".join(args.hide).replace(",", " ").split()
    plan = Plan(
        seed=random.randrange(100_000) if args.seed is None else args.seed,
        hide=hide,
        polygons=(len(hide) or 4) if args.polygons is None else args.polygons,
        corners=args.corners,
        ladders=args.ladders,
        difficulty=args.difficulty,
        length=args.length,
        words=own_words(args),
    )
    key = write_worksheets(args.out, plan, args.copies, args.paper)
    print(args.out, key, sep="\n")
    tell(f"To make the same sheets again, use --seed {plan.seed}.")
