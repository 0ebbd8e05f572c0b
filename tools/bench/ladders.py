"""Ladders, against four graph libraries."""

import random
import statistics
import warnings
from collections.abc import Callable, Mapping, Set
from functools import partial

from polykit import WordGraph, shortest_ladder

from .peers import PEERS, Peer, edges_of
from .timing import compare, comparisons, require, timed

Pairs = list[tuple[str, str]]


def run(words: Set[str]) -> None:
    """Each side starts from words and ends with a list of words."""
    warnings.filterwarnings("ignore", "Couldn't reach")  # igraph, for each impossible pair
    graph = WordGraph(words)
    solvable, impossible = _pairs(graph)
    print(f"{len(words):,} words of five letters.\n")
    comparisons()

    first = {
        name: [timed(partial(_first, peer, words, *p), 1) for p in solvable[:25]]
        for name, peer in PEERS.items()
    }
    ours = [timed(partial(shortest_ladder, *pair, words), 1) for pair in solvable[:25]]
    for name, runs in first.items():
        require([len(path) for _, path in runs] == [len(path) for _, path in ours], name)
    medians = {name: statistics.median(t for t, _ in runs) for name, runs in first.items()}
    compare("First ladder", statistics.median(t for t, _ in ours), medians, 5)

    listed, edges = edges_of(words)
    number = {word: node for node, word in enumerate(listed)}
    built = {name: peer.build(len(listed), edges) for name, peer in PEERS.items()}

    def ask(name: str, pairs: Pairs) -> list[int]:
        path, theirs = PEERS[name].path, built[name]
        return [
            len([listed[node] for node in path(theirs, number[a], number[b])]) for a, b in pairs
        ]

    for kind, pairs, target in ("solvable", solvable, 1), ("impossible", impossible, 5):
        if pairs:
            theirs = {name: partial(ask, name, pairs) for name in PEERS}
            _race(
                f"{len(pairs):,} {kind} pairs", partial(_ask_all, graph, pairs), theirs, target, 9
            )
    diameters = {name: partial(peer.diameter, built[name]) for name, peer in PEERS.items()}
    _race("Exact hardest ladder", lambda: len(graph.hardest(5)) - 1, diameters, 40, 5)


def _ask_all(graph: WordGraph, pairs: Pairs) -> list[int]:
    shortest = graph.shortest
    return [len(shortest(a, b)) for a, b in pairs]


def _race(
    work: str,
    ours: Callable[[], object],
    theirs: Mapping[str, Callable[[], object]],
    target: float,
    runs: int,
) -> None:
    seconds, answer = timed(ours, runs)
    results = {name: timed(each, runs) for name, each in theirs.items()}
    for name, (_, other) in results.items():
        require(other == answer, f"{work}, {name}")
    compare(work, seconds, {name: t for name, (t, _) in results.items()}, target)


def _first(peer: Peer, words: Set[str], a: str, b: str) -> list[str]:
    listed, edges = edges_of(words)
    path = peer.path(peer.build(len(listed), edges), listed.index(a), listed.index(b))
    return [listed[node] for node in path]


def _pairs(graph: WordGraph) -> tuple[Pairs, Pairs]:
    """Up to 1,000 pairs of each kind, drawn evenly from all pairs."""
    rng, listed = random.Random(0), sorted(graph.words)
    if len(listed) == len(graph.components(5)):
        raise SystemExit("The list has no ladder between words of five letters.")
    solvable: Pairs = []
    impossible: Pairs = []
    for _ in range(50_000):
        a, b = rng.sample(listed, 2)
        (solvable if graph.shortest(a, b) else impossible).append((a, b))
        if min(len(solvable), len(impossible)) >= 1000:
            break
    return solvable[:1000], impossible[:1000]
