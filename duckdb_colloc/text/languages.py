"""The codes of languages, and their function words."""

import re
from collections.abc import Collection
from functools import cache

import stopwords

from ..errors import CollocError

# What stands before an apostrophe in place of a whole word, and the pronouns that are tied to the word before them.
ELIDED = {
    "fr": "c ç d j l m n s t qu jusqu lorsqu puisqu quoiqu",
    "it": "c d l m n s t v ch gl un all coll dall dell nell sull agl degl quell quest quant tutt senz anch neanch com "
    "cos dov mezz bell buon grand sant nessun ciascun alcun nient qualcos sott vent trent po",
    "ca": "d l m n s t",
}
ENCLITIC = {
    "fr": "-t-il -t-ils -t-elle -t-elles -t-on -je -tu -il -ils -elle -elles -on -nous -vous -ce -moi -toi -lui -leur "
    "-le -la -les -y -en -ci -là",
    "ca": "-me -te -se -lo -la -los -les -li -nos -vos -us -ho -hi -ne 'm 't 's 'l 'ls 'n 'ns",
}
WITH_DOTLESS_I = ("tr", "az")
# The commonest words of these languages, which their published lists lack.
_UNLISTED = {
    "uk": "а в у і й на не за я о об по при ж же би б ще вже",
    "ur": "میں سے کا کو اس نے بھی کر ہیں کہ یہ وہ",
    "zh": "没有 沒有 這 個 們 為 與 於 對 從 來 會 說 時 後 還 並 將 讓 給 這些 這個 一個 我們 他們 因為",
}
# Libraries differ in the code that they know a language by.
_SYNONYMS = [{"no", "nb"}, {"hr", "sr", "bs", "sh", "hbs"}, {"tl", "fil"}]
_PLACEHOLDER = re.compile("(?i)na|nan|nil|unk|all|any|art|mix|oth|q[a-t][a-z]")
_NAMES = {name: code[:2] for code, name in stopwords.LANGUAGE_MAPPING.items()} | {"ukrainian": "uk", "cmn": "zh"}


@cache
def code_of(given: str) -> str:
    """fr for fr-CA, fra or French. Empty for what names no single language."""
    if (name := given.strip().lower()) in _NAMES.values():
        return name
    if name in _NAMES:
        return _NAMES[name]
    import langcodes

    code = langcodes.Language.get(name).language or "" if langcodes.tag_is_valid(name) else ""
    return code if code.isalpha() and code not in ("mul", "mis", "zxx") else ""


def name_of(code: str) -> str:
    """In English. A code that is not registered stands for itself."""
    return _registered_names().get(code, code)


@cache
def _registered_names() -> dict[str, str]:
    from langcodes.registry_parser import parse_registry

    entries = parse_registry()  # type: ignore[no-untyped-call]
    languages = (entry for entry in entries if entry.get("Type") == "language")
    return {entry["Subtag"]: entry["Description"][0].partition(" (")[0] for entry in languages}


def stated_code(value: str) -> str:
    """`code_of` a value in metadata, where one that stands for a gap, or for a post of hashtags, may also be a code."""
    return "" if _PLACEHOLDER.fullmatch(value.strip()) else code_of(value)


def require_code(given: str) -> str:
    if not (isinstance(given, str) and (code := code_of(given))):
        raise CollocError(f"{given!r:.40} is not a language. Give its ISO 639 code, such as fr or grc.")
    return code


def known_as(language: str, codes: Collection[str]) -> str:
    """The code that a library with these has for a language, or an empty one."""
    synonyms = next((sorted(group) for group in _SYNONYMS if language in group), [])
    return next((code for code in (language, *synonyms) if code in codes), "")


def languages_with_stop_words() -> list[str]:
    import stopwordsiso

    return sorted(stopwordsiso.langs())


@cache
def stop_words(language: str) -> frozenset[str]:
    """In lower case, and cut as text is. Empty for a language without a list."""
    if language == "en":
        # The ISO list of English has a thousand content words too, such as "world" and "information".
        return frozenset(filter(None, stopwords.get_stopwords("en")))
    import stopwordsiso

    words = stopwordsiso.stopwords(known_as(language, stopwordsiso.langs()))
    if language == "lt":
        # That list was read in the wrong code page.
        words = {word.encode("cp1252", "ignore").decode("cp1257", "ignore") for word in words}
    if language == "ro":
        words |= {word.translate(str.maketrans("şţ", "șț")) for word in words}
    words |= {f"{elided}'" for elided in ELIDED.get(language, "").split()}
    return frozenset({*words, *ENCLITIC.get(language, "").split(), *_UNLISTED.get(language, "").split()})
