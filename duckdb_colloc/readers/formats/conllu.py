"""CoNLL-U, the format of Universal Dependencies.

The numbering of the words marks the sentences, so a blank line too many or too few changes nothing.
"""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, to_arrow, to_numpy
from ...text.coded import SPACES, Coded
from ..decoding import read_text
from ..files import File
from ..items import Item, Options, Registry, bad_line
from ..lines import Lines, blocks_of_lines
from ..sentences import Sentences, TokenLines

_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*\S))?")
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
_WORD_NUMBER = re.compile(r"[1-9][0-9]{0,9}")
_FIELDS = 10
_ID, _FORM, _HEAD = 0, 1, 6
_ANNOTATIONS = {"lemma": 2, "pos": 3, "xpos": 4, "feats": 5, "deprel": 7}
# What a line has in place of a word's number.
_NOT_A_WORD, _NO_NUMBER = 0, -1


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    reader = _Reader(file, documents)
    return map(reader.batch, blocks_of_lines(read_text(file, options.encoding), file.label))


class _Reader:
    def __init__(self, file: File, documents: Registry) -> None:
        self._file, self._documents = file, documents
        self._sentences = Sentences(file.label)
        self._doc_id = self._documents_seen = 0
        self._words_in_open_sentence = 0

    def batch(self, lines: Lines) -> Item:
        lines.trim_ends()
        is_comment = lines.first_bytes == ord("#")
        others = np.flatnonzero(~is_comment)
        ids = np.full(len(lines), _NOT_A_WORD)
        ids[others] = lines.field(others, _ID).each(_word_number, np.int64)
        ends_sentence = is_comment | (ids == 1)

        is_full = ~is_comment & (lines.widths == _FIELDS)
        is_word = is_full & (ids != _NOT_A_WORD)
        rows = np.flatnonzero(is_word)
        words = lines.field(rows, _FORM)
        expected = self._expected_numbers(is_word, ends_sentence)
        is_bad = ~is_comment & ~is_full
        is_bad[is_bad] = to_numpy(pc.binary_length(pc.utf8_trim(lines.texts(np.flatnonzero(is_bad)), SPACES))) > 0
        is_bad[rows] = (ids[rows] != expected[rows]) | words.equals("")

        # The lines above a bad one are read first, in case they have a fault too.
        stop = int(is_bad.argmax()) if is_bad.any() else len(lines)
        if stop < len(lines):
            rows = rows[rows < stop]
            words = lines.field(rows, _FORM)
        after_words = ends_sentence[rows[-1] + 1 if len(rows) else 0 : stop + 1]
        tokens = TokenLines(
            numbers=rows + lines.first_number,
            opens_sentence=ids[rows] == 1,
            doc_ids=self._doc_ids(lines, np.flatnonzero(is_comment[:stop]), rows),
            words=words,
            heads=lines.field(rows, _HEAD),
            ends_sentence=bool(after_words.any()) or (lines.is_last and stop == len(lines)),
        )
        batch = self._sentences.batch(tokens, lambda: _annotations(lines, rows, words))
        if stop < len(lines):
            raise bad_line(self._file.label, lines.first_number + stop, _problem(lines.text(stop), expected[stop]))
        return batch

    def _expected_numbers(self, is_word: Numbers, ends_sentence: Numbers) -> Numbers:
        """For each line, the words of its sentence up to and with it."""
        so_far = self._words_in_open_sentence + np.cumsum(is_word)
        numbers: Numbers = so_far - np.maximum.accumulate((so_far - is_word) * ends_sentence)
        if len(numbers):
            self._words_in_open_sentence = numbers[-1]
        return numbers

    def _doc_ids(self, lines: Lines, comments: Numbers, rows: Numbers) -> Numbers:
        texts = lines.texts(comments)
        may_open = to_numpy(pc.match_substring_regex(texts, "newdoc"))
        matches = zip(
            comments[may_open], map(_NEW_DOCUMENT.match, texts.filter(to_arrow(may_open)).to_pylist()), strict=True
        )
        names = {row: opening[1] for row, opening in matches if opening}
        document_of_row = np.searchsorted(list(names), rows)
        if not self._doc_id and len(rows) and document_of_row[0] == 0:
            self._doc_id = self._documents.add(self._file.name)
        doc_ids = [self._doc_id]
        for name in names.values():
            self._documents_seen += 1
            doc_ids.append(self._documents.add(name or f"{self._file.name}#{self._documents_seen}"))
        self._doc_id = doc_ids[-1]
        return np.array(doc_ids).take(document_of_row)


def _word_number(text: str) -> int:
    if _WORD_NUMBER.fullmatch(text):
        return int(text)
    return _NOT_A_WORD if _RANGE_OR_EMPTY_NODE.fullmatch(text) else _NO_NUMBER


def _annotations(lines: Lines, rows: Numbers, words: Coded) -> dict[str, pa.Array]:
    columns = {}
    for name, place in _ANNOTATIONS.items():
        values = lines.field(rows, place)
        # An underscore means "not given", except as the lemma of an underscore.
        is_missing = values.equals("_") & ~words.equals("_") if name == "lemma" else values.equals("_")
        columns[name] = values.composed().to_arrow(is_missing)
    return columns


def _problem(line: str, expected: int) -> str:
    fields = line.split("\t")
    if len(fields) != _FIELDS:
        return f"CoNLL-U has {_FIELDS} tab-separated fields, and this has {len(fields)}."
    return f"word {expected} should come next, not {fields[_ID][:20]!r} with the form {fields[_FORM][:20]!r}."
