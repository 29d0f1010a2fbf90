"""A word among its collocates, and the word that one came from among its own."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...output.terminal import cell_width, cut_to
from .grid import Row
from .sheets import Sheet

MOST_COLLOCATES = 24

_NARROWEST, _LINE, _MARGIN, _KEY = 600, 31, 26, 30
_MOST_EARLIER = 6
# The most cells of a label, and the pixels of a cell.
_LONGEST, _CELL = 24, 9.5


class Node(NamedTuple):
    word: str
    x: float
    y: float
    # Where its label is: to the left (-1), on it (0) or to the right (1).
    side: int = 0
    # hub, earlier, shared or collocate.
    kind: str = "collocate"
    address: str | None = None
    size: float = 5
    note: str = ""

    @property
    def label(self) -> str:
        return _label(self.word)

    @property
    def width(self) -> float:
        return _width(self.word)


class _Collocate(NamedTuple):
    word: str
    strength: float = 0
    size: float = 0
    together: int | None = None
    score: float | None = None
    is_sure: bool = False


class Edge(NamedTuple):
    start: Node
    end: Node
    link: _Collocate


@dataclass
class Graph:
    width: float
    height: float
    measure: str
    nodes: list[Node] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    template = "graph.svg"

    def as_sheet(self) -> Sheet:
        rows = [
            [start.word, end.word, link.together, link.score, not link.is_sure, end.kind == "shared"]
            for start, end, link in self.edges
        ]
        return Sheet(["Word", "Collocate", "Count", self.measure, "May be chance", "Shared"], rows)


class Ranked(NamedTuple):
    """A word and its collocates, best first."""

    word: str
    rows: Sequence[Row]


def graph_of(own: Ranked, earlier: Ranked | None, by: str, title: str, walk: Callable[[str], str]) -> Graph:
    """A stronger collocate is nearer, and a more frequent one larger. Each has a line of its own, so no labels meet.

    After a step, the two words stand one above the other, with all that they share on the left.
    """
    hubs = [own.word, (earlier or own).word]
    near, before = (_standing(one.rows if one else (), by) for one in (own, earlier))
    best, best_before = ([word for word in some if word not in hubs][:MOST_COLLOCATES] for some in (near, before))
    shared = [word for word in dict.fromkeys([*best, *best_before]) if word in near and word in before]
    others = [word for word in best if word not in shared]
    left, right = (shared, others[: MOST_COLLOCATES // 2]) if earlier else (best[1::2], best[::2])
    above = [word for word in best_before if word not in shared][:_MOST_EARLIER]

    reach = max(190, max(map(_width, hubs)) + 70)
    sides = [reach + 24 + max(map(_width, words), default=0) for words in (left, [*right, *above])]
    bands = [max(len(above), 2) * _LINE + _MARGIN if earlier else 0, max(len(right), 3) * _LINE]
    height = max(sum(bands), len(left) * _LINE) + _MARGIN
    graph = Graph(max(sum(sides), _NARROWEST), height + _KEY, title)
    x, top = (graph.width + sides[0] - sides[1]) / 2, (height - sum(bands)) / 2
    hub = Node(own.word, x, top + bands[0] + bands[1] / 2, kind="hub")

    def fan(words: list[str], y: float, side: int, kind: str, *ends: tuple[Node, dict[str, _Collocate]]) -> None:
        """The strongest are in the middle."""
        rises = sorted(((line - (len(words) - 1) / 2) * _LINE for line in range(len(words))), key=abs)
        for word, rise in zip(words, rises, strict=True):
            one = ends[0][1][word]
            distance = reach * (1 - 0.3 * one.strength) * math.sqrt(1 - 0.6 * (2 * rise / height) ** 2)
            # Lines from two words would cross the labels of a fan that curves.
            distance = reach if ends[1:] else distance
            note = f"{one.together:,} together"
            graph.nodes.append(
                node := Node(word, round(x + side * distance), y + rise, side, kind, walk(word), one.size, note)
            )
            graph.edges += [Edge(end, node, links[word]) for end, links in ends]

    fan(right, hub.y, 1, "collocate", (hub, near))
    if earlier:
        origin = Node(earlier.word, x, top + (bands[0] - _MARGIN) / 2, kind="earlier", address=walk(earlier.word))
        # The step is as strong as the link that was clicked. If that is in neither list, nothing supports it.
        if own.word in before or earlier.word not in near:
            graph.edges.append(Edge(origin, hub, before.get(own.word, _Collocate(own.word))))
        else:
            graph.edges.append(Edge(hub, origin, near[earlier.word]))
        fan(above, origin.y, 1, "collocate", (origin, before))
        fan(left, height / 2, -1, "shared", (hub, near), (origin, before))
        graph.nodes.append(origin)
    else:
        fan(left, hub.y, -1, "collocate", (hub, near))
    graph.nodes.append(hub)
    return graph


def _standing(rows: Sequence[Row], by: str) -> dict[str, _Collocate]:
    """Strengths are on the scale of the best, which are those that are drawn."""
    best = rows[:MOST_COLLOCATES]
    scores = [row[by] for row in best if row[by] is not None and math.isfinite(row[by])] or [0]
    low, high, most = min(scores), max(scores), max((row["n12"] for row in best), default=1)

    def strength(score: float | None) -> float:
        return 0 if score is None else min(max((score - low) / (high - low or 1), 0), 1)

    return {
        row["w2"]: _Collocate(
            row["w2"],
            strength(row[by]),
            3.5 + 5.5 * math.sqrt(min(row["n12"] / most, 1)),
            row["n12"],
            row[by],
            row["supported"],
        )
        for row in rows
    }


def _label(word: str) -> str:
    return cut_to(word, _LONGEST)


def _width(word: str) -> float:
    return _CELL * cell_width(_label(word))
