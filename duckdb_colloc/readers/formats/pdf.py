"""The text layer of a PDF. It has lines and not paragraphs, so those are found from the space between the lines."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise

from ...errors import CollocError
from ...output.terminal import counted, hint
from .. import limits
from ..inputs.decoding import seekable, unreadable
from ..inputs.files import File
from ..items import Close, Item, Open, Options, Piece, Registry, missing_extra
from ..markup.flow import in_even_pieces
from ..markup.hyphens import Hyphens
from ..markup.parsing import PARAGRAPH
from ..markup.pdf_lines import Line, Page, is_initial
from ..markup.running_heads import without_running_heads
from ..prose.documents import read_extracted

# PDFium must not be entered by two threads at once.
_PDFIUM = threading.Lock()
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page )?(\d{1,5})(?: (?:of|/) \d+)?[-–— ]*")
# A step down the page of so many usual steps starts a paragraph. So does a change of type size by this factor.
_PARAGRAPH_STEP, _OTHER_SIZE = 1.3, 1.15
_MOST_HEADING_LINES = 3


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    pages = _pages(file)
    if not any(pages):
        raise CollocError(f"{file.label} has no text, and is probably a scan. Run OCR on it first, as with ocrmypdf.")
    if blank := sum(not lines for lines in pages):
        hint(f"{file.label} has no text on {counted(blank, 'page')} of {len(pages):,}. A scanned page needs OCR.")
    lines = _with_initials(_without_page_numbers(pages if options.main_text is False else without_running_heads(pages)))
    return read_extracted(file, in_even_pieces(_pieces(lines)), options, documents)


def _pages(file: File) -> list[list[Line]]:
    try:
        import pypdfium2 as pdfium
    except ImportError as error:
        raise missing_extra(file.label, "PDFium") from error
    pages, size = [], 0
    try:
        with seekable(file) as stream, _PDFIUM, closing(pdfium.PdfDocument(stream)) as document:
            for page in document:
                with closing(page), closing(page.get_textpage()) as layer:
                    size += layer.count_chars()
                    if size > limits.LONGEST_RECORD or len(document) > limits.MOST_PAGES:
                        limit = f"{limits.LONGEST_RECORD:,} characters or {limits.MOST_PAGES:,} pages"
                        raise CollocError(f"{file.label} is over the limit of {limit} for a PDF. Split it.")
                    pages.append(Page(layer).lines())
    except (pdfium.PdfiumError, OSError) as error:
        if getattr(error, "err_code", None) in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise CollocError(f"{file.label} is encrypted. Save a copy with no password.") from error
        raise unreadable(file, error) from error
    return pages


def _without_page_numbers(pages: list[list[Line]]) -> list[Line]:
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


def _with_initials(lines: list[Line]) -> list[Line]:
    """A drop cap starts the next line's first word, unless the two are words of their own: "I" and "was"."""
    uses = Counter(word for line in lines for word in line.text.lower().split())
    joined: list[Line] = []
    for line in lines:
        if joined and is_initial(joined[-1], line) and not line.text.split()[0].istitle():
            initial, rest = joined.pop().text, line.text.split()[0].lower()
            is_word = initial[-1] in "AI" and uses[rest] > 1 + uses[initial[-1].lower() + rest]
            line = line._replace(text=initial + " " * is_word + line.text)
        joined.append(line)
    return joined


def _pieces(lines: list[Line]) -> Iterator[Piece]:
    """A heading is a short paragraph in larger type than most of the text."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    [(usual_size, _)] = sizes.most_common(1)
    hyphens = Hyphens("\n".join(line.text for line in lines), gap="\n")
    for paragraph in _paragraphs(lines):
        text = hyphens.mended("\n".join(line.text for line in paragraph))
        is_large = all(line.size > _OTHER_SIZE * usual_size for line in paragraph)
        yield from (Open("head"), text, Close("head")) if is_large and len(paragraph) <= _MOST_HEADING_LINES else [text]
        yield PARAGRAPH


def _paragraphs(lines: list[Line]) -> Iterator[list[Line]]:
    steps = Counter(round(above.baseline - below.baseline) for above, below in pairwise(lines))
    usual = max((step for step in steps if step > 0), key=lambda step: (steps[step], -step), default=0)
    start = 0
    for place, (above, below) in enumerate(pairwise(lines), 1):
        small, large = sorted((above.size, below.size))
        is_apart = above.baseline - below.baseline > _PARAGRAPH_STEP * usual or large > _OTHER_SIZE * small
        if is_apart and not below.text[0].islower():
            yield lines[start:place]
            start = place
    yield lines[start:]
