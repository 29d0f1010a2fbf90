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
    WordsOnly,
    require_whole,
)
from ..core.statement import Values, with_clause
from ..rankings.ranking import Selection

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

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
    words_only: WordsOnly = True,
    names: Names = None,
) -> "pa.Table":
    """Judge each measure against true pairs: its precision at a given length, and its average precision.

    `gold` is a file, a table or a list of pairs.
    """
    from .gold import read_gold

    source.require_words()
    values = Values(top_n=require_whole("top-n", top_n))
    ctes, runs = {}, []
    for number, confidence in enumerate(confidences, 1):
        selection = Selection(None, confidence, None, min_count, min_docs, words_only, (), names)
        selection.require_documents(source)
        ctes[f"judged_{number} AS"] = f"FROM {call(values, 'collocations', source=source.name, **selection.arguments)}"
        runs.append(_AT_CONFIDENCE.format(values.bind(confidence), number))
    with source.given("gold", read_gold(gold, source)):
        return source.result(with_clause(ctes) + _BEST_FIRST.format("\nUNION ALL\n".join(runs)), **values)
