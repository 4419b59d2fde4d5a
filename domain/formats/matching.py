"""The one call to the matching library."""

from collections.abc import Mapping

Pair = tuple[int, int]


def cheapest_matching(size: int, costs: Mapping[Pair, int]) -> list[Pair]:
    """As many pairs of 0 .. size-1 as the given edges allow, at the least total cost. Each pair is in order."""
    import rustworkx

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * size)
    top = max(costs.values(), default=0) + 1
    graph.add_edges_from([(a, b, top - cost) for (a, b), cost in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((a, b) if a < b else (b, a) for a, b in found)
