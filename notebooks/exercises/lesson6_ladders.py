"""Lesson 6: word ladders as a class."""

import random
from collections.abc import Callable, Set
from functools import partial
from typing import Any

from polykit.draw.deferred import drawing
from polykit.engines.word_graph import differences, one_letter_away
from polykit.ladder import LETTERS, WordLadderPuzzle
from polykit.search import Puzzle
from polytutor.checking.exercise import (
    Case,
    Failure,
    Stages,
    Trial,
    call,
    changed_argument,
    misfired,
)
from polytutor.running.values import literal

from .define import Mistakes, add_mistakes, exercises_of
from .ladder_judge import puzzle_stages, typed_ladder
from .samples import random_ladders

define = exercises_of(6)
PUZZLE = "{f}({0}, {1}, {2})"
METHODS = ["__str__", "__eq__", "is_solved", "extensions"]
KEEPS_WORDS = "pin", "pen", {"pin", "pen", "pit", "dog", "in", "pins"}  # near, far, short and long


def with_method(name: str, function: Callable[..., object]) -> type:
    """The kit's puzzle, with one method replaced."""
    return type("WordLadderPuzzle", (WordLadderPuzzle,), {name: function})


def _cold_to_warm(trial: Trial) -> Failure | None:
    words = typed_ladder(trial.value)
    if isinstance(words, Failure):
        return words
    if (words[0], words[-1]) != ("cold", "warm"):
        return Failure("ends", literal(trial.value), 'a list from "cold" to "warm", both included')
    return None


define(
    "my_ladder",
    ["cold", "cord", "card", "ward", "warm"],
    None,
    "Try for a move that puts a letter of warm in its place.",
    "Work from both ends: which words are one move from warm?",
    "One way begins cold, cord. The game's Hint button goes on from wherever you are.",
    judge=_cold_to_warm,
)


def _pairs(seed: int) -> list[tuple[str, str, set[str]]]:
    return random_ladders(random.Random(seed), 20)


def _method(name: str, stages: Any, *hints: str, wrong: Mistakes, **more: Any) -> Any:
    each = define(name, WordLadderPuzzle, stages, *hints, methods=[name], **more)
    add_mistakes(each, wrong, partial(with_method, name))
    return each


_method(
    "__str__",
    lambda: {
        "shows both words": [Case(f"str({PUZZLE})", ("me", "my", {"me", "my"}))],
        "shows a solved puzzle": [Case(f"str({PUZZLE})", ("me", "me", {"me"}))],
        "shows random puzzles": [Case(f"str({PUZZLE})", args) for args in _pairs(12)],
    },
    "The two words are `self.from_word` and `self.to_word`.",
    "Return the text, and do not print it. There is one space on each side of the arrow.",
    "An f-string with the two attributes in braces does it in one line.",
    wrong={
        "arrow-spacing": (
            "Nearly. Count the spaces round the arrow.",
            lambda p: f"{p.from_word}->{p.to_word}",
            lambda p: f"{p.from_word}  ->  {p.to_word}",
        ),
        "words-swapped": ("The goal goes last.", lambda p: f"{p.to_word} -> {p.from_word}"),
        "str-not-a-string": (
            "`__str__` has to return one string. It must not print it, or return its parts.",
            lambda p: (p.from_word, p.to_word),
        ),
    },
)


def _eq_stages() -> Stages:
    code = PUZZLE + " == {f}({3}, {4}, {5})"
    words = {"me", "my", "be"}
    base = "me", "my", words
    ladders = _pairs(13)

    def both_ways(*others: tuple[str, str, set[str]]) -> list[Case]:
        return [Case(code, args) for other in others for args in (base + other, other + base)]

    return {
        "finds equal puzzles equal": [
            Case(f"puzzle = {PUZZLE}\npuzzle == puzzle", base),
            Case(code, (*base, *base)),
            Case(PUZZLE + " == {f}({3}.lower(), {4}.lower(), {5})", (*base, "ME", "MY", words)),
        ],
        "compares the words that they stand on": both_ways(("be", "my", words)),
        "compares their goals": both_ways(("me", "be", words)),
        "compares their word sets": both_ways(
            ("me", "my", {"me", "my"}), ("me", "my", {"me", "my", "by"})
        ),
        "tells the start from the goal": [Case(code, (*base, "my", "me", words))],
        "compares random puzzles": [
            Case(code, (a, b, known, *other))
            for a, b, known in ladders
            for other in [(a, b, known), (min(known), b, known), (a, max(known), known)]
        ],
    }


