"""An EPUB book: its chapters in reading order, each as a web page.

fast-ebook loses a chapter with a space in its name, and EbookLib is under the AGPL, so lxml reads the package.
"""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from ...errors import CollocError
from ..inputs.decoding import unreadable
from ..inputs.files import File
from ..items import Item, Options, Piece, Registry
from ..markup.parsing import PARAGRAPH, Element, as_field, office_file, office_part, require_within_limits
from ..pages.shown import page_markup, shown
from ..prose.documents import read_extracted

_ENCRYPTION = "META-INF/encryption.xml"
# The book's date is that of an edition, and often of the file, so it is not the text's `date`.
_FIELDS = {"title": "title", "author": "creator", "language": "language", "published": "date"}
# The table of contents, and the numbers of the printed pages.
_NO_TEXT = r'nav, [epub\:type~="pagebreak"], [role~="doc-pagebreak"]'


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    pieces: list[Piece] = []
    size = tags = 0
    with office_file(file) as (_, parts):
        names = set(parts.namelist())
        roots = office_part(parts, "META-INF/container.xml", file).iter("{*}rootfile")
        path = next((root.get("full-path", "") for root in roots), "content.opf")
        package = office_part(parts, path, file)
        ciphers = office_part(parts, _ENCRYPTION, file).iter("{*}CipherReference") if _ENCRYPTION in names else ()
        locked = {unquote(cipher.get("URI", "")) for cipher in ciphers}
        for name in _chapters(package, posixpath.dirname(path)):
            if name in locked:
                raise CollocError(f"{file.label} is encrypted. Get a copy without DRM.")
            if name not in names:
                raise unreadable(file, ValueError(f"it lacks its part {name}"))
            require_within_limits(file, size := size + parts.getinfo(name).file_size, 0)
            require_within_limits(file, 0, tags := tags + (content := parts.read(name)).count(b"<"))
            page = replace(file, path=f"{file.label}/{name}")
            _, flow = shown(page_markup(content, page, None, is_xhtml=True), page, is_article=False, left_out=_NO_TEXT)
            pieces += (*flow.pieces(), PARAGRAPH)
    metadata = {key: as_field(package.findtext(f"{{*}}metadata//{{*}}{name}", "")) for key, name in _FIELDS.items()}
    return read_extracted(file, pieces, options, documents, metadata=metadata)


def _chapters(package: Element, folder: str) -> Iterator[str]:
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    for name in dict.fromkeys(entry.get("idref", "") for entry in package.iterfind("{*}spine/{*}itemref")):
        if name not in items:
            yield name
        elif "html" in items[name].get("media-type", "html"):
            yield posixpath.normpath(posixpath.join(folder, unquote(items[name].get("href", ""))))
