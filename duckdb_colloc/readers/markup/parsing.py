"""What the formats with markup share: their text within the limits, XML's parser, and Office's zip files."""

import re
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from lxml import etree

from ...errors import CollocError
from .. import limits
from ..inputs.decoding import DAMAGE, read_text, seekable, unreadable
from ..inputs.files import File

Element = etree._Element

PARAGRAPH = "\n\n"
_SPACES = re.compile(r"\s+")
# Office wraps a file with a password in its older container.
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class _NothingOutside(etree.Resolver):
    """With collect_ids off, which forgives a repeated xml:id, libxml2 asks for the DTD whatever load_dtd says."""

    def resolve(self, url: Any, public_id: Any, context: Any, /) -> Any:
        return self.resolve_string("", context)


def one_line(text: str | None) -> str:
    return _SPACES.sub(" ", text) if text else ""


def gap_before_raised(text: str) -> str:
    """A raised number is a note's mark or a power, and no part of the word before it. Raised letters are: 1st."""
    return " " * text[:1].isdecimal()


def as_field(text: str) -> str:
    return unicodedata.normalize("NFC", one_line(text).strip())


def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def read_markup(file: File, encoding: str | None, declaration: re.Pattern[bytes]) -> str:
    pieces, size, tags = [], 0, 0
    for piece in read_text(file, encoding, declaration):
        pieces.append(piece)
        size, tags = size + len(piece), tags + piece.count("<")
        _require_within_limits(file, size, tags)
    return "".join(pieces)


def parse_xml(content: bytes, file: File, encoding: str | None = None) -> Element:
    """Nothing outside `content` is read: no DTD, no entity and no XInclude."""
    _require_within_limits(file, 0, content.count(b"<"))
    parser = etree.XMLParser(
        encoding=encoding,
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        collect_ids=False,
        remove_comments=True,
        remove_pis=True,
    )
    parser.resolvers.add(_NothingOutside())
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        cause = one_line(error.msg)[:200]
        if "Entity" in cause:
            cause += "; entities outside the file are never read"
        remedy = "Mend it, or give --format text." if encoding else "Save it again."
        raise CollocError(f"{file.label} cannot be read as XML ({cause}). {remedy}") from error


@contextmanager
def office_file(file: File) -> Iterator[tuple[IO[bytes], zipfile.ZipFile]]:
    try:
        with seekable(file) as stream:
            if stream.read(len(_OLD_OFFICE)) == _OLD_OFFICE:
                raise CollocError(f"{file.label} is encrypted, or in an old format. Save it again, with no password.")
            with zipfile.ZipFile(stream) as parts:
                yield stream, parts
    except DAMAGE as error:
        raise unreadable(file, error) from error


def office_part(parts: zipfile.ZipFile, name: str, file: File) -> Element:
    if name not in parts.namelist():
        raise unreadable(file, ValueError(f"it lacks its part {name}"))
    _require_within_limits(file, parts.getinfo(name).file_size, 0)
    with parts.open(name) as part:
        return parse_xml(part.read(limits.LONGEST_MARKUP), file)


def _require_within_limits(file: File, size: int, tags: int) -> None:
    if size > limits.LONGEST_MARKUP or tags > limits.MOST_TAGS:
        limit = f"{limits.LONGEST_MARKUP:,} characters or {limits.MOST_TAGS:,} tags"
        raise CollocError(f"{file.label} is over the limit of {limit} for a document with markup. Split it.")