_method(
    "__eq__",
    _eq_stages,
    "`other` is a puzzle too, with the same three attributes as `self`.",
    "Compare with `==`, which asks about contents. `is` asks about being the very same object.",
    "Return three comparisons joined by `and`, one for each attribute.",
    wrong={
        "is-for-equals": (
            "Equal things need not be the same object. Do you use `is` where you mean `==`?",
            lambda p, q: p is q,
            lambda p, q: p.from_word is q.from_word,
        ),
        "eq-skips-a-word": (
            "Puzzles that differ in one word come out equal. Are both words compared, with the "
            "other puzzle's, and do all the comparisons have to hold?",
            lambda p, q: p.to_word == q.to_word,
            lambda p, q: p.from_word == q.from_word,
        ),
        "eq-skips-word-set": (
            "The same two words make another puzzle when the word set is different.",
            lambda p, q: str(p) == str(q),
            lambda p, q: str(p) == str(q) and len(p.word_set) == len(q.word_set),
        ),
    },
)


def _solved_stages() -> Stages:
    code = PUZZLE + ".is_solved()"
    near = [("me", "my"), ("me", "be"), ("no", "on"), ("cat", "dog"), ("cat", "cot")]
    return {
        "says True on the goal": [
            Case(code, ("me", "me", {"me", "my"})),
            Case("{f}({0}.lower(), {1}, {2}).is_solved()", ("ME", "me", {"me"})),
        ],
        "says False on another word": [Case(code, (a, b, {a, b})) for a, b in near],
        "judges random puzzles": [
            Case(code, (start, b, known)) for a, b, known in _pairs(14) for start in (a, b)
        ],
    }


_method(
    "is_solved",
    _solved_stages,
    "Where do you stand when a ladder is finished?",
    "The word set plays no part in this one.",
    "Return whether the two words are equal.",
    wrong={
        "solved-too-soon": (
            "A puzzle is solved only when you stand on the goal, not when the goal is in reach.",
            lambda p: p.to_word in p.word_set,
            lambda p: len(differences(p.from_word, p.to_word)) <= 1,
        ),
    },
)


def neighbors(word: str, word_set: Set[str]) -> list[str]:
    """The model for `neighbors`."""
    return one_letter_away(word, word_set, LETTERS)


def _move_stages(case: Callable[[str, str, set[str]], Case], own: Stages) -> Stages:
    def cases(*lists: str) -> list[Case]:
        return [case(words[0], words[-1], set(words)) for words in map(str.split, lists)]

    return {
        "finds a neighbor at any position": cases("cat bat", "cat cot", "cat cab", "stone stony"),
        "finds several neighbors": cases("cat bat hat", "cat bat cot cab", "cat bat cot cut hat"),
        "finds a neighbor with any letter": cases("bb ab", "bb bz", " ".join(LETTERS)),
        "handles a repeated letter": cases("aa ab", "aa ba", "aa bb", "aba abb cbc"),
        "leaves out words that are further away": cases("cat dog", "cat cot cog", "cat act", "cat"),
        "leaves out words of other lengths": cases("cat cots cot", "cat cats co at bat"),
        **own,
        "handles random word sets": [case(*args) for args in _pairs(15)],
    }


def _judge_moves(trial: Trial, found: list[str], got: str, expected: str) -> Failure | None:
    """Judge the words offered as neighbors, in any order, and draw them round the word."""
    word, known = trial.case.args[0], trial.case.args[-1]
    right = neighbors(word, known)
    tests: list[tuple[str, Callable[[str], bool]]] = [
        ("itself", lambda w: w == word),
        ("not in the set", lambda w: w not in known),
        ("other length", lambda w: len(w) != len(word)),
        ("too far", lambda w: w not in right),
        ("twice", lambda w: found.count(w) > 1),
    ]
    missing = [w for w in right if w not in found]
    flags = dict.fromkeys(missing, "missing")
    for flag, test in reversed(tests):
        flags |= dict.fromkeys(filter(test, sorted(found)), flag)
    if not flags:
        return changed_argument(trial)
    symptom = next((flag for flag, _ in tests if flag in flags.values()), None)
    picture = drawing("fan", word, sorted({*found, *right}), flags)
    return Failure(symptom or tuple(missing), got, expected, "", bool(symptom), picture)


