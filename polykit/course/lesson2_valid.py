"""Lesson 2: valid polygons."""

import random
from collections.abc import Callable
from string import ascii_uppercase
from typing import Any

from ..checking.exercise import Exercise, Failure, Stages, Trial, call, same_as_model
from ..draw.deferred import drawing
from ..polygon import ispolygon
from ..running.values import literal
from .samples import lettered, random_polygons

LINEUP: dict[str, Any] = {
    "A": ["CAT", "DOG", "EMU"],
    "B": "CAT,DOG,EMU",
    "C": ("X", "Y", "Z"),
    "D": ["CAT", "DOG"],
    "E": ["CAT", "D0G", "EMU"],
    "F": ["ÉTÉ", "CRU", "BLÉ", "CRU"],
    "G": ["CAT", "HORSE", "EMU"],
    "H": {"CAT", "DOG", "EMU"},
}


def sorted_right(trial: Trial) -> Failure | None:
    """Judge the labels, and draw the first that is on the wrong side."""
    got = literal(trial.value)
    if not isinstance(trial.value, str | list | tuple | set):
        return Failure("type", got, 'a string of labels, such as "BD"')
    labels = {char for char in "".join(map(str, trial.value)).upper() if char.isalnum()}
    if strays := labels - LINEUP.keys():
        return Failure("stray", got, "", f"The labels run from A to H, so {min(strays)} is none.")
    for label, thing in LINEUP.items():
        if (label in labels) != ispolygon(thing):
            remark = f"Look at {label} again."
            return Failure(label, got, "", remark, picture=drawing("fault", thing))
    return None


Exercise(
    "valid_ones",
    "ACF",
    judge=sorted_right,
    lesson=2,
    hints=[
        "Take one line at a time, and hold it against the four rules in order.",
        "Look at the brackets: square and round ones are fine. And look closely at each O.",
        "Three are valid. No rule forbids short words, accents or a repeated word.",
    ],
)

TRAP = (
    '`"A1".isupper()` is True: that method passes over whatever has no case. '
    "What happens when you ask it about one character at a time?"
)
LENIENT = str.isupper, lambda word: word.isupper() and word.isalnum()
CASELESS = (
    "中 is a letter, but it is not uppercase: it has no case at all. `isalpha` and `isupper` "
    "on the whole word both let it by. What if you ask about each character?"
)
A_TO_Z = "É is an uppercase letter too. Python knows that, if you let it judge the character."
EMPTY = "An empty word has no bad letter in it, so a test of every letter lets it through."
NO_CASE = (
    "Lowercase letters get through. Does your code test the case, and does it call the method? "
    "Without its parentheses, `letter.isupper` always counts as true."
)
FIRST_LETTER = "Only the first letter seems to be tested. Every character has to pass."
TYPE_LAST = (
    "Your code uses the value before it knows what kind of value it is. `len`, loops and "
    "indexing all raise an error on a number. Which test has to come first?"
)


def is_word(text: object) -> bool:
    """The model for `is_word`."""
    return ispolygon([text] * 3)


IS_WORD = Exercise(
    "is_word",
    is_word,
    lambda: {
        "accepts uppercase words": [call("A"), call("CAT"), call(ascii_uppercase)],
        "accepts accented capitals": [call("É"), call("ÉTÉ")],
        "rejects lowercase letters": [call(w) for w in ("a", "Ab", "aB", "AbC", "ABé")],
        "rejects digits, spaces and signs": [call(w) for w in ("A1", "A-", "A B", "1A", "A\n")],
        "rejects letters that have no case": [call("A中"), call("中"), call("1")],
        "rejects the empty string": [call("")],
        "rejects what is not a string": [call(5), call(None), call(["A"]), call(b"A")],
        "handles random words": [
            call(word)
            for p in random_polygons(random.Random(1), 15)
            for word in (p[0], p[1] + "?" + p[2])
        ],
    },
    lesson=2,
    hints=[
        "There are three things to test. One of them makes the other two safe to ask.",
        "`isinstance(text, str)` comes first. Remember that `all` of nothing is True.",
        "Join three tests with `and`: it is a string, it is not empty, and `all` its "
        "characters are uppercase.",
    ],
)
IS_WORD.wrong("only-a-to-z", A_TO_Z, lambda t: is_word(t) and t.isascii())
IS_WORD.wrong("case-ignored", NO_CASE, lambda t: True)
IS_WORD.wrong("first-letter-only", FIRST_LETTER, lambda t: t[0].isupper())
IS_WORD.wrong("non-letters-accepted", TRAP, *LENIENT)
IS_WORD.wrong("caseless-letter", CASELESS, lambda t: t.isupper() and t.isalpha())
IS_WORD.wrong("empty-word-accepted", EMPTY, lambda t: t == "" or is_word(t))
IS_WORD.wrong("length-before-type", TYPE_LAST, lambda t: len(t) > 0 and all(c.isupper() for c in t))

