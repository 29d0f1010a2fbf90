from contextlib import nullcontext
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from ...errors import CollocError
from ...output.terminal import hint
from ..core.calls import call
from ..core.parameters import (
    CONFIDENCE,
    Argument,
    Confidence,
    MinCount,
    MinDocs,
    Names,
    Option,
    OtherPart,
    none_for_zero,
    require_whole,
)
from ..core.statement import Values, with_clause
from ..core.units import WORD
from .ranking import Selection

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_NOTABLE_SHARE = 0.1


class Sketched(NamedTuple):
    """A lemma, or a query, in a source."""

    source: "Source"
    word: str
    is_search: bool

    def hits(self, ctes: dict[str, str], values: Values, name: str = "hits") -> str | None:
        """For a query, it adds a CTE of this name."""
        if not self.is_search:
            return None
        from ..patterns.compiler import hits_of
        from .contrast import as_typed

        found = hits_of(as_typed(self.source), self.word, values)
        slots = "SELECT doc_id, sentence_id, target_position AS first_position, target_position AS last_position"
        ctes[f"{name} AS"] = f"{slots} FROM (\n{found}\n)" if found.slot else found
        return name


def sketch(
    source: "Source",
    lemma: Annotated[str | None, Argument("LEMMA")] = None,
    *,
    search: Annotated[
        str | None, Option("In place of a lemma, the hits of a query, such as a phrase.", "QUERY")
    ] = None,
    pos: Annotated[
        str | None, Option("Only where it has this tag, such as NOUN, or * for any.  [default: its commonest]", "P")
    ] = None,
    examples: Annotated[int, Option("Sentences for each collocate.", "N")] = 1,
    versus: Annotated[str | None, Option("Compare it with this lemma, or a search with this query.", "LEMMA")] = None,
    reference: OtherPart = None,
    confidence: Confidence = CONFIDENCE,
    limit: Annotated[
        int | None, Option("Collocates for each relation; 0 for all.", "N", typed=8, parse=none_for_zero)
    ] = None,
    min_count: MinCount = 1,
    min_docs: MinDocs = 1,
    names: Names = None,
) -> "pa.Table":
    """List a lemma's collocates by grammatical relation, or set them beside another lemma's or another part's.

    Each relation keeps its best `limit` collocates. Without dependencies, the relations are guessed from English tags.
    A search is sketched by the head of each hit, or by the word at its @. A `reference` is another subset.
    """
    from .contrast import two_parts

    selection = Selection(None, confidence, limit, min_count, min_docs, None, (), names)
    if (lemma is None) == (search is None):
        raise CollocError("Give a lemma, or a query with --search, but not both.")
    word, is_search = str(search if lemma is None else lemma), lemma is None
    if versus is not None and reference is not None:
        raise CollocError("Compare two words with --versus, or two parts with --reference-where, but not both.")
    if versus is not None and (versus == word if is_search else str(versus).lower() == word.lower()):
        raise CollocError(f"Both words are {word!r}. Give --versus another.")
    if reference is not None:
        sides = [Sketched(side, word, is_search) for side in two_parts(source, reference)]
    else:
        sides = [Sketched(source, str(one), is_search) for one in (word, versus) if one is not None]
    if len(sides) == 1:
        table = _of_one(sides[0], {"pos": pos, "examples": require_whole("examples", examples)}, selection)
    elif examples != 1:
        raise CollocError("A comparison has no examples. Leave out --examples, or sketch each side.")
    else:
        table = _of_two(sides[0], sides[1], pos, selection)
    is_empty = not len(table) and limit != 0
    if (is_empty or len(sides) == 2) and any(_hint_if_absent(side, pos) for side in sides):
        return table[:0]
    if len(table) and pos is None:
        _hint_at_other_classes(sides[0], table["pos"][0].as_py())
    if source.sample.picks_tokens:
        hint("--where leaves out the heads and dependents that do not match it. For the lemma's own tag, use --pos.")
    elif is_empty and max(min_count, min_docs) > 1:
        hint("No collocate qualifies. Lower --min-count or --min-docs.")
    elif is_empty and names:
        hint("No collocate qualifies. Leave out --names.")
    elif is_empty:
        hint(f"{word!r} is in no relation that a sketch shows. `run DB tags` lists the corpus's labels.")
    return table


