from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from ..core.languages import aligned_languages, all_aligned
from ..core.parameters import MinScore, Option, none_for_zero, require_limit, require_score
from ..core.statement import Values, identifier, with_clause
from .layout import in_batches

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_SEGMENTS_AT_ONCE = 20_000
_VARIETIES = """
    SELECT variety FROM language_varieties() SEMI JOIN alignments USING (doc_id)
    WHERE language = $code GROUP BY variety ORDER BY min(doc_id)
"""
_UNALIGNED = """
    SELECT doc_id, name, language, position, excerpt AS text
    FROM hit_lines('lone', NULL, width := 0) JOIN documents USING (doc_id) ORDER BY position
"""


def segments(
    source: "Source",
    *,
    languages: Annotated[str | Sequence[str], Option("Only these, and the segments that have them all.", "A,B")] = (),
    min_score: MinScore = 0,
    max_score: Annotated[float, Option("List only the doubtful segments, with up to this score.", "S")] = 1,
    unaligned: Annotated[bool, Option("List the sentences that have no partner instead.")] = False,
    limit: Annotated[int | None, Option("How many rows; 0 for all.", "N", typed=0, parse=none_for_zero)] = None,
) -> "pa.Table":
    """List the aligned text side by side, with a column for each language. It can be saved as TMX.

    A column is named as en, or as en-US where the documents state such a variety. A segment is listed whole if
    the subset has any of it.
    """
    asked = all_aligned(source, languages)
    shown, values, source = asked or aligned_languages(source), Values(), source.as_stored()
    paging = "" if (limit := require_limit(limit)) is None else f" LIMIT {limit}"
    if unaligned:
        within = " OR ".join(f"doc_id IN (FROM documents_in({values.bind(language)}))" for language in shown)
        lone = (
            "SELECT doc_id, sentence_id, min(position) AS first_position, max(position) AS last_position\n"
            "FROM word_ids ANTI JOIN alignments USING (sentence_id)\n"
            "SEMI JOIN query_table($source) USING (sentence_id)\n"
            f"WHERE {within}\n"
            f"GROUP BY ALL ORDER BY first_position{paging}"
        )
        return source.result(with_clause({"lone AS": lone}) + _UNALIGNED, **values)
    tests = [f"min(score) BETWEEN {values.bind(require_score(min_score))} AND {values.bind(require_score(max_score))}"]
    tests += [f"bool_or(language = {values.bind(language)})" for language in asked]
    if not source.sample.is_whole_corpus:
        tests.append("bool_or(sentence_id IN (SELECT sentence_id FROM query_table($source)))")
    chosen = f"SELECT segment_id FROM alignments GROUP BY segment_id\nHAVING {' AND '.join(tests)} ORDER BY 1{paging}"
    varieties = [variety for code in shown for variety in source.column(_VARIETIES, code=code)]
    sides = ",\n".join(
        f"string_agg(text, ' | ' ORDER BY doc_id) FILTER (variety = '{variety}') AS {identifier(variety)}"
        for variety in varieties
    )
    query = (
        f"SELECT segment_id, min(score) AS score,\n{sides}\n"
        "FROM segment_texts('chosen') JOIN language_varieties() USING (doc_id) GROUP BY 1 ORDER BY 1"
    )
    return source.result_by(
        lambda: in_batches(source, "chosen", source.table(chosen, **values), query, _SEGMENTS_AT_ONCE),
        with_clause({"chosen AS": chosen}) + query,
        values,
    )
