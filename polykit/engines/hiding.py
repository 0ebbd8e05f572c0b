"""The search for words that hide an answer on a polygon."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from ..polygon import Place, in_capitals, ispolygon, walks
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

    def __init__(self, known: Set[str], length: int) -> None:
        spelled = (capitals(w) for w in known if isinstance(w, str) and len(w) == length)
        self.words = sorted({word for word in spelled if word and len(word) == length})
        random.Random(0).shuffle(self.words)  # in sorted order, _bits would favor a few words
        self.number = {word: number for number, word in enumerate(self.words)}
        rows: dict[tuple[int, str], bytearray] = defaultdict(
            lambda: bytearray(len(self.words) // 8 + 1)
        )
        for number, word in enumerate(self.words):
            for place in enumerate(word):
                rows[place][number >> 3] |= 1 << (number & 7)
        self.having = {place: int.from_bytes(row, "little") for place, row in rows.items()}
        self.dictionary = dictionary()

    def hide(self, answer: str, sizes: Iterable[int], rng: random.Random) -> PolygonPuzzle | None:
        """A fair puzzle of the first size that has one."""
        for n in sizes:
            pools = self.pools(answer, n)
            if all(pools) and (ring := self._fill(answer, pools, rng)):
                start, backward = divmod(rng.randrange(2 * n), 2)
                step = -1 if backward else 1
                words = tuple([ring[(corner - start) * step % n] for corner in range(n)])
                return PolygonPuzzle(words, start, not backward, answer)
        return None

    def pools(self, answer: str, n: int) -> list[int]:
        """For each corner in walking order, the words that have the letters it must give."""
        everyone = (1 << len(self.words)) - 1
        if answer in self.number:
            everyone ^= 1 << self.number[answer]
        pools = [everyone] * n
        for place in enumerate(answer):
            pools[place[0] % n] &= self.having.get(place, 0)
        return pools

    def obstacle(self, answer: str, n: int) -> str:
        """Why `answer` does not fit on n corners."""
        if not self.words:
            return f"the list has no words of {len(answer)} letters"
        pools = self.pools(answer, n)
        if 0 in pools:
            gap = pools.index(0)
            pattern = "".join(x if i % n == gap else "?" for i, x in enumerate(answer))
            return f"no other word of the list fits the pattern {pattern}"
        if not _matchable(pools):
            return "too few different words fit"
        return "every choice of words spells a second real word"

    def _fill(self, answer: str, pools: list[int], rng: random.Random) -> list[str] | None:
        """A word for each corner. Most puzzles yield to a guess; the rest get a full search."""
        unlike = ~self._resembling(answer)
        best = [pool & unlike or pool for pool in pools]
        for _ in range(GUESSES):
            ring = [self.words[next(_bits(pool, rng))] for pool in best]
            if len(set(ring)) == len(ring) and not self._any_real(_candidates(ring), answer):
                return ring
        if len(answer) == 1:  # each corner's word is then itself a candidate, and a real one
            return None
        rivals = [each.places for each in walks(["A" * len(answer)] * len(pools))]
        return self._search(answer, rivals, {}, dict(enumerate(pools)), rng)

    def _resembling(self, answer: str) -> int:
        """The words that have over half of the answer's letters in place, and so give it away."""
        at_least = [-1] + [0] * (len(answer) // 2 + 1)
        for place in enumerate(answer):
            having = self.having.get(place, 0)
            for k in range(min(place[0] + 1, len(at_least) - 1), 0, -1):
                at_least[k] |= at_least[k - 1] & having
        return at_least[-1]

    def _search(
        self,
        answer: str,
        rivals: list[tuple[Place, ...]],
        chosen: dict[int, str],
        pools: dict[int, int],
        rng: random.Random,
    ) -> list[str] | None:
        """Backtrack, filling the corner with the fewest options first."""
        if not pools:
            return [chosen[corner] for corner in sorted(chosen)]
        if not _matchable(list(pools.values())):
            return None
        corner = min(pools, key=lambda c: pools[c].bit_count())
        for number in _bits(pools[corner], rng):
            now = chosen | {corner: self.words[number]}
            left = {c: pool & ~(1 << number) for c, pool in pools.items() if c != corner}
            for rival in rivals:
                corners = {c for c, _ in rival}
                if corner in corners and len(missing := corners - now.keys()) == 1:
                    last = missing.pop()
                    left[last] = self._without_rivals(left[last], rival, now, answer)
            if ring := self._search(answer, rivals, now, left, rng):
                return ring
        return None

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
        for word in candidates:
            if word != answer and (word in self.number or word.lower() in self.dictionary):
                return True
        return False


def _candidates(ring: list[str]) -> list[str]:
    """What `solutions` gives, sooner: with the words end to end, a candidate is one slice."""
    n, m = len(ring), len(ring[0])
    texts = "".join(ring) * (m // n + 2), "".join(ring[::-1]) * (m // n + 2)
    return [text[k : k + m * m : m + 1] for text in texts for k in range(0, n * m, m)]


def _bits(pool: int, rng: random.Random) -> Iterator[int]:
    """The numbers in a bit set, going round from a random one."""
    at = int(rng.random() * pool.bit_length())
    while pool:
        above = pool >> at
        if not above:
            at, above = 0, pool
        at += (above & -above).bit_length() - 1
        yield at
        pool ^= 1 << at


def _matchable(pools: list[int]) -> bool:
    """Can each pool be given a word of its own? By augmenting paths, as in any matching."""
    scarce = [pool for pool in pools if pool.bit_count() < len(pools)]
    holder: dict[int, int] = {}

    def assign(pool: int, tried: set[int]) -> bool:
        rest = pool
        while bit := rest & -rest:
            rest ^= bit
            if bit not in tried:
                tried.add(bit)
                if bit not in holder or assign(holder[bit], tried):
                    holder[bit] = pool
                    return True
        return False

    return all(assign(pool, set()) for pool in scarce)
