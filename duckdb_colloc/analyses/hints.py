"""Says why a search found nothing."""

from typing import TYPE_CHECKING

from ..terminal import hint

if TYPE_CHECKING:
    from .source import Source

_UNKNOWN_WORDS = """
    SELECT unnest(_split_phrase($phrase)) AS word EXCEPT SELECT word FROM _word_tallies($source)
"""
_NEAREST = """
    SELECT word FROM _lexicon($source) WHERE jaro_winkler_similarity(lower(word), lower($word), 0.9) > 0
    ORDER BY jaro_winkler_similarity(lower(word), lower($word)) DESC, freq DESC, word LIMIT 1
"""
_UNIT_OF_FORM = """
    SELECT word FROM ({tokens}) WHERE form = $word AND word IS NOT NULL
    GROUP BY word ORDER BY count(*) DESC, word LIMIT 1
"""


def hint_if_absent(source: "Source", phrase: str) -> bool:
    is_absent = not source.column("FROM _hits($phrase, $source) LIMIT 1", phrase=phrase)
    if is_absent:
        hint(f"{phrase!r} does not occur. {_advice(source, phrase)}")
    return is_absent


def hint_at_unknown_words(source: "Source", phrase: str) -> None:
    hint(f"{phrase!r} has a word that does not occur. {_advice(source, phrase)}")


def hint_at_no_pairs(source: "Source", min_docs: int, uses_tags: bool) -> None:
    if min_docs > 1 and source.count_documents() == 1:
        hint("No pair qualifies. The text is one document, so leave out --min-docs or give --spread passages.")
    elif uses_tags:
        hint("No pair qualifies. Tags and relations are case-sensitive: see `run DB tags`.")
    else:
        hint("No pair qualifies.")


def _advice(source: "Source", phrase: str) -> str:
    if not (unknown := source.column(_UNKNOWN_WORDS, phrase=phrase)):
        return "Its words do, but never side by side." if phrase.strip() else "Give a word."
    words = source.engine.value("SELECT _split_phrase($phrase)", phrase=phrase)
    mended = [_known_spelling(source, word) if word in unknown else word for word in words]
    if all(mended):
        return f"Did you mean {' '.join(mended)!r}?"
    return "Write it as the corpus has it: in the same case, with a space between its tokens."


def _known_spelling(source: "Source", word: str) -> str:
    cut = " ".join(source.engine.value("SELECT _tokenize($word)", word=word))
    if cut != word and not source.column(_UNKNOWN_WORDS, phrase=cut):
        return cut
    by_form = [] if source.sample.unit == "word" else [_UNIT_OF_FORM.format(tokens=source.sample.query_of_words())]
    return next((str(found[0]) for query in [*by_form, _NEAREST] if (found := source.column(query, word=word))), "")
