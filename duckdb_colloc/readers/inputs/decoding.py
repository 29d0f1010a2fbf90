"""A file's bytes as text, in pieces, with every line ending as \\n."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import struct
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import IO, Any

import pyarrow as pa
import webencodings

from ...errors import CollocError
from .. import limits
from ..items import bad_line
from .encodings import likely_encoding
from .files import File, require_not_held

_READ_BYTES = 1 << 16
_UNPACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    "": nullcontext,
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda stream: pa.CompressedInputStream(stream, "zstd"),
}
# What the standard library raises for a broken file or archive.
DAMAGE = (
    *(OSError, EOFError, ValueError, OverflowError, RuntimeError, struct.error),
    *(lzma.LZMAError, zlib.error, zipfile.BadZipFile, tarfile.TarError),
)


def read_bytes(file: File) -> Iterator[bytes]:
    try:
        with _opened(file) as packed, _UNPACKERS[file.compression](packed) as stream:
            while chunk := stream.read(_READ_BYTES):
                yield chunk
    except DAMAGE as error:
        raise unreadable(file, error) from error


def seekable(file: File) -> AbstractContextManager[IO[bytes]]:
    """For a format that is read from its end. A stream has to be held whole."""
    if file.is_on_disk and not file.compression and os.path.isfile(file.path):
        return _opened(file)
    content = io.BytesIO()
    for chunk in read_bytes(file):
        content.write(chunk)
        if content.tell() > limits.MOST_HELD_STREAM_BYTES:
            raise CollocError(
                f"{file.label} is over the limit of {limits.MOST_HELD_STREAM_BYTES:,} bytes for such a file where it "
                "is piped, compressed again or in an archive. Give the plain file."
            )
    content.seek(0)
    return content


def unreadable(file: File, error: Exception) -> CollocError:
    cause = " ".join(str(getattr(error, "strerror", None) or error).split())[:200].rstrip(".")
    return CollocError(f"{file.label} cannot be read ({cause}). Mend it, or leave it out.")


def _opened(file: File) -> AbstractContextManager[IO[bytes]]:
    if file.open_member:
        return file.open_member()
    if file.path == "-":
        return nullcontext(sys.stdin.buffer)
    require_not_held(file)
    return open(file.path, "rb")


def read_text(file: File, encoding: str | None) -> Iterator[str]:
    return decoded(read_bytes(file), file, encoding)


def decoded(chunks: Iterable[bytes], file: File, encoding: str | None) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line = 1
    try:
        pieces, _ = webencodings.iter_decode(chunks, _named(encoding or "utf-8"), errors="strict")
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
        likely = likely_encoding(error.object)
        remedy = (
            "Name another --encoding, such as utf-8." if encoding and error.encoding != "utf-8" else "Mend that line."
        )
        remedy = f"Save it as UTF-8, or {_on_its_own(file, likely)}" if likely else remedy
        raise CollocError(
            f"{file.label} is not {encoding or error.encoding.upper()} (byte 0x{error.object[error.start]:02X} on "
            f"line {line}). {remedy}"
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


def _on_its_own(file: File, example: str) -> str:
    """An encoding applies to every file of an ingest, and would garble those that are UTF-8."""
    first = "unpack it and " if file.open_member else ""
    return f"{first}ingest this one file on its own with its encoding, for example --encoding {example}."


def _binary(file: File) -> CollocError:
    return CollocError(
        f"{file.label} is binary, not text (it has NUL bytes). Leave it out, check --format or, if it is UTF-16 "
        f"without a byte-order mark, {_on_its_own(file, 'utf-16-le')}"
    )
