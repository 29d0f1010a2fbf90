"""Marks in a text where its language cuts words otherwise than the token pattern does. docs/languages.md has the rules.

A JOINT parts two words as a space would, though none is written. A mark that belongs to its word, such as the
apostrophe of l' or the point of 21., gets a stand-in, which the pattern takes for a letter.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from functools import cache, partial

import numpy as np
import pyarrow.compute as pc
import regex

from ..arrays import encoded_strings, to_numpy
from .languages import ELIDED, ENCLITIC, stop_words
from .rules import for_python, unspaced_letters

JOINT = "\x1f"
# Unicode keeps these code points for a program's own use.
_STAND_INS = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4"
_STANDING_IN = str.maketrans("'’ʼ.-", _STAND_INS)
WRITTEN_MARKS, COUNTED_MARKS = str.maketrans(_STAND_INS, "'’ʼ.-"), str.maketrans(_STAND_INS, "'''.-")

# These write an ordinal with a point.
_WITH_ORDINALS = frozenset(str.split("bs cs da de et fi fo hr hu is lb lv nb nn no pl sk sl sr tr"))
# Moses lists their abbreviations. Those of English are in the token pattern.
_WITH_ABBREVIATIONS = frozenset(str.split("ca cs de el es et fi fr ga hu is it lt lv nl pl pt ro ru sk sl sv"))
WITH_RULES = sorted({"zh", *ELIDED, *_WITH_ORDINALS, *_WITH_ABBREVIATIONS})
# Moses lists these everyday words too. They are abbreviations only before a number.
_ALSO_WORDS = frozenset(
    str.split("art vol Art post dir al film sport čas než něm tom Max De de nov im лиц тех τον Πόλη")
)
# In place of a language, for a model whose words are single Han characters.
BY_CHARACTER = "characters"

_NO_ADDRESS = r"(?<!(?:://|www\.)\S{0,200})"
_WHOLE = r"rendez-vous|c['’]est-à-dire"
# Searched from the right, so that only points are looked at.
_POINT = r"(?r)(?<![\w./-]|\d[:,])\w(?:\.?-?\w){0,11}\.(?=[,;:)/–-]|(?=\s)[^\S\n]*+\n?[^\S\n]*+(?:[^\w\s] ?){0,2}(\w+))"
_ORDINAL = regex.compile(r"\d\d?|[IVX]{2,5}")
_AFTER_ARTICLE = regex.compile(r"(?ri)\b(?:[ai]m|vom|zu[mr]|beim|d(?:e[mnrs]|ie|as)|(?:[ms]?ein|ihr)(?:e[mnrs]?)?)\s+")
_WIDE, _SHARED = "\\p{Han}\u3001-\u30ff\uff01-\uff9f", "“”‘’…—"
_WRAP = rf"(?<=[{_WIDE}])[ \t]*\n[ \t]*(?=[{_WIDE}{_SHARED}])|(?<=[{_SHARED}])[ \t]*\n[ \t]*(?=[{_WIDE}])"
_SINGLES = re.compile(rf"([一-鿿](?<![一-鿿].)(?:{JOINT}[一-鿿](?![一-鿿]))+)")


class _Writing(Enum):
    SIMPLIFIED, TRADITIONAL, CHARACTERS, OTHER = range(4)


def marked(text: str, language: str) -> str:
    text = _by_rules(text.replace(JOINT, " "), language)
    return text if text.isascii() else _in_words(text, _writing_of(text.encode(), language))


def all_marked(texts: Sequence[bytes], languages: Sequence[str]) -> list[bytes]:
    """`marked` for UTF-8. A text that needs nothing is not decoded."""
    joint = JOINT.encode()
    texts = [
        _by_rules(text.decode(), language).encode() if _rules(language) else text
        for text, language in zip((text.replace(joint, b" ") for text in texts), languages, strict=True)
    ]
    if all(map(bytes.isascii, texts)):
        return texts
    has_unspaced = pc.match_substring_regex(encoded_strings(texts), f"[{unspaced_letters()}{_WIDE}]")
    alike: dict[_Writing, list[int]] = defaultdict(list)
    for place in np.flatnonzero(to_numpy(has_unspaced)).tolist():
        alike[_writing_of(texts[place], languages[place])].append(place)
    for writing, places in alike.items():
        # No text has this byte.
        together = b"\xff".join(texts[place] for place in places).decode(errors="surrogateescape")
        together = _in_words(together, writing)
        for place, text in zip(places, together.encode(errors="surrogateescape").split(b"\xff"), strict=True):
            texts[place] = text
    return texts


def unwrapped(text: str) -> str:
    """Without the line breaks inside Chinese and Japanese, which stand for no space."""
    return text if text.isascii() or "\n" not in text else str(_compiled(_WRAP).sub("", text))


def _by_rules(text: str, language: str) -> str:
    for rule in _rules(language):
        text = rule(text)
    return text


@cache
def _rules(language: str) -> list[Callable[[str], str]]:
    rules: list[Callable[[str], str]] = []
    if language in ELIDED:
        elided = "|".join(ELIDED[language].split())
        # Nearly any Italian word may lose its vowel before another.
        any_word = r"|(?<=\pL[b-df-hlmnp-tvz].)(?=[aeiouhàèéìòù])" * (language == "it")
        pattern = rf"(?i)['’ʼ](?:(?<=(?<!\w-?)(?:{elided}).){any_word})(?!est-à-dire){_NO_ADDRESS}"
        rules.append(partial(regex.compile(pattern).sub, lambda found: found[0].translate(_STANDING_IN) + JOINT))
    if language in ENCLITIC:
        one = "(?:" + "|".join(ENCLITIC[language].replace("'", "['’]").split()) + ")"
        # Not in arc-en-ciel, where more than pronouns follow.
        pattern = rf"(?i){one}(?={one}{{0,2}}(?![\w'’]|-\w))(?<!{_WHOLE})(?<=\pL\pM*{one}){_NO_ADDRESS}"
        rules.append(partial(regex.compile(pattern).sub, lambda found: JOINT + found[0].translate(_STANDING_IN)))
    if language in _WITH_ORDINALS | _WITH_ABBREVIATIONS:
        rules.append(partial(_compiled(_POINT).sub, partial(_with_its_point, language)))
    return rules


def _with_its_point(language: str, found: regex.Match[str]) -> str:
    """An ordinal or an abbreviation keeps its point, unless a function word with a capital shows a new sentence."""
    word, following = found[0][:-1], found[1] or ""
    has_capital = following[:1].isupper()
    goes_on = not (has_capital and len(following) > 1 and following.lower() in stop_words(language))
    if language in _WITH_ORDINALS and (word.isdecimal() or _ORDINAL.fullmatch(word)):
        has_article = language == "de" and len(word) < 4 and _AFTER_ARTICLE.match(found.string, 0, found.start())
        keeps = has_article or not has_capital or (goes_on and _ORDINAL.fullmatch(word))
    else:
        needs_number = _abbreviations(language).get(word)
        keeps = needs_number is not None and (following[:1].isdecimal() if needs_number else goes_on)
    return str(found[0].translate(_STANDING_IN) if keeps else found[0])


@cache
def _abbreviations(language: str) -> dict[str, bool]:
    """Each with whether it is one only before a number, as it is a word too."""
    if language not in _WITH_ABBREVIATIONS:
        return {}
    from sacremoses.corpus import NonbreakingPrefixes

    listed = ((line.split()[0], "#" in line) for line in NonbreakingPrefixes().words(language))
    return {word: is_marked or word in _ALSO_WORDS for word, is_marked in listed if not word.isdecimal()}


def _writing_of(text: bytes, language: str) -> _Writing:
    """The simplified characters are those of the mainland's code page."""
    if language != "zh":
        return _Writing.CHARACTERS if language == BY_CHARACTER else _Writing.OTHER
    sample = "".join(_compiled(r"\p{Han}+").findall(text[:3000].decode(errors="ignore")))
    is_simplified = sample.encode("gb2312", "replace").count(b"?") <= len(sample) / 20
    return _Writing.SIMPLIFIED if is_simplified else _Writing.TRADITIONAL


