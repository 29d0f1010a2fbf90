"""The CTE `counts` that `_frequencies` takes, with those that it reads."""

from typing import TYPE_CHECKING

from ..core.statement import Values
from ..rankings.ranking import Selection

if TYPE_CHECKING:
    from ..core.source import Source

_WHOLE = "SELECT doc_id, first_position, last_position"
_TARGETS = "SELECT doc_id, target_position AS first_position, target_position AS last_position"


def of_ngrams(ngram: int, selection: Selection, values: Values, is_sifted: bool) -> dict[str, str]:
    condition, parameters = selection.word_filter(["word"])
    values |= parameters
    length = values.bind(ngram)
    counted = f"_in_common_runs($ids, {length}, $min_count)" if is_sifted else "query_table($ids)"
    return {
        "words AS": f"FROM query_table($lexicon) WHERE {condition}",
        "counted AS NOT MATERIALIZED": f"FROM {counted}",
        "counts AS": f"FROM _ngrams_by_document('counted', $lexicon, 'words', {length}, $min_count, $min_docs)\n"
        f"WHERE {selection.name_filter('item', ngram, '$min_count')}",
    }


def of_hits(source: "Source", queries: list[str], forms: bool, selection: Selection, values: Values) -> dict[str, str]:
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
        **_forms(selection.wants_names),
        "counts AS": f"SELECT item, 0 AS listed, doc_id, count(*) AS k FROM {placed} GROUP BY ALL"
        + f"\nHAVING (SELECT bool_and({condition}) FROM unnest(string_split(item, ' ')) AS t (word))"
        * (condition != "TRUE"),
    }


def _forms(wants_names: bool | None) -> dict[str, str]:
    forms = "FROM _forms('hits', 'searched_ids', $lexicon)"
    if wants_names is None:
        return {"forms AS": forms}
    return {
        "marked AS": "SELECT *, TRUE AS id FROM name_tokens('searched')",
        "named AS": "SELECT DISTINCT doc_id, first_position, last_position, id FROM _tokens_in('hits', 'marked')",
        "forms AS": f"{forms} LEFT JOIN named USING (doc_id, first_position, last_position)\n"
        f"QUALIFY _is_name(count(id) OVER (PARTITION BY item), count(*) OVER (PARTITION BY item)) = {wants_names}",
    }
