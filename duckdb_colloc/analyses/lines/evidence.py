from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from ...errors import CollocError
from ...output.terminal import hint
from ..core.parameters import Argument, Option, Reference, ReferenceLanguage, Width, none_for_zero, require_whole
from ..core.statement import Values, with_clause
from ..core.units import WORD
from ..rankings.sketch import over_lemmas, require_grammar
from .layout import lines, total_of

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_SPELLINGS = """
    WITH _marks AS (FROM _marks_for($source, 'show'))
    SELECT DISTINCT unnest([fold_case(spelling), term]) FROM (
        FROM _term_sightings($source, '_common', '_marks')
        QUALIFY bool_or(fold_case(spelling) = fold_case($term)) OVER (PARTITION BY term)
    )
"""
_KINDS = (
    "Give two words for a pair, with a --window, or a --pattern and a --relation. Or give one: with --ngram for a "
    "phrase, with --term for a term, with --node or --search for a collocate, or "
    "with --sketch and --relation for a row of a sketch."
)


def evidence(
    source: "Source",
    words: Annotated[str | Sequence[str], Argument("WORD [WORD]", repeats=True)],
    *,
    window: Annotated[int | None, Option("A pair: up to N tokens apart.", "N")] = None,
    pattern: Annotated[str | Sequence[str] | None, Option("A pair: with these tags.", "'TAG TAG'")] = None,
    relation: Annotated[str | None, Option("A pair, or a row of a sketch: in this relation.", "REL")] = None,
    ngram: Annotated[int | None, Option("A phrase: its number of words.", "N")] = None,
    node: Annotated[str | None, Option("A collocate: of this word or phrase.", "NODE")] = None,
    search: Annotated[str | None, Option("A collocate: of the hits of this query.", "QUERY")] = None,
    before: Annotated[int, Option("A collocate: tokens to the left.", "N")] = 5,
    after: Annotated[int, Option("A collocate: tokens to the right.", "N")] = 5,
    sketch: Annotated[str | None, Option("A row of a sketch: of this lemma.", "LEMMA")] = None,
    pos: Annotated[str | None, Option("A row of a sketch: the lemma's tag.", "P")] = None,
    by: Annotated[str, Option("The ranking's measure, as a robust one may cut the text into passages.", "M")] = "",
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
    in_reference: Annotated[bool, Option("With --term: the lines of its count in the reference.")] = False,
    passage: Annotated[bool, Option("A repeated passage, given by its first and its last position.")] = False,
) -> "pa.Table":
    """Show the lines that one row of a ranking counted.

    `words` are as the row has them, and the other options are those that made the ranking. The table is as that of
    `search`, and its number of hits is the row's count.
    """
    kind = {"window": window, "pattern": pattern, "relation": relation, "ngram": ngram}
    kind |= {"node": node, "search": search, "sketch": sketch, "pos": pos, "term": term or None}
    given = {name for name, value in kind.items() if value is not None}
    row = [words] if isinstance(words, str) else list(words)
    source.require_text()
    if not term and (reference is not None or reference_language is not None):
        raise CollocError("Only the lines of a --term depend on a reference. Leave it out.")
    layout: dict[str, Any] = {"width": width, "sentence": sentence, "sort": sort, "show": show, "as_excerpt": excerpt}
    layout |= {"sample": sample, "seed": seed, "limit": limit, "offset": offset}
    if in_reference:
        if len(row) != 1 or given != {"term"}:
            raise CollocError("--in-reference is for one --term. For a keyword, give the reference as --where.")
        return _in_reference(source, row[0], reference, reference_language, layout)
    source = source.but(unit=WORD) if term else source
    # Only passages and spans can cut a sentence, and so change a count.
    counted = source.for_measure(by)
    cuts_sentences = counted.sample.spread in ("passages", *counted.sample.metadata.of_spans)
    counted, values = counted if cuts_sentences else counted.but(spread=None), Values()
    has_target = False
    if passage:
        if len(row) != 2 or given or not all(str(end).isdecimal() and len(str(end)) < 19 for end in row):
            raise CollocError("A --passage is its first_position and its last_position, as `duplicates` lists them.")
        counted = source.as_stored()
        hits = f"FROM _copies_of_passage({values.bind(int(row[0]))}, {values.bind(int(row[1]))}, $source)"
    elif forms:
        if len(row) != 1 or given != {"search"}:
            raise CollocError("The lines of a form need that one form, and its query with --search.")
        counted = source.in_real_documents()
        hits, has_target = _of_form(counted, values.bind(row[0]), str(search), values)
    elif len(row) == 2 and (given == {"window"} or given <= {"pattern", "relation"}):
        hits = _of_pair(row, window, pattern, relation, values)
    elif len(row) == 1 and given <= {"ngram"}:
        length = values.bind(require_whole("ngram", 1 if ngram is None else ngram))
        hits = f"FROM _term_hits({values.bind(row[0])}, {length}, $spelled)"
    elif len(row) == 1 and given == {"term"}:
        hits = _of_term(source, row[0], reference, reference_language, values)
    elif len(row) == 1 and given in ({"node"}, {"search"}):
        reach = f"{values.bind(require_whole('before', before))}, {values.bind(require_whole('after', after))}"
        hits, has_target = _of_collocate(counted, values.bind(row[0]), node, search, reach, values)
    elif len(row) == 1 and given - {"pos"} == {"sketch", "relation"}:
        require_grammar(source)
        lemma = values.bind(source.in_its_case(str(sketch)))
        call = f"sketch_hits({lemma}, {values.bind(pos)}, {{}})"
        wanted = f"relation = {values.bind(relation)} AND collocate = {values.bind(row[0])}"
        query = f"SELECT * EXCLUDE (relation, collocate) FROM {call} WHERE {wanted}"
        hits = over_lemmas(counted, query, only_with=lemma)
    else:
        raise CollocError(_KINDS)
    if counted.sample.has_own_documents:
        hits = with_clause({"in_passages AS": hits}) + "FROM _in_documents_of('in_passages', 'word_ids')"
    found = lines(counted, hits, values, has_target=has_target, **layout)
    if not total_of(found):
        hint("No line has this row's words. Write them as the ranking does, and give it the same options.")
    return found


