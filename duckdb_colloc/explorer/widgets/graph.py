"""A word among its collocates, and the word that one came from among its own."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .grid import Row

MOST_COLLOCATES = 24

_WIDTH, _LINE, _MARGIN = 600, 31, 26
_MOST_SHARED, _MOST_EARLIER = 6, 8


class Node(NamedTuple):
    word: str
    x: float
    y: float
    # Where its label is: to the left (-1), above (0) or to the right (1).
    side: int = 0
    # hub, earlier, shared or collocate.
    kind: str = "collocate"
    address: str | None = None
    size: float = 5
    note: str = ""


class Edge(NamedTuple):
    start: Node
    end: Node
    weight: float
    is_sure: bool = True


@dataclass
class Graph:
    height: float
    nodes: list[Node] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    width = _WIDTH
    template = "graph.svg"


def graph_of(
    word: str,
    rows: Sequence[Row],
    earlier: str | None,
    earlier_rows: Sequence[Row],
    by: str,
    bound: str,
    walk: Callable[[str], str],
) -> Graph:
    """The rows are best first. A stronger collocate is nearer, and a more frequent one larger."""
    own, before = (_standing(some, by, bound, word, earlier) for some in (rows, earlier_rows))
    if earlier is None:
        graph = Graph(_height(math.ceil(len(own) / 2)))
        hub = Node(word, _WIDTH / 2, graph.height / 2, kind="hub")
        _fan(graph, hub, list(own.values())[::2], 1, 190, walk)
        _fan(graph, hub, list(own.values())[1::2], -1, 190, walk)
        graph.nodes.append(hub)
        return graph
    shared = [name for name in own if name in before][:_MOST_SHARED]
    right = [one for name, one in own.items() if name not in shared][: MOST_COLLOCATES // 2]
    left = [one for name, one in before.items() if name not in own][:_MOST_EARLIER]
    graph = Graph(_height(max(len(right), len(left), 2 * len(shared))))
    hub = Node(word, 350, graph.height / 2, kind="hub")
    origin = Node(earlier, 200, graph.height / 2, kind="earlier", address=walk(earlier))
    graph.edges.append(Edge(origin, hub, 1))
    for place, name in enumerate(shared):
        y = graph.height / 2 + (-1) ** (place + 1) * (70 + 46 * (place // 2))
        node = Node(name, 275, y, 0, "shared", walk(name), own[name].size, own[name].note)
        graph.nodes.append(node)
        graph.edges += [
            Edge(end, node, one.strength, one.is_sure) for end, one in ((hub, own[name]), (origin, before[name]))
        ]
    _fan(graph, hub, right, 1, 140, walk)
    _fan(graph, origin, left, -1, 95, walk)
    graph.nodes += [origin, hub]
    return graph


class _Collocate(NamedTuple):
    word: str
    strength: float
    size: float
    note: str
    is_sure: bool


def _standing(rows: Sequence[Row], by: str, bound: str, *hubs: str | None) -> dict[str, _Collocate]:
    rows = [row for row in rows if row["w2"] not in hubs][:MOST_COLLOCATES]
    scores = [row[by] for row in rows if row[by] is not None and math.isfinite(row[by])] or [0]
    low, high, most = min(scores), max(scores), max((row["n12"] for row in rows), default=1)

    # logDice has no value that means chance.
    floor = -math.inf if "dice" in bound else 0

    def strength(score: float | None) -> float:
        return 0 if score is None else min(max((score - low) / (high - low or 1), 0), 1)

    return {
        row["w2"]: _Collocate(
            row["w2"],
            strength(row[by]),
            3.5 + 5.5 * math.sqrt(row["n12"] / most),
            f"{row['n12']:,} together",
            (row[bound] or 0) > floor,
        )
        for row in rows
    }


def _fan(
    graph: Graph, hub: Node, collocates: list[_Collocate], side: int, reach: float, walk: Callable[[str], str]
) -> None:
    """Each has a line of its own, so that no labels meet. The strongest are level with the hub."""
    outwards = sorted(range(len(collocates)), key=lambda line: abs(line - (len(collocates) - 1) / 2))
    for one, line in zip(collocates, outwards, strict=True):
        rise = (line - (len(collocates) - 1) / 2) * _LINE
        distance = reach * (1 - 0.3 * one.strength) * math.sqrt(1 - 0.8 * (2 * rise / graph.height) ** 2)
        x = round(hub.x + side * distance, 1)
        graph.nodes.append(
            node := Node(one.word, x, hub.y + rise, side, "collocate", walk(one.word), one.size, one.note)
        )
        graph.edges.append(Edge(hub, node, one.strength, one.is_sure))


def _height(lines: int) -> float:
    return max(lines, 5) * _LINE + _MARGIN
