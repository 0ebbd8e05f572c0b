"""What each `polykit` command does. Each imports only what it needs, so that it starts quickly."""

import random
import sys
from argparse import Namespace
from pathlib import Path

import polykit

from .ladder import rating
from .polygon import direction_name, typed_polygon, walk, walks
from .wordgraph import WordGraph
from .words import is_real, load_words, normalize

LESSON_FOLDER = "my-lessons"


def tell(text: str) -> None:
    """Say something that is not a result."""
    print(text, file=sys.stderr)


def lab(args: Namespace) -> None:
    """Copy the lessons to DIR (default: my-lessons) and open them in JupyterLab."""
    from .classroom.handout import copy_lessons, open_lab, split_lab_options

    words, options = split_lab_options(args.rest)
    if len(words) > 1:
        raise ValueError(f"The lessons go in one folder, but {len(words)} are named.")
    folder = Path(words[0] if words else LESSON_FOLDER)
    _tell_copied(copy_lessons(folder, args.with_solutions), folder)
    if not args.copy_only:
        open_lab(folder, options)


def polygon(args: Namespace) -> None:
    """List a polygon's candidates, and mark the real words."""
    words = typed_polygon(" ".join(args.corners))
    way = False if args.counterclockwise else None
    every = walks(words, way) if args.start is None else [walk(words, args.start, way is None)]
    if args.picture and args.start is None:
        polykit.draw.candidates(words, way, real=is_real).save(args.picture)
    elif args.picture:
        polykit.draw.solved(words, args.start, way is None).save(args.picture)
    for each in every:
        about = f"start {each.start}, {direction_name(each.clockwise)}"
        line = each.word if args.start is not None else f"{each.word}  {about}"
        print(line + "  (a real word)" * is_real(each.word))
    if not any(is_real(each.word) for each in every):
        tell(
            "No candidate here is a word in the dictionary. A name or a phrase may still be hidden."
        )


def ladder(args: Namespace) -> None:
    """Find a shortest word ladder."""
    graph = WordGraph(_own_words(args))
    a, b = normalize(args.first), normalize(args.last)
    best = graph.shortest(a, b)
    if args.picture:
        draw = polykit.draw
        picture = draw.ladder(best) if best and not args.all else draw.layers(a, b, graph)
        picture.save(args.picture)
    if not best:
        print(graph.why_impossible(a, b))
        return
    for words in graph.all_shortest(a, b) if args.all else [best]:
        print(" -> ".join(words))
    ways = graph.count_shortest(a, b)
    tell(f"Moves: {len(best) - 1}. Rating: {rating(best)}. Shortest ladders: {ways:,}.")


def worksheet(args: Namespace) -> None:
    """Write puzzles to solve on paper, and their answer key as OUT-key.pdf."""
    from .classroom.worksheet import Plan, write_worksheets

    hide = " ".join(args.hide).replace(",", " ").split()
    plan = Plan(
        seed=random.randrange(100_000) if args.seed is None else args.seed,
        hide=hide,
        polygons=(len(hide) or 4) if args.polygons is None else args.polygons,
        corners=args.corners,
        ladders=args.ladders,
        difficulty=args.difficulty,
        length=args.length,
        words=_own_words(args),
    )
    key = write_worksheets(args.out, plan, args.copies, args.paper)
    print(args.out, key, sep="\n")
    tell(f"To make the same sheets again, use --seed {plan.seed}.")


def grade(args: Namespace) -> None:
    """Grade a folder or zip of submissions."""
    from .classroom.grade import grade

    results = grade(args.submissions, args.out, args.only, args.exercises, args.timeout)
    print(args.out / "grades.csv", args.out / "class.html", sep="\n")
    if not any(result.present or args.only for result in results):
        tell("No submission holds an answer under the name of an exercise.")


def export(args: Namespace) -> None:
    """Write the lessons as an nbgrader course."""
    from .classroom.nbgrader import export

    _tell_copied(export(args.folder), args.folder)


def _own_words(args: Namespace) -> frozenset[str] | None:
    if args.list is None:
        return None
    return frozenset(load_words(args.list, column=args.column))


def _tell_copied(outcomes: dict[str, str], folder: Path) -> None:
    for name, outcome in outcomes.items():
        if outcome == "kept":
            tell(f"Kept your {name}. For a fresh copy, rename it and run this again.")
    tell(f"New files in {folder}: {list(outcomes.values()).count('new')} of {len(outcomes)}.")
