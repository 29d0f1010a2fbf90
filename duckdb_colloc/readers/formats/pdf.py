"""The text layer of a PDF. It has lines and not paragraphs, so those are found from the space between the lines."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from typing import Any, NamedTuple

from ...errors import CollocError
from ...output.terminal import counted, hint
from .. import limits
from ..inputs.decoding import seekable, unreadable
from ..inputs.files import File
from ..items import Item, MissingExtra, Options, Registry
from ..prose.chunks import in_pieces
from ..prose.documents import read_extracted

# PDFium must not be entered by two threads at once.
_PDFIUM = threading.Lock()
# PDFium puts one of these in place of a hyphen and the line break after it.
_LINE = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")
_HYPHEN_MARKS = str.maketrans("\x02\ufffe", "--", "\0")
_BROKEN_WORD = re.compile(r"\b([^\W_]++)[-\u2010\xad]\n(?=([^\W_]+))")
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page )?(\d{1,5})(?: (?:of|/) \d+)?[-–— ]*")
# A step down the page of so many usual steps starts a paragraph. So does a change of type size by this factor.
_PARAGRAPH_STEP, _OTHER_SIZE = 1.3, 1.15


class _Line(NamedTuple):
    text: str
    baseline: float
    size: float


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    pages = _pages(file)
    if not any(pages):
        raise CollocError(f"{file.label} has no text, and is probably a scan. Run OCR on it first, as with ocrmypdf.")
    if blank := sum(not lines for lines in pages):
        hint(f"{file.label} has no text on {counted(blank, 'page')} of {len(pages):,}. A scanned page needs OCR.")
    text = _unbroken("".join(_paragraphs(_without_page_numbers(pages))))
    return read_extracted(file, in_pieces(text), options, documents)


def _pages(file: File) -> list[list[_Line]]:
    try:
        import pypdfium2 as pdfium
    except ImportError as error:
        raise MissingExtra(f'{file.label} needs PDFium. Run `pip install "duckdb-colloc[documents]"`.') from error
    pages, size = [], 0
    try:
        with seekable(file) as stream, _PDFIUM, closing(pdfium.PdfDocument(stream)) as document:
            for page in document:
                with closing(page), closing(page.get_textpage()) as layer:
                    size += layer.count_chars()
                    if size > limits.LONGEST_RECORD or len(document) > limits.MOST_PAGES:
                        limit = f"{limits.LONGEST_RECORD:,} characters or {limits.MOST_PAGES:,} pages"
                        raise CollocError(f"{file.label} is over the limit of {limit} for a PDF. Split it.")
                    pages.append(list(_lines(layer)))
    except (pdfium.PdfiumError, OSError) as error:
        if getattr(error, "err_code", None) in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise CollocError(f"{file.label} is encrypted. Save a copy with no password.") from error
        raise unreadable(file, error) from error
    return pages


def _lines(layer: Any) -> Iterator[_Line]:
    from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex

    text, start, offset = layer.get_text_range(), 0, 0
    for line in _LINE.finditer(text):
        if words := line[0].translate(_HYPHEN_MARKS).strip():
            # PDFium counts in UTF-16. A line's middle is less likely than its ends to be a bullet or a note's mark.
            middle = line.start() + len(line[0]) // 2
            while middle > line.start() and text[middle].isspace():
                middle -= 1
            start, offset = middle, offset + len(text[start:middle].encode("utf-16-le")) // 2
            _, bottom, _, top = layer.get_charbox(max(FPDFText_GetCharIndexFromTextIndex(layer, offset), 0), loose=True)
            yield _Line(words, bottom, top - bottom)


def _without_page_numbers(pages: list[list[_Line]]) -> list[_Line]:
    """A number alone at a page's edge is the page's if it is its place, or runs on from another page's."""
    offsets = {
        (place, edge % len(lines)): int(found[1]) - place
        for place, lines in enumerate(pages, 1)
        for edge in (0, -1)
        if len(lines) > 1 and (found := _PAGE_NUMBER.fullmatch(lines[edge].text))
    }
    uses = Counter(offsets.values())
    numbers = {where for where, offset in offsets.items() if not offset or uses[offset] > 1}
    return [line for place, page in enumerate(pages, 1) for row, line in enumerate(page) if (place, row) not in numbers]


def _paragraphs(lines: list[_Line]) -> Iterator[str]:
    steps = Counter(round(above.baseline - below.baseline) for above, below in pairwise(lines))
    usual = max((step for step in steps if step > 0), key=lambda step: (steps[step], -step), default=0)
    for above, below in pairwise([*lines, lines[-1]]):
        small, large = sorted((above.size, below.size))
        is_apart = above.baseline - below.baseline > _PARAGRAPH_STEP * usual or large > _OTHER_SIZE * small
        yield above.text + ("\n\n" if is_apart and not below.text[0].islower() else "\n")


def _unbroken(text: str) -> str:
    """A hyphen stays before a capital, beside a digit, and in a word that has it elsewhere in the text."""
    spellings = Counter(re.findall(r"\w+(?:-\w+)*", text.lower()))

    def joined(found: re.Match[str]) -> str:
        first, second = found.groups()
        is_compound = spellings[f"{first}-{second}".lower()] > spellings[f"{first}{second}".lower()]
        is_name = second[0].isupper() and not first.isupper()
        has_digit = first[-1].isdigit() or second[0].isdigit()
        # As in mother-in-law. Typesetters seldom break a compound anywhere but at its hyphens.
        is_chained = text[found.start() - 1 : found.start()] == "-"
        is_in_chain = is_chained and spellings[first.lower()] and not spellings[f"{first}{second}".lower()]
        return f"{first}-" if is_compound or is_name or has_digit or is_in_chain else first

    return _BROKEN_WORD.sub(joined, text)
