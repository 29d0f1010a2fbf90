"""One document's content, whether it is text, tokens, or text for the user's own tokenizer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from ...errors import CollocError
from ..inputs.files import File
from ..items import TURN, Chunk, Close, Content, Item, Open, Options, Piece, Registry, Unfinished
from ..tokens.collector import Collector
from ..tokens.tagging import as_tagged_lines
from .chunks import as_read, chunks, fit_in_a_batch, in_pieces
from .marks import set_apart
from .sections import sections
from .splitting import split_texts
from .tokenizers import read_with, sentences_in

_MANY = 1000


def read_extracted(
    file: File,
    pieces: Iterable[Piece],
    options: Options,
    documents: Registry,
    content: Content = Content.RUNNING_TEXT,
    metadata: Mapping[str, str] | None = None,
) -> Iterator[Item]:
    """A file's text, which is one document unless --split-on cuts it. Marks among the pieces make spans."""
    reader = DocumentReader(file.label, content, options)
    if options.split_on:
        for section in sections(pieces, options.split_on, file.label):
            described = {**(metadata or {}), "file": file.name, **section.metadata}
            doc_id = documents.add(f"{file.name}#{section.number}", described)
            yield from reader.read_pieces(section.pieces, doc_id, section.first_line)
    else:
        yield from reader.read_pieces(pieces, documents.add(file.name, metadata))
    yield from reader.finish()


class DocumentReader:
    """Call `finish` after the last document."""

    def __init__(self, origin: str, content: Content, options: Options) -> None:
        self._origin = origin
        self._content = Content.RUNNING_TEXT if content is Content.COUNTS else content
        self._tokenizer, self._is_to_annotate = options.tokenizer, bool(options.pipeline)
        self._language, self._collector = options.language, Collector(origin)

    def read_values(self, values: list[Any], doc_ids: Sequence[int], lines: Sequence[int]) -> Iterator[Item]:
        """Many short strings go as one batch, as a table may have millions."""
        is_plain = not (self._is_to_annotate or self._tokenizer or self._content is Content.TAGGED_TOKENS)
        if is_plain and len(values) >= _MANY and {*map(type, values)} == {str} and fit_in_a_batch(values):
            yield from self._collector.flush()
            is_clean = as_read(whole := "".join(values)) == whole
            texts = list(map(str.encode, values if is_clean else map(as_read, values)))

            def chunk_at(place: int) -> Chunk:
                return Chunk(doc_ids[place], texts[place], self._content, self._origin, lines[place])

            yield Unfinished(partial(split_texts, texts, doc_ids, [self._language] * len(texts), chunk_at))
            return
        for value, doc_id, line in zip(values, doc_ids, lines, strict=True):
            yield from self._read_value(value, doc_id, line)

    def _read_value(self, value: Any, doc_id: int, line: int) -> Iterator[Item]:
        """A string, a list of tokens, a list of sentences, a list of turns, or None."""
        if isinstance(value, str):
            yield from self.read_pieces(in_pieces(value), doc_id, line)
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            yield from self.read_pieces(self._turns(value, line), doc_id, line)
        elif isinstance(value, Iterable) and not isinstance(value, bytes | dict):
            for sentence in sentences_in(value, at_punctuation=False):
                yield from self._collector.add(doc_id, line, [sentence])
        elif value is not None:
            kind = type(value).__name__
            raise CollocError(f"{self._origin}, row {line}: a text must be a string or a list of tokens, not {kind}.")

    def _turns(self, turns: list[dict[str, Any]], line: int) -> Iterator[Piece]:
        if not all(isinstance(turn, dict) and isinstance(turn.get("text"), str) for turn in turns):
            raise CollocError(f"{self._origin}, row {line}: each object in a text must be a turn, with its `text`.")
        for speaker, own in groupby(turns, key=lambda turn: turn.get("speaker")):
            yield Open(TURN, {"speaker": str(speaker)}) if speaker else Close(TURN)
            yield from in_pieces("\n".join(turn["text"] for turn in own))

    def read_pieces(self, pieces: Iterable[Piece], doc_id: int, line: int = 1) -> Iterator[Item]:
        pieces = set_apart(TURN, pieces)
        content: Content = self._content
        if self._tokenizer:
            is_running = content is Content.RUNNING_TEXT
            yield from read_with(self._tokenizer, pieces, is_running, doc_id, line, self._collector)
            return
        yield from self._collector.flush()
        if content is Content.TAGGED_TOKENS:
            pieces, content = as_tagged_lines((one for one in pieces if isinstance(one, str)), self._origin, line)
        for chunk in chunks(pieces, doc_id, content, self._origin, line):
            chunk.language = self._language
            yield chunk

    def finish(self) -> Iterator[Item]:
        return self._collector.flush()
