"""Versions 2 and 3 of the Google Books n-grams. Years are summed, and volumes become `docs`."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import pyarrow as pa

from ..inputs.decoding import read_text, split_lines
from ..inputs.files import File
from ..items import Counts, Options, Registry, bad_line
from ..limits import LONGEST_TOKEN_LINE
from ..tables.counts import COUNTS_SCHEMA, parse_count, parse_words
from ..tables.rows import in_chunks

_TAGS = r"(?:NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|\.)"
_HAS_TAG = re.compile(f".+_{_TAGS}").fullmatch
_IS_NO_WORD = re.compile(f"_(?:{_TAGS}|START|END|ROOT)_").fullmatch


def read(file: File, options: Options, documents: Registry) -> Iterator[Counts]:
    """Google counts each token again with its tag, and as the tag alone. Only one of those may add to n."""
    lines = split_lines(read_text(file, options.encoding), file.label, LONGEST_TOKEN_LINE)
    is_all_tagged = None
    for _, chunk in in_chunks(_totals(lines, documents.add(file.name), file.label)):
        if is_all_tagged is None:
            is_all_tagged = all(_HAS_TAG(word) for row in chunk for word in row["words"])
        kept = [
            row
            for row in chunk
            if all(bool(_HAS_TAG(word)) == is_all_tagged and not _IS_NO_WORD(word) for word in row["words"])
        ]
        yield Counts("_imported", pa.Table.from_pylist(kept, schema=COUNTS_SCHEMA))


def _totals(lines: Iterable[str], doc_id: int, origin: str) -> Iterator[tuple[int, int, dict[str, Any]]]:
    for ngram, years in groupby(_yearly_counts(lines, origin), key=lambda entry: entry[0]):
        line = freq = docs = 0
        for _, number, count, volumes in years:
            line, freq, docs = line or number, freq + count, docs + volumes
        row = {
            "doc_id": doc_id,
            "line": line,
            "words": parse_words([ngram], True, origin, line),
            "freq": parse_count(freq, True, origin, line),
            "docs": parse_count(docs, True, origin, line),
        }
        yield line, len(ngram), row


def _yearly_counts(lines: Iterable[str], origin: str) -> Iterator[tuple[str, int, int, int]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            ngram, _, figures = line.partition("\t")
            fields = figures.replace(",", "\t").split()
            if not fields or len(fields) % 3 or not all(field.isdecimal() and len(field) < 17 for field in fields):
                raise bad_line(origin, number, "expected an n-gram, a tab, and then year, count and volumes.")
            yield ngram, number, sum(map(int, fields[1::3])), sum(map(int, fields[2::3]))
