"""Marks in a text where its language cuts words otherwise than the token pattern does. docs/languages.md has the rules.

A JOINT parts two words as a space would, though none is written. A mark that belongs to its word, such as the
apostrophe of l' or the point of 21., gets a stand-in, which the pattern takes for a letter.
"""

from collections.abc import Callable, Sequence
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
WITH_RULES = sorted({*ELIDED, *_WITH_ORDINALS, *_WITH_ABBREVIATIONS})

_NO_ADDRESS = r"(?<!(?:://|www\.)\S{0,200})"
_WHOLE = r"rendez-vous|c['’]est-à-dire"
# Searched from the right, so that only points are looked at.
_POINT = r"(?r)(?<![\w./-])\w(?:\.?-?\w){0,11}\.(?=[,;:)/–-]|(?=\s)[^\S\n]*+\n?[^\S\n]*+(?:[^\w\s] ?){0,2}(\w+))"
_ORDINAL = regex.compile(r"\d\d?|[IVX]{2,5}")
_AFTER_ARTICLE = regex.compile(r"(?ri)\b(?:[ai]m|vom|zu[mr]|beim|d(?:e[mnrs]|ie|as)|(?:[ms]?ein|ihr)(?:e[mnrs]?)?)\s+")
_WIDE, _SHARED = "\\p{Han}\u3001-\u30ff\uff01-\uff9f", "“”‘’…—"
_WRAP = rf"(?<=[{_WIDE}])[ \t]*\n[ \t]*(?=[{_WIDE}{_SHARED}])|(?<=[{_SHARED}])[ \t]*\n[ \t]*(?=[{_WIDE}])"


def marked(text: str, language: str) -> str:
    text = _by_rules(text.replace(JOINT, " "), language)
    return text if text.isascii() else _in_words(text)


def all_marked(texts: Sequence[bytes], languages: Sequence[str]) -> list[bytes]:
    """`marked` for UTF-8. A text that needs nothing is not decoded."""
    joint, with_rules = JOINT.encode(), set(WITH_RULES)
    texts = [
        _by_rules(text.decode(), language).encode() if language in with_rules else text
        for text, language in zip((text.replace(joint, b" ") for text in texts), languages, strict=True)
    ]
    if all(map(bytes.isascii, texts)):
        return texts
    has_unspaced = pc.match_substring_regex(encoded_strings(texts), f"[{unspaced_letters()}{_WIDE}]")
    if places := np.flatnonzero(to_numpy(has_unspaced)).tolist():
        # No text has this byte.
        together = _in_words(b"\xff".join(texts[place] for place in places).decode(errors="surrogateescape"))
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
        pattern = rf"(?i)['’ʼ](?<=(?<!\w-?)(?:{elided}).)(?!est-à-dire){_NO_ADDRESS}"
        rules.append(partial(regex.compile(pattern).sub, lambda found: found[0].translate(_STANDING_IN) + JOINT))
    if language in ENCLITIC:
        one = "(?:" + "|".join(ENCLITIC[language].replace("'", "['’]").split()) + ")"
        # Not in arc-en-ciel, where more than pronouns follow.
        pattern = rf"(?i){one}(?={one}{{0,2}}(?![\w'’]|-\w))(?<!{_WHOLE})(?<=\pL\pM*{one}){_NO_ADDRESS}"
        rules.append(partial(regex.compile(pattern).sub, lambda found: JOINT + found[0].translate(_STANDING_IN)))
    if language in WITH_RULES:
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
        keeps = goes_on and word in _abbreviations(language)
    return str(found[0].translate(_STANDING_IN) if keeps else found[0])


@cache
def _abbreviations(language: str) -> frozenset[str]:
    if language not in _WITH_ABBREVIATIONS:
        return frozenset()
    from sacremoses.corpus import NonbreakingPrefixes

    # Some are listed as such only before a number, as they are words too.
    return frozenset(word for word in NonbreakingPrefixes().words(language) if "#" not in word and not word.isdecimal())


def _in_words(text: str) -> str:
    """ICU's dictionaries cut the scripts that have no spaces. It is given all their stretches in one call."""
    letters = for_python(unspaced_letters())
    parts = _compiled(rf"([{letters}][{letters}\pM、。，！？：；「」『』《》（）]*)").split(unwrapped(text))
    if len(parts) == 1:
        return text
    from icu4py.breakers import WordBreaker

    parts[1::2] = JOINT.join(WordBreaker("\n".join(parts[1::2]), "")).split(f"{JOINT}\n{JOINT}")
    return "".join(parts)


_compiled = cache(regex.compile)
