"""Deals translation units out to a document for each language."""

import pickle
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from ...errors import CollocError
from ...output.terminal import counted, hint
from ...text.languages import stated_code
from ..items import UNIT, Close, Content, Item, Open, Options, Piece, Registry
from ..prose.chunks import as_read
from ..prose.documents import DocumentReader

_MOST_LANGUAGES = 200
_BYTES_IN_MEMORY = 2_000_000
_END = Close(UNIT)


class Unit(NamedTuple):
    """Its text on each side, which is named by its language if that is known."""

    texts: Mapping[str, str]
    attributes: Mapping[str, str] = {}


@dataclass
class _Side:
    """Its texts wait on disk, as a document must be read in one piece."""

    waiting: IO[bytes]
    count: int = 0
    batch: list[tuple[int, Mapping[str, str], str]] = field(default_factory=list)

    def add(self, number: int, attributes: Mapping[str, str], text: str) -> None:
        self.batch.append((number, attributes, text))
        self.count += 1
        if not self.count % 1000:
            pickle.dump(self.batch, self.waiting)
            self.batch = []

    def pieces(self) -> Iterator[Piece]:
        for number, attributes, text in self._entries():
            yield from (Open(UNIT, {**attributes, "number": str(number)}), text, _END, "\n\n")

    def _entries(self) -> Iterator[tuple[int, Mapping[str, str], str]]:
        self.waiting.seek(0)
        with suppress(EOFError):
            while True:
                yield from pickle.load(self.waiting)
        yield from self.batch


def read_units(
    units: Iterable[Unit],
    name: str,
    origin: str,
    content: Content,
    options: Options,
    documents: Registry,
    parallel_text: str = "",
) -> Iterator[Item]:
    """Given the name of its `parallel_text`, this is a file with one side of that, and a unit to a line."""
    if options.split_on:
        raise CollocError(f"{origin} is aligned text, which --split-on cannot cut. Leave that option out.")
    with ExitStack() as stack:
        sides: dict[str, _Side] = {}
        number = lone = 0
        for number, unit in enumerate(units, 1):
            texts = {side: line for side, text in unit.texts.items() if (line := " ".join(as_read(text).split()))}
            lone += len(texts) == 1
            for side, text in texts.items():
                if side not in sides:
                    if len(sides) == _MOST_LANGUAGES:
                        raise CollocError(f"{origin} is over the limit of {_MOST_LANGUAGES} languages. Split it.")
                    sides[side] = _Side(stack.enter_context(SpooledTemporaryFile(_BYTES_IN_MEMORY)))
                sides[side].add(number, unit.attributes, text)
        if parallel_text and not sides:
            raise CollocError(f"{origin} is empty, so no line of it can be aligned. Leave it out.")
        if not parallel_text and options.language and len(sides) > 1:
            raise CollocError(f"{origin} has several languages. Leave out --language.")
        if lone and not parallel_text:
            hint(f"{origin} has no translation for {counted(lone, 'segment')}. Their text is added, but not aligned.")
        for side, texts_of_side in sides.items():
            language = stated_code(side) if "#" not in side else ""
            metadata = {"language": side} if language else {}
            if parallel_text:
                metadata |= {"parallel_text": parallel_text, "lines": str(number)}
            doc_id = documents.add(name if parallel_text else f"{name}#{side.removeprefix('#')}", metadata)
            reader = DocumentReader(origin, content, replace(options, language=options.language or language))
            yield from reader.read_pieces(texts_of_side.pieces(), doc_id)
            yield from reader.finish()
