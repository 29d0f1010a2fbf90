"""Says why a search found nothing."""

from ..database.engine import Engine
from ..terminal import hint
from .source import Source

_UNKNOWN_WORDS = """
    SELECT unnest(_split_phrase($phrase)) AS word EXCEPT SELECT word FROM word_counts($source)
"""
_NEAREST = """
    SELECT word FROM word_counts($source) WHERE jaro_winkler_similarity(lower(word), lower($word), 0.9) > 0
    ORDER BY jaro_winkler_similarity(lower(word), lower($word)) DESC, freq DESC, word LIMIT 1
"""
_UNIT_OF_FORM = """
    SELECT word FROM query_table($source) WHERE form = $word AND word IS NOT NULL
    GROUP BY word ORDER BY count(*) DESC, word LIMIT 1
"""


def hint_if_absent(engine: Engine, source: Source, phrase: str) -> bool:
    is_absent = not engine.rows("FROM _hits($phrase, $source) LIMIT 1", phrase=phrase, source=source.name)
    if is_absent:
        hint(f"{phrase!r} does not occur. {_advice(engine, source, phrase)}")
    return is_absent


def hint_at_unknown_words(engine: Engine, source: Source, phrase: str) -> None:
    hint(f"{phrase!r} has a word that does not occur. {_advice(engine, source, phrase)}")


def hint_at_no_pairs(engine: Engine, min_docs: int, uses_tags: bool) -> None:
    if min_docs > 1 and engine.value("SELECT count(*) = 1 AND EXISTS (FROM _tokens) FROM _documents"):
        hint("No pair qualifies. The corpus is one document, so leave out --min-docs.")
    elif uses_tags:
        hint("No pair qualifies. Tags and relations are case-sensitive: see `run DB tags`.")
    else:
        hint("No pair qualifies.")


def _advice(engine: Engine, source: Source, phrase: str) -> str:
    unknown = {word for (word,) in engine.rows(_UNKNOWN_WORDS, phrase=phrase, source=source.name)}
    if not unknown:
        return "Its words do, but never side by side." if phrase.strip() else "Give a word."
    words = engine.value("SELECT _split_phrase($phrase)", phrase=phrase)
    mended = [_known_spelling(engine, source, word) if word in unknown else word for word in words]
    if all(mended):
        return f"Did you mean {' '.join(mended)!r}?"
    return "Write it as the corpus has it: in the same case, with a space between its tokens."


def _known_spelling(engine: Engine, source: Source, word: str) -> str:
    cut = " ".join(engine.value("SELECT _tokenize($word)", word=word))
    if cut != word and not engine.rows(_UNKNOWN_WORDS, phrase=cut, source=source.name):
        return cut
    for query in [_NEAREST] if source.unit == "word" else [_UNIT_OF_FORM, _NEAREST]:
        if found := engine.rows(query, word=word, source=source.name):
            return str(found[0][0])
    return ""
