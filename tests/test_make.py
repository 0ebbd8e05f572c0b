import random
from itertools import permutations, product

import pytest

from polykit import make_ladder, make_polygon, shortest_ladder, solution, solutions
from polykit.ladder import RATINGS, rating
from polykit.words import FAMILIAR, is_real, shipped


def assert_fair(puzzle, known):
    assert solution(puzzle.words, puzzle.start, puzzle.clockwise) == puzzle.answer
    assert len({*puzzle.words, puzzle.answer}) == len(puzzle.words) + 1
    assert {word.lower() for word in puzzle.words} <= known
    rivals = solutions(puzzle.words) - {puzzle.answer}
    assert not any(is_real(word) or word.lower() in known for word in rivals)


@pytest.mark.parametrize("n", [None, *range(3, 13)])
def test_chosen_answers_are_fair(n):
    puzzles = [make_polygon(n=n, seed=seed) for seed in range(10)]
    for puzzle in puzzles:
        assert_fair(puzzle, shipped(FAMILIAR))
        assert n in (None, len(puzzle.words))
    assert len(set(puzzles)) == 10


@pytest.mark.parametrize(
    ("answer", "n"), [("Priya", None), ("cat", 12), ("AT", 3), (" polykit", 7)]
)
def test_names_and_short_words(answer, n):
    puzzle = make_polygon(answer, n, seed=0)
    assert puzzle.answer == answer.strip().upper()
    assert_fair(puzzle, shipped(FAMILIAR))


def test_finds_a_puzzle_exactly_when_brute_force_does():
    outcomes = []
    for seed in range(250):
        rng = random.Random(seed)
        every = ["".join(w) for w in product("éèê", repeat=rng.randint(2, 4))]
        known = set(rng.sample(every, rng.randint(4, 8)))
        answer, n = rng.choice(every), rng.randint(3, 4)
        exists = any(
            solution(ring) == answer.upper()
            and not {word.lower() for word in solutions(ring)} & (known - {answer})
            for ring in permutations([word.upper() for word in known - {answer}], n)
        )
        outcomes.append(exists)
        if exists:
            assert_fair(make_polygon(answer, n, words=known, seed=seed), known)
        else:
            with pytest.raises(ValueError, match="cannot be hidden"):
                make_polygon(answer, n, words=known, seed=seed)
    assert 20 < sum(outcomes) < 230


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("BLANKET", 3), r"pattern B\?\?N\?\?T; 4 corners would work"),
        (("A" * 40,), "no words of 40 letters"),
        (("R2D2",), "letters only"),
        (("",), "letters only"),
        (("CAT", 13), "3 to 12 corners"),
        (("X",), "cannot be hidden"),
    ],
)
def test_refusals(args, cause):
    with pytest.raises(ValueError, match=cause):
        make_polygon(*args)


@pytest.mark.parametrize("difficulty", RATINGS)
@pytest.mark.parametrize("length", [3, 5])
def test_ladders_have_their_rating(difficulty, length):
    for seed in range(3):
        puzzle = make_ladder(difficulty, length, seed=seed)
        assert len(puzzle.from_word) == length and not puzzle.is_solved()
        assert puzzle.word_set == shipped(FAMILIAR)
        assert puzzle.get_difficulty() == difficulty
        assert rating(shortest_ladder(puzzle.from_word, puzzle.to_word)) == difficulty


def test_ladders_from_a_teachers_list():
    words = ["mer", "mur", "dur"]
    puzzle = make_ladder("easy", 3, words=words)
    assert {puzzle.from_word, puzzle.to_word} == {"mer", "dur"}
    for difficulty, cause in ("hard", "no hard"), ("impossible", "no impossible"), ("x", "one of"):
        with pytest.raises(ValueError, match=cause):
            make_ladder(difficulty, 3, words=words)
