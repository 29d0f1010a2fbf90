"""The language that the name of a file or a column states, as in europarl.de, de/news.txt, text_pt_BR or German."""

import re
from functools import cache
from typing import NamedTuple

from ...text.languages import languages_with_stop_words, stated_code

_CANDIDATE = re.compile(r"(?<![^\W_])([A-Za-z]{2,})(?:[-_]([A-Z]{2}|419|Han[st]))?(?![^\W_])")
_ENDINGS = re.compile(r"(?i)(\.(txt|text|tok|gz|bz2|xz|zst))+$")


class Tagged(NamedTuple):
    """`rest` is the name with * in place of the language. `tag` is empty if it has none."""

    rest: str
    tag: str


@cache
def is_language(word: str) -> bool:
    """Nearly any three letters are the code of some language, so those count only for the larger ones."""
    code = stated_code(word) if word.isalpha() else ""
    if len(word) == 2:
        return bool(code)
    return bool(code) and (len(word) > 3 or code in languages_with_stop_words())


def tagged(name: str) -> Tagged:
    """The last language in it counts, as in corpus.de-en.de."""
    name = _ENDINGS.sub("", name)
    for found in reversed(list(_CANDIDATE.finditer(name))):
        if is_language(found[1]):
            tag = stated_code(found[1]) + (f"-{found[2]}" if found[2] else "")
            return Tagged(f"{name[: found.start()]}*{name[found.end() :]}", tag)
    return Tagged(name, "")
