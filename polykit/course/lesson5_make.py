"""Lesson 5: make a puzzle."""

import random

from ..checking.exercise import Exercise, Failure, Stages, Trial, call
from ..draw.deferred import drawing
from ..polygon import find_fault, solution, solutions
from ..running.values import literal
from ..words import is_real
from .samples import lettered, random_polygons


def pattern(answer: str, n: int, corner: int) -> str:
    """The model for `pattern`."""
    return "".join(letter if i % n == corner else "?" for i, letter in enumerate(answer))


def fits(word: str, wanted: str) -> bool:
    """The model for `fits`."""
    return len(word) == len(wanted) and all(
        w in ("?", x) for x, w in zip(word, wanted, strict=True)
    )


def is_fair(polygon: list[str], answer: str, dictionary: set[str]) -> bool:
    """The model for `is_fair`."""
    found = solutions(polygon)
    return answer in found and not any(word.lower() in dictionary for word in found - {answer})


PATTERN = Exercise(
    "pattern",
    pattern,
    lambda: {
        "keeps the letter of the first lap": [call("CAT", 3, corner) for corner in range(3)],
        "keeps those of later laps": [call("SNOW", 3, 0), call("BLANKET", 3, 1), call("AB", 3, 2)],
        "handles repeated letters": [call("TOOT", 3, 1), call("BANANA", 4, 1)],
        "handles random answers": [
            call(p[0], len(p), k % len(p)) for k, p in enumerate(random_polygons(random.Random(9)))
        ],
    },
    lesson=5,
    hints=[
        "Go through the positions of the answer. Each gives one character of the pattern.",
        "In lesson 3, a walk from the top took position `i` from corner `i % n`.",
        "For each position, add the answer's letter if `position % n` is this corner, else `?`.",
    ],
)
PATTERN.wrong(
    "no-wrap",
    "The walk comes by this corner again on every lap.",
    lambda answer, n, corner: pattern(answer, len(answer) + n, corner),
)
PATTERN.wrong(
    "position-by-letter",
    "`index` finds the first place of a letter, which need not be the place that you are at.",
    lambda answer, n, corner: "".join(x if answer.index(x) % n == corner else "?" for x in answer),
)

FITS = Exercise(
    "fits",
    fits,
    lambda: {
        "accepts a word that fits": [call("CAT", p) for p in ("CAT", "C??", "?A?", "???")],
        "rejects a wrong letter": [call("CAT", p) for p in ("B??", "??B", "C?B", "T?C", "?O?")],
        "rejects another length": [call("CATS", "C??"), call("CA", "C??"), call("CA", "C?T")],
        "handles random words": [
            call(word, pattern(p[0], 3, k % 3))
            for k, p in enumerate(random_polygons(random.Random(10), 15))
            for word in p[:2]
        ],
    },
    lesson=5,
    hints=[
        "Compare the lengths first. Then compare position by position.",
        "A position is fine when the pattern has `?` there, or the same letter as the word.",
        "Return False at the first position that is not fine, and True only after the loop.",
    ],
)
FITS.wrong(
    "returns-early",
    "The first position decides everything. Is a `return True` inside the loop?",
    lambda word, wanted: fits(word[0], wanted[0]),
)
FITS.wrong(
    "lengths-ignored",
    "A word fits only if it is exactly as long as the pattern.",
    lambda word, wanted: fits(word[: len(wanted)], wanted[: len(word)]),
    lambda word, wanted: all(w in ("?", word[i]) for i, w in enumerate(wanted)),
    lambda word, wanted: all(w == "?" or w == word[i] for i, w in enumerate(wanted)),
    lambda word, wanted: all(wanted[i] in ("?", x) for i, x in enumerate(word)),
)


def _fair_stages() -> Stages:
    p = lettered(3, 3)
    rng = random.Random(11)
    return {
        "accepts a puzzle with no second real word": [
            call(p, "AEI", {"aei"}),
            call(p, "DHC", {"dhc"}),
            call(p, "AEI", {"cat"}),
        ],
        "accepts a counterclockwise answer": [call(p, "AHF", {"ahf"})],
        "rejects a second real word": [call(p, "AEI", {"aei", "dhc"}), call(p, "AEI", {"gbf"})],
        "rejects one in the other direction": [call(p, "AEI", {"aei", "ahf"})],
        "rejects an answer that no walk spells": [call(p, "CAT", {"cat"}), call(p, "CAT", set())],
        "handles random puzzles": [
            call(q, solution(q, 1), {solution(q, rng.randint(0, 2), rng.random() < 0.7).lower()})
            for q in random_polygons(rng)
        ],
    }


IS_FAIR = Exercise(
    "is_fair",
    is_fair,
    _fair_stages,
    lesson=5,
    uses=["solutions", "real_ones"],
    hints=[
        "`solutions(polygon)` is everything that a player could find.",
        "Two things must hold: one about the answer, and one about all the other candidates.",
        "If the answer is not among the candidates, return False. Return False too if another "
        "candidate, in lowercase, is in the dictionary. Otherwise the puzzle is fair.",
    ],
)
IS_FAIR.wrong(
    "answer-is-own-rival",
    "A fair puzzle is turned down. Is the answer itself counted as a second real word?",
    lambda p, answer, d: not any(word.lower() in d for word in solutions(p)),
)
IS_FAIR.wrong(
    "answer-must-be-real",
    "The answer may be a name, so it need not be in the dictionary.",
    lambda p, answer, d: is_fair(p, answer, d) and answer.lower() in d,
)
IS_FAIR.wrong(
    "rival-missed",
    "Another real word slips by. Is every other candidate looked up, and in lowercase?",
    lambda p, answer, d: answer in solutions(p),
)
IS_FAIR.wrong(
    "answer-not-checked",
    "No rival is not enough: some walk has to spell the answer.",
    lambda p, answer, d: not any(word.lower() in d for word in solutions(p) - {answer}),
)


def _own_puzzle(trial: Trial) -> Failure | None:
    got = literal(trial.value)
    match trial.value:
        case [polygon, str(answer)]:
            answer = answer.upper()
        case _:
            return Failure("type", got, 'a pair: (["WORD", "WORD", "WORD"], "ANSWER")')
    if fault := find_fault(polygon):
        return Failure("invalid", got, "", fault.message)
    rivals = sorted(word for word in solutions(polygon) - {answer} if is_real(word))
    unknown = [word for word in polygon if not is_real(word)]
    for problem, remark in [
        (answer not in solutions(polygon), f"No walk spells {literal(answer)}."),
        (answer in polygon, "The answer stands on a corner, in plain sight."),
        (len(set(polygon)) < len(polygon), "Use a different word on each corner."),
        (unknown, f"Not in the dictionary: {', '.join(unknown)}."),
        (rivals, f"A player could also find {', '.join(rivals)}. Swap one of your words."),
    ]:
        if problem:
            notes = dict.fromkeys(rivals, "a second real word")
            return Failure(
                remark,
                got,
                "",
                remark,
                picture=drawing("candidates", polygon, notes=notes),
            )
    return None


Exercise(
    "my_puzzle",
    (["DISEASES", "RENUMBER", "SOCIABLE"], "DECEMBER"),
    judge=_own_puzzle,
    lesson=5,
    hints=[
        "Set `secret` and `n` in the cell above, and run it to see what fits on each corner.",
        "If a corner has no words, try more corners. Each then has fewer letters to match.",
        "Take one word for each corner, in order, and put the list and your word in a pair.",
    ],
)
