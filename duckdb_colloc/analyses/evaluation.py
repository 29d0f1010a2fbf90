"""Judges the measures against a list of true pairs."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from ..database.engine import Engine
from .gold import read_gold

_QUERY = """
    WITH _judged AS (
        FROM collocations($source, $confidence) WHERE n12 >= $min_count AND coalesce(docs, 1) >= $min_docs
    )
    SELECT measure, if(measure LIKE 'conservative%', $confidence::DOUBLE, NULL) AS confidence, * EXCLUDE (measure)
    FROM evaluate('_judged', '_gold', $top_n)
"""


def evaluate(engine: Engine, source: str, gold: Any, confidences: Sequence[float], **options: int) -> pa.Table:
    with engine.lent("_gold", read_gold(gold)):
        runs = [engine.table(_QUERY, source=source, confidence=confidence, **options) for confidence in confidences]
    with engine.lent("_runs", pa.concat_tables(runs)):
        return engine.table(
            "FROM (SELECT DISTINCT ON (measure, confidence) * FROM _runs) "
            "ORDER BY round(average_precision, 12) DESC, measure, confidence"
        )
