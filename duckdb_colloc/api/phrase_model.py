"""Merges known phrases into single tokens, in text that no corpus holds."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, repeat
from typing import Any, overload

import pyarrow as pa

from ..arrays import strings
from ..errors import CollocError
from ..text.joints import BY_CHARACTER
from ..text.languages import require_code
from ..text.merging import Merger
from ..text.strings import folded, paragraphs_of, respelled
from ..text.vocabularies import is_by_character
from .phrase_file import read_phrases, write_phrases

_NOTHING = object()


class PhraseModel:
    """Get one from `Corpus.phrase_model` or `PhraseModel.load`.

    Where phrases overlap, the first wins, and then the longest, as in the SQL macro `merge_phrases`.
    """

    # Python would otherwise iterate by asking for model[0].
    __iter__ = None

    def __init__(self, table: pa.Table, unit: str = "word", separator: str = "_", language: str = "") -> None:
        """`table` has the list column `words`. With the unit `lower`, tokens are put in lower case first.

        Raw text is cut by the rules of the `language`.
        """
        if not isinstance(separator, str):
            raise CollocError(f"The separator {separator!r:.40} is not text. Give a string, such as '_'.")
        if "words" not in getattr(table, "column_names", ()):
            raise CollocError("A phrase model needs an Arrow table with a list column `words`. For a file, use load.")
        listed = table["words"].to_pylist()
        for words in listed:
            if not (
                isinstance(words, list) and len(words) > 1 and all(word and isinstance(word, str) for word in words)
            ):
                raise CollocError(f"{words!r:.40} is not a phrase. Give `words` a list of two strings or more.")
        self._language = language and require_code(language)
        self._cut_as = self._language or BY_CHARACTER * is_by_character(strings(chain.from_iterable(listed)))
        if unit == "lower":
            listed = list(map(self._folded, listed))
        self._table, self._unit, self._separator = table, unit, separator
        self._in_tokens = Merger(listed, separator)
        # A tokenized corpus, or an edited file, may have spellings that raw text loses when it is cut.
        as_cut = [list(map(respelled, words)) for words in listed]
        self._in_text = self._in_tokens if as_cut == listed else Merger(as_cut, separator)

    @property
    def table(self) -> pa.Table:
        """One row per phrase, best first."""
        return self._table

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a table with a row per phrase: Parquet or CSV if the name ends so, and otherwise TSV."""
        write_phrases(path, self._table, self._unit, self._separator, self._language)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "PhraseModel":
        """Read what `save` wrote, or any table with a column `phrase`."""
        return cls(*read_phrases(path))

    @overload
    def __getitem__(self, tokens: Iterable[str]) -> list[str]: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, tokens: Iterable[Iterable[str]]) -> Iterable[list[str]]: ...
    def __getitem__(self, tokens: Any) -> Any:
        """Merge a list of tokens, or each of a stream of such lists."""
        if type(tokens) is list and (not tokens or isinstance(tokens[0], str)):
            return self._merged(tokens, self._in_tokens)
        remaining = iter(tokens := _as_tokens(tokens))
        if (first := next(remaining, _NOTHING)) is _NOTHING:
            return []
        if isinstance(first, str):
            return self._merged([first, *remaining], self._in_tokens)
        return _each(self._merged_document, chain([first], remaining) if remaining is tokens else tokens)

    @overload
    def __call__(self, text: str) -> list[str]: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, text: Iterable[str]) -> Iterable[list[str]]: ...
    def __call__(self, text: Any) -> Any:
        """Cut a text into tokens as ingest does, and merge them. Or do that to each of a stream of texts."""
        if self._unit not in ("word", "lower"):
            raise CollocError(f"This model was learnt by {self._unit}, which raw text lacks. Give it lists of those.")
        if not isinstance(text, str | bytes) and isinstance(texts := _as_series(text), Iterable):
            return _each(self._merged_text, texts)
        return self._merged_text(text)

    def __len__(self) -> int:
        return len(self._table)

    def __repr__(self) -> str:
        return f"<PhraseModel of {len(self):,} phrases, by {self._unit}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._table, self._unit, self._separator, self._language)

    def _merged_text(self, text: Any) -> list[str]:
        if not isinstance(text, str):
            raise CollocError(f"{text!r:.40} is not a text. Give model(...) strings, and model[...] lists of tokens.")
        paragraphs = paragraphs_of(text, self._cut_as)
        return [token for paragraph in paragraphs for token in self._merged(paragraph, self._in_text)]

    def _folded(self, tokens: list[str]) -> list[str]:
        return list(map(folded, tokens, repeat(self._language)))

    def _merged_document(self, tokens: Any) -> list[str]:
        return self._merged(tokens if type(tokens) is list else list(_as_tokens(tokens)), self._in_tokens)

    def _merged(self, tokens: list[str], merger: Merger) -> list[str]:
        try:
            return merger.merged(self._folded(tokens) if self._unit == "lower" else tokens)
        except (TypeError, AttributeError) as error:
            raise CollocError(f"{tokens!r:.40} is not a list of tokens. Give a list of strings for each.") from error


class _Stream:
    """Reads its documents afresh for each pass, as word2vec makes several."""

    def __init__(self, merge: Callable[[Any], list[str]], documents: Iterable[Any]) -> None:
        self._merge, self._documents = merge, documents

    def __iter__(self) -> Iterator[list[str]]:
        return map(self._merge, self._documents)


def _each(merge: Callable[[Any], list[str]], documents: Iterable[Any]) -> Iterable[list[str]]:
    """A list for a list, an iterator for an iterator, and for anything else a stream that can be read again."""
    if isinstance(documents, list | tuple):
        return list(map(merge, documents))
    return map(merge, documents) if isinstance(documents, Iterator) else _Stream(merge, documents)


def _as_tokens(tokens: Any) -> Iterable[Any]:
    series = _as_series(tokens)
    if isinstance(series, str | bytes) or not isinstance(series, Iterable):
        raise CollocError(f"{tokens!r:.40} is not a list of tokens. For a text, call the model: model(text).")
    return series


def _as_series(given: Any) -> Any:
    """A table or a dict would yield its names, and Arrow its own scalars."""
    if isinstance(given, Mapping) or hasattr(given, "columns"):
        raise CollocError(f"A {type(given).__name__} is not a series of documents. Give one column, or its values.")
    return given.to_pylist() if isinstance(given, pa.Array | pa.ChunkedArray) else given
