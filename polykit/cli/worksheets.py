"""The command that makes worksheets."""

import random
from argparse import Namespace
from pathlib import Path

from ..engines.new_puzzles import make_polygon
from ..errors import Refusal
from ..ladder import MEDIUM, RATINGS
from .options import Commands, add_command, between, own_words, tell, word_list, words_in


def add_commands(commands: Commands) -> None:
    """Declare these commands and their options."""
    add = add_command(commands, worksheet)
    add("out", type=Path, metavar="OUT.pdf")
    add("--seed", type=int, metavar="N", help="the same seed gives the same sheets")
    add("--copies", type=between(1, 500), default=1, metavar="N", help="different numbered sheets")
    add("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    add("--hide", nargs="+", default=[], metavar="WORD", help="words to hide on every sheet")
    add("--hide-from", type=Path, metavar="FILE", help="a spelling list to deal out among them")
    add("--polygons", type=between(0, 40), metavar="N", help="how many (4, or as many as --hide)")
    add("--corners", type=between(3, 12), metavar="N", help="default: the fewest that work")
    add("--ladders", type=between(0, 40), default=4, metavar="N", help="how many (4)")
    add("--difficulty", type=str.lower, choices=RATINGS[:-1], default=MEDIUM, help="of the ladders")
    add("--length", type=between(2, 20), default=4, metavar="N", help="of the ladders' words (4)")
    word_list(add)


def worksheet(args: Namespace) -> None:
    """Write puzzles to solve on paper, and their answer key as OUT-key.pdf."""
    from ..draw.sketch import require_letters
    from ..worksheet import Plan, write_worksheets

    if args.out.suffix.lower() != ".pdf":
        raise Refusal(f"A worksheet's name must end in .pdf, not {args.out.name!r}.")
    if args.polygons == args.ladders == 0 and not args.hide:
        raise Refusal("A worksheet needs at least one polygon or one ladder.")
    hide, words = " ".join(args.hide).replace(",", " ").split(), own_words(args)
    deck = _hideable(args, words) if args.hide_from else []
    seed = random.randrange(100_000) if args.seed is None else args.seed
    polygons = (4 if deck else len(hide) or 4) if args.polygons is None else args.polygons
    plan = Plan(seed, hide, polygons, args.corners, args.ladders, args.difficulty, args.length)
    plan = plan._replace(words=words, deck=[w for w in deck if w not in map(str.lower, hide)])
    try:
        print(args.out, write_worksheets(args.out, plan, args.copies, args.paper, tell), sep="\n")
    except Refusal as refusal:
        require_letters("".join(sorted(words or ())))
        if words is None or len(words) > 1000:
            raise
        advice = "to hide a short list's words among the kit's, use --hide-from in place of --words"
        raise Refusal(f"{str(refusal)[:-1]}; {advice}.") from None
    tell(f"To make the same sheets again, use --seed {seed}.")


def _hideable(args: Namespace, words: frozenset[str] | None) -> list[str]:
    """The words of the --hide-from list that can be hidden. Says why each other one cannot."""
    listed = sorted(words_in(args.hide_from, args))
    reasons = {}
    for word in listed:
        try:
            make_polygon(word, args.corners, words=words)
        except Refusal as refusal:
            reasons[word] = refusal
    if len(reasons) == len(listed):
        raise Refusal(f"No word of {args.hide_from} can be hidden: {reasons[listed[0]]}")
    for word, reason in reasons.items():
        tell(f"Left out {word}: {reason}")
    return [word for word in listed if word not in reasons]
