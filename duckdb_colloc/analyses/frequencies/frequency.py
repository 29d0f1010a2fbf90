from typing import TYPE_CHECKING, Annotated

from ...errors import CollocError
from ...output.terminal import hint
from ..coding.hits import is_sheet
from ..core.calls import call
from ..core.groups import Groups
from ..core.parameters import (
    CONFIDENCE,
    Confidence,
    Dictionary,
    Group,
    MinCount,
    MinDocs,
    Names,
    Option,
    Queries,
    Shares,
    StopWords,
    none_for_zero,
)
from ..core.statement import Values, with_clause
from .items import Items

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_RATES = ("item", "freq", "docs", "tokens", "per_million", "per_million_lower", "per_million_upper")
_SHARES = ("item", "freq", "docs", "total", "share", "share_lower", "share_upper")


def frequency(
    source: "Source",
    *queries: Queries,
    group: Group = None,
    shares: Shares = False,
    dictionary: Dictionary = None,
    entries: Annotated[bool, Option("List the dictionary's entries, with what each adds to its category.")] = False,
    forms: Annotated[bool, Option("Count each form that the queries match, or each word at their @.")] = False,
    wide: Annotated[bool, Option("A row for each document, with its metadata, and a column for each item.")] = False,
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
    """Count words, phrases, the hits of queries or a dictionary's categories, per million tokens and with bounds.

    With `group`, its values are the first columns, and each item has a row for every group. The limit and the minimums
    choose among the items by their counts in all groups. A query's rate is of the text in which it could have hits.
    """
    items = Items.of(source, queries, dictionary, forms, shares)
    selection = items.selection(ngram, confidence, limit, min_count, min_docs, words_only, stop_words, names)
    if entries:
        if not items.categories or group or shares or wide:
            raise CollocError("--entries lists those of a --dictionary, and takes no --group, --shares or --wide.")
        return source.result("FROM dictionary_entries($entries, $source)", entries=items.categories.relation(source))
    if wide:
        from .matrix import as_wide_table, document_term_matrix

        if shares:
            raise CollocError("--wide gives counts. Leave out --shares.")
        return as_wide_table(document_term_matrix(source, items, group, ngram, selection), selection.limit)
    columns = _SHARES if shares else _RATES
    groups, values = Groups.of(source, group, columns, keeps_unknown=True), Values()
    source, ctes, calls = groups.source, groups.ctes, []
    for arguments in items.counted(source, ctes, values) or [{"source": source.name, "ngram": ngram}]:
        counts = call(
            values, "frequency", groups=groups.name, as_shares=items.shares, **arguments, **selection.arguments
        )
        calls.append(f"SELECT {groups.selecting(', '.join(columns))}\nFROM {counts}")
    table = selection.rows(source, with_clause(ctes) + "\nUNION ALL\n".join(calls), values)
    items.explain(source, table)
    if any(map(is_sheet, items.queries)) and not shares:
        hint("Only the sheet's lines are counted. If they are a sample of the hits, the corpus's rates are higher.")
    return table
