"""The spans that the comments of a CoNLL-U file make: sentences, paragraphs and turns."""

import re
from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, to_arrow, to_numpy
from ...text.coded import Coded
from ..items import TURN, Close, Mark, Open, PlacedMark
from .sentences import TokenLines

_KEY = re.compile(r"#\s*(?:(newpar)(?:\s+id)?|(?!text\s*$|newdoc\b|global\.)([\w:.\[\]-]{1,60}))\s*")
# What names the speaker, best first.
_SPEAKER_KEYS = ("speaker", "speaker_id", "speaker_name", "speaker_role")
_END_OF_SENTENCE, _END_OF_PARAGRAPH = Close("s"), Close("p")


class Comments:
    """Give it every block of a file. A comment describes the next sentence, and no later one."""

    def __init__(self) -> None:
        self._waiting: dict[str, str] = {}
        self._speaker: tuple[int, dict[str, str]] = 0, {}
        self._is_in_sentence = False

    def marks(
        self, comments: pa.Array, places: Numbers, tokens: TokenLines, paragraph_starts: list[int]
    ) -> list[PlacedMark]:
        """`places` has the number of words before each comment."""
        given = self._by_place(comments, places)
        self._waiting = given.pop(len(tokens.doc_ids), {})
        marks: list[PlacedMark] = []
        if any(given.values()) or self._is_in_sentence or self._speaker[1]:
            starts = np.flatnonzero(tokens.opens_sentence)
            for place, doc_id in zip(starts.tolist(), tokens.doc_ids[starts].tolist(), strict=True):
                marks += [(place, doc_id, mark) for mark in self._at_sentence(given[place], doc_id)]
        for place in paragraph_starts:
            marks += [(place, int(tokens.doc_ids[place]), mark) for mark in (_END_OF_PARAGRAPH, Open("p"))]
        return sorted(marks, key=lambda placed: placed[0]) if paragraph_starts else marks

    def _by_place(self, comments: pa.Array, places: Numbers) -> dict[int, dict[str, str]]:
        parts = pc.split_pattern(comments, "=", max_splits=1)
        bounds = to_numpy(parts.offsets)
        keys = Coded.of(parts.values.take(to_arrow(bounds[:-1]))).each(_key, object)
        has_value = np.diff(bounds) > 1
        is_kept = (keys != "") & has_value | (keys == "newpar")
        values = pc.utf8_trim_whitespace(parts.values.take(to_arrow(bounds[1:][is_kept] - 1))).to_pylist()
        given = defaultdict(dict, {0: self._waiting})
        kept = places[is_kept].tolist(), keys[is_kept].tolist(), has_value[is_kept].tolist(), values
        for place, key, is_valued, value in zip(*kept, strict=True):
            if value or key == "newpar":
                given[place][key] = value if is_valued else ""
        return given

    def _at_sentence(self, attributes: dict[str, str], doc_id: int) -> list[Mark]:
        marks: list[Mark] = [_END_OF_SENTENCE] if self._is_in_sentence else []
        if "newpar" in attributes:
            marks += _END_OF_PARAGRAPH, Open("p", {"id": attributes.pop("newpar")})
        speaker = {key: attributes.pop(key) for key in list(attributes) if key[:8] in ("speaker", "speaker_")}
        if speaker and (doc_id, speaker) != self._speaker:
            name = next((speaker[key] for key in _SPEAKER_KEYS if key in speaker), "")
            marks.append(Open(TURN, {"speaker": name} | speaker))
        elif self._speaker[1] and not speaker:
            marks.append(Close(TURN))
        self._speaker, self._is_in_sentence = (doc_id, speaker), bool(attributes)
        if attributes:
            marks.append(Open("s", attributes))
        return marks


def _key(start: str) -> str:
    """From a comment up to its equals sign. Empty if that names no attribute."""
    if not (found := _KEY.fullmatch(start)):
        return ""
    return "newpar" if found[1] else re.sub("[:.-]+", "_", found[2].lower())