SAME_LENGTH = Exercise(
    "same_length",
    lambda words: len({len(word) for word in words}) == 1,
    lambda: {
        "accepts words of one length": [call(p) for p in (["A", "B"], ["AB"], lettered(4, 3))],
        "spots an odd one out, wherever it is": [call(p) for p in _odd_lengths()],
        "handles random lists": [
            call(words)
            for p in random_polygons(random.Random(2), 15)
            for words in (p, [*p[:2], p[2] + "S", *p[3:]])
        ],
    },
    lesson=2,
    hints=[
        "If all the words have one length, they all have the length of the first.",
        "`len(words[0])` is the length to compare each word with.",
        "Use `all(... for word in words)`, with a comparison of two lengths in place of the dots.",
    ],
)
SOME_LENGTHS = (
    "Only some of the words are measured. Does your code decide before it has seen them all, "
    "or forget an earlier word's result?"
)
SAME_LENGTH.wrong(
    "some-lengths-only",
    SOME_LENGTHS,
    lambda w: len(w[0]) == len(w[-1]),
    lambda w: len(w[0]) == len(w[1 % len(w)]),
    lambda w: True,
)


def _odd_lengths() -> list[list[str]]:
    longer = [["A", "B", "C", "D"] for _ in range(4)]
    for corner, words in enumerate(longer):
        words[corner] += "X"
    return [["A", "B", "CD"], ["AB", "C", "DE"], *longer, ["AB", "C", "DEF"]]


def _stages() -> Stages:
    rng = random.Random(3)
    mixed: list[Any] = []
    for p in random_polygons(rng):
        spoiled: list[Any] = list(p)
        k = rng.randrange(len(p))
        spoiled[k] = rng.choice([p[k][:-1] + rng.choice("a1 -é中"), p[k] + "S", len(p), None])
        mixed += [p, rng.choice([list, tuple])(spoiled)]
    stages: dict[str, list[Any]] = {
        "accepts a list of uppercase words": [lettered(3, 3), lettered(4, 2), lettered(5, 5)],
        "accepts one-letter words": [["A", "B", "C"]],
        "accepts a repeated word": [["AB", "AB", "AB"], ["AB", "CD", "AB"]],
        "accepts a tuple": [("A", "B", "C"), tuple(lettered(4, 3))],
        "accepts accented capitals": [["É", "B", "C"], ["ÉTÉ", "ÜBE", "AÑO"]],
        "rejects fewer than three words": [["AB", "CD"], ["AB"], ("A", "B")],
        "rejects an empty list": [[], ()],
        "rejects words of different lengths": _odd_lengths(),
        "rejects lowercase words": [list(p) for p in ("aBC", "AbC", "ABc", "abc", "ABCd")],
        "rejects one lowercase letter": [[w, w, w] for w in ("Ab", "aB", "AbC")],
        "rejects digits, spaces and signs": [[w, w, w] for w in ("A-", "A1", "1A", "A B", "A\n")],
        "rejects letters that have no case": [["A中", "A中", "A中"]],
        "rejects words with no letter at all": [["1", "2", "3"], ["中", "中", "中"]],
        "rejects empty words": [["", "", ""]],
        "rejects a single string": ["ABC", "AB,CD,EF"],
        "rejects a set or a dict": [{"A", "B", "C"}, {"A": 1, "B": 2, "C": 3}],
        "rejects a number or None, without an error": [5, None, 2.5],
        "rejects a number among the words": [["A", "B", 3], [1, "B", "C"], ("A", 2.833, "C")],
        "rejects other things among the words": [
            [["A"], ["B"], ["C"]],
            ["A", None, "C"],
            [b"A"] * 3,
        ],
        "handles random polygons, whole and spoiled": mixed,
    }
    return {title: [call(p) for p in things] for title, things in stages.items()}


def _judge(trial: Trial) -> Failure | None:
    failure = same_as_model(trial)
    return failure and failure._replace(picture=drawing("fault", trial.case.args[0]))


ISPOLYGON = Exercise(
    "ispolygon",
    ispolygon,
    _stages,
    judge=_judge,
    lesson=2,
    uses=["is_word", "same_length"],
    hints=[
        "Take the four rules in order, and return False as soon as one is broken.",
        "Test the type with `isinstance(p, (list, tuple))` before anything else. Measure the "
        "words only once you know that they are strings.",
        "Not a list or tuple: False. Fewer than 3: False. Not `all` of them pass `is_word`: "
        "False. What is left is for `same_length` to decide.",
    ],
)


def _with_words(test: Callable[[Any], object]) -> Callable[[Any], bool]:
    """An `ispolygon` that is right, but for its test of each word."""
    return lambda p: _with_letters(lambda words: all(map(test, words)))(p)


