"""What a hyphen at the end of a printed line means. The rest of the text is the only dictionary."""

import re
from collections import Counter
from functools import cached_property

# A word and its hyphen, and what follows on the next line: a word, and perhaps a compound.
_BROKEN = r"\b([^\W_]++)([-‐\xad¬⸗]){gap}(?=([^\W_]+)(?:/\w+)?(\s+\w+-\w)?)"
# Few words are broken before these, so a hyphen before one waits for a later word: "pre- and post-war".
_CONJUNCTIONS = {"and", "und", "oder", "bzw", "sowie", "och", "eller"}
_BEFORE_AND = {"thous", "husb", "dem", "comm", "isl", "engl", "oper", "brig", "ampers", "multiplic"}
# These also end many words: "col-or".
_SHORT_CONJUNCTIONS = {"or", "nor", "to", "versus", "vs", "bis", "en", "of", "og", "et", "ou", "ja"}
_PREFIXES = {"pre", "post", "over", "under", "inter", "intra", "micro", "macro", "short", "long", "low", "high"}


class Hyphens:
    def __init__(self, text: str, gap: str) -> None:
        """`gap` is a pattern for what ends a line."""
        self._text, self._broken = text, re.compile(_BROKEN.format(gap=gap))

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(re.findall(r"\w+(?:-\w+)*", self._text.lower().replace("‐", "-")))

    def mended(self, text: str) -> str:
        return self._broken.sub(self._joined, text)

    def _joined(self, found: re.Match[str]) -> str:
        """A hyphen stays before a capital, beside a digit, and in a word that has it elsewhere in the text."""
        first, hyphen, second, next_compound = found.groups()
        if hyphen in "\xad¬":
            return first
        start, end = first.lower(), second.lower()
        solid, hyphenated = self._uses[start + end], self._uses[f"{start}-{end}"]
        is_chained = found.string[found.start() - 1 : found.start()] == "-"
        if not solid and not hyphenated and _is_suspended(start, second, bool(next_compound)):
            # Unless the compound itself goes on: "up-to-date".
            if not found.string.startswith("-", found.end() + len(second)):
                return f"{first}- "
            return f"{first}-"
        is_name = second[0].isupper() and not first.isupper()
        has_digit = first[-1].isdigit() or second[0].isdigit()
        # As in mother-in-law. Typesetters seldom break a compound anywhere but at its hyphens.
        is_in_chain = is_chained and self._uses[start] and not solid
        return f"{first}-" if hyphenated > solid or is_name or has_digit or is_in_chain else first


def _is_suspended(start: str, second: str, is_before_compound: bool) -> bool:
    if second in _CONJUNCTIONS:
        return start not in _BEFORE_AND
    is_likely = is_before_compound or start.isdecimal() or (start in _PREFIXES and second in ("or", "to"))
    return second in _SHORT_CONJUNCTIONS and is_likely
