"""What `solution` and `solutions` share: they must refuse an invalid polygon."""

from collections.abc import Callable
from typing import Any

from ..checking.exercise import Case, Exercise, call
from ..polygon import ispolygon


def refusals() -> dict[str, list[Case]]:
    """The stages for a function that must raise on an invalid polygon."""
    wrong_words = ["A", "B"], ["a", "b", "c"], ["A", "B", "CD"], ["A", "B", "1"], "ABC"
    return {
        "refuses an invalid polygon": [call(p) for p in wrong_words],
        "refuses what is not even a list of words": [
            call(p) for p in ([], 5, None, [1, 2, 3], {"A", "B", "C"}, ["", "", ""])
        ],
    }


def refusal_mistakes(each: Exercise, unchecked: Callable[..., object]) -> None:
    """Record the ways in which a function can fail to refuse an invalid polygon."""

    def refusing(react: Callable[[Any], object]) -> Callable[..., object]:
        return lambda p, *args, **kw: each.model(p, *args, **kw) if ispolygon(p) else react(p)

    def fail(error: Exception) -> None:
        raise error

    each.wrong(
        "no-validation",
        "An invalid polygon gets an answer. Do you assert the result of calling `ispolygon`? "
        "An assertion with parentheses round both its parts is always true.",
        refusing(unchecked),
    )
    each.wrong(
        "partial-validation",
        "Only some invalid polygons are refused. There is a function that knows all the rules.",
        refusing(lambda p: unchecked(p) if len(p) > 2 else each.model(p)),
    )
    each.wrong(
        "returns-instead-of-raising",
        "Your code notices the invalid polygon, but returns as if all were well. "
        "Which statement stops with an AssertionError?",
        refusing(lambda p: None),
    )
    each.wrong(
        "wrong-assertion-text",
        "The kind of error is right. Its message has to match, letter for letter.",
        refusing(lambda p: fail(AssertionError())),
    )
    each.wrong(
        "wrong-exception",
        "The exercise asks for an AssertionError. Which statement raises that kind?",
        *(refusing(lambda p, e=e: fail(e)) for e in (ValueError(), TypeError(), Exception())),  # type: ignore[misc]
    )
    each.wrong(
        "validates-too-late",
        "Your code looks inside the polygon before it asserts that there is one.",
        refusing(lambda p: (len(p), each.model(p))),
        refusing(lambda p: (len(p[0]), each.model(p))),
    )
