"""Lesson 2: valid polygons."""

import random
from collections.abc import Callable
from string import ascii_uppercase
from typing import Any

from polykit.draw.deferred import drawing
from polykit.polygon import ispolygon
from polytutor.checking.exercise import Exercise, Failure, Stages, Trial, call, same_as_model
from polytutor.running.values import literal

from .define import Mistakes, add_mistakes
from .fault_hunt import FaultHunt
from .samples import POLYGONS, lettered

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
    labels = set(filter(str.isalnum, "".join(map(str, trial.value)).upper().replace(" AND ", "")))
    if strays := labels - LINEUP.keys():
        return Failure("stray", got, "", f"Give only labels, A to H. You also have {min(strays)}.")
    for label, thing in LINEUP.items():
        if (label in labels) != ispolygon(thing):
            remark = f"Look at {label} again."
            return Failure(label, got, "", remark, picture=drawing("fault", thing))
    return None


Exercise("valid_ones", "ACF", judge=sorted_right, lesson=2).hints = [
    "Take one line at a time, and hold it against the four rules in order.",
    "Look at the brackets: square and round ones are fine. And look closely at each O.",
    "Three are valid. No rule forbids short words, accents or a repeated word.",
]

NUMERALS = "rejects signs that only look like capitals"
# The assignment is silent on these two. The lesson's rule is not, so `is_word` needs them.
CASELESS, EMPTY = "rejects letters that have no case", "rejects empty words"
BAD_WORDS = {
    "rejects one lowercase letter": ["a", "Ab", "aB", "AbC", "ABé"],
    "rejects digits, spaces and signs": ["A-", "A1", "1A", "A B", "A\n"],
    "rejects digits alone": ["1", "42"],
    CASELESS: ["A中", "中"],
    EMPTY: [""],
    NUMERALS: ["Ⅳ", "AⒷ"],
}
ODD_LENGTHS = [
    words.split()
    for words in ("A B CD", "AB C DE", "AX B C D", "A BX C D", "A B CX D", "A B C DX", "AB C DEF")
]


def is_word(text: object) -> bool:
    """The model for `is_word`."""
    return ispolygon([text] * 3)


def same_length(words: list[str]) -> bool:
    """The model for `same_length`."""
    return len({len(word) for word in words}) == 1


def _each_alone(stages: dict[str, list[Any]]) -> Stages:
    return {title: [call(thing) for thing in things] for title, things in stages.items()}


WORDS: dict[str, list[Any]] = {
    "accepts uppercase words": ["A", "CAT", ascii_uppercase],
    "accepts accented capitals": ["É", "ÉTÉ"],
    **BAD_WORDS,
    "rejects what is not a string": [5, None, ["A"], b"A"],
    "handles random words": [w for p in POLYGONS[::3] for w in (p[0], p[0].lower(), "?".join(p))],
}
IS_WORD = Exercise("is_word", is_word, _each_alone(WORDS), lesson=2, optional=[NUMERALS])
IS_WORD.hints = [
    "There are three things to test. One of them makes the other two safe to ask.",
    "`isinstance(text, str)` comes first. An empty string has no bad character, yet is no word.",
    "Return False if it is not a string, or is empty, or has a character that fails `isalpha` "
    "or `isupper`. Return True only after all that.",
]

LENGTHS = {
    "accepts words of one length": [["A", "B"], ["AB"], lettered(4, 3)],
    "spots an odd one out, wherever it is": ODD_LENGTHS,
    "handles random lists": [w for p in POLYGONS[::2] for w in (p, [*p[:2], p[2] + "S", *p[3:]])],
}
SAME_LENGTH = Exercise("same_length", same_length, _each_alone(LENGTHS), lesson=2)
SAME_LENGTH.hints = [
    "If all the words have one length, they all have the length of the first.",
    "`len(words[0])` is the length to compare each word with.",
    "Loop over the words, and return False at one of another length. Return True after the loop.",
]


