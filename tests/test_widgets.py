import re
from itertools import product

import pytest
from helpers import define, marked, parts, start_corners, word_in

from polykit import BfsSolver, WordLadderPuzzle, solution
from polykit.examples import POLYGONS, SMALL_WORDS, SQUARE
from polykit.widgets import Explorer, Game, LadderShow, PolygonShow, Replay

SMALL = WordLadderPuzzle("cat", "dog", SMALL_WORDS)


def shown(widget):
    """The widget's picture, having made sure that it is the one on the page."""
    picture = widget.picture
    assert f"<title>{picture.alt}</title>" in widget.screen.value
    return picture


@pytest.mark.parametrize("name", POLYGONS)
def test_every_slider_state(name):
    explorer, words = Explorer(), POLYGONS[name]
    explorer.puzzle.value = name
    n, m = len(words), len(words[0])
    assert (explorer.start.max, explorer.letters.max) == (n - 1, m)
    sizes = set()
    for start, way, k in product(range(n), (True, False), range(m + 1)):
        explorer.start.value, explorer.direction.value, explorer.letters.value = start, way, k
        picture = shown(explorer)
        places = [((start + i if way else start - i) % n, i) for i in range(k)]
        assert marked(picture) == set(places)
        assert start_corners(picture) == [start]
        assert word_in(picture, "center") == "".join(words[c][i] for c, i in places).ljust(m, "·")
        sizes.add(tuple(picture.get_size_inches().round(3)))
    assert len(sizes) == 1


def test_own_words_and_typos():
    explorer = Explorer(SQUARE)
    explorer.start.value = 3
    for typed, cause in ("cat dog", "at least 3"), ("a b <i>", "&lt;"), ("a " * 13, "at most 12"):
        explorer.words.value = typed
        assert cause in explorer.typo.value
        assert explorer.polygon == SQUARE
    for typed, center in ("cat, dog emu", "COU"), ("été cru blé", "ÉRÉ"):
        explorer.words.value = typed
        assert (word_in(shown(explorer), "center"), explorer.typo.value) == (center, "")
    explorer.puzzle.value = "pentagon"
    assert explorer.start.max == 4


def test_two_explorers_are_independent():
    one, other = Explorer(SQUARE), Explorer(SQUARE)
    before = other.screen.value
    one.start.value, one.words.value = 2, "a b c"
    assert other.screen.value == before and "your words" not in other.puzzle.options


def test_an_error_in_a_callback_shows_and_passes(monkeypatch):
    explorer = Explorer()
    with monkeypatch.context() as patch:
        patch.setattr("polykit.widgets.explorer.walk", lambda *_: 1 / 0)
        explorer.start.value = 1
    assert "ZeroDivisionError" in explorer.status.value
    explorer.start.value = 0
    assert "DECEMBER" in explorer.status.value


def test_the_sliders_drive_a_students_function():
    explorer = Explorer(SQUARE, lambda p, start, clockwise: solution(p, start))
    for start, way in product(range(4), (True, False)):
        explorer.start.value, explorer.direction.value = start, way
        picture = shown(explorer)
        assert word_in(picture, "center") == solution(SQUARE, start) + solution(SQUARE, start, way)
        assert {((start + i) % 4, i) for i in range(9)} <= marked(picture)
        assert ("agree" if way else "position 1") in picture.alt


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("...", "not written yet"),
        ("return p[9]", "IndexError.*line 2"),
        ("while True: pass", "stopped"),
        ("return 7", "7, not a string"),
        ("return '<b>' * 40", "&lt;b&gt;"),
    ],
)
def test_a_students_function_that_has_no_walk(body, said):
    explorer = Explorer(SQUARE, define(f"def f(p, start, clockwise):\n    {body}")["f"])
    assert re.search(said, explorer.status.value) and "<svg" in explorer.screen.value


def states(picture, kind):
    return {box.get_label()[len(kind) + 1 :][:3] for box in parts(picture, kind)}


def test_every_replay_step():
    replay = Replay(SMALL, BfsSolver)
    order = ["cat", "bat", "cot", "hat", "bad", "cog", "ham", "bed"]
    frontiers = ["cat", "bat cot hat", "cot hat bad", "hat bad cog", "bad cog ham", "cog ham bed"]
    frontiers += ["ham bed dog", "bed dog hum", "dog hum"]
    for k, frontier in enumerate(frontiers):
        replay.step.value = k
        assert states(shown(replay), "visited") == set(order[:k])
        assert states(shown(replay), "frontier") == set(frontier.split())
    replay.step.value = replay.step.max
    assert len(parts(shown(replay), "path")) == 3
    assert "cat → cot → cog → dog" in shown(replay).alt


def test_a_large_replay_counts_what_it_cannot_name():
    replay = Replay(WordLadderPuzzle("head", "tail"))
    for k in range(0, replay.step.max, 150):
        replay.step.value = k
        bars = [int(bar.get_label().split()[-1]) for bar in parts(shown(replay), "visited bar")]
        done = [len(s.steps) + bool(s.path) if k > len(s.steps) else k for s in replay.searches]
        assert sum(bars) == sum(done)
    assert replay.play.max >= replay.step.max


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("while True: puzzle = puzzle.extensions()[0]", "goes round in circles"),
        ("puzzle.extensions()[7]", "IndexError"),
        ("...", "not written yet"),
    ],
)
def test_a_students_solver_is_replayed_whatever_it_does(body, said):
    solver = define(f"class Mine:\n    def solve(self, puzzle):\n        {body}")["Mine"]
    replay = Replay(SMALL, solver)
    replay.step.value = replay.step.max
    assert said in replay.status.value and said in shown(replay).alt
    assert bool(parts(shown(replay), "again")) == ("circles" in said)


def test_the_game():
    game = Game("CAT", "dog", SMALL_WORDS)
    for typed, cause in (
        ("dog", "3 letters change"),
        ("cut", "not in the word"),
        ("co", "3 letters"),
    ):
        game.entry.value = typed
        assert cause in game.status.value and game.rungs == ["cat"]
    game.entry.value = " Bat"
    game.hint.click()
    assert "back through cat" in game.status.value
    game.undo.click()
    for advice in "c_t", "Try cot":
        game.hint.click()
        assert advice in game.status.value
    for word in "cot", "cog", "dog":
        game.entry.value = word
    assert "That is par" in game.status.value
    assert [word_in(shown(game), f"rung {k}") for k in range(4)] == ["cat", "cot", "cog", "dog"]
    with pytest.raises(ValueError, match="island of 12 words, and hen is on another of 1"):
        Game("cat", "hen", SMALL_WORDS)


def test_the_projector_hides_until_revealed():
    for show, secret in (
        (PolygonShow(1), lambda s: s.puzzle.answer),
        (LadderShow(1), lambda s: s.ladder[1]),
    ):
        for choice in show.choice.options:
            show.choice.value = choice
            show.new.click()
            assert secret(show) not in shown(show).alt + show.status.value
            show.reveal.click()
            assert secret(show) in shown(show).alt
