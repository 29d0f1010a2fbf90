"""Word's documents: the body, then text boxes, footnotes and endnotes.

python-docx would leave out tracked insertions, content controls and notes, so lxml reads the parts.
"""

import posixpath
from collections.abc import Iterator
from zipfile import ZipFile

from ...errors import CollocError
from ..inputs.files import File
from ..items import Item, Options, Registry
from ..markup.parsing import local_name, office_file, office_part, room_to_nest
from ..markup.word_styles import WordStyles
from ..markup.word_text import WordText
from ..prose.documents import read_extracted
from ..speech.turns import with_any_turns


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    with office_file(file) as (_, parts):
        main = _linked(parts, "", file).get("officeDocument", "word/document.xml")
        body = office_part(parts, main, file)
        links = _linked(parts, main, file)
        names = (links.get(kind, f"word/{kind}.xml") for kind in ("styles", "footnotes", "endnotes"))
        styles, *notes = (office_part(parts, name, file) if name in parts.namelist() else None for name in names)
    if local_name(str(body.tag)) != "document":
        raise CollocError(f"{file.label} is not a Word document. Give it its own extension.")
    if body.find(".//{*}altChunk") is not None:
        raise CollocError(f"{file.label} has text embedded in another format. Open it in Word, and save it again.")
    text = WordText(WordStyles(styles))
    with room_to_nest():
        for part in (body, *notes):
            if part is not None:
                text.read_part(part)
    pieces = with_any_turns(text.flow.pieces(), file.label, options)
    return read_extracted(file, pieces, options, documents)


def _linked(parts: ZipFile, source: str, file: File) -> dict[str, str]:
    """The parts that one part refers to, by their kinds. The source "" is the package."""
    folder, name = posixpath.split(source)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    if listing not in parts.namelist():
        return {}
    return {
        posixpath.basename(link.get("Type", "")): posixpath.normpath(
            posixpath.join(folder, link.get("Target", ""))
        ).lstrip("/")
        for link in office_part(parts, listing, file)
    }
