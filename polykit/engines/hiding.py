"""The search for words that hide an answer on a polygon."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from itertools import chain, product
from typing import NamedTuple

from ..polygon import Place, in_capitals, ispolygon, walks
from ..wording import counted
from ..words import dictionary

GUESSES = 8


class PolygonPuzzle(NamedTuple):
    """A polygon, and the walk that spells its hidden word."""

    words: tuple[str, ...]
    start: int
    clockwise: bool
    answer: str


def capitals(word: str) -> str | None:
    """The word as it would stand on a polygon, or None if it cannot."""
    upper = in_capitals(word)
    return upper if ispolygon([upper] * 3) else None


class WordsByLetter:
    """The words of one length, with a bit set of them for each (position, letter)."""

    def __init__(self, known: Set[str], length: int, unfit: Set[str]) -> None:
        spelled = (capitals(w) for w in known if isinstance(w, str) and len(w) == length)
        self.words = sorted({word for word in spelled if word and len(word) == length})
        random.Random(0).shuffle(self.words)  # in sorted order, _bits would favor a few words
        self.number = {word: number for number, word in enumerate(self.words)}
        size = len(self.words) // 8 + 1
        rows: dict[tuple[int, str], bytearray] = defaultdict(lambda: bytearray(size))
        for number, word in enumerate(self.words):
            for place in enumerate(word):
                rows[place][number >> 3] |= 1 << (number & 7)
        self.having = {place: int.from_bytes(row, "little") for place, row in rows.items()}
        self.plain = ~sum(1 << self.number[w.upper()] for w in unfit if len(w) == length)

    def hide(
        self, answer: str, sizes: Iterable[int], rng: random.Random, strict: bool = False
    ) -> PolygonPuzzle | None:
        """A fair puzzle from the best words that give one, of the first size that does.

        The best are plain, and over one letter from the answer. If `strict`, no others will do.
        """
        within = self._within(answer)
        far = ~within[1]
        choices = [self.plain & far] if strict else [self.plain & far, self.plain, far, -1]
        liked = [self.plain & ~within[-1], *choices]
        for allowed, n in product(choices, sizes):
            pools = [pool & allowed for pool in self._pools(answer, n)]
            if all(pools) and (ring := self._fill(answer, pools, liked, rng)):
                start, backward = divmod(rng.randrange(2 * n), 2)
                step = -1 if backward else 1
                words = tuple([ring[(corner - start) * step % n] for corner in range(n)])
                return PolygonPuzzle(words, start, not backward, answer)
        return None

    def obstacle(self, answer: str, n: int) -> str:
        """Why `answer` does not fit on n corners."""
        if not self.words:
            return f"the list has no words of {counted(len(answer), 'letter')}"
        if not answer.isascii() and "".join(self.words).isascii():
            return "the words of the list use only A to Z"
        if 0 in (pools := self._pools(answer, n)):
            pattern = "".join(x if i % n == pools.index(0) else "?" for i, x in enumerate(answer))
            return f"no other word of {counted(len(answer), 'letter')} fits the pattern {pattern}"
        if not _matchable(pools):
            return "too few different words fit"
        return "every choice of words spells a second real word"

    def _pools(self, answer: str, n: int) -> list[int]:
        """For each corner in walking order, the words that have the letters it must give."""
        itself = 1 << self.number[answer] if answer in self.number else 0
        pools = [((1 << len(self.words)) - 1) ^ itself] * n
        for place in enumerate(answer):
            pools[place[0] % n] &= self.having.get(place, 0)
        return pools

    def _within(self, answer: str) -> list[int]:
        """The words within 0, 1, 2... letters of the answer. The last still give most of it."""
        within = [-1] * max(2, (len(answer) + 1) // 2)
        for place in enumerate(answer):
            having = self.having.get(place, 0)
            for k in range(len(within) - 1, 0, -1):
                within[k] = within[k] & having | within[k - 1]
            within[0] &= having
        return within

    def _fill(
        self, answer: str, pools: list[int], liked: list[int], rng: random.Random
    ) -> list[str] | None:
        """A word for each corner. Most puzzles yield to a guess; the rest get a full search."""
        best = [next(filter(None, map(pool.__and__, liked))) for pool in pools]
        for _ in range(GUESSES):
            ring = [self.words[next(_bits(pool, rng.random()))] for pool in best]
            if len(set(ring)) == len(ring) and not self._any_real(_candidates(ring), answer):
                return ring
        if len(answer) == 1:  # each corner's word is then itself a candidate, and a real one
            return None
        rivals = [each.places for each in walks(["A" * len(answer)] * len(pools))]

        def search(chosen: dict[int, str], pools: dict[int, int]) -> list[str] | None:
            """Backtrack, filling the corner with the fewest options first."""
            if not pools:
                return [chosen[corner] for corner in sorted(chosen)]
            if not _matchable(list(pools.values())):
                return None
            corner = min(pools, key=lambda c: pools[c].bit_count())
            first, begin = pools[corner] & best[corner], rng.random()
            for number in chain(_bits(first, begin), _bits(pools[corner] ^ first, begin)):
                now = chosen | {corner: self.words[number]}
                left = {c: pool & ~(1 << number) for c, pool in pools.items() if c != corner}
                for rival in rivals:
                    corners = {c for c, _ in rival}
                    if corner in corners and len(missing := corners - now.keys()) == 1:
                        last = missing.pop()
                        left[last] = self._without_rivals(left[last], rival, now, answer)
                if ring := search(now, left):
                    return ring
            return None

        return search({}, dict(enumerate(pools)))

    def _without_rivals(
        self, pool: int, rival: tuple[Place, ...], chosen: dict[int, str], answer: str
    ) -> int:
        """The words of the pool that do not complete the rival walk to a real word."""
        keep = 0
        while pool:
            word = self.words[pool.bit_length() - 1]
            alike = pool
            for corner, i in rival:
                if corner not in chosen:
                    alike &= self.having[i, word[i]]
            pool ^= alike
            if not self._any_real(["".join([chosen.get(c, word)[i] for c, i in rival])], answer):
                keep |= alike
        return keep

    def _any_real(self, candidates: Iterable[str], answer: str) -> bool:
        others = [word for word in candidates if word != answer]
        return any(word in self.number or word.lower() in dictionary() for word in others)


def _candidates(ring: list[str]) -> list[str]:
    """What `solutions` gives, sooner: with the words end to end, a candidate is one slice."""
    n, m = len(ring), len(ring[0])
    texts = "".join(ring) * (m // n + 2), "".join(ring[::-1]) * (m // n + 2)
    return [text[k : k + m * m : m + 1] for text in texts for k in range(0, n * m, m)]


def _bits(pool: int, begin: float = 0) -> Iterator[int]:
    """The numbers in a bit set, going round from the part `begin` of the way along."""
    at = int(begin * pool.bit_length())
    while pool:
        if not (above := pool >> at):
            at, above = 0, pool
        at += (above & -above).bit_length() - 1
        yield at
        pool ^= 1 << at


def _matchable(pools: list[int]) -> bool:
    """Can each pool be given a word of its own? By augmenting paths, as in any matching."""
    scarce = [pool for pool in pools if pool.bit_count() < len(pools)]
    holder: dict[int, int] = {}

    def assign(pool: int, tried: set[int]) -> bool:
        for number in _bits(pool):
            if number not in tried:
                tried.add(number)
                if number not in holder or assign(holder[number], tried):
                    holder[number] = pool
                    return True
        return False

    return all(assign(pool, set()) for pool in scarce)
