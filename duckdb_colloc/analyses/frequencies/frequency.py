import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

from ...errors import CollocError
from ...output.terminal import hint
from ..core.groups import grouped
from ..core.parameters import (
    CONFIDENCE,
    Argument,
    Confidence,
    MinCount,
    MinDocs,
    Option,
    StopWords,
    WordsOnly,
    none_for_zero,
    require_whole,
)
from ..core.pruning import NO_FLOOR, pruned
from ..core.statement import Values, with_clause
from ..rankings.ranking import Selection

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_COLUMNS = "item freq docs tokens per_million per_million_lower per_million_upper"
_MOST_QUERIES = 50
# A list first seeks only the items that fill one in so many tokens, and then rarer ones, until it is long enough.
_FIRST_RARITY = {"word": 1000, "ngram": 20_000}
_STEP = 8
_WHOLE = "SELECT doc_id, first_position, last_position"
_TARGETS = "SELECT doc_id, target_position AS first_position, target_position AS last_position"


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
) -> "pa.Table":
    """Count words, phrases or the hits of queries, per million tokens and with bounds.

    With `group`, its value is the first column, and each item has a row for every group. The limit and the minimums
    choose among the items by their counts in all groups.
    """
    asked = list(dict.fromkeys(one for given in queries for one in _as_list(given)))
    selection = Selection("freq", confidence, False, limit, min_count, min_docs, words_only, stop_words)
    _require_sense(asked, forms, require_whole("ngram", ngram), selection)
    source.require_text()
    values, columns = Values(), _COLUMNS.replace(" ", ", ")
    parts = "SELECT doc_id, NULL AS part FROM documents"
    if group is not None:
        source, column = grouped(source, group, _COLUMNS)
        parts, columns = source.sample.query_of_parts(), f"part AS {column}, {columns}"
    counts = _of_hits(source, asked, forms, selection, values) if asked else _of_ngrams(ngram, selection, values)
    top_n = selection.limit if forms or not asked else None
    query = with_clause({"parts AS": parts, **counts}) + (
        f"SELECT {columns}\nFROM _frequencies('counts', $ids, 'parts', {values.bind(selection.confidence)}, "
        f"{values.bind(top_n or 0)}, $min_count, $min_docs){' LIMIT 0' * (top_n == 0)}"
    )

    def above(floor: float) -> "pa.Table":
        min_count = int(max(floor, selection.min_count))
        return source.table(query, **values.named_in(query), min_count=min_count, min_docs=selection.min_docs)

    def worth_trying(floor: float) -> float:
        return floor if floor > max(selection.min_count, 1) else NO_FLOOR

    table = pruned(
        above,
        worth_trying(_first_guess(source, ngram)) if top_n and not asked else NO_FLOOR,
        # Whatever is listed has reached the floor.
        lambda listed: math.inf if len(listed["item"].unique()) == top_n else None,
        lambda floor: worth_trying(floor // _STEP),
    )
    _explain(source, table, asked, forms)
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
    if queries and not forms and (selection.words_only or selection.stop_words):
        raise CollocError("--words-only and --stop-words hide rows of a list. Give --forms, or leave them out.")


def _of_ngrams(ngram: int, selection: Selection, values: Values) -> dict[str, str]:
    condition, parameters = selection.word_filter(["word"])
    values |= parameters
    return {
        "words AS": f"FROM query_table($lexicon) WHERE {condition}",
        "counts AS": f"FROM _ngrams_by_document($ids, $lexicon, 'words', {values.bind(ngram)}, $min_count, $min_docs)",
    }


def _of_hits(source: "Source", queries: list[str], forms: bool, selection: Selection, values: Values) -> dict[str, str]:
    from ..patterns.compiler import hits_of

    # A form is read in the real documents, as a group's edge may lie inside it.
    searched = source.in_real_documents() if forms else source
    found = {f"hits_{number}": hits_of(searched, query, values) for number, query in enumerate(queries, 1)}
    ctes: dict[str, str] = {f"{name} AS": hits for name, hits in found.items()}
    if not forms:
        # A row without a document keeps a query that has no hits.
        each = "SELECT {0} AS item, {1} AS listed, doc_id, count(*) AS k FROM hits_{1} GROUP BY doc_id\n"
        each += "UNION ALL SELECT {0}, {1}, NULL, 0"
        counts = (each.format(values.bind(query), number) for number, query in enumerate(queries, 1))
        return ctes | {"counts AS": "\nUNION ALL\n".join(counts)}
    condition, parameters = selection.word_filter(["word"])
    values |= parameters
    placed = "_in_documents_of('forms', $source)" if source.sample.has_own_documents else "forms"
    return ctes | {
        "hits AS": " UNION ALL ".join(
            f"{_TARGETS if hits.slot else _WHOLE} FROM {name}" for name, hits in found.items()
        ),
        "searched AS NOT MATERIALIZED": searched.sample.query(),
        "searched_ids AS NOT MATERIALIZED": "FROM _ids('searched')",
        "forms AS": "FROM _forms('hits', 'searched_ids', $lexicon)",
        "counts AS": f"SELECT item, 0 AS listed, doc_id, count(*) AS k FROM {placed} GROUP BY ALL"
        + f"\nHAVING (SELECT bool_and({condition}) FROM unnest(string_split(item, ' ')) AS t (word))"
        * (condition != "TRUE"),
    }


def _first_guess(source: "Source", ngram: int) -> int:
    [tokens] = source.in_real_documents().column("SELECT count(*) FROM query_table($ids)")
    return int(tokens) // _FIRST_RARITY["word" if ngram == 1 else "ngram"]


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
