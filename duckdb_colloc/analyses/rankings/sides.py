"""Warns of a target and a reference that cannot fairly be compared."""

from ...database.engine import Engine, quoted
from ...database.expressions import names_in
from ...output.terminal import counted, hint
from ..core.source import Source
from ..core.units import WORD

_PLACES = {"doc_id", "sentence_id", "position"}
_VARIES_IN_A_SENTENCE = """
    SELECT 1 FROM (SELECT sentence_id, {0} AS value FROM tokens WHERE {0} IS NOT NULL LIMIT 100000)
    GROUP BY sentence_id HAVING min(value) <> max(value) LIMIT 1
"""
_SIZE = "SELECT coalesce(sum(freq), 0)::BIGINT FROM word_counts($source)"
# A document is taken to be in both corpora if it has the same file name and the same words.
_FILE_NAMES = "SELECT DISTINCT parse_filename(name) FROM documents"
_FINGERPRINTS = """
    SELECT any_value(parse_filename(documents.name)), sum(hash(token.word)), count(*)
    FROM ({tokens}) AS token INNER JOIN documents USING (doc_id)
    WHERE parse_filename(documents.name) IN (SELECT unnest($names))
    GROUP BY doc_id
"""


def check_parts(target: Source, reference: Source) -> None:
    """For two parts of one corpus."""
    is_the_rest = reference.sample.condition == target.sample.complement().condition
    if is_the_rest or target.sample.condition == reference.sample.complement().condition:
        _hint_at_the_rest(target if is_the_rest else reference, is_target=is_the_rest)
        return
    _hint_at_unlike_tokens(target, reference, is_one_corpus=True)
    both = _as_words(target).but(
        condition=f"({target.sample.condition}) AND ({reference.sample.condition})",
        metadata=target.sample.metadata,
    )
    _hint_at_overlap(target, both.column(_SIZE)[0], "Leave them out of one side.")


def check_corpora(target: Source, reference: Source) -> None:
    """For a reference from another corpus, or from a list."""
    _hint_at_unlike_tokens(target, reference, is_one_corpus=False)
    names = [name for (name,) in set(target.engine.rows(_FILE_NAMES)) & set(reference.engine.rows(_FILE_NAMES))]
    if names:
        ours, theirs = (
            side.engine.rows(_FINGERPRINTS.format(tokens=_as_words(side).sample.query_of_words()), names=names)
            for side in (target, reference)
        )
        known = set(theirs)
        shared = sum(document[-1] for document in ours if document in known)
        _hint_at_overlap(target, shared, "In one corpus, --where alone sets a part against the rest.")


def _as_words(side: Source) -> Source:
    return side.but(unit=WORD, spread=None, skips_repeats=False)


def _hint_at_overlap(target: Source, shared: int, remedy: str) -> None:
    if shared:
        [size] = _as_words(target).column(_SIZE)
        hint(
            f"The reference has {shared:,} of the target's {counted(size, 'token')} too, which weakens every contrast. "
            f"{remedy}"
        )


def _hint_at_the_rest(part: Source, is_target: bool) -> None:
    if not (of_tokens := _conditions_on_tokens(part)):
        return
    chosen = " AND ".join(of_tokens)
    remedy = "Choose both sides, and give each that condition."
    if of_text := [one for one in _joined_by_and(part.sample.condition) if one not in of_tokens]:
        flag = "--reference-where" if is_target else "--where"
        remedy = f'To compare like with like, give {flag} "({" AND ".join(of_text)}) IS NOT TRUE AND {chosen}".'
    hint(f"The tokens with {chosen} are set against all other tokens, of every kind. {remedy}")


def _hint_at_unlike_tokens(target: Source, reference: Source, is_one_corpus: bool) -> None:
    """Two different conditions on tokens, such as nouns against verbs, are taken to be meant."""
    ours, theirs = _conditions_on_tokens(target), _conditions_on_tokens(reference)
    if bool(ours) == bool(theirs):
        return
    side, other = ("target", "reference") if ours else ("reference", "target")
    remedy = f"the {other} needs that condition too"
    if ours and is_one_corpus:
        remedy = f'give --reference-where "{" AND ".join([*_joined_by_and(reference.sample.condition), *ours])}"'
    hint(
        f"The {side} has only tokens with {' AND '.join(ours or theirs)}, and the {other} has every kind. "
        f"To compare like with like, {remedy}."
    )


def _conditions_on_tokens(side: Source) -> list[str]:
    """Of the conditions that the side's joins with AND, those that pick kinds of token, not stretches of text."""
    condition = side.sample.condition
    if not side.sample.picks_tokens or not (columns := _token_columns(side.engine, names_in(condition))):
        return []
    return [part for part in _joined_by_and(condition) if names_in(part) & columns]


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
        return [" ".join(condition.removeprefix("TRUE AND ").split())]
    while pending:
        part = pending.pop().unnest()
        if isinstance(part, exp.And):
            pending += [part.right, part.left]
        elif part != exp.true():
            text = part.sql(dialect="duckdb", comments=False)
            parts.append(f"({text})" if isinstance(part, exp.Or) else text)
    return parts