def _neighbors_judge(trial: Trial) -> Failure | None:
    expected = f"{literal(neighbors(*trial.case.args))}, in any order"
    if failure := misfired(trial, neighbors(*trial.case.args), expected):
        return failure
    return _judge_moves(trial, [*map(str, trial.value)], literal(trial.value), expected)


def _extensions_judge(trial: Trial) -> Failure | None:
    word, goal, known = trial.case.args
    expected = f"{literal(WordLadderPuzzle(*trial.case.args).extensions())}, in any order"
    if failure := misfired(trial, [], expected):
        return failure
    got, states = literal(trial.value), trial.value
    if not all(hasattr(state, "from_word") for state in states):
        return Failure("not puzzles", got, expected, telling=True)
    # Written from the attributes, since the student's `__str__` may not work yet.
    got = "[" + ", ".join(f"<{s.from_word} -> {getattr(s, 'to_word', '?')}>" for s in states) + "]"
    if any(getattr(state, "to_word", None) != goal for state in states):
        return Failure("other goal", got, expected, telling=True)
    moves = len(neighbors(word, known))
    shared = len(set(map(id, states))) < len(states)
    if moves and {str(s.from_word) for s in states} == {word} and (shared or len(states) == moves):
        return Failure("unmoved", got, expected, telling=True)
    if failure := _judge_moves(trial, [str(state.from_word) for state in states], got, expected):
        return failure
    if word == KEEPS_WORDS[0] and any(getattr(s, "word_set", None) != known for s in states):
        remark = "The words are right, but the new puzzles have a different `word_set`."
        return Failure("other set", got, expected, remark, telling=True)
    return None


def _extend(word: str, goal: str, known: set[str]) -> Case:
    return Case(PUZZLE + ".extensions()", (word, goal, known))


NEIGHBORS = define(
    "neighbors",
    neighbors,
    lambda: _move_stages(lambda word, _, known: call(word, known), {}),
    "Make every string that is one letter away, and keep those that are in the set.",
    "`word[:i] + letter + word[i + 1:]` is the word with position i replaced.",
    "For each position and each letter of `LETTERS`, build the new word. Keep it if it is "
    "in the set and is not the word itself.",
    judge=_neighbors_judge,
)
EXTENSIONS = _method(
    "extensions",
    lambda: _move_stages(_extend, {"hands on its whole word set": [_extend(*KEEPS_WORDS)]}),
    "`neighbors` finds the words. This method has to return puzzles.",
    "After a move you stand on a new word. The goal and the word set stay as they were.",
    "For each word in `neighbors(self.from_word, self.word_set)`, make a `WordLadderPuzzle` "
    "from that word to the same goal, with the same set. Return them in a list.",
    judge=_extensions_judge,
    uses=["neighbors"],
    wrong={
        "words-for-puzzles": (
            "A solver will ask each extension for its own extensions, so each has to be a puzzle.",
            lambda p: neighbors(p.from_word, p.word_set),
        ),
        "no-new-puzzles": (
            "The puzzles that come back have not moved: they all stand on the old word. "
            "Does each move get a new object of its own, made with the new word?",
            lambda p: [p for _ in neighbors(p.from_word, p.word_set)],
        ),
        "goal-changes": (
            "A move changes the word that you stand on. The goal stays as it was.",
            lambda p: [_state(p.to_word, p.from_word, p.word_set)],
        ),
        "word-set-lost": (
            "A move leaves the word set as it was. Does each new puzzle get all of it?",
            lambda p: [_state(w, p.to_word, set()) for w in neighbors(p.from_word, p.word_set)],
        ),
    },
)


def _state(word: str, goal: str, known: Set[str]) -> WordLadderPuzzle:
    """A puzzle made without the kit's checks, as a student's class would make it."""
    state = object.__new__(WordLadderPuzzle)
    state.from_word, state.to_word, state.word_set = word, goal, known
    return state


def _extending(find: Callable[[str, set[str]], list[str]]) -> type:
    """The puzzle whose extensions stand on the words that `find` gives."""
    return with_method(
        "extensions",
        lambda p: [_state(w, p.to_word, p.word_set) for w in find(p.from_word, p.word_set)],
    )


