"""Inputs for the exercises. The random ones are seeded, and come smallest first."""

import random
from math import prod
from string import ascii_lowercase, ascii_uppercase


def lettered(n: int, m: int) -> list[str]:
    """n words of m letters, all different, so that each letter tells where it came from."""
    return [ascii_uppercase[corner * m : (corner + 1) * m] for corner in range(n)]


_rng = random.Random(1)
_shapes = sorted(((_rng.randint(3, 9), _rng.randint(1, 14)) for _ in range(30)), key=prod)
POLYGONS = [["".join(_rng.choices(ascii_uppercase, k=m)) for _ in range(n)] for n, m in _shapes]


def random_ladders(rng: random.Random, count: int = 30) -> list[tuple[str, str, set[str]]]:
    """Two ends and a word set: small enough for any correct search, however slow."""
    ladders = []
    for size in sorted(rng.randint(4, 8) for _ in range(count)):
        letters = rng.sample(ascii_lowercase, 3)
        words = ["".join(rng.choices(letters, k=rng.randint(3, 4)))]
        while len(words) < size:
            word = list(rng.choice(words[-2:]))
            for _ in range(1 if rng.random() < 0.9 else 3):
                word[rng.randrange(len(word))] = rng.choice(letters)
            words = list(dict.fromkeys([*words, "".join(word)]))
        ladders.append((words[0], rng.choice(words[size // 2 :]), set(words)))
    return ladders
