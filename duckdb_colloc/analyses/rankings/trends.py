from typing import TYPE_CHECKING, Annotated, Any

from ...errors import CollocError, require_known
from ...output.terminal import counted, hint
from ..core import hints
from ..core.groups import divided
from ..core.parameters import (
    CONFIDENCE,
    Argument,
    Confidence,
    Limit,
    MinCount,
    MinDocs,
    Names,
    Option,
    StopWords,
    WordsOnly,
    require_ngram,
)
from .ranking import Selection, words_of

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_SHARED = "$per, $confidence, $min_count, $min_docs"
_SIGNS = {"both": "TRUE", "rising": "slope > 0", "falling": "slope < 0"}
# Where most of the text is early, the steepest slopes all rise. So the two directions take turns to fill the limit.
_BOTH_WAYS = """
    WITH _dates AS ({parts}),
    _ranked AS (SELECT *, row_number() OVER () AS place FROM {call} WHERE {condition}),
    _kept AS (
        FROM _ranked
        ORDER BY robust_slope = 0, row_number() OVER (PARTITION BY slope > 0 ORDER BY place), place LIMIT $limit
    )
    SELECT * EXCLUDE (place) FROM _kept ORDER BY place
"""
_DATED = """
    SELECT count(as_time(part)), count(*) - count(as_time(part)), min(part::VARCHAR) FILTER (as_time(part) IS NULL)
    FROM ({}) SEMI JOIN _document_sizes($ids) USING (doc_id)
"""


def trends(
    source: "Source",
    node: Annotated[str | None, Argument("[NODE]")] = None,
    *,
    over: Annotated[str | None, Option("A metadata column or SQL, with numbers or dates.", "G")] = None,
    ngram: Annotated[int, Option("Rank phrases of this many words.", "N")] = 1,
    per: Annotated[
        str | float | None, Option("The slopes' unit: a number, or century, decade, year, month, week, day, hour.", "U")
    ] = None,
    direction: Annotated[str, Option("both, rising or falling.", "D")] = "both",
    before: Annotated[int, Option("With a node: tokens to the left.", "N")] = 5,
    after: Annotated[int, Option("With a node: tokens to the right.", "N")] = 5,
    confidence: Confidence = CONFIDENCE,
    limit: Limit = None,
    min_count: MinCount = 5,
    min_docs: MinDocs = 1,
    words_only: WordsOnly = False,
    stop_words: StopWords = (),
    names: Names = None,
) -> "pa.Table":
    """Rank the words or phrases that rise and fall over a number or a date, or the collocates of a node that do.

    `slope` is the change of an item's rate `per` unit, as a share of its mean rate. `robust_slope` is as much of that
    as the documents support. A limit is shared between the two directions.
    """
    from ...database.bounds import preload_scipy

    preload_scipy()
    selection = Selection("robust_slope", confidence, False, limit, min_count, min_docs, words_only, stop_words, names)
    sign = _SIGNS[require_known("direction", direction, _SIGNS)]
    require_ngram(ngram)
    if node is not None and ngram != 1:
        raise CollocError("A node's collocates are single words. Leave out --ngram, or the node.")
    source = in_time(source, over)
    values: dict[str, Any] = {name: getattr(selection, name) for name in ("confidence", "min_count", "min_docs")}
    if node is None:
        call, values["ngram"] = f"trends('part', $source, '_dates', $ngram, {_SHARED})", ngram
    else:
        call = f"collocate_trends($node, 'part', $before, $after, $source, '_dates', {_SHARED})"
        values |= {"node": source.in_its_case(node), "before": before, "after": after}
        if hints.hint_if_absent(source, values["node"]):
            raise CollocError(f"There is no trend near {node!r}, as the text lacks it.")
    condition, parameters = selection.word_filter(words_of("item", ngram))
    condition += f" AND {selection.name_filter('item', ngram, '$min_count')}"
    parts = source.sample.query_of_parts()
    query = _BOTH_WAYS.format(parts=parts, call=call, condition=f"{sign} AND {condition}")
    table = source.table(query, **values, **parameters, per=per, limit=selection.limit)
    _hint_at_dates(source, parts, str(over))
    _hint_at_chance(table, selection.limit)
    return table


def in_time(source: "Source", over: str | None) -> "Source":
    source.require_text()
    if over is None:
        raise CollocError("Name the documents' number or date, as in --over year. `ingest --metadata` adds one.")
    return divided(source, over, "--over")[0]


def _hint_at_dates(source: "Source", parts: str, over: str) -> None:
    from ..core.source import FEWEST_DOCUMENTS

    dated, undated, unread = (column[0].as_py() for column in source.table(_DATED.format(parts)).columns)
    if undated:
        example = f" {unread!r:.40} is neither." if unread is not None else ""
        hint(f"Left out {counted(undated, 'document')} with no number or date for {over}.{example}")
    if dated < FEWEST_DOCUMENTS:
        hint(f"Only {counted(dated, 'document')} have a date, which is too few to be sure of a trend.")


def _hint_at_chance(table: "pa.Table", limit: int | None) -> None:
    found = sum(map(bool, table["robust_slope"].to_pylist()))
    if not len(table) and limit != 0:
        hint("Nothing qualifies. Lower --min-count or --min-docs.")
    elif found < len(table):
        hint(f"A trend shows in {found:,} of {counted(len(table), 'row')}. A robust_slope of 0 may be chance.")
