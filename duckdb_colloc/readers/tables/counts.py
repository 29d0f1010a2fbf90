"""Counts that come without their text: frequency lists and tables of n-grams, in any format of table."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import to_numpy
from ...errors import CollocError
from ..items import Counts, Rows, bad_line

COUNT_NAMES = ("n12", "count", "freq", "frequency")
_WORD_NAMES = ("word", "term", "token", "feature", "lemma", "type")
_ALL_ORDERS = "srilm_ngram"
# For a file without a header whose first rows have single words.
_SINGLE_WORDS = "single_word"
_FEW_PHRASES = 10
_SENTENCE_MARKS = r"(^| )</?s>( |$)"
_PHRASE_NAMES = ("ngram", "bigram", _ALL_ORDERS)
_LARGEST_COUNT = 2**53
_COUNT = re.compile(r"\d{1,16}(?:\.0)?|\d(?:\.\d+)?[eE]\+?\d{1,2}").fullmatch
COUNTS_SCHEMA = pa.schema(
    [("words", pa.list_(pa.string()))]
    + [(name, pa.int64()) for name in ("doc_id", "line", "freq", "docs", "n1", "n2", "n")]
)


def is_count_header(names: list[str]) -> bool:
    has_counts = bool(_word_columns(names)) and any(name in names for name in COUNT_NAMES)
    return has_counts or sorted(names) == ["n_r", "r"]


def name_count_columns(rows: list[list[str]]) -> list[str]:
    """For a file without a header. The count comes last, or first as `uniq -c` writes it, or after a rank."""
    width = len(rows[0]) if rows else 0
    columns = [[row[place].strip() for row in rows if place < len(row)] for place in range(width)]
    while len(columns) > 2 and not any(columns[-1]):
        columns.pop()
    numeric = [place for place, cells in enumerate(columns) if all(map(_COUNT, cells))]
    if len(numeric) > 1 and len(columns) > 2:
        if len(numeric) > 2 or numeric[0] or not _are_ranks(columns[0]):
            places = " and ".join(str(place + 1) for place in numeric)
            raise CollocError(f"has numbers in columns {places}. Say which is the count with a header: word, count.")
        names = {0: "rank", numeric[1]: "count"}
    else:
        names = {0 if numeric == [0] else max(len(columns) - 1, 0): "count"}
    word_places = [place for place in range(len(columns)) if place not in names]
    names |= {place: f"w{number}" for number, place in enumerate(word_places, 1)}
    if len(word_places) == 1:
        names[word_places[0]] = _kind_of_terms(columns[word_places[0]])
    return [names.get(place, f"empty{place}") for place in range(max(width, 1))]


def _are_ranks(cells: list[str]) -> bool:
    """Tied rows may share one."""
    ranks = list(map(float, cells))
    return len(set(ranks)) > (len(ranks) > 1) and all(
        rank in (place, before) for place, (before, rank) in enumerate(pairwise([1.0, *ranks]), 1)
    )


def _kind_of_terms(terms: list[str]) -> str:
    """A word list may have entries such as "New York". In SRILM's counts, each n-gram's start is listed too."""
    starts = {term.rpartition(" ")[0] for term in terms}
    if "" not in starts:
        return "ngram"
    if len(starts) == 1:
        return _SINGLE_WORDS
    return _ALL_ORDERS if starts <= {"", *terms} else "w1"


def read_counts(rows: Rows, doc_id: int, origin: str) -> Counts:
    if _ALL_ORDERS in rows.table.column_names:
        is_text = pc.invert(pc.match_substring_regex(rows.table[_ALL_ORDERS], _SENTENCE_MARKS))
        rows = Rows(rows.table.filter(is_text), np.array(rows.lines)[to_numpy(is_text)].tolist(), rows.is_typed)
    if _SINGLE_WORDS in rows.table.column_names:
        phrases = np.flatnonzero(to_numpy(pc.match_substring_regex(rows.table[_SINGLE_WORDS], r"\S \S")))
        if len(phrases) > max(_FEW_PHRASES, len(rows.lines) / 3):
            problem = "words give way to phrases. Say which they are with a header: ngram, count or word, count."
            raise bad_line(origin, rows.lines[phrases[0]], problem)
    columns = {name.lower(): rows.table[name] for name in rows.table.column_names}
    if not is_count_header(list(columns)):
        raise CollocError(f"{origin} is not a table of counts. Name its columns w1, w2, count or word, count.")

    header = [str(cell).lower() for cell in rows.table.slice(0, 1).to_pylist()[0].values()] if len(rows.table) else []
    if set(header) & set(COUNT_NAMES) and not any(map(_COUNT, header)):
        raise CollocError(f"{origin} has a header with other names. Name its columns w1, w2, count or word, count.")

    def numbers(name: str, required: bool = False) -> list[int | None]:
        values = columns[name].to_pylist() if name in columns else [None] * len(rows.lines)
        return [parse_count(value, required, origin, line) for value, line in zip(values, rows.lines, strict=True)]

    doc_ids = [doc_id] * len(rows.lines)
    if "n_r" in columns:
        return Counts("_dropped", pa.table({"doc_id": doc_ids, "r": numbers("r", True), "n_r": numbers("n_r", True)}))
    word_columns = _word_columns(list(columns))
    cells = zip(*(columns[name].to_pylist() for name in word_columns), strict=True)
    is_phrase = word_columns[0] in _PHRASE_NAMES
    has_margins = len(word_columns) == 2 and columns.keys() & {"n1", "n2"}
    if has_margins and not columns.keys() >= {"n1", "n2", "n"}:
        raise CollocError(f"{origin} has only some of the margins n1, n2 and n. Give all three, or none.")
    table = {
        "doc_id": doc_ids,
        "line": list(rows.lines),
        "words": [parse_words(row, is_phrase, origin, line) for row, line in zip(cells, rows.lines, strict=True)],
        "freq": numbers(next(name for name in COUNT_NAMES if name in columns), required=True),
        "docs": numbers("docs"),
    }
    margins = {name: numbers(name, True) if has_margins else [None] * len(doc_ids) for name in ("n1", "n2", "n")}
    return Counts("_imported", pa.table(table | margins, schema=COUNTS_SCHEMA))


def _word_columns(names: list[str]) -> list[str]:
    for prefix in ("w", "word"):
        numbered = [f"{prefix}{place}" for place in range(1, 9)]
        if present := numbered[: next((place for place, name in enumerate(numbered) if name not in names), 8)]:
            return present
    return [name for name in (*_WORD_NAMES, _SINGLE_WORDS, *_PHRASE_NAMES) if name in names][:1]


def parse_words(cells: Sequence[Any], is_phrase: bool, origin: str, line: int) -> list[str]:
    words = [unicodedata.normalize("NFC", "" if cell is None else str(cell)).strip() for cell in cells]
    if not all(words):
        raise bad_line(origin, line, "a word is missing. Fill it in, or remove the row.")
    return words[0].split() if is_phrase else words


def parse_count(value: Any, required: bool, origin: str, line: int) -> int | None:
    text = "" if value is None else str(value).strip()
    if not text and not required:
        return None
    if text.isdecimal() and len(text) < 16:
        return int(text)
    if _COUNT(text) and (number := Decimal(text)) <= _LARGEST_COUNT and number == int(number):
        return int(number)
    raise bad_line(origin, line, f"{text[:30]!r} is not a count. Write a whole number from 0 to 2^53, in digits only.")