def _polygon_stages() -> Stages:
    rng = random.Random(3)
    mixed: list[Any] = []
    for p in POLYGONS:
        spoiled: list[Any] = list(p)
        k = rng.randrange(len(p))
        spoiled[k] = rng.choice([p[k][:-1] + rng.choice("a1 -é"), p[k] + "S", len(p), None])
        mixed += [p, rng.choice([list, tuple])(spoiled)]
    stages: dict[str, list[Any]] = {
        "accepts a list of uppercase words": [lettered(3, 3), lettered(4, 2), lettered(5, 5)],
        "accepts one-letter words": [["A", "B", "C"]],
        "accepts a repeated word": [["AB", "AB", "AB"], ["AB", "CD", "AB"]],
        "accepts a tuple": [("A", "B", "C"), tuple(lettered(4, 3))],
        "accepts accented capitals": [["É", "B", "C"], ["ÉTÉ", "ÜBE", "AÑO"]],
        "rejects fewer than three words": [["AB", "CD"], ["AB"], ("A", "B")],
        "rejects an empty list": [[], ()],
        "rejects words of different lengths": ODD_LENGTHS,
        "rejects lowercase words": [list(p) for p in ("aBC", "AbC", "ABc", "abc", "ABCd")],
        **{title: [[word] * 3 for word in words] for title, words in BAD_WORDS.items()},
        "rejects a single string": ["ABC", "AB,CD,EF"],
        "rejects a set or a dict": [{"A", "B", "C"}, {"A": 1, "B": 2, "C": 3}],
        "rejects a number or None, without an error": [5, None, 2.5],
        "rejects a number among the words": [["A", "B", 3], [1, "B", "C"], ("A", 2.833, "C")],
        "rejects other things among the words": [[["A"]] * 3, ["A", None, "C"], [b"A"] * 3],
        "handles random polygons, whole and spoiled": mixed,
    }
    return _each_alone(stages)


def _judge(trial: Trial) -> Failure | None:
    failure = same_as_model(trial)
    return failure and failure._replace(picture=drawing("fault", trial.case.args[0]))


ISPOLYGON = Exercise(
    "ispolygon",
    ispolygon,
    _polygon_stages,
    judge=_judge,
    lesson=2,
    uses=["is_word", "same_length"],
    optional=[CASELESS, EMPTY, NUMERALS],
)
ISPOLYGON.hints = [
    "Take the four rules in order, and return False as soon as one is broken.",
    "Test the type with `isinstance(p, (list, tuple))` before anything else. Measure the "
    "words only once you know that they are strings.",
    "Not a list or tuple: False. Fewer than 3: False. Not `all` of them pass `is_word`: "
    "False. What is left is for `same_length` to decide.",
]

Test = Callable[[Any], object]


def but(letters: Test = lambda p: all(map(is_word, p)), lengths: Test = same_length) -> Test:
    """An `ispolygon` that is right, but for its test of the letters or of the lengths."""
    return lambda p: bool(isinstance(p, list | tuple) and len(p) > 2 and letters(p) and lengths(p))


def every_word(test: Test) -> Test:
    """An `ispolygon` that is right, but for its test of each word."""
    return but(letters=lambda p: all(map(test, p)))


ANY = "One good word or letter is enough for your code here. The rule is about all of them."
WRONG_WORDS: Mistakes = {
    "only-a-to-z": (
        "É is an uppercase letter too. Python knows that, if you let it judge the character.",
        lambda word: is_word(word) and word.isascii(),
    ),
    "case-ignored": (
        "Lowercase letters get through. Does your code test the case, and does it call the method? "
        "Without its parentheses, `letter.isupper` always counts as true.",
        lambda word: True,
    ),
    "first-letter-only": (
        "A good first letter is enough for your code. Does it decide before it has seen them all?",
        lambda word: word[0].isupper(),
    ),
    "non-letters-accepted": (
        "Characters that are not letters get through. A digit is not lowercase, `upper` leaves it "
        'as it is, and `"A1".isupper()` is True. Is each character asked whether it is a letter?',
        lambda word: isinstance(word, str) and word.isupper(),
        lambda word: word.isupper() and word.isalnum(),
    ),
    "caseless-letter": (
        "中 is a letter with no case at all. `upper` leaves it as it is, and `isupper` on a whole "
        "word passes over it. What does `isupper` say of that character alone?",
        lambda word: isinstance(word, str) and word.isalpha() and word.isupper(),
        lambda word: isinstance(word, str) and word.isalpha() and word == word.upper(),
    ),
    "empty-word-accepted": (
        "An empty word has no bad letter in it, so a test of every letter lets it through.",
        lambda word: word == "" or is_word(word),
    ),
    "numeral-accepted": (
        "Ⅳ is a single character, a Roman numeral. `isupper` says True of it, and `isalpha` False.",
        lambda word: isinstance(word, str) and word != "" and all(map(str.isupper, word)),
    ),
    "any-for-all": (ANY, lambda word: any(map(is_word, word))),
}
add_mistakes(IS_WORD, WRONG_WORDS)
add_mistakes(ISPOLYGON, WRONG_WORDS, every_word)

