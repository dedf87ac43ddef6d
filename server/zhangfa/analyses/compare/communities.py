"""Keywords into concepts, by cutting the co-occurrence graph at its edges of highest betweenness."""

import math

import networkx as nx
import numpy as np

from zhangfa.analyses.text.vectors import Matrix

LARGEST = 6
_STRONGEST = 3
"""Edges kept for each keyword. In a long document nearly all keywords meet somewhere."""
_CUT_AT_ONCE = 0.15


def communities_of(together: Matrix) -> list[list[int]]:
    """`together` counts the sentences that two keywords share, and on its diagonal those that one is in.

    Each community has 2 to 6 keywords. A keyword stays alone if none that it meets has room for it.
    """
    uses = together.diagonal()
    strength = together / (uses + uses[:, None]).clip(1)
    np.fill_diagonal(strength, 0)
    strongest = np.argsort(-strength, axis=1, kind="stable")[:, :_STRONGEST].tolist()
    graph = nx.empty_graph(len(uses))
    graph.add_edges_from((a, b) for a, others in enumerate(strongest) for b in others if strength[a, b])
    parts: list[list[int]] = []
    while graph:
        for part in list(nx.connected_components(graph)):
            if len(part) <= LARGEST:
                parts.append(sorted(part))
                graph.remove_nodes_from(part)
        betweenness = nx.edge_betweenness_centrality(graph)
        order = sorted(betweenness, key=lambda edge: (-betweenness[edge], strength[edge]))
        graph.remove_edges_from(order[: math.ceil(_CUT_AT_ONCE * len(order))])
    return _without_loners(parts, strength)


def _without_loners(parts: list[list[int]], strength: Matrix) -> list[list[int]]:
    for loner in parts:
        if len(loner) == 1:
            ties = [strength[loner[0], part].sum() * (len(part) < LARGEST) for part in parts]
            if max(ties) > 0:
                parts[int(np.argmax(ties))].append(loner.pop())
    return [part for part in parts if part]
