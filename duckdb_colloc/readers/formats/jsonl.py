"""JSON objects: one to a line, in an array, or indented."""

import json
import re
from collections.abc import Iterator
from itertools import chain, count
from typing import Any

import pyarrow as pa

from ...errors import CollocError
from .. import limits
from ..inputs.decoding import read_text, split_lines
from ..inputs.files import File
from ..items import Header, Rows, bad_line
from ..tables.nesting import unnesting
from ..tables.rows import in_chunks

_SPACE = re.compile(r"[ \t\n]*")
_MAY_BE_SURROGATE = re.compile(r"\\u[dD]").search
# Its first line does not close it.
_OPENS_OBJECT = re.compile(r"\s*+(?=\{)[^\n]*[,\[{][ \t]*\n").match
_SAMPLE_CHARACTERS = 100_000
_DECODER = json.JSONDecoder()

# Its line, its size, and the value.
Parsed = tuple[int, int, Any]


def read_rows(file: File, encoding: str | None, header: Header) -> Iterator[Rows]:
    origin = file.label
    objects: Iterator[Parsed] = (_checked(parsed, origin) for parsed in _values(read_text(file, encoding), origin))
    if header.text_column is not None:
        objects = _unnested(objects, header.text_column, origin)
    objects = (_as_row(parsed, origin) for parsed in objects)
    for numbers, records in in_chunks(objects):
        names = dict.fromkeys(name for record in records for name in record)
        if len(names) > limits.MOST_COLUMNS:
            raise limits.many_columns(origin)
        columns = {name: _column([record.get(name) for record in records], name == "text") for name in names}
        yield Rows(pa.table(columns), numbers)


def _unnested(objects: Iterator[Parsed], text_column: str, origin: str) -> Iterator[Parsed]:
    sample, total = [], 0
    for parsed in objects:
        sample.append(parsed)
        if (total := total + parsed[1]) > _SAMPLE_CHARACTERS:
            break
    rows_of = sample and unnesting([record for _, _, record in sample], text_column, origin)
    if not rows_of:
        yield from chain(sample, objects)
        return
    for line, size, record in chain(sample, objects):
        rows = rows_of(record)
        yield from ((line, size // len(rows), row) for row in rows)


def _values(pieces: Iterator[str], origin: str) -> Iterator[Parsed]:
    # An array may be one long line, so it is recognised before the text is cut into lines.
    opening = next(pieces, "")
    pieces = chain([opening], pieces)
    if opening.lstrip().startswith("["):
        yield from _Stream(pieces, origin, 1).array()
        return
    if _OPENS_OBJECT(opening):
        yield from _Stream(pieces, origin, 1).series()
        return
    lines = split_lines(pieces, origin)
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith("["):
            yield from _Stream(chain([line], (f"\n{later}" for later in lines)), origin, number).array()
        elif line.strip():
            try:
                value = json.loads(line)
                if _MAY_BE_SURROGATE(line):
                    _require_storable(value)
            except (ValueError, RecursionError) as error:
                raise _refusal(error, origin, number) from error
            yield number, len(line), value


class _Stream:
    """Parses value by value, so that only each value's size is limited."""

    def __init__(self, pieces: Iterator[str], origin: str, line: int) -> None:
        self._pieces, self._origin, self._line = pieces, origin, line
        # `_line` is the line on which `_text` starts. What comes before `_place` has been parsed.
        self._text, self._place = "", 0

    def series(self) -> Iterator[Parsed]:
        """Objects one after another, as jq writes them. They are numbered as rows."""
        for row in count(1):
            if not self._next_character():
                break
            yield row, *self._value(row)

    def array(self) -> Iterator[Parsed]:
        self._expect("[", "Expecting value")
        first_line = self._line + self._text.count("\n", 0, self._place)
        for row in count():
            if self._next_character() == "]" and not row:
                break
            yield first_line + row, *self._value(first_line + row)
            if self._next_character() == "]":
                break
            self._expect(",", "Expecting ',' delimiter")
        self._place += 1
        self._expect("", "Extra data")

    def _value(self, row: int) -> tuple[int, Any]:
        while True:
            start = self._place
            try:
                value, self._place = _DECODER.raw_decode(self._text, start)
                if _MAY_BE_SURROGATE(self._text, start, self._place):
                    _require_storable(value)
                return self._place - start, value
            except json.JSONDecodeError as error:
                # Near the end of the text, the value may only be unfinished. "-Infinity" is the longest word.
                is_cut_off = error.msg.startswith("Unterminated") or error.pos > len(self._text) - len("-Infinity")
                if is_cut_off and len(self._text) - start > limits.LONGEST_RECORD:
                    line = self._line + self._text.count("\n", 0, start)
                    raise limits.long_record(self._origin, line, "a JSON value", "Split the document.") from error
                if not is_cut_off or not self._read_on():
                    raise _refusal(error, self._origin, self._line) from error
            except (ValueError, RecursionError) as error:
                raise _refusal(error, self._origin, row) from error

    def _expect(self, character: str, complaint: str) -> None:
        if self._next_character() != character:
            raise _refusal(json.JSONDecodeError(complaint, self._text, self._place), self._origin, self._line)
        self._place += 1

    def _next_character(self) -> str:
        """After any white space. Empty at the end of the file."""
        while True:
            space = _SPACE.match(self._text, self._place)
            self._place = space.end() if space else self._place
            if self._place < len(self._text) or not self._read_on():
                return self._text[self._place : self._place + 1]

    def _read_on(self) -> bool:
        """Double the unparsed text, so that a long value is parsed only a few times."""
        rest = self._text[self._place :]
        more, wanted = [], min(len(rest), limits.LONGEST_RECORD - len(rest))
        for piece in filter(None, self._pieces):
            more.append(piece)
            if (wanted := wanted - len(piece)) < 0:
                break
        if more:
            self._line += self._text.count("\n", 0, self._place)
            self._text, self._place = "".join([rest, *more]), 0
        return bool(more)


def _require_storable(value: Any) -> None:
    """JSON can spell half of a surrogate pair, and UTF-8 cannot."""
    json.dumps(value, ensure_ascii=False).encode()


def _refusal(error: Exception, origin: str, line: int) -> CollocError:
    if isinstance(error, json.JSONDecodeError):
        return bad_line(origin, line + error.lineno - 1, f"this is not JSON ({error.msg}). Mend it.")
    return bad_line(origin, line, f"this JSON cannot be stored ({error}). Mend it.")


def _checked(parsed: Parsed, origin: str) -> Parsed:
    if not isinstance(parsed[2], dict):
        raise bad_line(origin, parsed[0], 'this is not a JSON object. Write one to a line, as {"text": "..."}.')
    return parsed


def _as_row(parsed: Parsed, origin: str) -> Parsed:
    line, _, record = parsed
    if record and all(isinstance(value, dict) for value in record.values()):
        raise bad_line(
            origin,
            line,
            "this holds columns, not a row. Save with orient='records', or give --text-column.",
        )
    return parsed


def _column(values: list[Any], is_text: bool) -> pa.Array:
    """Objects, except the turns of a text, and values of mixed types, are kept as JSON text."""
    try:
        column = pa.array(values)
        if is_text or "struct" not in str(column.type):
            return column
    except (pa.ArrowException, OverflowError):
        pass
    texts = [value if isinstance(value, str | None) else json.dumps(value, ensure_ascii=False) for value in values]
    return pa.array(texts)
