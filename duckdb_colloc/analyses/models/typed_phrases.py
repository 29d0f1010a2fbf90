"""Turns a typed phrase into the tokens that a corpus would have for it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..core.source import Source

_MARKERS = ("<s>", "</s>", "<unk>")
_RUNS = """
    WITH _runs AS (SELECT unnest($phrases) AS phrase)
    SELECT phrase, list_transform(_split_phrase(phrase), lambda run: [[run], split_tokens(run)]) FROM _runs
"""
_FOLDED = "SELECT word, fold_case(word) FROM unnest($words::VARCHAR[]) AS listed (word)"
_KNOWN = "SELECT word FROM word_counts($source) WHERE word IN (SELECT unnest($words))"


def as_counted(source: "Source", phrases: list[str]) -> list[str]:
    """Each phrase cut by the tokenizer, in lower case if the source is, and with a space between its tokens.

    What the corpus has as one token stays whole, since it may have come cut by other rules, or be a tag.
    """
    if not phrases:
        return []
    runs_of = dict(source.engine.rows(_RUNS, phrases=phrases))
    if source.sample.unit.is_lower_case:
        words = {word for runs in runs_of.values() for run in runs for reading in run for word in reading}
        folded = dict(source.engine.rows(_FOLDED, words=list(words)))
        runs_of = {
            phrase: [[[folded[word] for word in reading] for reading in run] for run in runs]
            for phrase, runs in runs_of.items()
        }
    doubtful = list({whole[0] for runs in runs_of.values() for whole, cut in runs if whole != cut} - {*_MARKERS})
    corpus = source.with_every_token().but(spread=None)
    kept = {*_MARKERS, *(corpus.column(_KNOWN, words=doubtful) if doubtful else ())}
    return [
        " ".join(word for whole, cut in runs_of[phrase] for word in (whole if whole[0] in kept else cut))
        for phrase in phrases
    ]
