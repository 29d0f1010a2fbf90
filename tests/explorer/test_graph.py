"""A walked graph, on rows that are written out."""

import math
from itertools import combinations

from duckdb_colloc.explorer.widgets.graph import Ranked, graph_of


def ranked(word, scores):
    return Ranked(
        word, [{"w2": other, "n12": 3, "robust_mi": score, "supported": score > 0} for other, score in scores.items()]
    )


def walked(own, earlier):
    return graph_of(own, earlier, "robust_mi", "Robust MI", str)


def test_the_step_is_as_strong_as_its_link():
    def step(score):
        graph = walked(ranked("she", {"herself": 4}), ranked("coffee", {"cup": 8, "hot": 0.5} | score))
        [link] = [edge.link for edge in graph.edges if (edge.start.word, edge.end.word) == ("coffee", "she")]
        return link.strength, link.is_sure

    assert step({"she": 8}) == (1, True)
    assert step({"she": -1}) == step({"she": -math.inf}) == step({}) == (0, False)


def test_all_that_is_shared_is_marked_and_downloaded_and_no_labels_meet():
    both = {f"internationalisation{number}": 20 - number for number in range(10)}
    graph = walked(ranked("a" * 40, both | {"own": 1}), ranked("漢" * 20, both | {"other": 1}))
    assert {node.word for node in graph.nodes if node.kind == "shared"} == set(both)
    assert len(graph.as_sheet().rows) == 2 * 10 + 2 + 1

    def extent(node):
        middle = node.x + node.side * (node.width / 2 + node.size + 6)
        return middle - node.width / 2, middle + node.width / 2

    assert all(extent(node)[0] >= 0 and extent(node)[1] <= graph.width for node in graph.nodes)
    for one, other in combinations(graph.nodes, 2):
        (left, right), (other_left, other_right) = extent(one), extent(other)
        assert abs(one.y - other.y) >= 24 or right < other_left or other_right < left
