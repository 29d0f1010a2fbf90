"""The spans that the comments of a CoNLL-U file make: sentences, paragraphs and turns."""

from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, to_arrow
from ..items import TURN, Close, Mark, Open, PlacedMark
from .sentences import TokenLines
from .spacing import matching

_COMMENT = r"^#\s*(?P<key>newpar\b(?:\s+id)?|[\pL\pN_:.\[\]-]{1,60})\s*(?:=\s*(?P<value>.*)|$)"
_NO_ATTRIBUTE = r"^#\s*(text\s*=|newdoc\b|global\.)"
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
        is_kept = matching(comments, _COMMENT) & ~matching(comments, _NO_ATTRIBUTE)
        parts = pc.extract_regex(comments.filter(to_arrow(is_kept)), _COMMENT)
        keys, values = pc.replace_substring_regex(pc.utf8_lower(parts.field("key")), r"[\s:.-]+", "_"), parts.field(1)
        given = defaultdict(dict, {0: self._waiting})
        for place, key, value in zip(places[is_kept].tolist(), keys.to_pylist(), values.to_pylist(), strict=True):
            if value or key == "newpar":
                given[place]["newpar" if key == "newpar_id" else key] = value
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
