from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from ..core.calls import call
from ..core.parameters import (
    CONFIDENCE,
    Argument,
    MinCount,
    MinDocs,
    Names,
    Option,
    require_confidence,
    require_names,
    require_whole,
)
from ..core.statement import Values, with_clause

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_JUDGED = "FROM {} WHERE n12 >= $min_count AND coalesce(docs, 1) >= $min_docs"
_IS_NAME = " AND w1 || ' ' || w2 {}IN (SELECT word FROM names($source, 2, $min_count))"
_AT_CONFIDENCE = """SELECT measure, if(measure SIMILAR TO '(conservative|robust).*', {}::DOUBLE, NULL) AS confidence,
* EXCLUDE (measure) FROM evaluate('judged_{}', 'gold', $top_n)"""
_BEST_FIRST = "SELECT DISTINCT ON (measure, confidence) * FROM (\n{}\n)\n"
_BEST_FIRST += "ORDER BY round(average_precision, 12) DESC, measure, confidence"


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
    from .gold import read_gold

    is_name = {"hide": _IS_NAME.format("NOT "), "only": _IS_NAME.format("")}.get(str(require_names(names)), "")
    (source.require_text if is_name else source.require_words)()
    values = Values(top_n=require_whole("top-n", top_n), min_count=min_count, min_docs=min_docs)
    ctes, runs = {}, []
    for number, confidence in enumerate(map(require_confidence, confidences), 1):
        scored = call(values, "collocations", source=source.name, confidence=confidence)
        ctes[f"judged_{number} AS"] = _JUDGED.format(scored) + is_name
        runs.append(_AT_CONFIDENCE.format(values.bind(confidence), number))
    with source.given("gold", read_gold(gold, source)):
        return source.result(with_clause(ctes) + _BEST_FIRST.format("\nUNION ALL\n".join(runs)), **values)
