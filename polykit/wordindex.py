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
        self._groups = _groups(self.words)
        self.links = self._link()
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
        best, pair = 0, (0, 0)
        for island in self.islands:
            if len(island) - 1 <= best:
                break
            nodes = np.array(island)
            # Number the groups anew, so that a small island costs little.
            groups = np.unique(self._groups[:, nodes], return_inverse=True)[1]
            groups = groups.reshape(-1, len(nodes))
            low, high = np.zeros_like(nodes), np.full_like(nodes, len(nodes) - 1)
            unsearched = np.ones(len(nodes), dtype=bool)
            source, central = int(np.argmax(np.bincount(groups.ravel())[groups].sum(0))), False
            while True:
                distance = _distances(groups, source)
                far = int(distance.argmax())
                reach = int(distance[far])
                if reach > best:
                    best, pair = reach, (island[source], island[far])
                low = np.maximum(low, np.maximum(distance, reach - distance))
                high = np.minimum(high, reach + distance)
                unsearched[source] = False
                open_ = high > best
                # A longer path needs two open ends, and is no longer than its detour by source.
                open_ &= distance + distance[open_].max(initial=0) > best
                high[~open_] = 0
                if not open_.any():
                    break
                if central:
                    source = int(np.where(unsearched, low, len(nodes)).argmin())
                else:
                    source = int((open_ * (high + distance)).argmax())
                central = not central
        return pair

    def _link(self) -> list[list[int]]:
        """Each node's neighbors in order: the others in each of its groups."""
        n = len(self.words)
        group = self._groups.ravel()
        order = np.argsort(group)
        group, node = group[order], order % max(n, 1)
        edges = [np.empty(0, dtype=np.intp)]
        at, gap = np.arange(len(group)), 1
        while len(at := at[at + gap < len(group)]):
            at = at[group[at] == group[at + gap]]
            edges += [node[at] * n + node[at + gap], node[at + gap] * n + node[at]]
            gap += 1
        keys = np.sort(np.concatenate(edges))
        ends = np.searchsorted(keys, np.arange(n + 1) * n).tolist()
        # An object array shares one int for each node among all the lists.
        targets = np.array(list(self.number.values()), dtype=object)[keys % max(n, 1)].tolist()
        return [targets[a:b] for a, b in pairwise(ends)]

    def _flood(self, first: int) -> list[int]:
        island = [first]
        self.island[first] = first
        for node in island:
            for neighbor in self.links[node]:
                if self.island[neighbor] < 0:
                    self.island[neighbor] = first
                    island.append(neighbor)
        return island


def _groups(words: list[str]) -> Ints:
    """For each position and word, a number shared by the words that differ only there."""
    length = len(words[0]) if words else 0
    groups = np.empty((length, len(words)), dtype=np.intp)
    for i in range(length):
        first: dict[str, int] = {}
        groups[i] = [first.setdefault(w[:i] + w[i + 1 :], n) for n, w in enumerate(words)]
        groups[i] += i * len(words)
    return groups


def _distances(groups: Ints, source: int) -> Ints:
    """Breadth-first search of one island, a whole layer at a time."""
    distance = np.zeros(groups.shape[1], dtype=np.intp)
    touched = np.zeros(groups.size, dtype=bool)
    left = np.delete(np.arange(groups.shape[1]), source)
    touched[groups[:, source]] = True
    groups, moves = groups.take(left, axis=1), 0
    while len(left):
        moves += 1
        reached = touched.take(groups).any(axis=0)
        distance[left[reached]] = moves
        touched[groups.compress(reached, axis=1)] = True
        left, groups = left[~reached], groups.compress(~reached, axis=1)
    return distance
