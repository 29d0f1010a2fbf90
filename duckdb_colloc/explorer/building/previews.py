"""What a file will be once it is read: its first lines, or the line that is not UTF-8."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ...errors import CollocError
from ...output.terminal import cut_to, without_hints
from ...readers.formats import format_of, table_rows
from ...readers.inputs.decoding import read_bytes, read_text, split_lines
from ...readers.inputs.encodings import ENCODINGS, likely_encoding
from ...readers.inputs.files import File
from ...readers.items import TURN, Batch, Chunk, Counts, Item, Mark, Open, Options, Piece, Unfinished
from ...readers.markup.includes import files_in, with_includes
from ...readers.prose.marks import pieces_of
from ...readers.reading import read_file
from ...store.unstored import Unstored
from ...text.identification import identify
from .uploads import MOST_BYTES

_LINES, _WIDTH = 3, 150
_MOST_TOKENS, _MOST_CHARACTERS, _MOST_ITEMS, _MOST_ODD_LINES = 500, 3000, 20, 200


class Preview(NamedTuple):
    # Each with the speaker whose turn it begins, if any.
    lines: tuple[tuple[str, str], ...] = ()
    speakers: tuple[str, ...] = ()
    language: str = ""
    problem: str = ""
    # Of the first rows of a table of metadata.
    cells: tuple[str, ...] = ()


class Misfit(NamedTuple):
    """The first line of a file that is not UTF-8, in which the first wrong byte is `at`."""

    number: int
    line: bytes
    at: int
    likely: str
    # The encodings that can read its lines.
    fitting: tuple[str, ...]

    def under(self, encoding: str, reach: int = 60) -> tuple[str, str, str]:
        """The text before that byte's character, the character, and the text after it."""
        text = self.line.decode(encoding := encoding or "utf-8", "replace")
        at = len(self.line[: self.at].decode(encoding, "ignore"))
        return text[max(at - reach, 0) : at], text[at : at + 1], text[at + 1 : at + reach]

    def word_under(self, encoding: str) -> str:
        before, sign, after = self.under(encoding, 10)
        return before.rpartition(" ")[2] + sign + after.partition(" ")[0]


@without_hints()
def preview_of(file: File, options: Options) -> Preview:
    """Of an archive that stayed packed, it is that of the first file."""
    lines, speakers = list[tuple[str, str]](), dict[str, None]()
    try:
        for member in islice(files_in(with_includes([file])[0]), 1):
            for item in islice(read_file(member, options, Unstored(options, False, False)), _MOST_ITEMS):
                pieces = list(_pieces_of(item))
                speakers |= dict.fromkeys(filter(None, map(_speaker_of, pieces)))
                lines += islice(_lines_of(pieces), _MOST_ITEMS)
                if len(lines) >= _LINES:
                    break
    except CollocError as error:
        return Preview(problem=str(error))
    [language] = identify([" ".join(text for _, text in lines).encode()])
    return Preview(tuple((who, cut_to(text, _WIDTH)) for who, text in lines[:_LINES]), tuple(speakers), language)


@without_hints()
def preview_of_table(file: File, options: Options) -> Preview:
    try:
        chunks = list(islice(table_rows(file, format_of(file, Options()), options.encoding, lambda _: True), 1))
    except CollocError as error:
        return Preview(problem=str(error))
    rows = [
        row
        for one in chunks
        for row in [one.table.column_names, *map(dict.values, one.table[:_MOST_ITEMS].to_pylist())]
    ]
    lines = tuple(("", cut_to(" · ".join(map(str, row)), _WIDTH)) for row in rows[:_LINES])
    return Preview(lines, cells=tuple(str(cell) for row in rows for cell in row))


def misfit_of(file: File) -> Misfit | None:
    """None for a file that is UTF-8, or that no encoding would make readable."""
    with suppress(CollocError):
        deque(read_text(file, None), 0)
        return None
    with suppress(CollocError):
        if b"\0" not in (opening := next(read_bytes(file), b"")):
            return _first_misfit(file)
        if (likely := likely_encoding(opening)).startswith("utf-16"):
            return Misfit(1, opening[:_WIDTH], 0, likely, ("utf-16-le", "utf-16-be"))
    return None


def _first_misfit(file: File) -> Misfit | None:
    # Latin-1 has a character for each byte, and so gives the bytes back.
    lines = enumerate(split_lines(read_text(file, "latin-1"), file.label, MOST_BYTES), 1)
    odd = ((number, text.encode("latin-1")) for number, text in lines if not text.isascii())
    earlier = deque[bytes](maxlen=_MOST_ODD_LINES)
    for number, line in odd:
        try:
            line.decode()
        except UnicodeDecodeError as error:
            sample = b"\n".join([*earlier, line, *(later for _, later in islice(odd, _MOST_ODD_LINES))])
            fitting = tuple(name for name in ENCODINGS if "utf" not in name and _can_read(name, sample))
            start = max(error.start - _MOST_CHARACTERS, 0)
            shown = line[start : error.start + _MOST_CHARACTERS]
            return Misfit(number, shown, error.start - start, likely_encoding(sample), fitting)
        earlier.append(line)
    return None


def _can_read(encoding: str, content: bytes) -> bool:
    try:
        content.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _pieces_of(item: Item) -> Iterator[Piece]:
    if isinstance(item, Chunk):
        yield from pieces_of(item)
    elif isinstance(item, Counts):
        yield from (" ".join(map(str, row.values())) + "\n" for row in item.rows[:_LINES].to_pylist())
    else:
        yield from _tokens_of(item.finish() if isinstance(item, Unfinished) else item)


def _tokens_of(batch: Batch) -> Iterator[Piece]:
    """A sentence to a line, and after the first tokens only the marks."""
    marks = deque[tuple[int, int, Mark]](batch.marks)
    for place, index in enumerate(batch.indices[:_MOST_TOKENS].tolist()):
        while marks and marks[0][0] <= place:
            yield marks.popleft()[2]
        yield ("\n" if batch.opens_sentence[place] else " ") + batch.spellings[index].as_py()
    yield from (mark for *_, mark in marks)


def _speaker_of(piece: Piece) -> str:
    return piece.attributes.get("speaker", "") if isinstance(piece, Open) else ""


def _lines_of(pieces: list[Piece]) -> Iterator[tuple[str, str]]:
    speaker = text = ""
    for piece in [*pieces, Open(TURN)]:
        if isinstance(piece, str):
            text += piece[:_MOST_CHARACTERS]
        elif piece.kind == TURN:
            for line in re.findall(r"\S.*", text):
                yield speaker, " ".join(line.split())
                speaker = ""
            speaker, text = _speaker_of(piece), ""