TYPE_LAST = (
    "A value of the wrong type gives an error, and should give False. `len`, loops and "
    "`isupper` all raise one on a number. Which test has to come before them?"
)
IS_WORD.wrong("length-before-type", TYPE_LAST, lambda t: len(t) > 0 and is_word(t))
WRONG_POLYGONS: Mistakes = {
    "length-before-type": (TYPE_LAST, lambda p: len(p) >= 3 and ispolygon(p)),
    "words-assumed-strings": (
        TYPE_LAST,
        every_word(lambda w: len(w) and is_word(w)),
        every_word(lambda w: w.isalpha() and is_word(w)),
        but(letters=lambda p: len(p[0]) and all(map(is_word, p))),
        but(letters=lambda p: len(p[0]) and all(w.isalpha() and is_word(w) for w in p)),
    ),
    "triangle-rejected": ("Three words are enough for a polygon.", but(lambda p: len(p) > 3)),
    "triangles-only": ("A polygon may have more than three words.", but(lambda p: len(p) == 3)),
    "short-words-rejected": ("A word needs only one letter.", but(lambda p: len(p[0]) > 1)),
    "repeats-rejected": ("The words need not differ.", but(lambda p: len(set(p)) == len(p))),
    "tuple-rejected": (
        "A tuple of words is as good as a list. `isinstance` can test for both at once.",
        lambda p: ispolygon(p) and isinstance(p, list),
    ),
    "too-few-accepted": (
        "Two corners make a line, not a polygon. How many words does your code ask for?",
        lambda p: ispolygon(p * 3),
        lambda p: len(p) >= 2 and ispolygon(p * 3),
    ),
    "lengths-ignored": (
        "Words of different lengths get through. Is every word's length compared with another's?",
        but(lengths=lambda p: True),
    ),
    "any-for-all": (ANY, but(letters=lambda p: any(map(is_word, p)))),
    "some-words-only": (
        "A lowercase word gets through on some corners. A `return True` inside a loop ends it on "
        "the first round, and a flag that is set on every round remembers only the last.",
        but(letters=lambda p: is_word(p[0])),
        but(letters=lambda p: is_word(p[-1])),
        but(letters=lambda p: all(map(is_word, p[1:]))),
        but(letters=lambda p: all(map(is_word, p[:-1]))),
    ),
    "string-accepted": (
        'A string has a length and can be looped over, so "ABC" acts like three one-letter words. '
        "Does your code ask what type it was given?",
        lambda p: ispolygon(list(p) if isinstance(p, str) else p),
    ),
    "any-container-accepted": (
        "The corners have an order, and only a list or a tuple will do. Does your code test for "
        "just those two types?",
        lambda p: not isinstance(p, str) and ispolygon(list(p)),
        lambda p: ispolygon(list(p) if isinstance(p, set) else p),
    ),
}
add_mistakes(ISPOLYGON, WRONG_POLYGONS)

SOME_LENGTHS = (
    "An odd length gets through. Does your code decide before it has seen every word, "
    "or forget an earlier word's result?"
)
PART_OF_THE_WORDS: list[Test] = [
    lambda words: same_length(words[:3]),
    lambda words: same_length(words[:2]),
    lambda words: same_length(words[-2:]),
    lambda words: same_length([words[0], words[-1]]),
    lambda words: same_length(words[:-1] or words),
    lambda words: same_length(words[1:] or words),
]
SAME_LENGTH.wrong("some-lengths-only", SOME_LENGTHS, lambda words: True, *PART_OF_THE_WORDS)
ISPOLYGON.wrong("some-lengths-only", SOME_LENGTHS, *(but(lengths=t) for t in PART_OF_THE_WORDS))

HUNT = FaultHunt(
    "polygon_tests",
    ISPOLYGON,
    {
        "tuple-rejected": "It turns down some valid polygons. Read rule 1 again.",
        "non-letters-accepted": "It falls into this lesson's trap. Keep every other rule.",
        "some-lengths-only": "It is right about every triangle, and every valid polygon.",
        "string-accepted": "It is right about every list and every tuple.",
    },
    call,
    model=[("A", "B", "C"), ["A1", "B1", "C1"], ["A", "B", "C", "DD"], "ABC"],
    hints=[
        "Let a test break one rule at most. If it breaks two, a function need only notice one.",
        "A valid polygon is a test too. So is something that is no list at all.",
        "Try a tuple; a digit beside a capital; a square with an odd last word; a lone string.",
    ],
)

PINS: dict[str, list[Any]] = {
    "accepts four digits": ["1234", "0000", "5678", "9090"],
    "rejects another length": ["123", "12345", "1234\n", ""],
    "rejects other characters": ["A234", "12 4", "123x", "-123", "1.50"],
    "rejects what is not a string": [1234, None, ["1", "2", "3", "4"]],
    "accepts only the digits 0 to 9": ["123²", "①234"],
}


def is_pin(code: object) -> bool:
    """The model for `is_pin`."""
    return isinstance(code, str) and len(code) == 4 and code.isascii() and code.isdigit()


Exercise("is_pin", is_pin, _each_alone(PINS), lesson=2, extra=True).hints = [
    "The plan is that of `is_word`: first the type, then the length, then every character.",
    "Return False at the first test that fails, and True only after the loop.",
    '`isdigit` says True of ² too. `character in "0123456789"` asks just what you mean.',
]