def _of_pair(
    pair: list[str], window: int | None, pattern: str | Sequence[str] | None, relation: str | None, values: Values
) -> str:
    tags = list(pattern.replace(",", " ").split() if isinstance(pattern, str) else pattern or ())
    if pattern is not None and len(tags) != 2:
        raise CollocError(f"A pattern is two tags, such as 'ADJ NOUN' or 'jj* nn*', not {pattern!r}.")
    if relation is not None:
        return f"FROM _dependency_hits({', '.join(map(values.bind, [*pair, relation, *(tags or '**')]))}, $spelled)"
    span = require_whole("window", 1 if window is None else window)
    either = ", ".join(map(values.bind, tags)) if tags else "NULL, NULL"
    return f"FROM _pair_hits({', '.join(map(values.bind, [*pair, span]))}, {either}, $spelled)"


def _of_term(source: "Source", term: str, reference: Any, language: str | None, values: Values) -> str:
    from ..rankings.term_references import against

    common = against(source, reference, language, False, lambda _, other: other.common_words())
    listed = f"SELECT unnest({values.bind(common['word'].to_pylist())}) AS word, 1 AS freq"
    return with_clause({"common AS": listed}) + f"FROM hits_of_term({values.bind(term)}, $source, 'common')"


def _in_reference(
    source: "Source", term: str, reference: Any, language: str | None, layout: dict[str, Any]
) -> "pa.Table":
    """There every spelling that the term has in the target counts, whatever its tags."""
    from ..rankings.term_references import TermReference, against

    def found(target: "Source", other: TermReference) -> "pa.Table":
        if other.listed is not None:
            raise CollocError("The reference is a list of counts, and has no lines.")
        with target.engine.lent("_common", other.common_words()):
            spellings = target.column(_SPELLINGS, term=term)
        values = Values()
        hits = f"FROM _hits_of_forms({values.bind(spellings)}::VARCHAR[], $source)"
        return lines(other.source.in_real_documents(), hits, values, **layout)

    return against(source, reference, language, False, found)


def _of_form(source: "Source", form: str, search: str, values: Values) -> tuple[str, bool]:
    """With whether the form is that of a slot."""
    from ..patterns.compiler import hits_of

    if (hits := hits_of(source, search, values)).slot:
        return with_clause({"nodes AS": hits}) + f"FROM _fillers('nodes', $ids, $lexicon) WHERE word = {form}", True
    alike = f"FROM _forms('nodes', $ids, $lexicon) WHERE item = {form}"
    chosen = f"FROM nodes SEMI JOIN ({alike}) USING (first_position, last_position)"
    return with_clause({"nodes AS MATERIALIZED": hits}) + chosen, False


def _of_collocate(
    source: "Source", word: str, node: str | None, search: str | None, reach: str, values: Values
) -> tuple[str, bool]:
    """With whether the word fills a slot."""
    from ..patterns.compiler import hits_of

    if search is None:
        nodes = f"FROM _hits({values.bind(source.in_its_case(str(node)))}, $spelled)"
    elif (hits := hits_of(source, search, values)).slot:
        return with_clause({"nodes AS": hits}) + f"FROM _fillers('nodes', $ids, $lexicon) WHERE word = {word}", True
    else:
        nodes = hits.as_nodes()
    return with_clause({"nodes AS": nodes}) + f"FROM _collocate_hits({word}, 'nodes', {reach}, $spelled)", False
