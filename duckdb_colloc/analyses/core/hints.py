"""Says why a phrase or a pair was not found."""

import unicodedata
from typing import TYPE_CHECKING, Any

from ...output.terminal import hint

if TYPE_CHECKING:
    from .source import Source

_KNOWN_WORDS = "SELECT word FROM word_counts($source) WHERE list_contains($words, word)"
_ONE_HIT = "FROM phrase_hits($phrase, $source) LIMIT 1"
_LONGEST_WORD = 40
_KNOWN_PARTS = """
    SELECT lower(word) AS word, max(freq) AS freq FROM word_counts($source) WHERE contains(lower($word), lower(word))
    GROUP BY 1
"""
_CUTS_TRIED = 3
_KEPT_ENDS = """
    SELECT bool_or(dependent), bool_or(governor), bool_or(dependent AND governor)
    FROM (
        SELECT position IN (SELECT position FROM query_table($source)) AS dependent,
            head IN (SELECT position FROM query_table($source)) AS governor
        FROM word_ids WHERE deprel GLOB $relation AND head IS NOT NULL
    )
"""
_NEAREST = """
    SELECT word FROM word_counts($source) WHERE jaro_winkler_similarity(lower(word), lower($word), 0.9) > 0
    ORDER BY jaro_winkler_similarity(lower(word), lower($word)) DESC, freq DESC, word LIMIT 1
"""
_UNIT_OF_FORM = """
    SELECT word FROM ({tokens}) WHERE form = $word AND word IS NOT NULL
    GROUP BY word ORDER BY count(*) DESC, word LIMIT 1
"""


def hint_if_absent(source: "Source", phrase: str) -> bool:
    is_absent = not source.column(_ONE_HIT, phrase=phrase)
    if is_absent:
        hint(f"{phrase!r} does not occur. {_advice(source, phrase, must_occur=True)}")
    return is_absent


def hint_at_unknown_words(source: "Source", phrase: str) -> None:
    hint(f"{phrase!r} has a word that does not occur. {_advice(source, phrase, must_occur=False)}")


def hint_at_no_pairs(source: "Source", chosen: dict[str, Any], uses_tags: bool, relation: str | None = None) -> None:
    """`chosen` has the ranking's arguments."""
    if chosen["min_docs"] > 1 and source.column("SELECT count(DISTINCT doc_id) FROM query_table($source)") == [1]:
        hint("No pair qualifies. The text is one document, so leave out --min-docs or give --spread passages.")
    elif relation and _hint_at_cut_relations(source, relation):
        return
    elif uses_tags:
        hint("No pair qualifies. Tags and relations are case-sensitive: see `run DB tags`.")
    else:
        hint("No pair qualifies." + " --no-words-only lists punctuation and numbers too." * bool(chosen["words_only"]))


def _hint_at_cut_relations(source: "Source", relation: str) -> bool:
    """Whether --where keeps tokens, and leaves out what they are linked to."""
    if not source.sample.picks_tokens:
        return False
    dependents, heads, both = (column[0].as_py() for column in source.table(_KEPT_ENDS, relation=relation).columns)
    if both is not False:
        return False
    lost = "heads" if dependents and not heads else "dependents" if heads and not dependents else "heads or dependents"
    hint(
        f"No pair qualifies, as --where leaves out the {lost} of the relation. It applies to both words: "
        "choose their tags with --pattern."
    )
    return True


def _advice(source: "Source", phrase: str, must_occur: bool) -> str:
    if must_occur and (cause := _hidden_by_sample(source, phrase)):
        return cause
    if not _unknown_words(source, phrase):
        return "Its words do, but never side by side." if phrase.strip() else "Give a word."
    if not must_occur and (cause := _hidden_by_sample(source, _unknown_words(source, phrase)[0])):
        return cause
    unit = source.sample.unit.name
    cause = "" if unit in ("word", "lower") else f"It is sought in the unit {unit}, not among the words as written."
    if (meant := mended(source, phrase)) and (not must_occur or source.column(_ONE_HIT, phrase=meant)):
        return f"{cause} Did you mean {meant!r}?".lstrip()
    return cause or "Write it as the corpus has it, with a space between its tokens."


def _words_of(phrase: str) -> list[str]:
    return unicodedata.normalize("NFC", phrase).split()


def _unknown_words(source: "Source", phrase: str) -> list[str]:
    words = _words_of(phrase)
    known = source.column(_KNOWN_WORDS, words=words) if words else []
    return [word for word in words if word not in known]


def _hidden_by_sample(source: "Source", phrase: str) -> str | None:
    if source.sample.condition != "TRUE" and source.but(condition="TRUE", spread=None).column(_ONE_HIT, phrase=phrase):
        return "The whole corpus has it, but this part of it does not."
    return None


def mended(source: "Source", phrase: str) -> str | None:
    """The phrase with a known word, or several, for each unknown one."""
    unknown = _unknown_words(source, phrase)
    words = _words_of(phrase)
    known = [_known_spelling(source, word) if word in unknown else word for word in words]
    return " ".join(known) if all(known) and known != words else None


def _known_spelling(source: "Source", word: str) -> str:
    cut = " ".join(source.engine.value("SELECT split_tokens($word)", word=word))
    if cut != word and source.column(_ONE_HIT, phrase=cut):
        return cut
    for words in in_known_words(source, word[:_LONGEST_WORD] if " " in cut else cut[:_LONGEST_WORD], _CUTS_TRIED):
        if source.column(_ONE_HIT, phrase=(phrase := " ".join(words))):
            return phrase
    by_form = [] if source.sample.unit.name == "word" else [_UNIT_OF_FORM.format(tokens=source.sample.query_of_words())]
    return next((str(found[0]) for query in [*by_form, _NEAREST] if (found := source.column(query, word=word))), "")


def in_known_words(source: "Source", run: str, most: int) -> list[tuple[str, ...]]:
    """A treebank has don't as do and n't, and Chinese is typed without spaces. Fewer and commoner words come first."""
    known = {row["word"]: row["freq"] for row in source.table(_KNOWN_PARTS, word=run).to_pylist()}
    cuts_of_prefix: list[list[list[str]]] = [[[]]]
    for end in range(1, len(run) + 1):
        starts = [start for start in range(end) if run[start:end].lower() in known]
        cuts = [[*cut, run[start:end]] for start in starts for cut in cuts_of_prefix[start]]
        cuts.sort(key=lambda cut: (len(cut), -min(known[word.lower()] for word in cut), cut))
        cuts_of_prefix.append(cuts[:most])
    return [tuple(cut) for cut in cuts_of_prefix[-1] if len(cut) > 1]
