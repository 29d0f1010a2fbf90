"""One document's content, whether it is text, tokens, or text for the user's own tokenizer."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from ...errors import CollocError
from ...text.sentences import END_MARK
from .. import limits
from ..inputs.decoding import read_text, split_lines
from ..inputs.files import File
from ..items import Content, Item, Options, Registry, Tokenizer
from ..tokens.collector import Collector
from ..tokens.tagging import as_tagged_lines
from .chunks import chunks, in_pieces
from .sections import sections

_ENDS_SENTENCE = re.compile(END_MARK).fullmatch


def read_document(file: File, content: Content, options: Options, documents: Registry) -> Iterator[Item]:
    """For a file of plain text."""
    return read_extracted(file, read_text(file, options.encoding), options, documents, content)


def read_extracted(
    file: File,
    pieces: Iterable[str],
    options: Options,
    documents: Registry,
    content: Content = Content.RUNNING_TEXT,
    metadata: Mapping[str, str] | None = None,
) -> Iterator[Item]:
    """A file's text, which is one document unless --split-on cuts it."""
    reader = DocumentReader(file.label, content, options.tokenizer)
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

    def __init__(self, origin: str, content: Content, tokenizer: Tokenizer | None) -> None:
        self._origin = origin
        self._content = Content.RUNNING_TEXT if content is Content.COUNTS else content
        self._tokenizer = tokenizer
        self._collector = Collector(origin)

    def read_value(self, value: Any, doc_id: int, line: int) -> Iterator[Item]:
        """A string, a list of tokens, a list of sentences, or None."""
        if isinstance(value, str):
            yield from self.read_pieces(in_pieces(value), doc_id, line)
        elif isinstance(value, Iterable) and not isinstance(value, bytes | dict):
            for sentence in _sentences(value, at_punctuation=False):
                yield from self._collector.add(doc_id, line, sentence)
        elif value is not None:
            kind = type(value).__name__
            raise CollocError(f"{self._origin}, row {line}: a text must be a string or a list of tokens, not {kind}.")

    def read_pieces(self, pieces: Iterable[str], doc_id: int, line: int = 1) -> Iterator[Item]:
        if self._tokenizer is None:
            yield from self._collector.flush()
            content: Content = self._content
            if content is Content.TAGGED_TOKENS:
                pieces, content = as_tagged_lines(pieces, self._origin, line)
            yield from chunks(pieces, doc_id, content, self._origin, line)
            return
        is_running = self._content is Content.RUNNING_TEXT
        lines = enumerate(split_lines(pieces, self._origin), line)
        for number, unit in _paragraphs(lines, self._origin) if is_running else lines:
            if not unit.strip():
                continue
            tokens = self._tokenizer(unicodedata.normalize("NFC", unit))
            if isinstance(tokens, str) or not isinstance(tokens, Iterable):
                raise CollocError(f"The tokenizer returned {type(tokens).__name__}. Return a list of tokens.")
            for sentence in _sentences(tokens, at_punctuation=is_running):
                yield from self._collector.add(doc_id, number, sentence)

    def finish(self) -> Iterator[Item]:
        return self._collector.flush()


def _paragraphs(lines: Iterable[tuple[int, str]], origin: str) -> Iterator[tuple[int, str]]:
    """Each as one line, with the number of its first."""
    waiting: list[str] = []
    first = size = 0
    for number, line in chain(lines, [(0, "")]):
        if line.strip():
            first = first if waiting else number
            waiting.append(line)
            if (size := size + len(line) + 1) > limits.LONGEST_RECORD + 1:
                raise limits.long_record(origin, first, "the paragraph", "Put blank lines between paragraphs.")
        elif waiting:
            yield first, " ".join(waiting)
            waiting, size = [], 0


def _sentences(tokens: Iterable[Any], at_punctuation: bool) -> Iterator[list[str]]:
    items = list(tokens)
    if items and all(isinstance(item, tuple) and len(item) == 2 for item in items):
        raise CollocError(
            f"{items[0]!r:.40} looks like a word and its tag. Write such tokens as word/TAG in a string, with "
            "format='tagged'. If it is a sentence, make it a list."
        )
    if items and all(_is_sequence(item) for item in items):
        yield from map(_words, items)
        return
    words = _words(items)
    ends = [place + 1 for place, word in enumerate(words) if at_punctuation and _ENDS_SENTENCE(word)]
    for start, end in zip(chain([0], ends), chain(ends, [len(words)]), strict=True):
        yield words[start:end]


def _is_sequence(item: Any) -> bool:
    return isinstance(item, Iterable) and not isinstance(item, str | bytes)


def _words(tokens: Iterable[Any]) -> list[str]:
    words = []
    for token in tokens:
        if not isinstance(token, str) and (token is None or isinstance(token, Iterable)):
            raise CollocError(f"{token!r:.40} is not a token. Give strings, or one list of strings for each sentence.")
        if word := str(token).strip():
            words.append(word)
    return words
