"""CoNLL-U, the format of Universal Dependencies, and CoNLL-U Plus, whose first line names its columns.

The numbering of the words marks the sentences, so a blank line too many or too few changes nothing.
"""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, to_arrow, to_numpy
from ...text.coded import SPACES, Coded
from ..inputs.decoding import read_text
from ..inputs.files import File
from ..items import TURN, Item, Options, Registry, bad_line
from ..limits import MOST_COLUMNS
from ..tokens.conllu_comments import Comments
from ..tokens.conllu_text import WrittenText
from ..tokens.elements import RESERVED_NAMES
from ..tokens.lines import Lines, blocks_of_lines
from ..tokens.sentences import Sentences, TokenLines

_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*\S))?")
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
_WORD_NUMBER = re.compile(r"[1-9][0-9]{0,9}")
_GLOBAL_COLUMNS = re.compile(r"#\s*global\.columns\s*=(.*)")
_STANDARD_COLUMNS = ("id", "form", "lemma", "pos", "xpos", "feats", "head", "deprel", "deps", "misc")
_NOT_ANNOTATIONS = ("id", "form", "head", "deps", "misc")
# What a line has in place of a word's number.
_NOT_A_WORD, _NO_NUMBER = 0, -1


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    reader = _Reader(file, documents)
    return map(reader.batch, blocks_of_lines(read_text(file, options.encoding), file.label))


class _Reader:
    def __init__(self, file: File, documents: Registry) -> None:
        self._file, self._documents = file, documents
        self._sentences = Sentences(file.label)
        self._comments = Comments()
        self._text: WrittenText | None = None
        self._doc_id = self._documents_seen = 0
        self._words_in_open_sentence = 0
        self._columns: tuple[str, ...] = _STANDARD_COLUMNS

    def batch(self, lines: Lines) -> Item:
        lines.trim_ends()
        if lines.first_number == 1:
            self._read_columns(lines)
        columns, form = self._columns, self._columns.index("form")
        is_comment = lines.first_bytes == ord("#")
        if columns[0] != "id":
            # The line may be that of the token #.
            rows = np.flatnonzero(is_comment)
            is_comment[rows] = to_numpy(pc.invert(pc.match_substring_regex(lines.texts(rows), r"^#\S*(\t|$)")))
        is_full = ~is_comment & (lines.widths == len(columns)) & (lines.first_bytes != ord("\n"))
        if "id" in columns:
            numbered = np.flatnonzero(~is_comment & (lines.widths > columns.index("id")))
            ids = np.full(len(lines), _NOT_A_WORD)
            ids[numbered] = lines.field(numbered, columns.index("id")).each(_word_number, np.int64)
            ends_sentence = is_comment | (ids == 1)
        else:
            ends_sentence = ~is_full
            ids = self._expected_numbers(is_full, ends_sentence) * is_full
        is_word = is_full & (ids != _NOT_A_WORD)
        rows = np.flatnonzero(is_word)
        words = lines.field(rows, form)
        expected = self._expected_numbers(is_word, ends_sentence) if "id" in columns else ids
        is_bad = ~is_comment & ~is_full
        is_bad[is_bad] = to_numpy(pc.binary_length(pc.utf8_trim(lines.texts(np.flatnonzero(is_bad)), SPACES))) > 0
        is_bad[rows] = (ids[rows] != expected[rows]) | words.equals("")

        # The lines above a bad one are read first, in case they have a fault too.
        stop = int(is_bad.argmax()) if is_bad.any() else len(lines)
        if stop < len(lines):
            rows = rows[rows < stop]
            words = lines.field(rows, form)
        after_words = ends_sentence[rows[-1] + 1 if len(rows) else 0 : stop + 1]
        comments = np.flatnonzero(is_comment[:stop])
        tokens = TokenLines(
            numbers=rows + lines.first_number,
            opens_sentence=ids[rows] == 1,
            doc_ids=self._doc_ids(lines, comments, rows),
            words=words,
            heads=lines.field(rows, columns.index("head")) if "head" in columns else None,
            ends_sentence=bool(after_words.any()) or (lines.is_last and stop == len(lines)),
        )
        self._text = text = WrittenText(lines, columns, rows, np.flatnonzero((is_full & ~is_word)[:stop]), self._text)
        marks = self._comments.marks(lines.texts(comments), rows.searchsorted(comments), tokens, text.paragraph_starts)
        breaks = [place for place, _, mark in marks if mark.kind in ("p", TURN)]
        batch = self._sentences.batch(
            tokens, lambda: _annotations(lines, rows, words, columns) | text.columns(tokens, comments, breaks), marks
        )
        if stop < len(lines):
            problem = _problem(lines.text(stop), expected[stop], columns)
            raise bad_line(self._file.label, lines.first_number + stop, problem)
        return batch

    def _read_columns(self, lines: Lines) -> None:
        for row in range(len(lines)):
            if found := _GLOBAL_COLUMNS.match(text := lines.text(row)):
                names = [re.sub(r"\W", "_", name) for name in found[1].lower().split()]
                names = [{"upos": "pos"}.get(name, name) for name in names]
                is_taken = set(names) & {"word", *RESERVED_NAMES} - {"form"}
                if "form" not in names or len(set(names)) < len(names) or is_taken or len(names) > MOST_COLUMNS:
                    problem = "the columns must include FORM, none twice, and none named as our own. Rename them."
                    raise bad_line(self._file.label, row + 1, problem)
                self._columns = tuple(names)
            if found or (text and not text.startswith("#")):
                return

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


def _annotations(lines: Lines, rows: Numbers, words: Coded, names: tuple[str, ...]) -> dict[str, pa.Array]:
    columns = {}
    for name in (name for name in names if name not in _NOT_ANNOTATIONS):
        values = lines.field(rows, names.index(name))
        # An underscore means "not given", except as the lemma of an underscore.
        is_missing = values.equals("_") & ~words.equals("_") if name == "lemma" else values.equals("_")
        columns[name] = values.composed().to_arrow(is_missing)
    return columns


def _problem(line: str, expected: int, columns: tuple[str, ...]) -> str:
    fields = line.split("\t")
    if len(fields) != len(columns):
        return f"CoNLL-U has {len(columns)} tab-separated fields, and this has {len(fields)}."
    number, form = (dict(zip(columns, fields, strict=True)).get(name, "")[:20] for name in ("id", "form"))
    return f"word {expected} should come next, not {number!r} with the form {form!r}."
