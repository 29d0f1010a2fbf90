from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Any

from ...errors import CollocError
from ...output.terminal import hint
from ..coding.hits import is_sheet
from ..core.calls import call
from ..core.groups import Groups
from ..core.parameters import (
    CONFIDENCE,
    Argument,
    Confidence,
    MinCount,
    MinDocs,
    Names,
    Option,
    StopWords,
    none_for_zero,
    require_ngram,
)
from ..core.statement import Values, with_clause
from ..rankings.ranking import Selection

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_COLUMNS = ("item", "freq", "docs", "tokens", "per_million", "per_million_lower", "per_million_upper")
_MOST_QUERIES = 50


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
    words_only: Annotated[bool | None, Option("Leave out punctuation and numbers.  [default: without a query]")] = None,
    stop_words: StopWords = (),
    names: Names = None,
) -> "pa.Table":
    """Count words, phrases or the hits of queries, per million tokens and with bounds.

    With `group`, its value is the first column, and each item has a row for every group. The limit and the minimums
    choose among the items by their counts in all groups. A query's rate is of the text in which it could have hits.
    """
    asked = list(dict.fromkeys(one for given in queries for one in _as_list(given)))
    is_a_list = forms or not asked
    selection = Selection(
        None, confidence, limit if is_a_list else None, min_count, min_docs, words_only, stop_words, names
    )
    _require_sense(asked, forms, require_ngram(ngram), selection.arguments)
    source.require_text()
    groups, values = Groups.of(source, group, _COLUMNS, keeps_unknown=True), Values()
    source, ctes, calls = groups.source, groups.ctes, []
    for arguments in _counted(source, asked, forms, ctes, values) or [{"source": source.name, "ngram": ngram}]:
        counts = call(values, "frequency", groups=groups.name, **arguments, **selection.arguments)
        calls.append(f"SELECT {groups.selecting(', '.join(_COLUMNS))}\nFROM {counts}")
    table = selection.rows(source, with_clause(ctes) + "\nUNION ALL\n".join(calls), values)
    _explain(source, table, asked, forms)
    if any(map(is_sheet, asked)):
        hint("Only the sheet's lines are counted. If they are a sample of the hits, the corpus's rates are higher.")
    return table


def of_forms(source: "Source", hits: str, name: str) -> dict[str, str]:
    """CTEs that end with `name`: some hits in the real documents, each with its words as `item`."""
    words = source.in_real_documents()
    real = source.name if words.sample == source.sample else words.step("in_real_documents", words.sample.query())
    return {f"{name}_found AS": hits, f"{name} AS": f"FROM hit_forms('{name}_found', '{real}')"}


def _counted(
    source: "Source", queries: list[str], forms: bool, ctes: dict[str, str], values: Values
) -> list[dict[str, Any]]:
    """The arguments of a call of `frequency` for each run of queries that search the same text. It adds their CTEs."""
    if not queries:
        return []
    from ..patterns.compiler import hits_of
    from ..patterns.reach import within_reach

    reaches = [within_reach(source, query, values) for query in queries]
    if forms and len(set(reaches)) > 1:
        reaches = [None] * len(queries)
    calls: list[dict[str, Any]] = []
    for reach, run in groupby(zip(queries, reaches, strict=True), lambda pair: pair[1]):
        alike, suffix = [query for query, _ in run], f"_{len(calls) + 1}" * bool(calls)
        arguments: dict[str, Any] = {"source": f"reached{suffix}" if reach else source.name, "hits": f"hits{suffix}"}
        ctes |= {f"reached{suffix} AS NOT MATERIALIZED": reach} if reach else {}
        if forms:
            ctes |= _forms(source, alike, values)
        else:
            each = "SELECT {} AS item, doc_id, first_position FROM (\n{}\n)"
            found = (each.format(values.bind(query), hits_of(source, query, values)) for query in alike)
            ctes[f"hits{suffix} AS"], arguments["items"] = "\nUNION ALL\n".join(found), alike
        calls.append(arguments)
    return calls


def _forms(source: "Source", queries: list[str], values: Values) -> dict[str, str]:
    """A form is read in the real documents, as a group's edge may lie inside it."""
    from ..patterns.compiler import hits_of

    whole, targets = (
        "first_position, last_position",
        "target_position AS first_position, target_position AS last_position",
    )
    found = [hits_of(source.in_real_documents(), query, values) for query in queries]
    hits = "\nUNION ALL\n".join(f"SELECT doc_id, {targets if one.slot else whole} FROM (\n{one}\n)" for one in found)
    if not source.sample.has_own_documents:
        return {"hits AS": hits}
    placed = "SELECT token.doc_id, forms.* EXCLUDE (doc_id)\n"
    placed += "FROM forms JOIN query_table($source) AS token ON forms.first_position = token.position"
    return of_forms(source, hits, "forms") | {"hits AS": placed}


def _as_list(given: str | Sequence[str]) -> Sequence[str]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _require_sense(queries: list[str], forms: bool, ngram: int, chosen: dict[str, Any]) -> None:
    if len(queries) > _MOST_QUERIES:
        raise CollocError(f"At most {_MOST_QUERIES} queries are counted at once. Join them with | and give --forms.")
    if queries and ngram != 1:
        raise CollocError("--ngram makes a list of all phrases, and takes no query. For some, try '* of *' --forms.")
    if forms and not queries:
        raise CollocError("--forms counts what a query matches. Give one, such as 'decid*'.")
    if queries and not forms and (chosen["words_only"] or chosen["stop_words"] or chosen["names"] in ("hide", "only")):
        raise CollocError(
            "--names, --words-only and --stop-words hide rows of a list. Give --forms, or leave them out."
        )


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
