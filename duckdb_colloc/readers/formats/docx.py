"""Word's documents, as they read with all changes accepted: the body, then text boxes, footnotes and endnotes.

python-docx would leave out tracked insertions, content controls and notes, so lxml reads the parts.
"""

import posixpath
from collections.abc import Iterator

from ...errors import CollocError
from ..inputs.files import File
from ..items import Item, Options, Registry
from ..markup.parsing import PARAGRAPH, Element, gap_before_raised, local_name, office_file, office_part, one_line
from ..prose.chunks import in_pieces
from ..prose.documents import read_extracted

_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": " "}
# Deleted, moved away, a second copy for older programs, a reading aid, and a paragraph's settings.
_UNREAD = {"del", "moveFrom", "Fallback", "rt", "pPr"}


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    with office_file(file) as (_, parts):
        links = office_part(parts, "_rels/.rels", file)
        targets = (link.get("Target", "") for link in links if link.get("Type", "").endswith("/officeDocument"))
        main = next(targets, "word/document.xml").lstrip("/")
        notes = [posixpath.join(posixpath.dirname(main), name) for name in ("footnotes.xml", "endnotes.xml")]
        roots = [office_part(parts, name, file) for name in (main, *filter(parts.namelist().__contains__, notes))]
    if local_name(str(roots[0].tag)) != "document":
        raise CollocError(f"{file.label} is not a Word document. Give it its own extension.")
    if roots[0].find(".//{*}altChunk") is not None:
        raise CollocError(f"{file.label} has text embedded in another format. Open it in Word, and save it again.")
    pieces: list[str] = []
    for root in roots:
        waiting = [root]
        for element in waiting:
            _gather(element, pieces, waiting)
    return read_extracted(file, in_pieces("".join(pieces)), options, documents)


def _gather(element: Element, pieces: list[str], boxes: list[Element]) -> None:
    for child in element:
        name = local_name(str(child.tag))
        if name == "t":
            text = one_line(child.text)
            pieces.append(gap_before_raised(text) + text if _opens_raised(element) else text)
        elif name in _CHARACTERS:
            pieces.append(_CHARACTERS[name])
        elif name == "txbxContent":
            boxes.append(child)
        elif name not in _UNREAD and not (name == "r" and _is_hidden(child)):
            _gather(child, pieces, boxes)
            if name == "p" and child.find("{*}pPr/{*}rPr/{*}del") is None:
                pieces.append(PARAGRAPH)


def _opens_raised(run: Element) -> bool:
    """Word may cut a number into several runs."""
    return _is_raised(run) and not _is_raised(run.getprevious())


def _is_raised(run: Element | None) -> bool:
    setting = None if run is None else run.find("{*}rPr/{*}vertAlign")
    return setting is not None and "superscript" in setting.values()


def _is_hidden(run: Element) -> bool:
    setting = run.find("{*}rPr/{*}vanish")
    return setting is not None and not {"0", "false", "off"} & set(setting.values())
