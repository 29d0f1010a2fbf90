from typing import TYPE_CHECKING, Annotated, Any

from ...errors import CollocError
from ...output.terminal import hint
from ..core.calls import call
from ..core.groups import Groups
from ..core.languages import aligned_languages, require_aligned
from ..core.parameters import CONFIDENCE, Argument, Confidence, Group, Limit, MinScore, Option, StopWords, require_score
from ..core.statement import Values, with_clause
from ..rankings.ranking import Selection
from .choosing import languages_in, languages_of

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_COLUMNS = ("word", "translation", "freq", "docs", "total", "share", "share_lower", "share_upper")


def translations(
    source: "Source",
    query: Annotated[str | None, Argument("[QUERY]")] = None,
    *,
    to: Annotated[str | None, Option("The language to translate into, such as de.", "L")] = None,
    from_language: Annotated[
        str | None, Option("The language of the query.  [default: found]", "L", flag="from")
    ] = None,
    group: Group = None,
    min_score: MinScore = 0,
    confidence: Confidence = CONFIDENCE,
    limit: Limit = None,
    min_count: Annotated[
        int | None, Option("Keep only what was seen this often.  [default: 2 in a glossary]", "N")
    ] = None,
    words_only: Annotated[bool | None, Option("Leave out punctuation and numbers.  [default: in a glossary]")] = None,
    stop_words: StopWords = (),
) -> "pa.Table":
    """List the translations of a word, a phrase or a query. Without one, list a bilingual glossary.

    Each has its share of the hits, with bounds, and the translation None counts the hits that have none. Case is
    ignored, unless the subset has a unit. `to` may be left out if there are two languages.
    """
    from ..patterns.compiler import hits_of
    from ..patterns.reasons import hint_at_no_hits

    selection = Selection(None, confidence, limit, min_count or 0, 1, words_only, stop_words, None)
    own, other = direction(source, query, from_language, to)
    groups, values = Groups.of(source, group, _COLUMNS, keeps_unknown=True), Values()
    source, ctes = groups.source, groups.ctes
    if query is not None:
        ctes["hits AS"] = hits_of(source, query, values)
    arguments = selection.without("min_docs", "names") | {"min_count": min_count, "min_score": require_score(min_score)}
    arguments |= {"hits": None if query is None else "hits", "groups": groups.name, **spelling(source)}
    listed = call(values, "translations", to_language=other, from_language=own, source=source.name, **arguments)
    columns = groups.selecting(", ".join(_COLUMNS[query is not None :]))
    table = selection.rows(source, f"{with_clause(ctes)}SELECT {columns}\nFROM {listed}", values)
    if not len(table) and selection.limit != 0:
        if query is None or languages_of(source, query):
            hint(
                f"Nothing in {own} has a translation into {other} that qualifies. Check --from, --to and the minimums."
            )
        else:
            hint_at_no_hits(source, query)
    return table


def spelling(source: "Source") -> dict[str, Any]:
    """The arguments that spell a translation by the source's unit, whatever part of the text that has."""
    whole = source.with_every_token().in_real_documents().sample
    return {"other": whole.whole_view or source.step("other", whole.query()), "ignore_case": not whole.has_unit}


def translation_lines(source: "Source", translation: str, query: str, to: str, min_score: float, values: Values) -> str:
    """A query for the hits that one row counted. An empty `translation` is that of the hits that have none."""
    from ..patterns.compiler import hits_of

    arguments = spelling(source) | {"min_score": require_score(min_score)}
    found = call(values, "translation_hits", "nodes", require_aligned(source, to), **arguments)
    test = "fold_case(translation) = fold_case({})" if arguments["ignore_case"] else "translation = {}"
    condition = test.format(values.bind(translation)) if translation else "translation IS NULL"
    return with_clause({"nodes AS": hits_of(source, query, values)}) + f"FROM {found} WHERE {condition}"


def direction(source: "Source", query: str | None, own: str | None, other: str | None) -> tuple[str, str]:
    known = aligned_languages(source)
    own, other = (None if given is None else require_aligned(source, given) for given in (own, other))
    if own is None:
        rivals = [one for one in known if one != other]
        if len(rivals) > 1:
            found = languages_in(source) if query is None else languages_of(source.in_real_documents(), query)
            rivals = [one for one in found if one in rivals] or rivals
        if not rivals:
            raise CollocError(f"All the aligned text is in {other}, so there is nothing to translate.")
        own = rivals[0]
        if len(rivals) > 1:
            hint(f"This translates from {own}. For another language, give --from {rivals[1]}.")
    if own == other:
        raise CollocError(f"--from and --to are both {own}. Name two languages.")
    if other is None and len(rest := [one for one in known if one != own]) != 1:
        raise CollocError(f"Say which language to translate into, with --to: {', '.join(rest)}.")
    return own, other or rest[0]