def _only(keep: Callable[[str, str, int], bool]) -> Callable[[str, set[str]], list[str]]:
    """A finder that has only the neighbors for which `keep(word, neighbor, position)` holds."""
    return lambda w, s: [x for x in neighbors(w, s) if keep(w, x, differences(w, x)[0])]


WRONG_MOVES: Mistakes = {
    "own-neighbor": (
        "The word counts as its own neighbor. What if the new letter is the one already there?",
        lambda w, s: [w, *neighbors(w, s)],
    ),
    "not-in-word-set": (
        "Something gets through that is not in the word set that was given. Do you look each "
        "string up, and in that set?",
        lambda w, s: [w[:-1] + "q"],
    ),
    "other-lengths": (
        "A word of another length gets through. Do you compare the lengths? `zip` does not.",
        lambda w, s: [x for x in s if len(differences(w, x)) == 1],
    ),
    "several-letters-change": (
        "A word gets through that differs in more than one place. Does each try start from the "
        "original word, and change a single position? (`replace` changes every copy of a letter.)",
        lambda w, s: [x for x in s if len(x) == len(w) and x != w],
    ),
    "duplicate-moves": ("A neighbor is listed twice.", lambda w, s: neighbors(w, s) * 2),
    "skips-a-position": (
        "Neighbors at some positions are missed. Do you cover them all, and run to the end?",
        _only(lambda w, x, i: i > 0),
        _only(lambda w, x, i: i == 0),
        _only(lambda w, x, i: i < len(w) - 1),
        _only(lambda w, x, i: i == len(w) - 1),
    ),
    "stops-at-first": (
        "Only one neighbor comes back. Does a `return` or `break` end the search too early?",
        lambda w, s: neighbors(w, s)[:1],
    ),
    "replace-by-letter": (
        "It goes wrong where a letter repeats. Do you go by letter, as `replace` and `index` do?",
        _only(lambda w, x, i: w.count(w[i]) == 1),
        _only(lambda w, x, i: w.index(w[i]) == i),
    ),
}
add_mistakes(NEIGHBORS, WRONG_MOVES)
add_mistakes(EXTENSIONS, WRONG_MOVES, _extending)

define(
    "WordLadderPuzzle",
    WordLadderPuzzle,
    None,
    "Work on one method at a time, and run the class's cell again after each change.",
    'Each method has its own check, such as `check(WordLadderPuzzle, "__eq__")`.',
    'Each has its own hints too, such as `hint("extensions")`.',
    methods=METHODS,
    parts=[*METHODS, "get_difficulty"],
)


define(
    "one_shorter",
    lambda word, known: {word[:i] + word[i + 1 :] for i in range(len(word))} & known,
    lambda: {
        "drops any one letter": [call("seat", {word}) for word in ("eat", "sat", "set", "sea")],
        "finds several words": [call("boats", {"oats", "bats", "boat"})],
        "drops one copy of a repeated letter": [call("stars", {"tars", "star", "tar"})],
        "leaves out all else": [call("cart", {"cart", "cat", "act", "at"}), call("a", {"a", "i"})],
    },
    "As in `neighbors`: build each string that is one move away, and look it up.",
    "`word[:i] + word[i + 1:]` is the word without position i.",
    "Begin with `set()`, and add each of those strings that is in `word_set`.",
    extra=True,
)


class Pancakes(Puzzle):
    """The model for `Pancakes`."""

    def __init__(self, stack: str) -> None:
        self.stack = stack

    def __str__(self) -> str:
        return self.stack

    def is_solved(self) -> bool:
        return list(self.stack) == sorted(self.stack)

    def extensions(self) -> list["Pancakes"]:
        return [Pancakes(self.stack[k::-1] + self.stack[k + 1 :]) for k in range(len(self.stack))]


define(
    "Pancakes",
    Pancakes,
    lambda: puzzle_stages([(s,) for s in ("12", "21", "1", "123", "132", "3142", "2468", "41325")]),
    "`sorted(self.stack)` is a list, and a list never equals a string.",
    "`self.stack[:k]` is the top k pancakes, and `[::-1]` turns a string over.",
    "For each k from 2 to the whole stack, make `Pancakes` of the top k reversed, plus the rest.",
    methods=["is_solved", "extensions"],
    extra=True,
)
