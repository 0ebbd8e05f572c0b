"""The layers of a breadth-first search, in any graph."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def layers_from(start: Node, neighbors: Callable[[Node], Iterable[Node]]) -> Iterator[list[Node]]:
    """`[start]`, then the nodes one move from it, then two, each layer in the order found."""
    layer, known = [start], {start}
    while layer:
        yield layer
        found = dict.fromkeys(chain.from_iterable(map(neighbors, layer)))
        layer = [node for node in found if node not in known]
        known.update(layer)
