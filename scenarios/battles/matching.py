"""Matching players with one another, and battles with places, at the least cost."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

Node = TypeVar("Node")
Pair = tuple[int, int]
"""Two players' numbers, in the order of their seats."""


class Met(NamedTuple):
    times: int = 0
    last_bound: int = 0


Meetings = Mapping[frozenset[int], Met]
Apart = Collection[frozenset[int]]
"""The pairs of players who must not command against each other."""


def cheapest_pairs(options: Mapping[Pair, tuple[int, ...]], people: int) -> list[Pair]:
    """Return as many pairs as there can be, at the least cost. `options` has each pair only one way round.

    Each figure of a cost is summed over the pairs, and counts only where those before it are equal.
    """
    matched = _heaviest_matching(_weights(options, people))
    return sorted((one, other) if (one, other) in options else (other, one) for one, other in matched)


def _weights(options: Mapping[Pair, tuple[int, ...]], people: int) -> dict[Pair, int]:
    """Turn each cost into one exact integer, with its fields as digits in a base so large that no sum carries."""
    weights = dict.fromkeys(options, 0)
    for column in zip(*options.values(), strict=True):
        worst = max(column)
        base = (worst - min(column)) * people + 1
        for pair, cost in zip(options, column, strict=True):
            weights[pair] = weights[pair] * base + worst - cost
    return {pair: weight + 1 for pair, weight in weights.items()}


def share_out(wanted: Mapping[int, Sequence[str]]) -> dict[int, str]:
    """Give as many players as possible a place of their own, each as early in his list as it can be."""
    longest = max(map(len, wanted.values()), default=0)
    weights: dict[tuple[int | str, int | str], int] = {
        (player, place): longest - rank for player, places in wanted.items() for rank, place in enumerate(places)
    }
    matched = _heaviest_matching(weights)
    ends = [*matched, *((other, one) for one, other in matched)]
    return {player: place for player, place in ends if isinstance(player, int) and isinstance(place, str)}


def _heaviest_matching(weights: Mapping[tuple[Node, Node], int]) -> list[tuple[Node, Node]]:
    """Return the heaviest of the largest matchings, with pairs either way round. The library's 128 bits are ample."""
    # It is large, and no other page should pay for it.
    import rustworkx

    graph: rustworkx.PyGraph[Node, int] = rustworkx.PyGraph()
    index = {node: graph.add_node(node) for node in dict.fromkeys(chain.from_iterable(weights))}
    graph.add_edges_from([(index[one], index[other], weight) for (one, other), weight in weights.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(graph[one], graph[other]) for one, other in sorted(map(sorted, matched))]
