"""Chooses the one language of a parallel corpus that an analysis keeps to, unless it is asked for more."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import wraps
from inspect import signature
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ...errors import CollocError
from ...output.terminal import hint, without_hints
from ..core.groups import each_group
from ..core.languages import all_aligned, is_parallel, names_language
from ..core.part import Part
from ..core.statement import Values, with_clause

if TYPE_CHECKING:
    from ..core.source import Source

Analysis = TypeVar("Analysis", bound=Callable[..., Any])
# The arguments that may say what is looked for, the surest first.
_SOUGHT = ("search", "query", "queries", "node", "sketch", "phrase", "word", "lemma", "words")
_IN_SAMPLE = """
    SELECT language FROM _languages LEFT JOIN aligned_languages() USING (language)
    WHERE doc_id IN (SELECT doc_id FROM query_table($source)) AND language <> ''
    GROUP BY language ORDER BY min(place), language
"""


def languages_in(source: "Source") -> list[str]:
    """In the order of `aligned_languages`."""
    return source.as_stored().column(_IN_SAMPLE)


def languages_of(source: "Source", query: str) -> list[str]:
    """Those in which a query has hits. The first is the one that is likely meant."""
    from ..patterns.compiler import hits_of

    with without_hints():
        hits = hits_of(source, query, values := Values())
    asking = with_clause({"sought AS": hits}) + "SELECT language FROM language_of_hits('sought')"
    return source.column(asking, **values.named_in(hits))


def in_one_language(analysis: Analysis) -> Analysis:
    """The analysis, with `one_language` for its source and for a reference in the same corpus."""

    @wraps(analysis)
    def confined(source: "Source", /, *arguments: Any, **options: Any) -> Any:
        if not is_parallel(source):
            return analysis(source, *arguments, **options)
        bound = signature(analysis).bind(source, *arguments, **options)
        given = bound.arguments
        source = given["source"] = one_language(source, given)
        reference = given.get("reference")
        is_own = isinstance(reference, Part) and reference._pool is source.part._pool
        if is_own and reference and source.sample.language and not names_language(reference._sample.condition):
            sample = reference._sample.confined(source.sample.language)
            given["reference"] = Part(reference._pool, sample, reference._work, reference._open_other)
        return analysis(*bound.args, **bound.kwargs)

    return cast(Analysis, confined)


def one_language(source: "Source", given: Mapping[str, Any] = {}) -> "Source":
    """The part of a parallel corpus in one language, unless --where or an analysis's `given` arguments ask for more."""
    asking = [*each_group(given.get("group")), *each_group(given.get("colour"))]
    query = next((given[name] for name in _SOUGHT if given.get(name)), None)
    while query and isinstance(query, list | tuple):
        query = query[0]
    if source.sample.language or not is_parallel(source) or names_language(*asking):
        return source
    present = languages_in(source)
    if not present or (len(present) > 1 and names_language(source.sample.condition)):
        return source
    others = all_aligned(source, given.get("aligned"))
    choices = [language for language in present if language not in others] or present
    found = _found_in(source, str(query)) if query and len(choices) > 1 else []
    chosen = next(language for language in [*found, *choices] if language in choices)
    if rest := [language for language in (found or choices) if language != chosen and language in choices]:
        hint(f"This is for the text in {chosen}. For another language, give --where \"language = '{rest[0]}'\".")
    if len(present) == 1 and given.get("reference") is None and _is_all_of(source, chosen):
        # The condition only chose the language, and sets no part of that against the rest.
        source = source.but(condition="TRUE")
    return replace(source, sample=source.sample.confined(chosen))


def _is_all_of(source: "Source", language: str) -> bool:
    rest = f"FROM documents SEMI JOIN documents_in($code) USING (doc_id) WHERE ({source.sample.condition}) IS NOT TRUE"
    return source.sample.picks_documents and not source.engine.rows(f"{rest} LIMIT 1", code=language)


def _found_in(source: "Source", query: str) -> list[str]:
    """What is no query, such as a row's word, tells nothing. The analysis refuses a bad one itself."""
    try:
        return languages_of(source.in_real_documents(), query)
    except CollocError:
        return []