def _in_words(text: str, writing: _Writing) -> str:
    """ICU's dictionaries cut the scripts that have no spaces. jieba's has more of the words of simplified Chinese."""
    letters = for_python(unspaced_letters())
    parts = _compiled(rf"([{letters}][{letters}\pM、。，！？：；「」『』《》（）]*)").split(unwrapped(text))
    if writing is _Writing.CHARACTERS:
        return _cut_parts(parts, _compiled(r"\p{Han}|\n|[^\p{Han}\n]+").findall)
    text = _cut_parts(parts, _by_jieba if writing is _Writing.SIMPLIFIED else _by_icu)
    # ICU leaves an unknown word, such as a name, in single characters. jieba can guess it.
    return _cut_parts(_SINGLES.split(text), _by_jieba) if writing is _Writing.TRADITIONAL else text


def _cut_parts(parts: list[str], cut: Callable[[str], Iterable[str]]) -> str:
    """Every second part is cut, and all in one call."""
    if len(parts) > 1:
        parts[1::2] = JOINT.join(cut("\n".join(parts[1::2]).replace(JOINT, ""))).split(f"{JOINT}\n{JOINT}")
    return "".join(parts)


def _by_icu(text: str) -> Iterable[str]:
    from icu4py.breakers import WordBreaker

    return WordBreaker(text, "")


def _by_jieba(text: str) -> Iterable[str]:
    import rjieba

    return list(rjieba.cut(text, True))


_compiled = cache(regex.compile)
