from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from ...errors import CollocError
from ...output.terminal import hint
from ..core.calls import call
from ..core.groups import divided
from ..core.languages import all_aligned
from ..core.parameters import (
    Aligned,
    Argument,
    MinScore,
    Option,
    Reference,
    ReferenceLanguage,
    Width,
    none_for_zero,
    require_ngram,
    require_whole,
)
from ..core.statement import Values, with_clause
from ..parallel.translations import direction, translation_lines
from ..rankings.collocations import pair_kind
from ..rankings.keywords import lengths_in
from ..rankings.sketch import Sketched, of_lemmas
from ..rankings.terms import compared_as_written
from .layout import lines, total_of

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_KINDS = (
    "Give two words for a pair, with a --window, or a --pattern and a --relation. Or give one word or quoted "
    "phrase: with --term for a term, with --node or --search for a collocate, or "
    "with --relation and --sketch or --search for a row of a sketch."
)


def evidence(
    source: "Source",
    words: Annotated[str | Sequence[str], Argument("WORD [WORD]", repeats=True)],
    *,
    window: Annotated[int | None, Option("A pair: up to N tokens apart.", "N")] = None,
    pattern: Annotated[str | Sequence[str] | None, Option("A pair: with these tags.", "'TAG TAG'")] = None,
    relation: Annotated[str | None, Option("A pair, or a row of a sketch: in this relation.", "REL")] = None,
    ngram: Annotated[
        int | str | None, Option("A phrase of `frequency`, `keywords` or `trends`: their lengths.", "N|N-M")
    ] = None,
    node: Annotated[str | None, Option("A collocate: of this word or phrase.", "NODE")] = None,
    search: Annotated[str | None, Option("A collocate, or a row of a sketch: of this query.", "QUERY")] = None,
    before: Annotated[int, Option("A collocate: tokens before the node.", "N")] = 5,
    after: Annotated[int, Option("A collocate: tokens after the node.", "N")] = 5,
    sketch: Annotated[str | None, Option("A row of a sketch: of this lemma.", "LEMMA")] = None,
    pos: Annotated[str | None, Option("A row of a sketch: the lemma's tag.", "P")] = None,
    over: Annotated[str | None, Option("A row of `trends`: over this number or date.", "G")] = None,
    width: Width = 8,
    sentence: Annotated[bool, Option("Show each hit's sentence, whatever its width.")] = False,
    sort: Annotated[str | Sequence[str], Option("Sort by L1, L2, R1, R2, node, target or metadata.", "A,B")] = (),
    sample: Annotated[int | None, Option("Draw this many hits at random.", "N")] = None,
    seed: Annotated[int, Option("The same seed draws the same sample.", "S")] = 0,
    show: Annotated[str | Sequence[str], Option("Metadata to show, such as genre,year.", "A,B")] = (),
    limit: Annotated[int | None, Option("How many lines; 0 for all.", "N", typed=0, parse=none_for_zero)] = None,
    offset: Annotated[int, Option("Skip this many lines.", "N")] = 0,
    term: Annotated[bool, Option("A row of `terms`, against the same reference.")] = False,
    reference: Reference = None,
    reference_language: ReferenceLanguage = None,
    excerpt: Annotated[bool, Option("Add each line as one text, with its spacing.")] = False,
    forms: Annotated[bool, Option("With --search: a form that it matches, as `frequency` lists them.")] = False,
    in_reference: Annotated[bool, Option("A row of a comparison: the lines of its count in the reference.")] = False,
    passage: Annotated[bool, Option("A repeated passage, given by its first and its last position.")] = False,
    aligned: Aligned = (),
    translation: Annotated[bool, Option("A row of `translations`: of --search, into --aligned. '' is none.")] = False,
    min_score: MinScore = 0,
) -> "pa.Table":
    """Show the lines that one row of a ranking counted.

    `words` are as the row has them, and the other options are those that made the ranking. The table is as that of
    `search`, and its number of hits is the row's count. A keyword or a trend is taken in any case, unless a unit is
    given. So is any lower-case word or `ngram` of a subset, since that may be a keyword. A row of `compare` has no
    words, and its query as `search`.
    """
    from ..patterns.compiler import hits_of
    from ..rankings.contrast import as_typed, two_parts

    kind = {"window": window, "pattern": pattern, "relation": relation, "ngram": ngram}
    kind |= {"node": node, "search": search, "sketch": sketch, "pos": pos, "term": term or None}
    given = {name for name, value in kind.items() if value is not None}
    row = [words] if isinstance(words, str) else list(words)
    source.require_text()
    is_compared = in_reference or reference is not None or reference_language is not None
    layout: dict[str, Any] = {"width": width, "sentence": sentence, "sort": sort, "show": show, "as_excerpt": excerpt}
    layout |= {"sample": sample, "seed": seed, "limit": limit, "offset": offset}
    layout["aligned"] = languages = all_aligned(source, aligned)
    is_an_item = len(row) == 1 and given <= {"ngram"} and not (forms or passage or translation)
    lengths = [] if ngram is None else lengths_in(ngram)
    length = lengths[0] if len(lengths) == 1 else require_ngram(len(row[0].split(" ")) if is_an_item else 1)
    if (len(row) == 1 and given == {"term"}) or (is_an_item and is_compared):
        return _of_comparison(
            source, row[0], None if term else length, reference, reference_language, in_reference, layout
        )
    if is_compared:
        if forms or reference_language is not None or not given & {"node", "search", "sketch"}:
            raise CollocError("The lines of this kind of row do not depend on that reference. Leave it out.")
        source = two_parts(source, reference)[bool(in_reference)]
    is_part = source.sample.is_narrowed
    if over is not None:
        source = source.ignoring_case().narrowed(
            f"as_time({divided(source, over, '--over')[0].sample.within}) IS NOT NULL", None
        )
    elif is_an_item and is_part and row[0] == row[0].lower() and (ngram or length == 1):
        source = source.ignoring_case()
    # Only passages and spans can cut a sentence, and so change a count.
    cuts_sentences = source.sample.spread in ("passages", *source.sample.metadata.of_spans)
    counted, values, has_target = source if cuts_sentences else source.but(spread=None), Values(), False
    if passage:
        if len(row) != 2 or given or not all(str(end).isdecimal() and len(str(end)) < 19 for end in row):
            raise CollocError("A --passage is its first_position and its last_position, as `duplicates` lists them.")
        counted = source.as_stored()
        hits = f"FROM {call(values, 'passage_hits', *map(int, row), source=counted.name)}"
    elif translation:
        if len(row) != 1 or given != {"search"} or len(languages) > 1:
            raise CollocError(
                "The lines of a translation need its query with --search, and its language with --aligned."
            )
        counted = source.in_real_documents()
        layout["aligned"] = languages = languages or [direction(counted, search, None, None)[1]]
        hits = translation_lines(counted, row[0] or "", str(search), languages[0], min_score, values)
    elif forms:
        if len(row) != 1 or given != {"search"}:
            raise CollocError("The lines of a form need that one form, and its query with --search.")
        counted = source.in_real_documents()
        hits, has_target = _of_form(counted, row[0], str(search), values)
    elif not row and given == {"search"}:
        counted = as_typed(source).in_real_documents()
        hits = found = hits_of(counted, str(search), values)
        has_target = found.slot is not None
    elif len(row) == 2 and (given == {"window"} or given <= {"pattern", "relation"}):
        paired = pair_kind(source, window, pattern, relation)
        hits = f"FROM {call(values, 'pair_hits', *row, source=counted.name, **paired)}"
    elif is_an_item:
        hits = f"FROM {call(values, 'ngram_hits', row, ngram=length, source=counted.name)}"
        if ngram is None and not counted.column(f"SELECT 1 {hits} LIMIT 1", **values):
            # No row is spelled so, and it is taken as typed.
            hits = f"FROM {call(values := Values(), 'phrase_hits', row[0], source=counted.name)}"
    elif len(row) == 1 and given in ({"node"}, {"search"}):
        reach = {"before": require_whole("before", before), "after": require_whole("after", after)}
        hits, has_target = _of_collocate(counted, row[0], node, search, reach, values)
    elif len(row) == 1 and given - {"pos"} in ({"sketch", "relation"}, {"search", "relation"}):
        sketched, ctes = Sketched(counted, str(search or sketch), search is not None), dict[str, str]()
        chosen = {"pos": pos, "source": of_lemmas(counted), "hits": sketched.hits(ctes, values)}
        hits = f"{with_clause(ctes)}FROM {call(values, 'sketch_hits', sketched.word, **chosen)}\n"
        hits += f"WHERE relation = {values.bind(relation)} AND collocate = {values.bind(row[0])}"
    else:
        raise CollocError(_KINDS)
    return _lines(counted, hits, values, layout | {"has_target": has_target})