def _with_letters(test: Callable[[Any], object]) -> Callable[[Any], bool]:
    """An `ispolygon` that is right, but for its test of the letters."""
    return lambda p: (
        isinstance(p, list | tuple)
        and bool(len(p) >= 3 and test(p))
        and len({len(word) for word in p}) == 1
    )


def _with_lengths(test: Callable[[list[int]], bool]) -> Callable[[Any], bool]:
    """An `ispolygon` that is right, but for its test of the lengths."""
    return lambda p: len(p) >= 3 and all(map(is_word, p)) and test([len(word) for word in p])


wrong = ISPOLYGON.wrong
wrong(
    "triangle-rejected",
    "A triangle is a polygon. Is three words enough for your comparison?",
    lambda p: ispolygon(p) and len(p) > 3,
)
wrong(
    "triangles-only",
    "Three words is the least that a polygon has, not the only size.",
    lambda p: ispolygon(p) and len(p) == 3,
)
wrong(
    "short-words-rejected",
    "There must be three words, but a word needs only one letter.",
    lambda p: ispolygon(p) and len(p[0]) > 1,
)
wrong(
    "repeats-rejected",
    "No rule says that the words have to differ.",
    lambda p: ispolygon(p) and len(set(p)) == len(p),
)
wrong(
    "tuple-rejected",
    "A tuple of words is as good as a list. `isinstance` can test for both at once.",
    lambda p: ispolygon(p) and isinstance(p, list),
)
wrong("only-a-to-z", A_TO_Z, lambda p: ispolygon(p) and "".join(p).isascii())
wrong(
    "too-few-accepted",
    "Two corners make a line, not a polygon. Where does your code count the words?",
    lambda p: ispolygon(p * 3),
    lambda p: len(p) >= 2 and ispolygon(p * 3),
)
wrong(
    "lengths-ignored",
    "Words of different lengths get through. Is every word's length compared with another's?",
    _with_lengths(lambda n: True),
)
wrong(
    "some-lengths-only",
    SOME_LENGTHS,
    _with_lengths(lambda n: n[0] == n[1]),
    _with_lengths(lambda n: n[0] == n[-1]),
    _with_lengths(lambda n: n[-2] == n[-1]),
    _with_lengths(lambda n: n[0] == n[1] == n[2]),
    _with_lengths(lambda n: len(set(n[:-1])) == 1),
    _with_lengths(lambda n: len(set(n[1:])) == 1),
)
wrong(
    "case-ignored",
    NO_CASE,
    _with_words(lambda w: True),
)
wrong(
    "some-words-only",
    "Only some of the words are tested. A `return True` inside a loop ends it on the first "
    "round, and a flag that is set on every round remembers only the last.",
    _with_letters(lambda p: is_word(p[0])),
    _with_letters(lambda p: is_word(p[-1])),
    _with_letters(lambda p: all(map(is_word, p[1:]))),
    _with_letters(lambda p: all(map(is_word, p[:-1]))),
)
wrong(
    "any-for-all",
    "One good word or letter seems to be enough for your code. The rule is about all of them.",
    _with_letters(lambda p: any(map(is_word, p))),
    _with_words(lambda w: any(map(is_word, w))),
)
wrong("first-letter-only", FIRST_LETTER, _with_words(lambda w: w[0].isupper()))
wrong("non-letters-accepted", TRAP, *map(_with_words, LENIENT))
wrong("caseless-letter", CASELESS, _with_words(lambda w: w.isupper() and w.isalpha()))
wrong("empty-word-accepted", EMPTY, _with_words(lambda w: w == "" or is_word(w)))
wrong(
    "string-accepted",
    'A string has a length and can be looped over, so "ABC" acts like three one-letter words. '
    "Does your code ask what type it was given?",
    lambda p: ispolygon(list(p)),
)
wrong(
    "any-container-accepted",
    "The corners have an order, and only a list or a tuple will do. "
    "Test for the two types that are allowed, not for some that are not.",
    lambda p: not isinstance(p, str) and ispolygon(list(p)),
    lambda p: ispolygon(list(p) if isinstance(p, set) else p),
)
wrong("length-before-type", TYPE_LAST, lambda p: len(p) >= 3 and ispolygon(p))
wrong(
    "words-assumed-strings",
    "Your code treats each item as a string before it knows that it is one. "
    "Which test has to come before `len`, a loop or `isupper`?",
    _with_words(lambda w: len(w) and is_word(w)),
    _with_words(lambda w: w.isalpha() and is_word(w)),
    _with_letters(lambda p: len(p[0]) and all(map(is_word, p))),
    _with_letters(lambda p: len(p[0]) and all(w.isalpha() and is_word(w) for w in p)),
)
