from contextlib import nullcontext
from typing import TYPE_CHECKING, Annotated, Any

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


def sketch(
    source: "Source",
    lemma: Annotated[str, Argument("LEMMA")],
    *,
    pos: Annotated[
        str | None, Option("Only where it has this tag, such as NOUN, or * for any.  [default: its commonest]", "P")
    ] = None,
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
    selection, values = Selection(None, confidence, limit, min_count, min_docs, None, (), names), Values()
    lemmas = [str(word) for word in ([lemma] if versus is None else [lemma, versus])]
    if len({word.lower() for word in lemmas}) < len(lemmas):
        raise CollocError(f"Both words are {lemma!r}. Give --versus another.")
    if versus is not None and examples != 1:
        raise CollocError("A comparison has no examples. Leave out --examples, or sketch each word.")
    arguments = {"pos": pos, "source": of_lemmas(source), **selection.arguments}
    if versus is None:
        table = _of_one(source, lemmas[0], arguments | {"examples": require_whole("examples", examples)}, selection)
    else:
        table = selection.rows(source, f"FROM {call(values, 'sketch_difference', *lemmas, **arguments)}", values)
    is_empty = not len(table) and limit != 0
    if (is_empty or versus is not None) and (absence := _absence(source, lemmas, pos)):
        hint(absence)
        return table[:0]
    if len(table) and pos is None:
        _hint_at_other_classes(source, lemmas[0], table["pos"][0].as_py())
    if source.sample.picks_tokens:
        hint("--where leaves out the heads and dependents that do not match it. For the lemma's own tag, use --pos.")
    elif is_empty and max(min_count, min_docs) > 1:
        hint("No collocate qualifies. Lower --min-count or --min-docs.")
    elif is_empty and names:
        hint("No collocate qualifies. Leave out --names.")
    elif is_empty:
        hint(f"{lemma!r} is in no relation that a sketch shows. `run DB tags` lists the corpus's labels.")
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


def _of_one(source: "Source", lemma: str, arguments: dict[str, Any], selection: Selection) -> "pa.Table":
    """Only the margins need the whole text parsed, and the explorer keeps them for the next word."""
    values = Values()
    margins = f"FROM {call(values, 'sketch_margins', source=arguments['source'])}"
    with nullcontext(margins) if "deprel" in source.annotations() else source.keeping(margins, values) as kept:
        ctes = {} if kept == margins else {"margins AS": kept}
        sketched = call(values, "word_sketch", lemma, **arguments, margins="margins" if ctes else None)
        return selection.rows(source, f"{with_clause(ctes)}FROM {sketched}", values)


def _classes(source: "Source", lemma: str) -> dict[str, int]:
    table = source.table("FROM sketch_classes($lemma, $lemmas)", lemma=lemma, lemmas=of_lemmas(source))
    return dict(zip(*table.to_pydict().values(), strict=True))


def _hint_at_other_classes(source: "Source", lemma: str, chosen: str) -> None:
    classes = _classes(source, lemma)
    total = sum(classes.values())
    if others := [
        f"{tag} ({uses / total:.0%})"
        for tag, uses in classes.items()
        if tag != chosen and uses >= _NOTABLE_SHARE * total
    ]:
        hint(f"This is {lemma!r} as {chosen}. It is also {' and '.join(others)}, which --pos chooses.")


def _absence(source: "Source", lemmas: list[str], pos: str | None) -> str | None:
    tagged = """
        SELECT DISTINCT pos, coalesce(pos, '') GLOB $tags FROM ({})
        WHERE fold_case(coalesce({}, word)) = fold_case(nfc_normalize($lemma)) ORDER BY pos
    """

    def tags_of(lemma: str, part: "Source") -> "pa.Table":
        column = "lemma" if part.sample.unit.name in ("word", "lower") else "word"
        return part.table(tagged.format(part.sample.query_of_words(), column), lemma=lemma, tags=pos or "*")

    for lemma in lemmas:
        if not len(tags := tags_of(lemma, source)):
            if len(tags_of(lemma, source.with_every_token().but(unit=WORD))):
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
