"""Makes a target and a reference alike: in their unit, in their kinds of token, and with no text in both."""

from dataclasses import replace

from ...database.engine import Engine, quoted
from ...database.expressions import names_in
from ...errors import CollocError
from ...output.terminal import hint
from ..core.sample import Sample
from ..core.source import Source
from ..core.units import LOWER, WORD

_PLACES = {"doc_id", "sentence_id", "position"}
_VARIES_IN_A_SENTENCE = """
    SELECT 1 FROM (SELECT sentence_id, {0} AS value FROM tokens WHERE {0} IS NOT NULL LIMIT 100000)
    GROUP BY sentence_id HAVING min(value) <> max(value) LIMIT 1
"""
_SIZES = """
    SELECT doc_id, first_position, last_position - first_position AS size
    FROM document_extents() SEMI JOIN query_table($source) USING (doc_id)
"""
_FINGERPRINTS = f"""
    SELECT doc_id, sum(hash(word, position - first_position))::VARCHAR
    FROM tokens INNER JOIN ({_SIZES}) USING (doc_id) WHERE size IN (SELECT unnest($sizes)) GROUP BY doc_id
"""
_WORDS = "SELECT sum(freq)::BIGINT FROM word_counts($source) WHERE is_word(word)"
_SAME_TEXT = "The target and the reference overlap entirely, so nothing sets them apart. Choose another reference."
# A condition that keeps fewer of the words changes their rates too much for a list of all words.
_NEARLY_ALL = 0.95


def within_the_corpus(target: Source, given: Sample | None) -> tuple[Source, Source]:
    """Without a `given` reference, it is the rest."""
    if given is None:
        if not target.sample.is_narrowed:
            raise CollocError(
                "Keywords need a contrast, and so do terms. Choose a part with --where, or give a --reference or a "
                "--reference-language."
            )
        target = target.ignoring_case()
        return target, _rest_of(target)
    target, reference = _counted_alike(target, replace(target, sample=given))
    if not target.sample.is_narrowed and given.condition != "TRUE":
        return target.but(condition=_rest_of(reference).sample.condition, metadata=given.metadata), reference
    target, reference = _with_like_tokens(target, reference)
    if _is_empty(_also(target, reference.sample.condition)):
        return target, reference
    if not _is_empty(rest := _also(reference, f"({target.sample.condition}) IS NOT TRUE")):
        hint("Some text is on both sides. It is left out of the reference.")
        return target, rest
    if not _is_empty(rest := _also(target, f"({reference.sample.condition}) IS NOT TRUE")):
        hint("The reference lies inside the target. It is left out of the target.")
        return rest, reference
    raise CollocError(_SAME_TEXT)


def across_corpora(target: Source, reference: Source) -> tuple[Source, Sample]:
    """A document that both have, word for word, is left out of the reference, or else of the target."""
    try:
        target, reference = _with_like_tokens(*_counted_alike(target, reference))
    except CollocError as error:
        raise CollocError(f"The two sides must be counted alike. {error}") from error
    both = [side.as_stored() for side in (target, reference)]
    ours, theirs = ({*side.table(_SIZES)["size"].to_pylist()} for side in both)
    if not (sizes := sorted(ours & theirs)):
        return target, reference.sample
    found = [dict(zip(*side.table(_FINGERPRINTS, sizes=sizes).to_pydict().values(), strict=True)) for side in both]
    if not (shared := {*found[0].values()} & {*found[1].values()}):
        return target, reference.sample
    apart = [f"doc_id NOT IN ({', '.join(str(doc) for doc in sorted(one) if one[doc] in shared)})" for one in found]
    if not _is_empty(rest := _also(reference, apart[1])):
        return target, rest.sample
    if not _is_empty(rest := _also(target, apart[0])):
        return rest, reference.sample
    raise CollocError(_SAME_TEXT)


def like_a_language(target: Source) -> Source:
    """Its list has every word, as inflected."""
    if not _counts_inflected_words(target):
        raise CollocError("A language's list has words as inflected. Leave out --unit, or give a --reference corpus.")
    of_text, of_tokens = _conditions(target)
    if of_tokens:
        [kept], [words] = target.column(_WORDS), target.but(condition=_all_of(of_text)).column(_WORDS)
        if (kept or 0) < _NEARLY_ALL * (words or 0):
            raise CollocError(
                f"A language's list has every kind of word, and the target only tokens with {_all_of(of_tokens)}. "
                "Leave that condition out, or give a --reference corpus."
            )
    return target


