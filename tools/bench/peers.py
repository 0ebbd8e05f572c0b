"""Word ladders in four graph libraries, each by the calls that its documentation advises."""

from collections import defaultdict
from collections.abc import Callable, Set
from itertools import combinations
from typing import Any, NamedTuple

import igraph
import networkx as nx
import numpy as np
import rustworkx as rx
from scipy.sparse import csgraph, csr_array

Edges = list[tuple[int, int]]


class Peer(NamedTuple):
    """How a library builds a graph, finds a shortest path, and finds the longest of those."""

    build: Callable[[int, Edges], Any]
    path: Callable[[Any, int, int], list[int]]
    diameter: Callable[[Any], int]


def edges_of(words: Set[str]) -> tuple[list[str], Edges]:
    """The words and their links, by the usual trick of grouping on a wildcard."""
    listed = list(words)
    buckets = defaultdict(list)
    for node, word in enumerate(listed):
        for i in range(len(word)):
            buckets[f"{word[:i]}_{word[i + 1 :]}"].append(node)
    return listed, [edge for bucket in buckets.values() for edge in combinations(bucket, 2)]


def _nx_build(n: int, edges: Edges) -> Any:
    graph = nx.empty_graph(n)
    graph.add_edges_from(edges)
    return graph


def _nx_path(graph: Any, a: int, b: int) -> Any:
    try:
        return nx.bidirectional_shortest_path(graph, a, b)
    except nx.NetworkXNoPath:
        return []


def _nx_diameter(graph: Any) -> int:
    best = 0
    for island in sorted(nx.connected_components(graph), key=len, reverse=True):
        if len(island) - 1 > best:
            best = max(best, nx.diameter(graph.subgraph(island).copy(), usebounds=True))
    return best


def _rx_build(n: int, edges: Edges) -> Any:
    graph: Any = rx.PyGraph()
    graph.add_nodes_from(range(n))
    graph.add_edges_from_no_data(edges)
    return graph


def _rx_path(graph: Any, a: int, b: int) -> list[int]:
    paths = rx.graph_dijkstra_shortest_paths(graph, a, target=b)
    return list(paths[b]) if b in paths else []


def _scipy_build(n: int, edges: Edges) -> Any:
    ends = np.array(edges, dtype=np.int32).reshape(-1, 2).T
    half = csr_array((np.ones(len(edges)), (ends[0], ends[1])), shape=(n, n))
    return half + half.T


def _scipy_path(graph: Any, a: int, b: int) -> list[int]:
    before = csgraph.breadth_first_order(graph, a, return_predecessors=True)[1]
    path = [b]
    while path[-1] != a and path[-1] >= 0:
        path.append(before[path[-1]])
    return path[::-1] if path[-1] == a else []


def _scipy_diameter(graph: Any) -> int:
    distances = csgraph.shortest_path(graph, unweighted=True)
    return int(distances[np.isfinite(distances)].max())


PEERS = {
    "networkx": Peer(_nx_build, _nx_path, _nx_diameter),
    "rustworkx": Peer(_rx_build, _rx_path, lambda graph: int(rx.distance_matrix(graph).max())),
    "igraph": Peer(igraph.Graph, igraph.Graph.get_shortest_path, igraph.Graph.diameter),
    "scipy": Peer(_scipy_build, _scipy_path, _scipy_diameter),
}
