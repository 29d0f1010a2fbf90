import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

from ...errors import CollocError
from ...output.terminal import hint
from ..coding.hits import is_sheet
from ..core.groups import grouped
from ..core.parameters import (
    CONFIDENCE,
    Argument,
    Confidence,
    MinCount,
    MinDocs,
    Names,
    Option,
    StopWords,
    WordsOnly,
    none_for_zero,
    require_whole,
)
from ..core.pruning import NO_FLOOR, pruned
from ..core.statement import Values, with_clause
from ..rankings.ranking import Selection
from .counts import of_hits, of_ngrams

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_COLUMNS = "item freq docs tokens per_million per_million_lower per_million_upper"
_MOST_QUERIES = 50
# A list first seeks only the items that fill one in so many tokens, and then rarer ones, until it is long enough.
# Sifting the stored text makes the first try at phrases cheap, but lets too much through for rarer ones.
_FIRST_RARITY = {"word": 1000, "ngram": 20_000, "sifted": 100_000}
_STEP = 8


def frequency(
    source: "Source",
    *queries: Annotated[str | Sequence[str], Argument("[QUERY]...", repeats=True)],
    group: Annotated[str | None, Option("Split by a metadata column, or by SQL such as 'year // 10'.", "G")] = None,
    forms: Annotated[bool, Option("Count each form that the queries match, or each word at their @.")] = False,
    ngram: Annotated[int, Option("Without a query, list phrases of this many words.", "N")] = 1,
    confidence: Confidence = CONFIDENCE,
    limit: Annotated[
        int | None, Option("How many words, phrases or forms; 0 for all.", "N", typed=40, parse=none_for_zero)
    ] = None,
    min_count: MinCount = 1,
    min_docs: MinDocs = 1,
    words_only: WordsOnly = False,
    stop_words: StopWords = (),
    names: Names = None,
) -> "pa.Table":
    """Count words, phrases or the hits of queries, per million tokens and with bounds.

    With `group`, its value is the first column, and each item has a row for every group. The limit and the minimums
    choose among the items by their counts in all groups.
    """
    asked = list(dict.fromkeys(one for given in queries for one in _as_list(given)))
    selection = Selection("freq", confidence, False, limit, min_count, min_docs, words_only, stop_words, names)
    _require_sense(asked, forms, require_whole("ngram", ngram), selection)
    source.require_text()
    values, columns = Values(), _COLUMNS.replace(" ", ", ")
    parts = "SELECT doc_id, NULL AS part FROM documents"
    if group is not None:
        source, column = grouped(source, group, _COLUMNS)
        parts, columns = source.sample.query_of_parts(), f"part AS {column}, {columns}"
    of_queries = of_hits(source, asked, forms, selection, values) if asked else None
    top_n = selection.limit if forms or not asked else None
    listing = (
        f"SELECT {columns}\nFROM _frequencies('counts', $ids, 'parts', {values.bind(selection.confidence)}, "
        f"{values.bind(top_n or 0)}, $min_count, $min_docs){' LIMIT 0' * (top_n == 0)}"
    )
    kind = "word" if ngram == 1 else "sifted" if source.in_real_documents().sample.is_whole_corpus else "ngram"
    first = _size(source) // _FIRST_RARITY[kind] if top_n and not asked else 0

    def above(floor: float) -> "pa.Table":
        counts = of_queries or of_ngrams(ngram, selection, values, is_sifted=kind == "sifted" and floor == first)
        query, min_count = with_clause({"parts AS": parts, **counts}) + listing, int(max(floor, selection.min_count))
        return source.table(query, **values.named_in(query), min_count=min_count, min_docs=selection.min_docs)

    def worth_trying(floor: float) -> float:
        return floor if floor > max(selection.min_count, 1) else NO_FLOOR

    table = pruned(
        above,
        worth_trying(first),
        # Whatever is listed has reached the floor.
        lambda listed: math.inf if len(listed["item"].unique()) == top_n else None,
        lambda floor: worth_trying(floor // _STEP),
    )
    _explain(source, table, asked, forms)
    if any(map(is_sheet, asked)):
        hint("Only the sheet's lines are counted. If they are a sample of the hits, the corpus's rates are higher.")
    _hint_at_single_documents(source, None if group is None else parts)
    return table


def _as_list(given: str | Sequence[str]) -> Sequence[str]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _require_sense(queries: list[str], forms: bool, ngram: int, selection: Selection) -> None:
    if len(queries) > _MOST_QUERIES:
        raise CollocError(f"At most {_MOST_QUERIES} queries are counted at once. Join them with | and give --forms.")
    if queries and ngram != 1:
        raise CollocError("--ngram makes a list of all phrases, and takes no query. For some, try '* of *' --forms.")
    if forms and not queries:
        raise CollocError("--forms counts what a query matches. Give one, such as 'decid*'.")
    if queries and not forms and (selection.words_only or selection.stop_words or selection.wants_names is not None):
        raise CollocError(
            "--names, --words-only and --stop-words hide rows of a list. Give --forms, or leave them out."
        )


def _size(source: "Source") -> int:
    [tokens] = source.in_real_documents().column("SELECT count(*) FROM query_table($ids)")
    return int(tokens)


def _explain(source: "Source", table: "pa.Table", queries: list[str], forms: bool) -> None:
    if queries:
        from ..patterns.reasons import has_hits, hint_at_no_hits

    if not len(table) and len(queries) == 1 and not has_hits(source, queries[0]):
        return hint_at_no_hits(source, queries[0])
    if not len(table):
        return hint("Nothing qualifies. Check the queries, and the minimums." if queries else "Nothing qualifies.")
    if queries and not forms:
        found = {item for item, freq in zip(*table.select(["item", "freq"]).to_pydict().values(), strict=True) if freq}
        for query in table["item"].unique().to_pylist():
            if query not in found:
                hint_at_no_hits(source, query)
    return None


def _hint_at_single_documents(source: "Source", parts: str | None) -> None:
    if source.sample.spread == "passages":
        return
    if parts is None:
        alone, what = int(source.count_documents() == 1), "The text is"
    else:
        sizes = f"SELECT count(*) AS size FROM ({parts}) SEMI JOIN _document_sizes($ids) USING (doc_id) GROUP BY part"
        [alone] = source.column(f"SELECT count(*) FROM ({sizes}) WHERE size = 1")
        what = "1 group is" if alone == 1 else f"{alone:,} groups are each"
    if alone:
        hint(f"{what} one document, whose bounds cannot allow for bursts. Give --spread passages.")
