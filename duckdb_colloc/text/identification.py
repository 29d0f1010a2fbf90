"""Tells the languages of texts, from samples of them and from their neighbours.

The identifier, CLD3, takes several times as long over a text as the rest of an ingest, so it is shown little.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log

import gcld3
import numpy as np
import pyarrow.compute as pc
import regex

from ..arrays import encoded_strings, to_numpy
from .joints import WITH_RULES
from .languages import WITH_DOTLESS_I, code_of, stop_words

_SNIPPET_BYTES, _SAMPLE_BYTES, _MOST_VOTES = 120, 360, 24
# In less text than this, the identifier is often both sure and wrong.
_SHORT_BYTES, _LONG_BYTES = 100, 3000
_PROBES, _FEW_TEXTS = 48, 8
_RARE = 0.05
_FEWEST_EXAMPLES, _MOST_EXAMPLES = 3, 300
_ONLY_ENGLISH = frozenset(
    str.split("the and you your this that with what have they from not it she would please thanks")
)
_TOLD_BY_SCRIPT = ("zh", "ja", "ko", "th", "lo", "km", "my")
_ASIAN_BYTES = r"(?:[\xe0\xe1\xe3-\xed]..){4}"
_WORD = regex.compile(r"[\pL\pM]{2,}")
_HAN_OR_KANA, _KANA = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]"), re.compile("[ぁ-ゖァ-ヺ]")
# Any other script has hardly more than one language that the identifier knows.
_OF_SHARED_SCRIPT = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Arabic}\p{Devanagari}]")
_NOT_PROSE = re.compile(r"(?<!\S)(?:[@#]|https?://|www\.)\S*")


def identify(texts: Sequence[bytes]) -> list[str]:
    """The code of each one's language. All are empty if even together they do not tell."""
    samples = [text if len(text) <= _SAMPLE_BYTES else b" ".join(_snippets(text, 3)) for text in texts]
    probes = np.unique(np.linspace(0, len(texts) - 1, min(len(texts), _PROBES), dtype=int)).tolist()
    verdicts = {place: _verdict(samples[place]) for place in probes}
    shares = _shares(verdicts)
    # English has no rules of its own, so it does the least harm.
    main = max(shares, key=lambda language: (shares[language], language == "en"), default="")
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

    told = {
        place: language
        for place, language in sorted(verdicts.items())
        if shares.get(language, 0) >= _RARE
        or (language in _TOLD_BY_SCRIPT and (language, main) != ("zh", "ja"))
        or (language and len(samples[place]) >= _SHORT_BYTES)
    }
    languages = np.full(len(texts), main, dtype=object)
    least = max(_RARE, _FEWEST_EXAMPLES / max(len(told), 1))
    common = {place: language for place, language in told.items() if shares.get(language, 0) >= least}
    if len(set(common.values())) > 1:
        languages[:] = list(_by_likeness(samples, common))
    languages[list(told)] = list(told.values())
    return list(languages)


def _by_likeness(samples: list[bytes], told: dict[int, str]) -> Iterator[str]:
    """The language of each text of a mixed batch. One that was not `told` gets that of the texts that it is most like.

    This is naive Bayes on letters. Its prior is what follows the last told language, so neighbours count where the
    languages come in blocks, and not where they are shuffled.
    """
    counts, examples = defaultdict[str, Counter[str]](Counter), Counter[str]()
    for place, language in told.items():
        examples[language] += 1
        if examples[language] <= _MOST_EXAMPLES:
            counts[language].update(_trigrams(samples[place]))
    for language, own in counts.items():
        own.update(_trigrams(" ".join(sorted(stop_words(language))).encode()))
    # A trigram that a language has not shown is as rare as one in ten thousand.
    weights = {language: 10_000 / (own.total() + 1) for language, own in counts.items()}
    steps, last = Counter(pairwise(told.values())), next(iter(told.values()))
    for place, sample in enumerate(samples):
        if place in told:
            yield (last := told[place])
            continue
        trigrams = _trigrams(sample)
        scores = {
            # Each letter is in three trigrams.
            language: sum(log(1 + own[one] * weights[language]) for one in trigrams if one in own) / 3
            + log(steps[last, language] + examples[language] / len(told))
            for language, own in counts.items()
        }
        yield max(scores, key=scores.__getitem__)


def _trigrams(sample: bytes) -> list[str]:
    text = " ".join(["", *_WORD.findall(_prose(sample).lower()), ""])
    return [text[start : start + 3] for start in range(len(text) - 2)]


def _prose(sample: bytes) -> str:
    return _NOT_PROSE.sub("", sample.decode(errors="ignore"))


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
    text = _prose(sample)
    if not (letters := sum(map(str.isalpha, text))):
        return ""
    found = gcld3.NNetLanguageIdentifier(0, 2000).FindLanguage(text)
    # Its guesses at a language in another script than its own, such as ru-Latn, are mostly wrong.
    language = "" if "-" in found.language else code_of(found.language)
    han_or_kana = 0 if text.isascii() else len(_HAN_OR_KANA.findall(text))
    if language in ("zh", "ja") or (han_or_kana > letters / 2 and language != "ko"):
        return _chinese_or_japanese(text, han_or_kana, language) if han_or_kana > letters / 10 else ""
    # It divides its belief between Bosnian and Croatian, which have the same rules and lists.
    if language in ("bs", "hr"):
        language, probability = "hr", 2 * found.probability
    else:
        probability = found.probability
    words = _WORD.findall(text.lower())
    is_long = len(sample) >= _SHORT_BYTES and len(set(words)) >= 8
    has_own_script = not text.isascii() and len(_OF_SHARED_SCRIPT.findall(text)) < letters / 2
    is_plain = has_own_script or (language in WITH_DOTLESS_I and "ı" in text) or (is_long and probability >= 0.99)
    if language and probability >= 0.7 and (is_plain or _function_words(words, language)):
        return language
    # It misses much short English, which would then take a neighbour's language.
    return "en" if sum(word in _ONLY_ENGLISH for word in words) > len(words) / 6 else ""


def _chinese_or_japanese(text: str, characters: int, guess: str) -> str:
    """Japanese has kana, though a heading may lack them."""
    if len(_KANA.findall(text)) > characters / 10:
        return "ja"
    return "zh" if characters >= 20 or guess != "ja" else ""


def _function_words(words: list[str], language: str) -> int:
    """How many different ones there are, or 0 if they are too few to show the language."""
    found = [word for word in words if word in stop_words(language)]
    return len(set(found)) if len(set(found)) > 1 and len(found) >= len(words) / 5 else 0


def _by_function_words(sample: bytes) -> str:
    """The last resort, for a few words. It tries only the languages that are likely, or that have rules."""
    words = _WORD.findall(_prose(sample).lower())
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
