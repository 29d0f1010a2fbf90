"""Cuts a document's text into chunks of bounded size, never inside a token."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
import regex

from ..items import Chunk, Content, Mark, Piece
from ..limits import LONGEST_TOKEN, long_token

# The longer a chunk, the fewer times each word is listed for the vocabulary, and the more memory a worker needs.
CHUNK_BYTES = 6_000_000
_LEAD_CHARACTERS = 200
_ENDING_BYTES = 1000
# These match reversed text.
_AT_SPACE = re.compile(r"\s(?=\S)")
# What follows a point, or a line of Chinese, may change how that is cut.
_BETWEEN_WORDS = re.compile(r"\s(?=[^\s\xad.\u2014-\u9fff\uff00-\uffef])|[\u3041-\u9fff](?=[。，、])")
_AT_SPACE_OR_HAN = re.compile(r"\s(?=[^\s\xad])|[\u4e00-\u9fff](?=[\u4e00-\u9fff])")
_VISIBLE = regex.compile(r"[^\s\pZ\p{Cc}\p{Cf}\u034f]")


def chunks(pieces: Iterable[Piece], doc_id: int, content: Content, origin: str, line: int = 1) -> Iterator[Chunk]:
    """Invisible characters are kept with a token beside them, so they make no chunk by themselves."""
    remaining = _cut(pieces, doc_id, content, origin, line)
    held = next(remaining)
    for chunk in remaining:
        if len(held.text) > 2 * CHUNK_BYTES + LONGEST_TOKEN or (_has_token(held) and _has_token(chunk)):
            yield held
            held = chunk
        else:
            held.marks = [*held.marks, *((len(held.text) + offset, mark) for offset, mark in chunk.marks)]
            held.text += chunk.text
    yield held


def _has_token(chunk: Chunk) -> bool:
    return bool(_VISIBLE.search(_ending(chunk.text)) or _VISIBLE.search(chunk.text.decode()))


def _cut(pieces: Iterable[Piece], doc_id: int, content: Content, origin: str, line: int) -> Iterator[Chunk]:
    # Encoded piece by piece: one emoji would make a long Python string four times as large, and as slow.
    pending: list[bytes] = []
    marks: list[tuple[int, Mark]] = []
    size, lead = 0, b""
    for piece in pieces:
        if not isinstance(piece, str):
            marks.append((size, piece))
            continue
        pending.append(piece.encode())
        size += len(pending[-1])
        if size < CHUNK_BYTES:
            continue
        data = b"".join(pending)
        cut = _last_cut(data, content)
        rest = data[cut:].decode()
        next_line = line + int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
        if len(rest.strip()) > LONGEST_TOKEN:
            raise long_token(origin, next_line - rest.count("\n", len(rest.rstrip())))
        if cut:
            yield Chunk(doc_id, data[:cut], content, origin, line, lead, [one for one in marks if one[0] < cut])
            lead = _ending(lead + data[max(cut - _ENDING_BYTES, 0) : cut])[-_LEAD_CHARACTERS:].encode()
        # Of a long run of white space, only a blank line matters.
        spaces = rest[: len(rest) - len(rest.lstrip())]
        rest = (" " if spaces else "") + "\n" * min(spaces.count("\n"), 2) + rest.lstrip()
        line = next_line - rest.count("\n")
        pending = [rest.encode()]
        size = len(pending[0])
        marks = [(max(offset - len(data) + size, 0), mark) for offset, mark in marks if offset >= cut]
    yield Chunk(doc_id, b"".join(pending), content, origin, line, lead, marks)


def as_read(text: str) -> str:
    """A string as `read_text` would give it."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")


def fit_in_a_batch(texts: list[str]) -> bool:
    return sum(map(len, texts)) < CHUNK_BYTES


def in_pieces(text: str) -> Iterator[str]:
    text = as_read(text)
    step = CHUNK_BYTES // 8 + 1
    return (text[start : start + step] for start in range(0, len(text), step))


def _last_cut(data: bytes, content: Content) -> int:
    best, other = (_BETWEEN_WORDS, _AT_SPACE_OR_HAN) if content is Content.RUNNING_TEXT else (_AT_SPACE, _AT_SPACE)
    found = best.search(_ending(data)[::-1]) or other.search(data.decode()[::-1])
    return len(data) - len(found.string[: found.end()].encode()) if found else 0


def _ending(data: bytes) -> str:
    """It may start inside a character, which is then left out."""
    return data[-_ENDING_BYTES:].decode(errors="ignore")
