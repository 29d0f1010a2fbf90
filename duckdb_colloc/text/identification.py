"""Tells the languages of texts, from samples of them and from their neighbours.

The identifier, CLD3, takes several times as long over a text as the rest of an ingest, so it is shown little.
"""

import re
from collections import Counter
from collections.abc import Sequence

import gcld3
import numpy as np
import pyarrow.compute as pc

from ..arrays import encoded_strings, to_numpy
from .joints import WITH_RULES
from .languages import WITH_DOTLESS_I, code_of, stop_words

_SNIPPET_BYTES, _SAMPLE_BYTES, _MOST_VOTES = 120, 360, 24
# In less text than this, the identifier is often both sure and wrong.
_SHORT_BYTES, _LONG_BYTES = 100, 3000
_PROBES, _FEW_TEXTS = 48, 8
_RARE = 0.05
_TOLD_BY_SCRIPT = ("zh", "ja", "ko", "th", "lo", "km", "my")
_ASIAN_BYTES = r"(?:[\xe0\xe1\xe3-\xed]..){4}"
_WORD = re.compile(r"[^\W\d_]{2,}")
_NOT_PROSE = re.compile(r"(?<!\S)(?:[@#]|https?://|www\.)\S*")


def identify(texts: Sequence[bytes]) -> list[str]:
    """The code of each one's language. All are empty if even together they do not tell."""
    samples = [text if len(text) <= _SAMPLE_BYTES else b" ".join(_snippets(text, 3)) for text in texts]
    probes = np.unique(np.linspace(0, len(texts) - 1, min(len(texts), _PROBES), dtype=int)).tolist()
    verdicts = {place: _verdict(samples[place]) for place in probes}
    shares = _shares(verdicts)
    main = max(shares, key=shares.__getitem__, default="")
    if not main:
        pooled = b" ".join(samples[place] for place in probes)
        main = (_verdict(pooled) if len(probes) > 1 else "") or _by_function_words(pooled)
    if len(probes) < len(texts):
        is_mixed = bool(shares) and shares[main] < 1 - _RARE
        in_doubt = range(len(texts)) if is_mixed else _unlike(samples, main, verdicts)
        verdicts |= {place: _verdict(samples[place]) for place in in_doubt}
        shares = _shares(verdicts) if is_mixed else shares

    for place, language in verdicts.items():
        is_rare = language != main and shares.get(language, 0) * len(verdicts) < _FEW_TEXTS
        if (is_rare or len(texts) < _FEW_TEXTS) and len(texts[place]) >= _LONG_BYTES:
            verdicts[place] = _by_votes(texts[place], main)

    languages = np.full(len(texts), main, dtype=object)
    is_mixed = sum(share >= _RARE for share in shares.values()) > 1
    for place, language in sorted(verdicts.items()):
        is_common = shares.get(language, 0) >= _RARE
        is_by_script = language in _TOLD_BY_SCRIPT and main not in _TOLD_BY_SCRIPT
        if language and (is_common or is_by_script or len(samples[place]) >= _SHORT_BYTES):
            languages[place] = language
        elif place and is_mixed:
            languages[place] = languages[place - 1]
    return list(languages)


def _snippets(text: bytes, snippets: int) -> list[bytes]:
    """Evenly spread, as a title page or a licence may be in another language."""
    starts = ((len(text) - _SNIPPET_BYTES) * (2 * number + 1) // (2 * snippets) for number in range(snippets))
    return [text[start : start + _SNIPPET_BYTES] for start in starts]


def _by_votes(text: bytes, main: str) -> str:
    """A closer look at a long text, whose sample may have been a quotation. A mixed one sides with its neighbours."""
    snippets = _snippets(text, min(len(text) // (4 * _SNIPPET_BYTES), _MOST_VOTES))
    votes = Counter(filter(None, map(_verdict, snippets)))
    if votes[main] > votes.total() / 3:
        return main
    return next((language for language, count in votes.most_common(1) if count >= len(snippets) / 4), "")


def _verdict(sample: bytes) -> str:
    """Empty where the identifier cannot be trusted."""
    text = _NOT_PROSE.sub("", sample.decode(errors="ignore"))
    if not (words := _WORD.findall(text.lower())):
        return ""
    found = gcld3.NNetLanguageIdentifier(0, 2000).FindLanguage(text)
    # Its guesses at a language in another script than its own, such as ru-Latn, are mostly wrong.
    if found.probability < 0.7 or "-" in found.language or not (language := code_of(found.language)):
        return ""
    is_long = len(sample) >= _SHORT_BYTES and len(set(words)) >= 8
    has_its_letters = "ı" in text if language in WITH_DOTLESS_I else language in _TOLD_BY_SCRIPT and not text.isascii()
    if has_its_letters or (is_long and found.probability >= 0.99):
        return language
    return language if _function_words(words, language) else ""


def _function_words(words: list[str], language: str) -> int:
    """How many different ones there are, or 0 if they are too few to show the language."""
    found = [word for word in words if word in stop_words(language)]
    return len(set(found)) if len(set(found)) > 1 and len(found) >= len(words) / 5 else 0


def _by_function_words(sample: bytes) -> str:
    """The last resort, for a few words. It tries only the languages that are likely, or that have rules."""
    words = _WORD.findall(sample.decode(errors="ignore").lower())
    if len(set(words)) < 3:
        return ""
    counts = Counter({language: _function_words(words, language) for language in ("en", *WITH_RULES)})
    (best, most), (_, next_most) = counts.most_common(2)
    # The other lists are several times as long as the English one.
    return best if most > next_most and (best == "en" or most > 2) else ""


def _shares(verdicts: dict[int, str]) -> dict[str, float]:
    counts = Counter(filter(None, verdicts.values()))
    return {language: count / counts.total() for language, count in counts.items()}


def _unlike(samples: list[bytes], main: str, verdicts: dict[int, str]) -> list[int]:
    """The places of the samples that could be told, and have none of the commonest words of the main language."""
    typical = (samples[place].decode(errors="ignore") for place, language in verdicts.items() if language == main)
    words = Counter(word for text in typical for word in set(text.split()) if len(word) > 2 and word.isalpha())
    common = [word for rank, (word, _) in enumerate(words.most_common()) if rank < 12 or word in stop_words(main)]
    pattern = "|".join(f" {word} " for word in common) or "$^"
    texts = encoded_strings(samples).view("large_binary")
    is_like = to_numpy(pc.match_substring_regex(texts, pattern))
    can_tell = to_numpy(pc.binary_length(texts)) >= _SHORT_BYTES
    can_tell |= to_numpy(pc.match_substring_regex(texts, _ASIAN_BYTES))
    return list(np.flatnonzero(can_tell & ~is_like).tolist())
