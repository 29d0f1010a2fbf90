"""The lines of a PDF's page. PDFium gives characters in the order that they were drawn, and where each stands."""

import ctypes
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any, NamedTuple

# PDFium puts one of these in place of a hyphen and the line break after it.
_LINE = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")
_HYPHEN_MARKS = str.maketrans("\x02\ufffe", "--", "\0")
_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join(_ACCENTS))}]")
_WITH_DOT = {"ı": "i", "ȷ": "j"}
_BESIDE_DIGIT = re.compile(r"(?<=\S)(?=\d)|(?<=\d)(?=[^\W\d])")
# An accent may be drawn after the rest of its line.
_REACH = 120
# As shares of the type size.
_LEAST_RAISE, _LEAST_SPACE = 0.15, 0.15


class Line(NamedTuple):
    text: str
    baseline: float
    size: float


class _Glyph(NamedTuple):
    left: float
    right: float
    baseline: float
    size: float


class Page:
    def __init__(self, layer: Any) -> None:
        from pypdfium2 import raw

        self._raw, self._layer = raw, layer
        self._text: str = layer.get_text_range()
        # PDFium counts in UTF-16.
        self._wide = [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", self._text)]
        # What each character becomes.
        self._read = list(self._text)
        for accent in _ACCENT.finditer(self._text):
            self._place_accent(accent.start())
        for edge in _BESIDE_DIGIT.finditer(self._text):
            if self._are_at_two_heights(edge.start() - 1, edge.start()):
                self._read[edge.start()] = f" {self._read[edge.start()]}"

    def lines(self) -> list[Line]:
        """PDFium also ends a line at a raised mark, though the row goes on."""
        lines: list[Line] = []
        end = None
        for line, first, last in self._stretches():
            if end and _goes_on(end, first) and not is_initial(lines[-1], line):
                before = lines.pop()
                gap = " " * (line.text[0].isalnum() or first.left - end.right > _LEAST_SPACE * first.size)
                line = max(before, line, key=lambda one: len(one.text))._replace(text=before.text + gap + line.text)
            lines.append(line)
            end = last
        return lines

    def _stretches(self) -> Iterator[tuple[Line, _Glyph, _Glyph]]:
        # A line break that was taken out with an accent ends no line.
        kept = "".join(old if new else " " for old, new in zip(self._text, self._read, strict=True))
        for found in _LINE.finditer(kept):
            if words := "".join(self._read[found.start() : found.end()]).translate(_HYPHEN_MARKS).strip():
                start, inked = found.end() - len(found[0].lstrip()), found[0].strip()
                # A line's middle is less likely than its ends to be a bullet or a note's mark.
                middle = self._glyph(start + len(inked[: len(inked) // 2 + 1].rstrip()) - 1)
                yield Line(words, middle.baseline, middle.size), self._glyph(start), self._glyph(start + len(inked) - 1)

    def _place_accent(self, place: int) -> None:
        """TeX and its like draw an accent and its letter one over the other."""
        accent = self._glyph(place)
        centre = (accent.left + accent.right) / 2
        reach = _REACH if self._text[place] > "~" else 3
        for near in (place + step * side for step in range(1, reach + 1) for side in (1, -1)):
            if 0 <= near < len(self._text) and self._text[near].isalpha() and self._text[near] not in _ACCENTS:
                letter = self._glyph(near)
                if letter.left < centre < letter.right and abs(letter.baseline - accent.baseline) < letter.size / 2:
                    base = _WITH_DOT.get(self._read[near], self._read[near])
                    self._read[near] = unicodedata.normalize("NFC", base + _ACCENTS[self._text[place]])
                    self._take_out(place)
                    return

    def _take_out(self, place: int) -> None:
        """With the white space around it, if that parts two letters that touch."""
        self._read[place] = ""
        before, after = place - 1, place + 1
        while before >= 0 and not self._read[before].strip():
            before -= 1
        while after < len(self._text) and not self._read[after].strip():
            after += 1
        if before >= 0 and after < len(self._text):
            one, other = self._glyph(before), self._glyph(after)
            if _goes_on(one, other) and other.left - one.right < _LEAST_SPACE * other.size:
                self._read[before + 1 : after] = [""] * (after - before - 1)

    def _are_at_two_heights(self, before: int, after: int) -> bool:
        """Only a raised digit counts, so H₂O and 1ˢᵗ stay whole."""
        one, other = self._glyph(before), self._glyph(after)
        higher = after if other.baseline > one.baseline else before
        rise = abs(other.baseline - one.baseline) / (max(one.size, other.size) or 1)
        is_mark = self._text[higher].isdecimal()
        return is_mark and rise > _LEAST_RAISE and not self._raw.FPDFText_GetCharAngle(self._layer, self._index(after))

    def _glyph(self, place: int) -> _Glyph:
        index, across, up = self._index(place), ctypes.c_double(), ctypes.c_double()
        left, bottom, right, top = self._layer.get_charbox(index, loose=True)
        self._raw.FPDFText_GetCharOrigin(self._layer, index, across, up)
        return _Glyph(left, right, up.value, top - bottom)

    def _index(self, place: int) -> int:
        offset = place + bisect_left(self._wide, place)
        return max(int(self._raw.FPDFText_GetCharIndexFromTextIndex(self._layer, offset)), 0)


def is_initial(above: Line, below: Line) -> bool:
    """A drop cap."""
    return len(above.text) < 3 and above.text[-1].isupper() and above.size > 1.8 * below.size


def _goes_on(one: _Glyph, other: _Glyph) -> bool:
    size = max(one.size, other.size)
    return abs(one.baseline - other.baseline) < 0.75 * size and -size / 2 < other.left - one.right < size
