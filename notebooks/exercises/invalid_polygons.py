"""What `solution` and `solutions` share: they must refuse an invalid polygon."""

from collections.abc import Callable
from typing import Any

from polykit.polygon import ispolygon
from polytutor.checking.exercise import Case, Exercise, call

from .signs import asserts_a_tuple

EMPTY_WORDS = "refuses empty words"  # an optional stage, since the assignment is silent on them


def refusals() -> dict[str, list[Case]]:
    """The stages for a function that must raise on an invalid polygon."""
    wrong_words = [["A", "B"], ["a", "b", "c"], ["A", "B", "CD"], ["A", "B", "1"], "ABC"]
    no_words: list[Any] = [[], 5, None, [1, 2, 3], {"A", "B", "C"}]
    return {
        "refuses too few words, bad words and a lone string": [
            call(thing) for thing in wrong_words
        ],
        "refuses what is not even a list of words": [call(thing) for thing in no_words],
        EMPTY_WORDS: [call(["", "", ""])],
    }


def add_refusal_mistakes(exercise: Exercise, unchecked: Callable[..., object]) -> None:
    """Record the ways in which a function can fail to refuse an invalid polygon.

    `unchecked` gives a result for a polygon without asking whether it is valid.
    """

    def refusing(react: Callable[[Any], object]) -> Callable[..., object]:
        """An answer that is right about a valid polygon, and hands any other to `react`."""

        def answer(polygon: Any, *args: Any, **keywords: Any) -> object:
            if ispolygon(polygon):
                return exercise.model(polygon, *args, **keywords)
            return react(polygon)

        return answer

    def fail(error: Exception) -> None:
        raise error

    exercise.wrong(
        "no-validation",
        "An invalid polygon gets an answer. It should stop your function with an error.",
        refusing(unchecked),
    )
    exercise.wrong(
        "no-validation",
        "With parentheses round both its parts, an assertion tests a tuple, which is always true.",
        refusing(unchecked),
        only_if=asserts_a_tuple,
    )
    exercise.wrong(
        "partial-validation",
        "Only some invalid polygons are refused. There is a function that knows all the rules.",
        refusing(lambda p: unchecked(p) if len(p) > 2 else exercise.model(p)),
    )
    exercise.wrong(
        "returns-instead-of-raising",
        "An invalid polygon should stop your function with an error. Which statement does that?",
        refusing(lambda p: None),
    )
    exercise.wrong(
        "wrong-assertion-text",
        "The kind of error is right. Its message has to match, letter for letter.",
        refusing(lambda p: fail(AssertionError())),
    )
    exercise.wrong(
        "wrong-exception",
        "The exercise asks for an AssertionError. Which statement raises that kind?",
        refusing(lambda p: fail(ValueError())),
        refusing(lambda p: fail(TypeError())),
        refusing(lambda p: fail(Exception())),
    )
    exercise.wrong(
        "validates-too-late",
        "Another error comes before the AssertionError. Nothing can safely be done with the "
        "polygon until it is known to be one.",
        refusing(lambda p: (len(p), exercise.model(p))),
        refusing(lambda p: (len(p[0]), exercise.model(p))),
    )
