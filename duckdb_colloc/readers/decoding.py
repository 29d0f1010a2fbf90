"""A file's bytes as text, in pieces, with every line ending as \\n."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from typing import Any

import pyarrow as pa
import webencodings

from ..errors import CollocError
from . import limits
from .files import File, require_not_held
from .items import bad_line

_READ_BYTES = 1 << 16
_OPENERS: dict[str, Callable[[str], Any]] = {
    "": lambda path: open(path, "rb"),  # noqa: SIM115
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda path: pa.input_stream(path, compression="zstd"),
}


def read_bytes(file: File) -> Iterator[bytes]:
    try:
        if file.path != "-":
            require_not_held(file)
        with nullcontext(sys.stdin.buffer) if file.path == "-" else _OPENERS[file.compression](file.path) as stream:
            while chunk := stream.read(_READ_BYTES):
                yield chunk
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise CollocError(f"{file.label} cannot be read ({cause}). Mend it, or leave it out.") from error


def read_text(file: File, encoding: str | None) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line = 1
    try:
        pieces, _ = webencodings.iter_decode(read_bytes(file), _named(encoding or "utf-8"), errors="strict")
        for place, piece in enumerate(pieces):
            if "\0" in piece:
                raise _binary(file)
            # Files that were joined with `cat` have byte-order marks inside.
            text = newlines.decode(piece.replace("\ufeff", ""))
            if file.check_opening and not place:
                file.check_opening(text)
            line += text.count("\n")
            yield text
    except UnicodeDecodeError as error:
        if b"\0" in error.object and error.encoding == "utf-8":
            raise _binary(file) from error
        line += len((error.object[: error.start] + b".").splitlines()) - 1
        raise CollocError(
            f"{file.label} is not {encoding or error.encoding.upper()} (byte 0x{error.object[error.start]:02X} on "
            f"line {line}). Name its encoding, for example --encoding windows-1252."
        ) from error
    except UnicodeError as error:
        raise CollocError(f"{file.label} is not {encoding} ({error}). Name another --encoding.") from error
    yield newlines.decode("", final=True)


def read_small_text(path: str | os.PathLike[str]) -> str:
    """The whole of a stop list or a query file."""
    file = File(os.fspath(path), "")
    pieces, size = [], 0
    for piece in read_text(file, None):
        pieces.append(piece)
        if (size := size + len(piece)) > limits.LONGEST_SMALL_FILE:
            limit = f"{limits.LONGEST_SMALL_FILE:,} characters"
            raise CollocError(f"{file.label} is over the limit of {limit} for a list or a query. Is it the right file?")
    return "".join(pieces)


def split_lines(pieces: Iterable[str], origin: str, longest: int | None = None) -> Iterator[str]:
    longest = longest or limits.LONGEST_RECORD
    unfinished: list[str] = []
    number, length = 1, 0
    for piece in pieces:
        *whole, rest = piece.split("\n")
        if whole:
            whole[0] = "".join([*unfinished, whole[0]])
            if len(whole[0]) > longest:
                raise long_line(origin, number, longest)
            yield from whole
            unfinished, length, number = [], 0, number + len(whole)
        unfinished.append(rest)
        length += len(rest)
        if length > longest:
            raise long_line(origin, number, longest)
    if length:
        yield "".join(unfinished)


def long_line(origin: str, line: int, longest: int) -> CollocError:
    return bad_line(origin, line, f"the line is over the limit of {longest:,} characters. Check --format.")


def _named(encoding: str) -> webencodings.Encoding:
    try:
        "a".encode(encoding)
    except (LookupError, UnicodeError) as error:
        raise CollocError(f"There is no encoding {encoding!r}. Give --encoding a name like windows-1252.") from error
    return webencodings.Encoding(encoding, codecs.lookup(encoding))


def _binary(file: File) -> CollocError:
    return CollocError(
        f"{file.label} is binary, not text (it has NUL bytes). Unpack it, leave it out or, if it is UTF-16 without a "
        "byte-order mark, give --encoding utf-16-le."
    )
