"""Lesson 1: find the hidden word."""

from collections.abc import Callable
from os.path import commonprefix

from ..checking.exercise import Exercise, Failure, Trial, right_value
from ..draw.deferred import drawing
from ..examples import PENTAGON, SECOND_TRIANGLE, SQUARE
from ..polygon import Polygon, direction_name, solution, walks

NOT_A_WORD = (
    "That is one of the candidates, so you followed the rule. But it is not the hidden word. "
    "What other start corners and directions are there?"
)


def follows_a_walk(polygon: Polygon) -> Callable[[Trial], Failure | None]:
    """A judge that draws a wrong guess on the polygon, as far as some walk spells it."""

    def judge(trial: Trial) -> Failure | None:
        failure = right_value(trial)
        if failure is None or not isinstance(trial.value, str):
            return failure
        guess = trial.value.replace(" ", "").upper()
        best = max(walks(polygon), key=lambda each: len(commonprefix([each.word, guess])))
        k = len(commonprefix([best.word, guess]))
        way = f"start {best.start}, {direction_name(best.clockwise)}"
        if guess == best.word:
            failure, remark = failure._replace(symptom="candidate"), f"This is {way}."
        elif k == 0:
            remark = "No word of the polygon begins with your first letter."
        elif k < min(len(guess), len(best.word)):
            remark = f"Your word follows {way}, until position {k}. No walk has {guess[k]} there."
        else:
            remark = f"Every candidate has {len(best.word)} letters, and yours has {len(guess)}."
        theirs = best._replace(places=best.places[:k], word=guess)
        return failure._replace(remark=remark, picture=drawing("attempt", theirs, k))

    return judge


def hidden_word(
    name: str, lesson: int, polygon: Polygon, start: int, clockwise: bool, *hints: str
) -> Exercise:
    """The exercise of finding one polygon's word."""
    word = solution(polygon, start, clockwise)
    found = Exercise(name, word, hints=hints, judge=follows_a_walk(polygon), lesson=lesson)
    found.wrong("candidate-not-word", NOT_A_WORD, solution(polygon, start + 1, clockwise))
    return found


hidden_word(
    "triangle_word",
    1,
    SECOND_TRIANGLE,
    0,
    True,
    "Do just what the solved triangle does: start at the top and go clockwise.",
    "Take the first letter of FREELOADS, the second of TIMEPIECE, the third of NORMALIZE.",
    "After one lap you have FIR. Carry on with the fourth letter of FREELOADS, for three laps.",
)
hidden_word(
    "square_word",
    1,
    SQUARE,
    2,
    True,
    "Move the start slider one notch at a time, and read the center.",
    "This one goes clockwise, so there are only four walks to try.",
    "Start at the bottom corner.",
)
hidden_word(
    "pentagon_word",
    1,
    PENTAGON,
    3,
    False,
    "If no start corner gives a word, there is another slider.",
    "The answer is a name of two words, written without the space.",
    "Go counterclockwise, and start at the bottom left.",
)

WALK_COUNT = Exercise(
    "walk_count",
    14,
    lesson=1,
    hints=[
        "A walk is fixed by two choices. What are they?",
        "Count for the square first: how many settings do the first two sliders have together?",
        "Multiply the number of start corners by the number of directions.",
    ],
)
WALK_COUNT.wrong("one-direction", "That counts the start corners. What else can you choose?", 7)
WALK_COUNT.wrong("adds-choices", "Every start corner can go with either direction.", 9)