def like_a_list(target: Source) -> Source:
    """What a user's list counts cannot be seen."""
    if not _counts_inflected_words(target):
        hint(f"The frequency list is taken to be a list by {target.sample.unit.name}, as the target is.")
    if of_tokens := _conditions(target)[1]:
        hint(f"The frequency list is taken to count only tokens with {_all_of(of_tokens)}, as the target does.")
    return target


def _counts_inflected_words(side: Source) -> bool:
    unit = side.sample.unit
    return unit in (WORD, LOWER) or unit.name.lower() == "lower(word)"


def _counted_alike(target: Source, reference: Source) -> tuple[Source, Source]:
    """What is chosen for one side, and not for the other, holds for both."""
    ours, theirs = target.sample, reference.sample

    def following(side: Source, other: Sample) -> Source:
        if not side.has_text():
            return side
        unit = other.unit.name if other.has_unit and not side.sample.has_unit else None
        spread = None if side.sample.spread else other.spread
        if spread and spread not in (
            "documents",
            "passages",
            *side.narrowed("TRUE", None).sample.metadata.by_lower_case.values(),
        ):
            spread = "documents"
        return side.narrowed(None, unit, spread, other.skips_repeats).ignoring_case()

    return following(target, theirs), following(reference, ours)


def _with_like_tokens(target: Source, reference: Source) -> tuple[Source, Source]:
    """Two different conditions on tokens, such as nouns against verbs, are taken to be meant."""
    ours, theirs = _conditions(target)[1], _conditions(reference)[1]
    if ours and not theirs:
        return target, reference.narrowed(_all_of(ours), None)
    if theirs and not ours and target.has_text():
        return target.narrowed(_all_of(theirs), None), reference
    return target, reference


def _rest_of(part: Source) -> Source:
    """The same kinds of token in the other text or, if it picks only kinds, the other kinds."""
    language, part = part.sample.language, replace(part, sample=part.sample.unconfined())
    of_text, of_tokens = _conditions(part)
    condition = _all_of([f"NOT ({_all_of(of_text)})", *of_tokens]) if of_text and of_tokens else None
    rest = part.but(condition=condition or part.sample.complement().condition)
    if language:
        rest = replace(rest, sample=rest.sample.confined(language))
    if _is_empty(rest):
        raise CollocError(
            f"There is no other text to set against {part.sample.condition}. Text that has no value for a condition is "
            "on neither side. Choose it with --reference-where, or give a --reference."
        )
    return rest


def _also(side: Source, condition: str) -> Source:
    return replace(side, sample=side.sample.narrowed(side.engine, condition, None, None))


def _is_empty(side: Source) -> bool:
    return not side.as_stored().column("SELECT 1 FROM query_table($source) LIMIT 1")


def _all_of(conditions: list[str]) -> str:
    return " AND ".join(conditions) or "TRUE"


def _conditions(side: Source) -> tuple[list[str], list[str]]:
    """Of those that the side's joins with AND, the ones that pick stretches of text, and the ones that pick tokens."""
    condition = side.sample.condition
    if not side.sample.picks_tokens or not (columns := _token_columns(side.engine, names_in(condition))):
        return [condition], []
    parts = _joined_by_and(condition)
    return [part for part in parts if not names_in(part) & columns], [one for one in parts if names_in(one) & columns]


def _token_columns(engine: Engine, names: set[str]) -> set[str]:
    """A table of tokens may also have columns, such as a chapter, that hold for whole sentences."""
    stored = {name.lower() for name in engine.column_types("tokens")} & names - _PLACES - {"word"}
    varying = {name for name in stored if engine.rows(_VARIES_IN_A_SENTENCE.format(quoted(name)))}
    return varying | names & {"word", "form"}


def _joined_by_and(condition: str) -> list[str]:
    import sqlglot
    from sqlglot import exp

    try:
        pending, parts = [sqlglot.parse_one(condition, dialect="duckdb")], []
    except sqlglot.errors.SqlglotError:
        return [condition]
    while pending:
        part = pending.pop().unnest()
        if isinstance(part, exp.And):
            pending += [part.right, part.left]
        elif part != exp.true():
            text = part.sql(dialect="duckdb", comments=False)
            parts.append(f"({text})" if isinstance(part, exp.Or) else text)
    return parts
