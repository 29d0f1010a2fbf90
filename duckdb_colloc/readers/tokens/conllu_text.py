"""How the words of a CoNLL-U file were written: from SpaceAfter and multiword tokens, or else from `# text`."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, strings, to_arrow, to_numpy
from ...text.alignment import cut_at, found_bounds, ink
from ...text.coded import Coded
from ..writing import NEW_PARAGRAPH, NO_SPACE, SPACE, UNKNOWN_SPACE, spacing_column, spelling_column
from .lines import Lines
from .sentences import TokenLines
from .spacing import NO_SPACE_AFTER, SIGN_OF_SPACING, matching, shares_of

_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")
_TEXT = r"^#\s*text\s*="


class WrittenText:
    """For one block of lines. `rows` are those of its words, and `others` those of its ranges and empty nodes."""

    def __init__(
        self, lines: Lines, columns: tuple[str, ...], rows: Numbers, others: Numbers, before: "WrittenText | None"
    ) -> None:
        self._lines, self._columns, self._rows = lines, columns, rows
        self._is_spaced: bool = bool(before and before._is_spaced)
        # One more than there are words, for the first word of the next block.
        self._spaces: Numbers = np.full(len(rows) + 1, SPACE, dtype=np.uint8)
        self._spaces[0] = before._spaces[-1] if before else SPACE
        is_glued, opens_paragraph = self._misc(rows)
        self._spaces[1:][is_glued] = NO_SPACE
        self.paragraph_starts: list[int] = np.flatnonzero(opens_paragraph).tolist()
        # Each one's first word, the word after its last, and its form.
        self._multiwords: list[tuple[int, int, str]] = []
        if len(others):
            self._read_ranges(others)

    def columns(self, tokens: TokenLines, comments: Numbers, paragraph_starts: list[int]) -> dict[str, pa.Array]:
        size = len(self._rows)
        spaces = self._spaces[:size].copy() if self._is_spaced else np.full(size, UNKNOWN_SPACE, dtype=np.uint8)
        written: dict[int, str] = {}
        spellings = tokens.words.spellings.to_pylist() if self._multiwords else []
        for first, end, form in self._multiwords:
            words = [spellings[index] for index in tokens.words.indices[first:end].tolist()]
            spaces[first + 1 : end] = NO_SPACE
            if "".join(words) != form:
                shares = enumerate(zip(words, shares_of(form, words), strict=True), first)
                written |= {place: share for place, (word, share) in shares if share != word}
        if not self._is_spaced:
            self._follow_texts(tokens, comments, spaces, written)
        spaces[paragraph_starts] = NEW_PARAGRAPH
        return spacing_column(spaces) | spelling_column(size, written)

    def _misc(self, rows: Numbers) -> tuple[Numbers, Numbers]:
        """Which rows have no space after them, and which start a paragraph."""
        if "misc" not in self._columns:
            return np.zeros(len(rows), dtype=bool), np.zeros(len(rows), dtype=bool)
        cells, indices = self._lines.field(rows, self._columns.index("misc"))
        self._is_spaced = self._is_spaced or bool(matching(cells, SIGN_OF_SPACING).any())
        return matching(cells, NO_SPACE_AFTER).take(indices), matching(cells, r"(^|\|)NewPar=Yes").take(indices)

    def _read_ranges(self, others: Numbers) -> None:
        ids, forms = (_listed(self._lines.field(others, self._columns.index(name))) for name in ("id", "form"))
        firsts, (is_glued, opens_paragraph) = np.searchsorted(self._rows, others).tolist(), self._misc(others)
        for number, form, first, glued, opens in zip(ids, forms, firsts, is_glued, opens_paragraph, strict=True):
            found = _RANGE.fullmatch(number)
            if found and first < (end := first + int(found[2]) - int(found[1]) + 1) <= len(self._rows):
                self._multiwords.append((first, end, form))
                self._spaces[end] = NO_SPACE if glued else self._spaces[end]
                self.paragraph_starts += [first] if opens else []

    def _follow_texts(self, tokens: TokenLines, comments: Numbers, spaces: Numbers, written: dict[int, str]) -> None:
        texts = self._lines.texts(comments)
        if not (is_text := matching(texts, _TEXT)).any():
            return
        words = tokens.words.spellings.take(to_arrow(tokens.words.indices))
        starts = np.append(np.flatnonzero(tokens.opens_sentence), len(words))
        sentences = pa.LargeListArray.from_arrays(to_arrow(starts), words)
        numbers = np.searchsorted(starts, np.searchsorted(self._rows, comments))
        is_text = is_text & (numbers < len(sentences))
        texts = pc.utf8_trim_whitespace(pc.replace_substring_regex(texts.filter(to_arrow(is_text)), _TEXT, ""))
        numbers = numbers[is_text]
        # A tool that was given tokens writes them with spaces between, and those need no search.
        is_plain = to_numpy(pc.equal(texts, pc.binary_join(sentences, strings([" "])[0]).take(to_arrow(numbers))))
        spaces[starts[0] :][np.repeat(np.isin(np.arange(len(sentences)), numbers[is_plain]), np.diff(starts))] = SPACE
        rest = texts.filter(to_arrow(~is_plain)).to_pylist(), sentences.take(to_arrow(numbers[~is_plain])).to_pylist()
        for first, text, counted in zip(starts[numbers[~is_plain]].tolist(), *rest, strict=True):
            own = [written.get(place, word) for place, word in enumerate(counted, first)] if written else counted
            if ink(text) == ink("".join(own)) and (bounds := found_bounds(text, own)):
                spaces[first : first + len(own)] = cut_at(text, bounds)[0]


def _listed(field: Coded) -> list[str]:
    return list(map(field.spellings.to_pylist().__getitem__, field.indices.tolist()))
