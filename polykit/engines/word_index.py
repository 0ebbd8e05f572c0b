"""The words of one length as a numbered graph: the machinery under `WordGraph`."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from operator import or_
from typing import Any

from .layering import layers_from

Distances = list[Any]  # from one node to each other, with None for those on another island
MOST_PAIRED = 10_000  # a bit for each pair of this many nodes takes 12 MB


class Index:
    """Words numbered in alphabetical order, so that no answer depends on the hash seed."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = sorted(words)
        self.number = {word: node for node, word in enumerate(self.words)}
        self.links = _links(self.number)
        self.island: list[Sequence[int]] = [()] * len(self.words)
        self.islands: list[Sequence[int]] = []
        for node in self.number.values():
            if not self.island[node]:
                self.islands.append(tuple(chain(*layers_from(node, self.links.__getitem__))))
                for member in self.islands[-1]:
                    self.island[member] = self.islands[-1]
        self.islands.sort(key=len, reverse=True)

    def names(self, nodes: Iterable[int]) -> list[str]:
        """The words with these numbers."""
        return [self.words[node] for node in nodes]

    def farthest_pair(self) -> tuple[int, int]:
        """Two nodes whose shortest path is as long as any.

        No path is longer than its detour by a third node, so a search from near the center
        rules out most pairs. Searches start in turn there, and from an end that is still open.
        """
        best, pair = 0, (0, 0)
        for island in self.islands:
            if len(island) - 1 <= best:
                break
            ends, source, from_an_end = list(island), island[-1], True
            recent: deque[Distances] = deque(maxlen=8)
            while ends:
                distance, far = self._distances(source)
                if distance[far] > best:
                    best, pair = distance[far], (source, far)
                recent.appendleft(distance)
                if len(recent) > 1:
                    ends = _open_ends(ends, recent, best)
                source = ends[0] if ends and not from_an_end else self._halfway(far, distance)
                from_an_end = not from_an_end
        return pair

    def _distances(self, source: int) -> tuple[Distances, int]:
        """The distances from `source`, and a node that is as far as any."""
        links, queue = self.links, [source]
        distance: Distances = [None] * len(links)
        distance[source] = 0
        for node in queue:
            moves = distance[node] + 1
            for neighbor in links[node]:
                if distance[neighbor] is None:
                    distance[neighbor] = moves
                    queue.append(neighbor)
        return distance, queue[-1]

    def _halfway(self, node: int, distance: Distances) -> int:
        """The middle of a shortest path back from `node`, by well-connected words."""
        for _ in range((distance[node] + 1) // 2):
            node = min(self.links[node], key=lambda n: (distance[n], -len(self.links[n])))
        return node


def _links(number: dict[str, int]) -> list[tuple[int, ...]]:
    """Each word's neighbors, in order. Words that differ only in one position form a group."""
    found: list[tuple[int, ...]] = [()] * len(number)
    for i in range(len(next(iter(number), ""))):
        groups: dict[str, tuple[int, ...]] = defaultdict(tuple)
        for word, node in number.items():
            groups[word[:i] + word[i + 1 :]] += (node,)
        for group in groups.values():
            if len(group) > 1:
                for k, node in enumerate(group):
                    found[node] += group[:k] + group[k + 1 :]
    return [tuple(sorted(neighbors)) for neighbors in found]


def _open_ends(ends: list[int], searches: Sequence[Distances], best: int) -> list[int]:
    """The ends that may be over `best` moves from another, those with the most such first."""
    for distance in searches:
        too_near = best - max(map(distance.__getitem__, ends), default=0)
        ends = [end for end in ends if distance[end] > too_near]
    if len(ends) > MOST_PAIRED:
        return sorted(ends, key=searches[0].__getitem__, reverse=True)
    partners = dict.fromkeys(ends, -1)  # a set of ends is an int, with one bit for each
    for distance in searches:
        short_by = [0] * (best + 2)  # the ends by how many more moves a detour needs to beat best
        for bit, end in enumerate(ends):
            short_by[best + 1 - distance[end]] |= 1 << bit
        far_enough = list(accumulate(short_by, or_))
        for end in ends:
            partners[end] &= far_enough[distance[end]]
    return sorted(filter(partners.get, ends), key=lambda end: -partners[end].bit_count())
