"""For the formats that must see all of a file before they can read any of it."""

from ...errors import CollocError
from .. import limits
from ..inputs.decoding import read_text
from ..inputs.files import File


def whole_text(file: File, encoding: str | None) -> str:
    pieces, size = [], 0
    for piece in read_text(file, encoding):
        pieces.append(piece)
        if (size := size + len(piece)) > limits.LONGEST_RECORD:
            limit = f"{limits.LONGEST_RECORD:,} characters"
            raise CollocError(f"{file.label} is over the limit of {limit} for a transcript. Split it.")
    return "".join(pieces)
