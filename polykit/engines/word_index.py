"""The words of one length as a numbered graph: the machinery under `WordGraph`."""

from collections.abc import Iterable
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]


class Index:
    """Words numbered in alphabetical order, so that no answer depends on the hash seed."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = sorted(words)
        self.number = {word: node for node, word in enumerate(self.words)}
        sources, self._targets = _edges(self.words)
        self._degrees = np.bincount(sources, minlength=len(self.words))
        # Going through an object array shares one int for each node among all the lists.
        flat = np.array(list(self.number.values()), dtype=object)[self._targets].tolist()
        ends = [0, *self._degrees.cumsum().tolist()]
        self.links: list[list[int]] = [flat[a:b] for a, b in pairwise(ends)]
        self.island = [-1] * len(self.words)
        self.islands: list[list[int]] = []
        for node in range(len(self.words)):
            if self.island[node] < 0:
                self.islands.append(self._flood(node))
        self.islands.sort(key=len, reverse=True)

    def names(self, nodes: Iterable[int]) -> list[str]:
        """The words with these numbers."""
        return [self.words[node] for node in nodes]

    def layers(self, start: int, goal: int | None = None) -> list[set[int]]:
        """The nodes by distance from `start`, as far as the layer that holds `goal`."""
        layers, layer, before = [], {start}, set[int]()
        while layer and goal not in before:
            layers.append(layer)
            reached = set(chain.from_iterable(map(self.links.__getitem__, layer)))
            layer, before = reached - layer - before, layer
        return layers

    def farthest_pair(self) -> tuple[int, int]:
        """Two nodes whose shortest path is as long as any.

        Each search bounds every node's eccentricity (its greatest distance to another), as
        Takes and Kosters proposed. A node that cannot beat the best pair needs no search.
        """
        table = self._table()
        best, pair = 0, (0, 0)
        for island in self.islands:
            if len(island) - 1 <= best:
                break
            nodes = np.array(island)
            low, high = np.zeros_like(nodes), np.full_like(nodes, len(nodes) - 1)
            source, central = int(self._degrees[nodes].argmax()), False
            while True:
                distance = _distances(table, island[source])[nodes]
                far = int(distance.argmax())
                reach = int(distance[far])
                if reach > best:
                    best, pair = reach, (island[source], island[far])
                low = np.maximum(low, np.maximum(distance, reach - distance))
                high = np.minimum(high, reach + distance)
                low[source] = len(nodes)  # so that it is never chosen again
                # A longer path needs two open ends, and is no longer than its detour by source.
                high[distance + distance[high > best].max(initial=0) <= best] = 0
                if high.max() <= best:
                    break
                outermost = ((high > best) * (high + distance)).argmax()
                source, central = int(low.argmin() if central else outermost), not central
        return pair

    def _table(self) -> Ints:
        """A row of neighbors for each node, filled up with the node itself."""
        width = self._degrees.max()
        table = (
            np.arange(len(self.words), dtype=np.intp).repeat(width).reshape(len(self.words), width)
        )
        table[np.arange(width) < self._degrees[:, None]] = self._targets
        return table

    def _flood(self, first: int) -> list[int]:
        island = [first]
        self.island[first] = first
        for node in island:
            for neighbor in self.links[node]:
                if self.island[neighbor] < 0:
                    self.island[neighbor] = first
                    island.append(neighbor)
        return island


def _edges(words: list[str]) -> tuple[Ints, Ints]:
    """The two ends of every move, sorted. Words that differ only in one position form a group."""
    n = len(words)
    keys = [np.empty(0, dtype=np.intp)]
    for i in range(len(words[0]) if words else 0):
        first: dict[str, int] = {}
        group = np.array([first.setdefault(w[:i] + w[i + 1 :], k) for k, w in enumerate(words)])
        node = np.argsort(group)
        group = group[node]
        at, gap = np.arange(n), 1
        while len(at := at[at + gap < n]):  # pair each word with the one `gap` on in its group
            at = at[group[at] == group[at + gap]]
            keys += [node[at] * n + node[at + gap], node[at + gap] * n + node[at]]
            gap += 1
    return np.divmod(np.sort(np.concatenate(keys)), max(n, 1))


def _distances(table: Ints, source: int) -> NDArray[np.intp]:
    """Breadth-first search, a whole layer at a time. What it cannot reach has distance -1."""
    distance = np.full(len(table), -1, dtype=np.intp)
    unseen = np.ones(len(table), dtype=bool)
    layer, moves = np.array([source]), 0
    while len(layer):
        distance[layer], unseen[layer] = moves, False
        reached = np.zeros(len(table), dtype=bool)
        reached[table.take(layer, axis=0)] = True
        layer, moves = (reached & unseen).nonzero()[0], moves + 1
    return distance
