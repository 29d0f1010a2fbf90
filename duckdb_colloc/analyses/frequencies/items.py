"""What is counted: queries, the forms that they match, or a dictionary's categories."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from ...errors import CollocError
from ...output.terminal import hint
from ..core.parameters import require_ngram
from ..core.statement import Values
from ..rankings.ranking import Selection

if TYPE_CHECKING:
    import pyarrow as pa

    from ..coding.dictionaries import Categories
    from ..core.source import Source

_MOST_QUERIES = 50
_MOST_NAMED_ENTRIES = 10


class Items(NamedTuple):
    """With neither queries nor categories, they are all words."""

    queries: list[str]
    categories: "Categories | None"
    forms: bool
    shares: bool

    @classmethod
    def of(
        cls, source: "Source", queries: Iterable[str | Sequence[str]], dictionary: Any, forms: bool, shares: bool
    ) -> "Items":
        from ..coding.dictionaries import Categories

        source.require_text()
        asked = list(dict.fromkeys(one for given in queries for one in _as_list(given)))
        if len(asked) > _MOST_QUERIES:
            raise CollocError(f"At most {_MOST_QUERIES} queries are counted at once. Put them in a --dictionary.")
        if asked and dictionary is not None:
            raise CollocError(
                "Give queries or a --dictionary, not both. One category is the query dictionary:FILE#NAME."
            )
        if forms and not asked:
            raise CollocError("--forms counts what a query matches. Give one, such as 'decid*'.")
        items = cls(asked, None if dictionary is None else Categories(source, dictionary), forms, bool(shares))
        if shares and len(items.names) < 2 and not forms:
            raise CollocError("--shares divides hits among two or more queries or categories, such as: will shall.")
        return items

    @property
    def names(self) -> list[str]:
        """Where they are known beforehand."""
        return [] if self.forms else list(self.categories.entries) if self.categories else self.queries

    def selection(self, ngram: int, confidence: float, limit: int | None, *filters: Any) -> Selection:
        """`filters` are the other arguments of a Selection. Items that were asked for by name have no limit."""
        selection = Selection(None, confidence, None if self.names else limit, *filters)
        chosen = selection.arguments
        if require_ngram(ngram) != 1 and (self.queries or self.categories):
            raise CollocError(
                "--ngram makes a list of all phrases, and takes no query. For some, try '* of *' --forms."
            )
        if self.names and (chosen["words_only"] or chosen["stop_words"] or chosen["names"] in ("hide", "only")):
            raise CollocError(
                "--names, --words-only and --stop-words hide rows of a list. Give --forms, or leave them out."
            )
        return selection

    def counted(self, source: "Source", ctes: dict[str, str], values: Values, prefix: str = "") -> list[dict[str, Any]]:
        """The `source`, `hits` and `items` for each run of queries that search the same text. It adds their CTEs."""
        if self.categories:
            ctes[f"{prefix}hits AS NOT MATERIALIZED"] = self.categories.hits(source)
            return [{"source": source.name, "hits": f"{prefix}hits", "items": self.names}]
        if not self.queries:
            return []
        from ..patterns.compiler import hits_of
        from ..patterns.reach import within_reach

        reaches = [within_reach(source, query, values) for query in self.queries]
        if (self.forms or self.shares) and len(set(reaches)) > 1:
            reaches = [None] * len(reaches)
        calls: list[dict[str, Any]] = []
        for reach, run in groupby(zip(self.queries, reaches, strict=True), lambda pair: pair[1]):
            alike, suffix = [query for query, _ in run], f"_{len(calls) + 1}" * bool(calls)
            hits, reached = f"{prefix}hits{suffix}", f"{prefix}reached{suffix}"
            ctes |= {f"{reached} AS NOT MATERIALIZED": reach} if reach else {}
            if self.forms:
                ctes |= _forms(source, alike, values)
            else:
                each = "SELECT {} AS item, doc_id, first_position FROM (\n{}\n)"
                each_query = (each.format(values.bind(query), hits_of(source, query, values)) for query in alike)
                ctes[f"{hits} AS"] = "\nUNION ALL\n".join(each_query)
            calls.append({"source": reached if reach else source.name, "hits": hits})
            calls[-1] |= {} if self.forms else {"items": alike}
        return calls

    def explain(self, source: "Source", table: "pa.Table") -> None:
        """Say which queries and entries are not in the source, and why a table is empty."""
        if self.queries:
            from ..patterns.reasons import hint_if_no_hits

            counts = [name for name in ("freq", "reference_freq") if name in table.column_names]
            found = {row["item"] for row in table.select(["item", *counts]).to_pylist() if any(map(row.get, counts))}
            unseen = [] if self.forms and found else [query for query in self.queries if query not in found]
            if [query for query in unseen if hint_if_no_hits(source, query)]:
                return
        elif self.categories and (unused := self.categories.unused()):
            more = len(unused) - _MOST_NAMED_ENTRIES
            listed = ", ".join(unused[:_MOST_NAMED_ENTRIES]) + f" and {more:,} more" * (more > 0)
            hint(f"These entries never occur: {listed}. `frequency --entries` lists each entry's count.")
        if not len(table):
            hint("Nothing qualifies." + " Check the queries, and the minimums." * bool(self.queries))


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
    forms = f"FROM hit_forms('found', '{source.name_in_real_documents()}')"
    return {"found AS": hits, "forms AS": forms, "hits AS": placed}


def _as_list(given: str | Sequence[str]) -> Sequence[str]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
