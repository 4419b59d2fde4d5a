"""The one call to the matching library."""

from collections.abc import Mapping

Pair = tuple[int, int]


def cheapest_matching(costs: Mapping[Pair, int]) -> list[Pair]:
    """As many pairs as the given edges allow, at the least total cost. Each pair is in order."""
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    players = sorted({player for pair in costs for player in pair})
    node = dict(zip(players, graph.add_nodes_from(players), strict=True))
    top = max(costs.values(), default=0) + 1
    graph.add_edges_from([(node[a], node[b], top - cost) for (a, b), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((players[min(pair)], players[max(pair)]) for pair in matching)
