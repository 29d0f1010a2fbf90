import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, get_args

from ...choices import KeyMeasure, LogRatio
from ...errors import CollocError, require_known
from ..core.calls import call
from ..core.groups import Groups
from ..core.parameters import (
    CONFIDENCE,
    KEY_BY,
    Bonferroni,
    Confidence,
    Group,
    Limit,
    MinCount,
    MinDocs,
    Names,
    Option,
    Reference,
    ReferenceLanguage,
    StopWords,
    WordsOnly,
    require_ngram,
)
from ..core.statement import Values, with_clause, with_literals
from .ranking import Selection

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

LOG_RATIOS = get_args(LogRatio)
MEASURES = get_args(KeyMeasure)
# Of each length, so many times the limit are ranked, as most may be pieces of others.
_SPARE = 10


def keywords(
    source: "Source",
    reference: Reference = None,
    *,
    by: Annotated[KeyMeasure | None, KEY_BY] = None,
    confidence: Confidence = CONFIDENCE,
    limit: Limit = None,
    min_count: MinCount = 1,
    min_docs: MinDocs = 1,
    words_only: WordsOnly = True,
    stop_words: StopWords = (),
    bonferroni: Bonferroni = False,
    ngram: Annotated[int | str, Option("Rank phrases of this many words, or whole phrases of 1-4.", "N|N-M")] = 1,
    names: Names = None,
    group: Group = None,
    reference_language: ReferenceLanguage = None,
) -> "pa.Table":
    """Rank the words or phrases that set a text apart, in any case unless a unit is given.

    The reference may be another subset or corpus, or a (word, count) table or file. What both sides have is left out of
    one. With `group`, each group is set against all others, and has its own limit. With an `ngram` such as "1-4",
    the lengths share one list, which leaves out the pieces of longer key phrases.
    """
    from .references import compared

    if by is not None:
        require_known("keyness measure", by, MEASURES)
    selection = Selection(by, confidence, limit, min_count, min_docs, words_only, stop_words, names)
    lengths, values = lengths_in(ngram), Values()
    source.require_words()
    selection.require_documents(source)
    if group is not None:
        if (reference, reference_language) != (None, None):
            raise CollocError("--group sets each group against the others, and takes no reference. Leave one out.")
        return _of_groups(source, group, lengths, selection, bonferroni)
    if reference_language is not None and lengths != [1]:
        raise CollocError("A language's list has single words. For phrases use `terms`, or give a --reference.")
    if len(lengths) > 1:
        source.require_text()
    with compared(source, reference, reference_language, lengths) as sides:
        ranking = partial(call, values, "keywords", *sides.names)
        if bonferroni:
            every_word = " + ".join(f"(SELECT count(*) FROM {ranking(ngram=length)})" for length in lengths)
            selection.correct_for(sides.target, f"SELECT {every_word}", values, *sides.others)
        shortened = {"min_count": None if min_count == 1 else min_count, "words_only": words_only and None}
        query = _ranked(
            ranking,
            lengths,
            selection.arguments | shortened,
            Groups(sides.target),
            sides.names[1],
            values,
            *sides.others,
        )
        return selection.ranking(sides.target, query, values, *sides.others)


def lengths_in(ngram: int | str) -> list[int]:
    if not (typed := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", str(ngram))):
        raise CollocError(f"--ngram cannot be {ngram!r}. Give a length such as 2, or a range such as 1-4.")
    shortest, longest = sorted(require_ngram(int(end)) for end in typed.groups(typed[1]))
    return list(range(shortest, longest + 1))


def _of_groups(
    source: "Source", group: Group, lengths: list[int], selection: Selection, bonferroni: bool
) -> "pa.Table":
    source.require_text()
    groups = Groups.of(source.ignoring_case(), group, ["word", "reference_freq", "docs", "reference_docs", *MEASURES])
    source, values = groups.source, Values()
    if bonferroni:
        each = (f"(SELECT count(*) FROM {call(values, 'ngram_counts', length, source.name)})" for length in lengths)
        selection.correct_for(source, f"SELECT {groups.number} * ({' + '.join(each)})", values)
    ranking = partial(call, values, "group_keywords", "part", source=source.name, metadata=groups.name)
    query = _ranked(ranking, lengths, selection.arguments, groups, source.name, values)
    return selection.ranking(source, query, values, groups=groups.number)


def _ranked(
    ranking: Callable[..., str],
    lengths: list[int],
    chosen: dict[str, Any],
    groups: Groups,
    reference: str,
    values: Values,
    *others: "Source",
) -> str:
    """The query, from a way to call the ranking of one length."""
    from ..core.steps import lent

    source, ctes, selected = groups.source, groups.ctes, f"SELECT {groups.selecting('*')}\n" * bool(groups.columns)
    if len(lengths) == 1:
        return f"{with_clause(ctes)}{selected}FROM {ranking(ngram=lengths[0], **chosen)}"

    def of_length(length: int) -> str:
        """Each is a statement of its own, as DuckDB takes four times as long to plan them together."""
        called = ranking(ngram=length, **chosen | {"top_n": _SPARE * min(chosen["top_n"], 10**9)})
        query = with_literals(f"{with_clause(groups.ctes)}FROM {called}", values | {"source": source.name})
        return source.step("ranked", query, lambda: lent(source.engine, source.table(query, *others)), is_costly=True)

    ranked = {length: of_length(length) for length in lengths}
    hits = (f"FROM ngram_hits((SELECT list(word) FROM {name}), {length}, $source)" for length, name in ranked.items())
    ctes["scores AS"] = " UNION ALL ".join(f"FROM {name}" for name in ranked.values())
    ctes["hits AS"] = "\nUNION ALL ".join(hits)
    options = {"groups": groups.name, "measure": chosen["measure"], "top_n": chosen["top_n"]}
    return f"{with_clause(ctes)}{selected}FROM {call(values, 'whole_phrases', 'scores', 'hits', reference, **options)}"
