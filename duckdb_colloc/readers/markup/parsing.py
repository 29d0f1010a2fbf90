"""What the formats with markup share: their text within the limits, XML's parser, and Office's zip files."""

import re
import sys
import threading
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from html.entities import html5
from typing import IO, Any

import webencodings
from lxml import etree

from ...errors import CollocError
from .. import limits
from ..inputs.decoding import DAMAGE, decoded, read_bytes, seekable, unreadable
from ..inputs.files import File
from ..items import bad_line

Element = etree._Element

PARAGRAPH = "\n\n"
_SPACES = re.compile(r"\s+")
_XML_DECLARATION = re.compile(rb"""\s*<\?xml\s[^<>]*?encoding\s*=\s*["']([\w:.-]+)""")
_ENTITY = re.compile(r"&(\w+);|<!\[CDATA\[.*?(?:\]\]>|\Z)", re.DOTALL)
# Office wraps a file with a password in its older container.
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_CALLS_PER_LEVEL = 12
_RECURSION_LIMIT = threading.RLock()


class _NothingOutside(etree.Resolver):
    """With collect_ids off, which forgives a repeated xml:id, libxml2 asks for the DTD whatever load_dtd says."""

    def resolve(self, url: Any, public_id: Any, context: Any, /) -> Any:
        return self.resolve_string("", context)


def one_line(text: str | None) -> str:
    return _SPACES.sub(" ", text) if text else ""


def as_field(text: str) -> str:
    return unicodedata.normalize("NFC", one_line(text).strip())


def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def markup_bytes(file: File) -> bytes:
    chunks, size, tags = [], 0, 0
    for chunk in read_bytes(file):
        chunks.append(chunk)
        size, tags = size + len(chunk), tags + chunk.count(b"<")
        # UTF-8 takes up to four bytes for a character.
        require_within_limits(file, size // 4, tags)
    return b"".join(chunks)


def xml_encoding(content: bytes) -> str | None:
    """A byte-order mark goes before it."""
    found = _XML_DECLARATION.match(content)
    known = found and webencodings.lookup(found[1].decode())
    return str(known.name) if known else None


def markup_text(content: bytes, file: File, given: str | None, declared: str | None, codec: str | None = None) -> str:
    """A declared name means what it does to a browser: Latin-1 is Windows-1252, and Shift_JIS has Microsoft's signs."""
    if given or not declared or declared.lower().startswith(("utf", "replacement", "x-user")):
        text = "".join(decoded([content], file, given))
    else:
        known = webencodings.lookup(declared)
        text = content.decode(codec or (known.codec_info.name if known else declared), "replace")
        if (wrong := text.find("\ufffd")) >= 0 or (wrong := text.find("\0")) >= 0:
            problem = f"this is not {declared}, which the file declares. Give its real --encoding."
            raise bad_line(file.label, text.count("\n", 0, wrong) + 1, problem)
        text = "".join(decoded([text.encode()], file, None))
    require_within_limits(file, len(text), 0)
    return text


def read_xml(file: File, encoding: str | None = None) -> Element:
    content = markup_bytes(file)
    return parse_xml_text(markup_text(content, file, encoding, xml_encoding(content)), file)


def parse_xml_text(text: str, file: File) -> Element:
    """Older files take names such as &eacute; from a DTD, which is not read."""
    declared = {"amp", "lt", "gt", "quot", "apos", *re.findall(r"<!ENTITY\s+(\w+)", text)}

    def spelled(entity: re.Match[str]) -> str:
        characters = "" if not entity[1] or entity[1] in declared else html5.get(f"{entity[1]};", "")
        return "".join(f"&#{ord(character)};" for character in characters) or entity[0]

    return parse_xml(_ENTITY.sub(spelled, text).lstrip().encode(), file, "utf-8")


def parse_xml(content: bytes, file: File, encoding: str | None = None) -> Element:
    """Nothing outside `content` is read: no DTD, no entity and no XInclude."""
    require_within_limits(file, 0, content.count(b"<"))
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
        if "Excessive depth" in cause:
            raise too_deep(file) from error
        if "XML_PARSE_HUGE" in cause:
            limit = "10 MB for text without a tag, or for what an entity stands for"
            raise CollocError(f"{file.label} is over the limit of {limit}. Mark its paragraphs.") from error
        if "Entity" in cause:
            cause += "; entities outside the file are never read"
        remedy = "Mend it, or give --format text." if encoding else "Save it again."
        raise CollocError(f"{file.label} cannot be read as XML ({cause}). {remedy}") from error


def too_deep(file: File) -> CollocError:
    return CollocError(
        f"{file.label} is over the limit of {limits.DEEPEST_XML} elements within each other. Close some."
    )


@contextmanager
def room_to_nest() -> Iterator[None]:
    """For a reader that calls itself for each element, however deep its own caller is."""
    with _RECURSION_LIMIT:
        usual = sys.getrecursionlimit()
        sys.setrecursionlimit(usual + _CALLS_PER_LEVEL * limits.DEEPEST_XML)
        try:
            yield
        finally:
            sys.setrecursionlimit(usual)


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
    require_within_limits(file, parts.getinfo(name).file_size, 0)
    with parts.open(name) as part:
        return parse_xml(part.read(limits.LONGEST_MARKUP), file)


def require_within_limits(file: File, size: int, tags: int) -> None:
    if size > limits.LONGEST_MARKUP or tags > limits.MOST_TAGS:
        limit = f"{limits.LONGEST_MARKUP:,} characters or {limits.MOST_TAGS:,} tags"
        raise CollocError(f"{file.label} is over the limit of {limit} for a document with markup. Split it.")
