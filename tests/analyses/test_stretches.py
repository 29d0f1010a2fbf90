import random
import re

import pytest

from duckdb_colloc import CollocError


def test_each_token_has_the_attribute_of_the_shortest_span_around_it(load):
    corpus, chance = load([["x"] * 600]), random.Random(5)
    firsts = [chance.randint(1, 600) for _ in range(40)]
    spans = sorted({(first, min(first + int(2 ** chance.uniform(0, 9)) - 1, 600)) for first in firsts})
    corpus.connection.execute("ALTER TABLE _spans ADD COLUMN x_n BIGINT")
    insertion = "INSERT INTO _spans (kind, doc_id, first_position, last_position, x_n) VALUES ('x', 1, ?, ?, ?)"
    corpus.connection.executemany(insertion, [(*span, number) for number, span in enumerate(spans)])

    def innermost(position):
        around = [(last - first, -first, n) for n, (first, last) in enumerate(spans) if first <= position <= last]
        return min(around)[2] if around else None

    query = "SELECT unnest(range(stretch_start, stretch_end + 1)) AS position, x_n FROM stretches(['x_n']) ORDER BY 1"
    assert corpus.sql(query)["x_n"].to_pylist() == [innermost(position) for position in range(1, 601)]
    # A join on ranges takes time by the square of the spans.
    query = "WITH marked AS (FROM _marked_spans(['x_n'])) FROM _attributes_at('tokens', 'marked')"
    [(_, plan)] = corpus.connection.execute(f"EXPLAIN (FORMAT json) {query}").fetchall()
    assert "last_position" in plan
    assert not re.search(r'"name": "(IE|PIECEWISE_MERGE|BLOCKWISE_NL|NESTED_LOOP)_JOIN"', plan)


@pytest.mark.parametrize("asked", ["stretches(['speaker'])", "hit_attributes('hits', ['kind', 'speaker'])"])
def test_an_attribute_that_no_span_has_is_named(load, asked):
    with pytest.raises(CollocError, match="No span has the attribute 'speaker'"):
        load([["x"]]).sql(f"WITH hits AS (FROM phrase_hits('x')) FROM {asked}")
