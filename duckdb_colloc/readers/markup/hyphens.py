"""What a hyphen at the end of a printed line means. The rest of the text is the only dictionary."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

import pyarrow.compute as pc

from ...arrays import strings
from ..prose.chunks import in_pieces

# A word and its hyphen, and what follows on the next line: a word, and perhaps a compound.
_BROKEN = r"\b([^\W_]++)([-‐\xad¬⸗]){gap}(?=([^\W_]+)(?:/\w+)?(\s+\w+-\w)?)"
# Few words are broken before these, so a hyphen before one waits for a later word: "pre- and post-war".
_CONJUNCTIONS = {"and", "und", "oder", "bzw", "sowie", "och", "eller"}
_BEFORE_AND = {"thous", "husb", "dem", "comm", "isl", "engl", "oper", "brig", "ampers", "multiplic"}
# These also end many words: "col-or".
_SHORT_CONJUNCTIONS = {"or", "nor", "to", "versus", "vs", "bis", "en", "of", "og", "et", "ou", "ja"}
_PREFIXES = {"pre", "post", "over", "under", "inter", "intra", "micro", "macro", "short", "long", "low", "high"}
# Plain text may be of any size, so its dictionary is the stretch around the word.
_STRETCH = 4_000_000
_AT_LINE_END = re.compile(r"(-(?<=[^\W\d_]-)[ \t]*\n[ \t]*)(?=[^\W\d_])")
_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_WORD = 60
_AROUND_WORDS = string.punctuation + "“”„‘’«»‹›—–…¿¡"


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


def with_whole_words(pieces: Iterable[str]) -> Iterator[str]:
    """For plain text, which need not be from print. Only a word that it also has in one piece is joined."""
    held, size = [], 0
    for piece in pieces:
        held.append(piece)
        if (size := size + len(piece)) >= _STRETCH:
            text = "".join(held)
            # A broken word goes on past a line's end, but not past a sentence's.
            cut = text.rfind(". ", -10_000) + 1 or len(text)
            yield from in_pieces(_rejoined(text[:cut]))
            held, size = [text[cut:]], 0
    yield from in_pieces(_rejoined("".join(held)))


def _rejoined(text: str) -> str:
    # Every second one is a hyphen with its line's end.
    stretches = _AT_LINE_END.split(text)
    if len(stretches) == 1:
        return text
    ends = (_WORD.match(stretch[:-_LONGEST_WORD:-1]) for stretch in stretches[:-1:2])
    starts = (_WORD.match(stretch) for stretch in stretches[2::2])
    broken = [
        f"{end[0][::-1]}-{start[0]}".lower() if end and start else "-" for end, start in zip(ends, starts, strict=True)
    ]
    counts = pc.value_counts(pc.ascii_split_whitespace(strings([text])).values)
    words = pc.utf8_lower(pc.utf8_trim(counts.field("values"), _AROUND_WORDS))
    is_wanted = pc.is_in(words, strings({*broken, *(word.replace("-", "") for word in broken)}))
    uses: Counter[str] = Counter()
    for word, count in zip(
        *(one.filter(is_wanted).to_pylist() for one in (words, counts.field("counts"))), strict=True
    ):
        uses[word] += count
    for place, word in enumerate(broken):
        solid, hyphenated = uses[word.replace("-", "")], uses[word]
        if solid or hyphenated:
            stretches[2 * place + 1] = "-" * (hyphenated > solid)
    return "".join(stretches)


def _is_suspended(start: str, second: str, is_before_compound: bool) -> bool:
    if second in _CONJUNCTIONS:
        return start not in _BEFORE_AND
    is_likely = is_before_compound or start.isdecimal() or (start in _PREFIXES and second in ("or", "to"))
    return second in _SHORT_CONJUNCTIONS and is_likely
