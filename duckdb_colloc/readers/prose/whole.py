"""For the formats that must see all of a file before they can read any of it."""

from collections.abc import Iterable

from ...errors import CollocError
from .. import limits


def whole_text(pieces: Iterable[str], origin: str) -> str:
    held, size = [], 0
    for piece in pieces:
        held.append(piece)
        if (size := size + len(piece)) > limits.LONGEST_RECORD:
            limit = f"{limits.LONGEST_RECORD:,} characters"
            raise CollocError(
                f"{origin} is over the limit of {limit} for a transcript. Split it, or give --format text."
            )
    return "".join(held)
