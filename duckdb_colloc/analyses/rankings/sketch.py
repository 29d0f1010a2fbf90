from typing import TYPE_CHECKING, Annotated, Any

from ...errors import CollocError
from ...output.terminal import hint
from ..core.parameters import (
    CONFIDENCE,
    Argument,
    Confidence,
    MinCount,
    MinDocs,
    Names,
    Option,
    none_for_zero,
    require_confidence,
    require_limit,
    require_whole,
    wants_names,
)
from ..core.statement import with_clause

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_SHARED = "$confidence, $top_n, $min_count, $min_docs, $names"
_SKETCH = f"FROM word_sketch($lemma, $pos, {{}}, $examples, {_SHARED})"
_DIFFERENCE = f"FROM sketch_difference($lemma, $versus, $pos, {{}}, {_SHARED})"
# Tags such as NN and NNS are one class, which their common beginning and a * choose.
_CLASSES = """
    SELECT if(min(pos)[:2] = max(pos)[:2] AND count(*) > 1, min(pos)[:2] || '*', arg_max(pos, uses)) AS tag,
        sum(uses)::BIGINT AS uses
    FROM (SELECT pos, count(*) AS uses FROM query_table({}) WHERE lemma = $lemma AND pos IS NOT NULL GROUP BY pos)
    GROUP BY translate(_word_class(pos, ''), 'EX', 'VV') ORDER BY uses DESC, tag
"""
_NOTABLE_SHARE = 0.1


def sketch(
    source: "Source",
    lemma: Annotated[str, Argument("LEMMA")],
    *,
    pos: Annotated[str | None, Option("Only where it has this tag, such as NOUN.", "P")] = None,
    examples: Annotated[int, Option("Sentences for each collocate.", "N")] = 1,
    versus: Annotated[str | None, Option("Compare it with this lemma.", "LEMMA")] = None,
    confidence: Confidence = CONFIDENCE,
    limit: Annotated[
        int | None, Option("Collocates for each relation; 0 for all.", "N", typed=8, parse=none_for_zero)
    ] = None,
    min_count: MinCount = 1,
    min_docs: MinDocs = 1,
    names: Names = None,
) -> "pa.Table":
    """List a lemma's collocates by grammatical relation, or set them beside another lemma's.

    Each relation keeps its best `limit` collocates. Without dependencies, the relations are guessed from English tags.
    """
    require_grammar(source)
    lemmas = [source.in_its_case(word) for word in ([lemma] if versus is None else [lemma, versus])]
    if len(set(lemmas)) < len(lemmas):
        raise CollocError(f"Both words are {lemma!r}. Give --versus another.")
    if versus is not None and examples != 1:
        raise CollocError("A comparison has no examples. Leave out --examples, or sketch each word.")
    values: dict[str, Any] = {"lemma": lemmas[0], "pos": pos, "confidence": require_confidence(confidence)}
    values |= {"min_count": require_whole("min-count", min_count), "min_docs": require_whole("min-docs", min_docs)}
    values["names"] = None if wants_names(names) is None else names
    if versus is None:
        source, values["examples"] = source.for_measure("robust_log_dice"), require_whole("examples", examples)
    top_n = require_limit(limit)
    values["top_n"], ending = top_n or 0, " LIMIT 0" * (top_n == 0)
    if versus is not None:
        table = source.table(over_lemmas(source, _DIFFERENCE) + ending, **values, versus=lemmas[1])
    elif "deprel" in source.annotations():
        table = source.table(over_lemmas(source, _SKETCH) + ending, **values)
    else:
        table = _from_tags(source, ending, values)
    is_empty = not len(table) and top_n != 0
    if (is_empty or versus is not None) and (absence := _absence(source, lemmas, pos)):
        hint(absence)
        return table[:0]
    if len(table) and pos is None and versus is None:
        _hint_at_mixed_classes(source, lemmas[0])
    if source.sample.picks_tokens:
        hint("--where leaves out the heads and dependents that do not match it. For the lemma's own tag, use --pos.")
    elif is_empty and max(min_count, min_docs) > 1:
        hint("No collocate qualifies. Lower --min-count or --min-docs.")
    elif is_empty and values["names"]:
        hint("No collocate qualifies. Leave out --names.")
    elif is_empty:
        hint(f"{lemma!r} is in no relation that a sketch shows. `run DB tags` lists the corpus's labels.")
    return table


