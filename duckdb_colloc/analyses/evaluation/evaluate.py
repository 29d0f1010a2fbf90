from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from ..core.parameters import CONFIDENCE, Argument, MinCount, MinDocs, Names, Option, require_whole, wants_names
from ..rankings.ranking import name_filter

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_QUERY = """
    WITH _judged AS (
        SELECT w1, w2, n12, {columns} FROM collocations($source, $confidence)
        WHERE n12 >= $min_count AND coalesce(docs, 1) >= $min_docs AND {{is_listed}}
    )
    SELECT
        measure,
        if(measure SIMILAR TO '(conservative|robust).*', $confidence::DOUBLE, NULL) AS confidence,
        * EXCLUDE (measure)
    FROM evaluate('_judged', '_gold', $top_n)
    WHERE {condition}
"""
_ALL = _QUERY.format(columns="* EXCLUDE (w1, w2, n12)", condition="TRUE")
_NOT_ROBUST = _QUERY.format(columns="COLUMNS(lambda name: name NOT SIMILAR TO 'w1|w2|n12|robust.*')", condition="TRUE")
_ROBUST = _QUERY.format(columns="COLUMNS('^(conservative|robust)_(mi|log_dice)$')", condition="measure LIKE 'robust%'")


def evaluate(
    source: "Source",
    gold: Annotated[Any, Argument("GOLD")],
    *,
    top_n: Annotated[int, Option("The length of the list that precision is measured on; 0 for all.", "N")] = 100,
    confidences: Annotated[
        Sequence[float],
        Option("The bounds' confidence. Repeat to compare.", "S", flag="confidence", repeats=True),
    ] = (CONFIDENCE,),
    min_count: MinCount = 1,
    min_docs: MinDocs = 1,
    names: Names = None,
) -> "pa.Table":
    """Judge each measure against true pairs: its precision at a given length, and its average precision.

    `gold` is a file, a table or a list of pairs.
    """
    import pyarrow as pa

    from .gold import read_gold

    is_listed = name_filter(wanted := wants_names(names), "w1 || ' ' || w2", 2, "$min_count")
    (source.require_words if wanted is None else source.require_text)()
    options = {"top_n": require_whole("top-n", top_n), "min_count": min_count, "min_docs": min_docs}
    with source.engine.lent("_gold", read_gold(gold, source)):
        # Passages are for the robust measures alone, so that they change no other figure.
        robust = source.for_measure("robust_mi")
        parts = [(source, _ALL)] if robust is source else [(source, _NOT_ROBUST), (robust, _ROBUST)]
        parts = [(part, query.format(is_listed=is_listed)) for part, query in parts]
        runs = [part.table(query, confidence=s, **options) for s in confidences for part, query in parts]
    with source.engine.lent("_runs", pa.concat_tables(runs)):
        return source.engine.table(
            "FROM (SELECT DISTINCT ON (measure, confidence) * FROM _runs) "
            "ORDER BY round(average_precision, 12) DESC, measure, confidence"
        )