def _lines(source: "Source", hits: str, values: Values, layout: dict[str, Any]) -> "pa.Table":
    places = "sentence_id, first_position, last_position" + ", target_position" * bool(layout.get("has_target"))
    if source.sample.has_own_documents:
        hits = f"SELECT token.doc_id, hit.* FROM (SELECT {places} FROM (\n{hits}\n)) AS hit\n"
        hits += "JOIN word_ids AS token ON hit.first_position = token.position"
    found = lines(source, hits, values, **layout)
    if not total_of(found):
        hint("No line has this row's words. Write them as the ranking does, and give it the same options.")
    return found


def _of_comparison(
    source: "Source",
    item: str,
    ngram: int | None,
    reference: Any,
    language: str | None,
    in_reference: bool,
    layout: dict[str, Any],
) -> "pa.Table":
    """Without an `ngram`, the item is a term."""
    from ..rankings.references import compared

    comparison = (
        compared(source, reference, language, [ngram]) if ngram else compared_as_written(source, reference, language)
    )
    with comparison as sides:
        if in_reference and not sides.others:
            raise CollocError("The reference is not in this corpus, so it has no lines here. Search its own corpus.")
        shown, values = sides.others[0] if in_reference and ngram else sides.target, Values()
        shown.steps.update(
            {side.name: side.as_step() for side in (sides.target, *sides.others) if not side.sample.whole_view}
        )
        if ngram:
            found = call(values, "keyword_hits", item, *sides.names[:: -1 if in_reference else 1], ngram=ngram)
        else:
            found = call(values, "hits_of_term", item, *sides.names, in_reference=bool(in_reference))
        return _lines(shown, f"FROM {found}", values, layout)


def _of_form(source: "Source", form: str, search: str, values: Values) -> tuple[str, bool]:
    """With whether the form is that of a slot."""
    from ..patterns.compiler import hits_of

    if (hits := hits_of(source, search, values)).slot:
        return _of_collocate(source, form, None, search, {}, values)
    forms = f"FROM {call(values, 'hit_forms', 'nodes', source=source.name)} WHERE item = {values.bind(form)}"
    return with_clause({"nodes AS": hits}) + forms, False


def _of_collocate(
    source: "Source", word: str, node: str | None, search: str | None, reach: dict[str, int], values: Values
) -> tuple[str, bool]:
    """With whether the word fills a slot."""
    from ..patterns.compiler import hits_of
    from ..rankings.contrast import as_typed

    in_slot = False
    if search is None:
        nodes = f"FROM {call(values, 'phrase_hits', str(node), source=source.name)}"
    else:
        hits = hits_of(as_typed(source), search, values)
        nodes, in_slot = hits if hits.slot else hits.as_nodes(), bool(hits.slot)
    near = call(values, "collocate_hits", "nodes", **reach, source=source.name, in_slot=in_slot)
    return with_clause({"nodes AS": nodes}) + f"FROM {near} WHERE word = {values.bind(word)}", in_slot
