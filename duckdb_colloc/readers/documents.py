"""One document's content, whether it is text, tokens, or text for the user's own tokenizer."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import Any

from ..errors import CollocError
from ..text.sentences import END_MARK
from .collector import Collector
from .decoding import split_lines
from .items import Item, Options
from .passages import in_pieces, passages

STYLES = ("text", "tokenized", "tagged")
_ENDS_SENTENCE = re.compile(END_MARK).fullmatch


class DocumentReader:
    """Call `finish` after the last document."""

    def __init__(self, origin: str, options: Options) -> None:
        self._origin = origin
        self._style = options.format if options.format in STYLES else "text"
        self._tokenizer = options.tokenizer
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
            yield from passages(pieces, doc_id, self._style, self._origin, line)
            return
        for has_text, group in groupby(split_lines(pieces, self._origin), key=lambda text: bool(text.strip())):
            lines = list(group)
            units = [" ".join(lines)] if self._style == "text" else lines
            for unit in units if has_text else []:
                tokens = self._tokenizer(unicodedata.normalize("NFC", unit))
                if isinstance(tokens, str) or not isinstance(tokens, Iterable):
                    raise CollocError(f"The tokenizer returned {type(tokens).__name__}. Return a list of tokens.")
                for sentence in _sentences(tokens, at_punctuation=self._style == "text"):
                    yield from self._collector.add(doc_id, line, sentence)
            line += len(lines)

    def finish(self) -> Iterator[Item]:
        return self._collector.flush()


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