def _from_tags(source: "Source", ending: str, values: dict[str, Any]) -> "pa.Table":
    """Only the margins need the whole text parsed, and the explorer keeps them for the next word."""
    margins = over_lemmas(source, "FROM _relation_margins({})")
    call = f"FROM _word_sketch($lemma, $pos, {{}}, '_margins', '_tagged', $examples, {_SHARED})"
    query = f"WITH _margins AS ({margins}) FROM ({over_lemmas(source, call, only_with='$lemma')}){ending}"
    with source.keeping(margins, {}) as kept:
        return source.answered(source.table(query.replace(margins, kept, 1), **values), query, values)


def over_lemmas(source: "Source", query: str, is_linked: bool = True, only_with: str | None = None) -> str:
    """The query with a source for the sketch macros in place of its {}. A unit stands in for the lemma.

    If it `is_linked` and the corpus has no dependencies, they are guessed from the tags. `only_with` is SQL for a
    lemma, if the query needs no guess in the sentences that lack it.
    """
    from ..core.units import WORD

    sample, annotations = source.sample, source.annotations()
    has_lemmas, is_parsed = "lemma" in annotations, "deprel" in annotations or not is_linked
    if has_lemmas and sample.unit.name in ("word", "lemma"):
        if is_parsed:
            return query.replace("{}", "$source")
        lemmas = sample.query_of_words()
    elif has_lemmas and sample.folds_case:
        # Examples are shown as written.
        written = source.but(unit=WORD).sample
        tokens = written.query() if is_parsed else written.query_of_words()
        lemmas = f"SELECT * REPLACE (fold_case(lemma) AS lemma) FROM ({tokens})"
    else:
        lemmas = f"SELECT * REPLACE (word AS lemma) FROM ({sample.query_of_words()})"
    if is_parsed:
        return f"WITH _lemmas AS NOT MATERIALIZED ({lemmas}) " + query.replace("{}", "'_lemmas'")
    having = f" WHERE sentence_id IN (SELECT sentence_id FROM _tagged WHERE lemma = {only_with})" if only_with else ""
    ctes = {
        "_tagged AS NOT MATERIALIZED": lemmas,
        "_to_parse AS NOT MATERIALIZED": f"FROM _tagged{having}",
        "_lemmas AS MATERIALIZED": "FROM _parsed_by_tags('_to_parse')",
    }
    return with_clause(ctes) + query.replace("{}", "'_lemmas'")


def require_grammar(source: "Source") -> None:
    """Tags will do."""
    if "pos" not in source.annotations():
        source.require_dependencies()


def _hint_at_mixed_classes(source: "Source", lemma: str) -> None:
    classes = source.table(over_lemmas(source, _CLASSES, is_linked=False), lemma=lemma).to_pylist()
    total = sum(row["uses"] for row in classes)
    if len(common := [row for row in classes if row["uses"] >= _NOTABLE_SHARE * total]) > 1:
        shares = " and ".join(f"{row['tag']} ({row['uses'] / total:.0%})" for row in common)
        hint(f"This sketch mixes {lemma!r} as {shares}. Choose one with --pos.")


def _absence(source: "Source", lemmas: list[str], pos: str | None) -> str | None:
    tagged = "SELECT DISTINCT pos, coalesce(pos, '') GLOB $tags FROM query_table({}) WHERE lemma = $lemma ORDER BY pos"
    for lemma in lemmas:
        tags = source.table(over_lemmas(source, tagged, is_linked=False), lemma=lemma, tags=pos or "*")
        if not len(tags) and source.engine.rows("SELECT 1 FROM word_ids WHERE lemma = $lemma LIMIT 1", lemma=lemma):
            return f"The corpus has the lemma {lemma!r}, but --where or --unit leaves it out."
        whole = source.with_every_token()
        if not len(tags) and len(whole.table(over_lemmas(whole, tagged, is_linked=False), lemma=lemma, tags="*")):
            return f"The whole corpus has {lemma!r}, but this part of it does not."
        if not len(tags):
            return f"No token has the lemma {lemma!r}. {_likely_lemma(source, lemma)}"
        if not any(tags[1].to_pylist()):
            return f"{lemma!r} is never tagged {pos}. Its tags are {', '.join(map(str, tags[0].to_pylist()))}."
    return None


def _likely_lemma(source: "Source", word: str) -> str:
    query = """
        SELECT lemma FROM tokens WHERE lower(word) = lower($word) AND lemma <> $word
        GROUP BY lemma ORDER BY count(*) DESC, lemma LIMIT 1
    """
    found = source.engine.rows(query, word=word)
    return f"Did you mean {found[0][0]!r}?" if found else "Give the word as a dictionary lists it."
