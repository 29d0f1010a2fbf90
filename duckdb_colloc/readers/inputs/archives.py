"""The files in zip and tar archives, read where they lie."""

import io
import os
import stat
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import IO, Any, Self, cast

from ...errors import CollocError
from ...output.terminal import counted, hint
from .. import limits
from .decoding import DAMAGE, read_bytes, seekable, unreadable
from .files import File, is_clutter, printable

_IS_ENCRYPTED, _IS_UTF_8 = 0x1, 0x800


def is_archive(file: File) -> bool:
    return file.extension in (".zip", ".tar")


@dataclass
class _Allowance:
    """What an archive may still unpack to, with the archives inside it."""

    origin: str
    most_bytes: int
    size: int = 0
    members: int = 0

    def take(self, size: int, members: int) -> None:
        self.size, self.members = self.size + size, self.members + members
        if self.size > self.most_bytes or self.members > limits.MOST_MEMBERS:
            limit = f"{self.most_bytes:,} bytes or {limits.MOST_MEMBERS:,} files"
            raise CollocError(f"{self.origin} unpacks to over its limit of {limit}. Unpack it, and name the folder.")


def unpacked(file: File) -> Iterator[File]:
    """The file itself or, for an archive, those in it. Each can be read until the next is asked for."""
    if not is_archive(file):
        return iter([file])
    packed = os.path.getsize(file.path) if os.path.isfile(file.path) else limits.MOST_HELD_STREAM_BYTES
    most_bytes = max(limits.SMALL_ARCHIVE_BYTES, limits.LARGEST_EXPANSION * packed)
    return _members(file, "", 1, _Allowance(file.label, most_bytes))


def _members(archive: File, prefix: str, depth: int, allowance: _Allowance) -> Iterator[File]:
    if depth > limits.DEEPEST_ARCHIVE:
        raise CollocError(f"{archive.label} is over the limit of {limits.DEEPEST_ARCHIVE} nested archives. Unpack it.")
    links = 0
    try:
        for path, opener in (_zip_members if archive.extension == ".zip" else _tar_members)(archive, allowance):
            parts = [part for part in printable(path).replace("\\", "/").split("/") if part not in ("", ".", "..")]
            if any(map(is_clutter, parts)):
                continue
            name = "/".join(parts)
            member = File(f"{archive.label}/{name}", prefix + name, open_member=opener)
            if opener is None:
                links += 1
            elif is_archive(member):
                yield from _members(member, f"{member.name}/", depth + 1, allowance)
            else:
                yield member
    except DAMAGE as error:
        raise unreadable(archive, error) from error
    if links:
        hint(f"{archive.label}: passed over {counted(links, 'link')}.")


def _zip_members(archive: File, allowance: _Allowance) -> Iterator[tuple[str, Any]]:
    with seekable(archive) as stream, zipfile.ZipFile(stream) as content:
        entries = sorted(content.infolist(), key=lambda entry: entry.filename.split("/"))
        # zipfile never gives more than the size that an entry declares.
        allowance.take(sum(entry.file_size for entry in entries), len(entries))
        if any(entry.flag_bits & _IS_ENCRYPTED for entry in entries):
            raise CollocError(f"{archive.label} is encrypted. Unpack it with its password, and name the folder.")
        for entry in entries:
            if not entry.filename.endswith(("/", "\\")):
                is_link = stat.S_ISLNK(entry.external_attr >> 16)
                yield _zip_name(entry), None if is_link else partial(content.open, entry)


def _zip_name(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8, and does not set the flag that says so."""
    with suppress(UnicodeError):
        return entry.filename if entry.flag_bits & _IS_UTF_8 else entry.filename.encode("cp437").decode()
    return entry.filename


def _tar_members(archive: File, allowance: _Allowance) -> Iterator[tuple[str, Any]]:
    stream = _Chunks(read_bytes(archive), _Allowance(allowance.origin, allowance.most_bytes))
    with tarfile.open(fileobj=cast(IO[bytes], stream), mode="r|", tarinfo=_StrictHeader, encoding="utf-8") as content:
        for entry in content:
            allowance.take(max(entry.size, 0), 1)
            if not entry.isdir():
                yield entry.name, partial(content.extractfile, entry) if entry.isfile() else None
        # A checksum comes at the end, and a header of zeros may be damage.
        while rest := content.fileobj.read(1 << 16):
            if rest.strip(b"\0"):
                raise tarfile.ReadError("there is more after its end")


class _StrictHeader(tarfile.TarInfo):
    """tarfile would take a broken or missing header for the end of the archive."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise tarfile.ReadError(error) from error


class _Chunks(io.RawIOBase):
    """Bytes as a stream. They are counted here too, because tarfile holds a header whole, whatever its size."""

    def __init__(self, chunks: Iterable[bytes], allowance: _Allowance) -> None:
        self._chunks, self._allowance = iter(chunks), allowance

    def read(self, size: int = -1) -> bytes:
        """tarfile takes more than it asked for."""
        chunk = next(self._chunks, b"")
        self._allowance.take(len(chunk), 0)
        return chunk