def of_lemmas(source: "Source") -> str:
    """The name of a source for the sketch macros, in which the unit stands in for the lemma."""
    annotations, sample = source.annotations(), source.sample
    if "pos" not in annotations:
        source.require_dependencies()
    if sample.unit.name in ("word", "lemma"):
        return source.name
    if sample.folds_case and "lemma" in annotations:
        # Examples are shown as written.
        query = f"SELECT * REPLACE (fold_case(lemma) AS lemma) FROM (\n{source.but(unit=WORD).sample.query()}\n)"
    else:
        query = f"SELECT * REPLACE (word AS lemma) FROM (\n{sample.query_of_words()}\n)"
    return source.step(f"by_lemma{'_anywhere' * sample.has_every_token}", query, is_costly=sample.seeks_repeats)


def _of_one(sketched: Sketched, options: dict[str, Any], selection: Selection) -> "pa.Table":
    """Only the margins need the whole text parsed, and the explorer keeps them for the next word."""
    source, values = sketched.source, Values()
    options |= {"source": of_lemmas(source), **selection.arguments}
    margins = f"FROM {call(values, 'sketch_margins', source=options['source'])}"
    with nullcontext(margins) if "deprel" in source.annotations() else source.keeping(margins, values) as kept:
        ctes = {} if kept == margins else {"margins AS": kept}
        options |= {"margins": "margins" if ctes else None, "hits": sketched.hits(ctes, values)}
        query = f"FROM {call(values, 'word_sketch', sketched.word, **options)}"
        return selection.rows(source, with_clause(ctes) + query, values)


def _of_two(ours: Sketched, theirs: Sketched, pos: str | None, selection: Selection) -> "pa.Table":
    values, ctes = Values(), dict[str, str]()
    other = {"versus": theirs.word} if ours.source is theirs.source else {"reference": of_lemmas(theirs.source)}
    hits = {"hits": ours.hits(ctes, values), "reference_hits": theirs.hits(ctes, values, "reference_hits")}
    options = {"pos": pos, "source": of_lemmas(ours.source), **hits, **selection.arguments}
    query = f"FROM {call(values, 'sketch_difference', ours.word, **other, **options)}"
    return selection.rows(ours.source, with_clause(ctes) + query, values, theirs.source)


def _hint_at_other_classes(sketched: Sketched, chosen: str) -> None:
    source, lemma, values, ctes = sketched.source, sketched.word, Values(), dict[str, str]()
    query = f"FROM {call(values, 'sketch_classes', lemma, source=of_lemmas(source), hits=sketched.hits(ctes, values))}"
    classes = dict(zip(*source.table(with_clause(ctes) + query, **values).to_pydict().values(), strict=True))
    total = sum(classes.values())
    if others := [
        f"{tag} ({uses / total:.0%})"
        for tag, uses in classes.items()
        if tag != chosen and uses >= _NOTABLE_SHARE * total
    ]:
        hint(f"This is {lemma!r} as {chosen}. It is also {' and '.join(others)}, which --pos chooses.")


def _hint_if_absent(sketched: Sketched, pos: str | None) -> bool:
    if sketched.is_search:
        from ..patterns.reasons import hint_if_no_hits
        from .contrast import as_typed

        return hint_if_no_hits(as_typed(sketched.source), sketched.word)
    if absence := _absence(sketched.source, sketched.word, pos):
        hint(absence)
    return bool(absence)


def _absence(source: "Source", lemma: str, pos: str | None) -> str | None:
    tagged = """
        SELECT DISTINCT pos, coalesce(pos, '') GLOB $tags FROM ({})
        WHERE fold_case(coalesce({}, word)) = fold_case(nfc_normalize($lemma)) ORDER BY pos
    """

    def tags_of(part: "Source") -> "pa.Table":
        column = "lemma" if part.sample.unit.name in ("word", "lower") else "word"
        return part.table(tagged.format(part.sample.query_of_words(), column), lemma=lemma, tags=pos or "*")

    if not len(tags := tags_of(source)):
        if len(tags_of(source.with_every_token().but(unit=WORD))):
            return f"The corpus has the lemma {lemma!r}, but --where or --unit leaves it out."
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
