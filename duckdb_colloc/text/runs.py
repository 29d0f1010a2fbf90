"""Finds the runs of text between white space, working on UTF-8 bytes.

Every token of a corpus passes through here. Arrow's splitter with its dictionary encoding takes a quarter longer.
"""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ..arrays import PADDING, Numbers, eight_bytes
from .coded import SPACES, Coded
from .joints import JOINT

_SPACES = [character.encode() for character in SPACES]
_IS_ASCII_SPACE = np.isin(np.arange(256), [space[0] for space in _SPACES if len(space) == 1])
_BROKEN_WORD = re.compile(rb"\xc2\xad[ \t]*\n[ \t]*")


@dataclass
class Runs:
    """Run i is spellings[indices[i]]."""

    spellings: pa.Array
    indices: Numbers
    # Where each line, and each text, starts among the runs. Both end with the number of runs.
    line_starts: Numbers
    text_starts: Numbers
    # The runs that only a JOINT parts from the one before.
    attached: Numbers


def rejoined(text: bytes) -> bytes:
    """Running text without the line breaks that soft hyphens allowed. The hyphens stay."""

    def joined(found: re.Match[bytes]) -> bytes:
        goes_on = text[found.end() : found.end() + 4].decode(errors="ignore")[:1].isalpha()
        return "\xad".encode() if goes_on else found[0]

    return text if text.isascii() else _BROKEN_WORD.sub(joined, text)


def find_runs(texts: list[bytes]) -> Runs:
    data = np.frombuffer(bytearray(b"\n").join([*texts, bytes([PADDING]) * 8]), dtype=np.uint8)
    if not all(map(bytes.isascii, texts)):
        _blank_wide_spaces(data)
    ends = np.flatnonzero(data <= ord(" "))
    gaps = data.take(ends)
    if not (is_space := _IS_ASCII_SPACE.take(gaps)).all():
        ends, gaps = ends[is_space], gaps[is_space]
    starts = np.concatenate([[0], ends[:-1] + 1])
    lengths = ends - starts
    line_ends = np.flatnonzero(gaps == ord("\n")) + 1
    attached = np.flatnonzero(gaps[:-1] == ord(JOINT)) + 1
    if not (is_run := lengths > 0).all():
        starts, lengths, line_ends = starts[is_run], lengths[is_run], np.cumsum(is_run)[line_ends - 1]
        attached = np.cumsum(is_run)[attached[is_run[attached] & is_run[attached - 1]] - 1]
    text_starts = np.searchsorted(starts, np.cumsum([0, *map(len, texts)]) + np.arange(len(texts) + 1))
    return Runs(*Coded.from_bytes(data, starts, lengths), np.concatenate([[0], line_ends]), text_starts, attached)


def _blank_wide_spaces(data: Numbers) -> None:
    leads = np.flatnonzero((data == 0xC2) | (data - np.uint8(0xE1) < 3))
    for width in (2, 3):
        spaces = b"".join(space.ljust(8, bytes([PADDING])) for space in _SPACES if len(space) == width)
        found = leads[np.isin(eight_bytes(data, leads, np.array(width)), np.frombuffer(spaces, dtype="<u8"))]
        data[found[:, None] + np.arange(width)] = ord(" ")
