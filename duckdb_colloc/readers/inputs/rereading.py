"""A file's text for a reader that must look through it first. A pipe, or a file in an archive, comes only once."""

import os
import tempfile
from collections.abc import Iterator

from ...errors import CollocError
from .decoding import read_text
from .files import File

_HELD_BYTES = 16_000_000
_PIECE = 1 << 16


class Rereadable:
    def __init__(self, file: File, encoding: str | None) -> None:
        self._file, self._encoding = file, encoding
        self._stream = None if file.is_on_disk and os.path.isfile(file.path) else read_text(file, encoding)
        self._kept = tempfile.SpooledTemporaryFile(_HELD_BYTES, "w+", encoding="utf-8", newline="")  # noqa: SIM115
        self._keeps = True

    def pieces(self) -> Iterator[str]:
        """From the start. The iterator of an earlier call must not be used again."""
        if self._stream is None:
            yield from read_text(self._file, self._encoding)
            return
        try:
            self._kept.seek(0)
            yield from iter(lambda: self._kept.read(_PIECE), "")
            for piece in self._stream:
                if self._keeps:
                    self._kept.write(piece)
                yield piece
        except OSError as error:
            problem = f"{self._file.label} cannot be kept in {tempfile.gettempdir()} ({error.strerror})"
            raise CollocError(f"{problem}. Make room there, or give the plain file.") from error

    def stop_keeping(self) -> None:
        """The present reading is the last."""
        self._keeps = False

    def close(self) -> None:
        self._kept.close()
