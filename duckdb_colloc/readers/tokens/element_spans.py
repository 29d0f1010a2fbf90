"""Marks the spans of a vertical file's elements. A span starts at the first token in it, and again in each document."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from ..items import TURN, Close, Open, PlacedMark
from .tags import Tag

_SPEECHES = {TURN, "sp", "speaker", "turn", "utterance"}
_closing = lru_cache(Close)


@dataclass(slots=True, eq=False)
class ElementSpan:
    kind: str
    attributes: dict[str, str]
    # Who speaks in it, if it is a turn.
    speaker: str = ""
    # 0 until it has a token.
    doc_id: int = 0


class ElementSpans:
    def __init__(self) -> None:
        self._marks: list[PlacedMark] = []
        self._waiting: list[ElementSpan] = []
        self._place = 0

    def open(self, tag: Tag, is_document: bool) -> ElementSpan | None:
        """A document's attributes are its metadata. CWB's <u_who A> adds to the <u> before it, and gives None."""
        kind = tag.kind.lower()
        whole = next((span for span in self._waiting[::-1] if span.kind == kind), None) if tag.is_valued else None
        span = whole or ElementSpan(kind, {})
        if not is_document:
            span.attributes |= tag.attributes
        if kind in _SPEECHES:
            named = tag.attributes.get("speaker") or span.speaker or tag.attributes.get("who", "")
            span.speaker = named.removeprefix("#")
        if whole:
            return None
        self._waiting.append(span)
        return span

    def close(self, span: ElementSpan) -> None:
        if not span.doc_id:
            self._waiting.remove(span)
            return
        self._marks.append((self._place, span.doc_id, _closing(span.kind)))
        if span.speaker and span.kind != TURN:
            self._marks.append((self._place, span.doc_id, Close(TURN)))

    def start_again(self, spans: Iterable[ElementSpan]) -> None:
        self._waiting = list(spans)

    def take_tokens(self, count: int, doc_id: int) -> None:
        for span in self._waiting:
            span.doc_id, attributes = doc_id, span.attributes
            if span.speaker and span.kind == TURN:
                attributes = attributes | {"speaker": span.speaker}
            elif span.speaker:
                self._marks.append((self._place, doc_id, Open(TURN, {"speaker": span.speaker})))
            self._marks.append((self._place, doc_id, Open(span.kind, attributes)))
        self._waiting.clear()
        self._place += count

    def end_block(self) -> list[PlacedMark]:
        marks, self._marks, self._place = self._marks, [], 0
        return marks
