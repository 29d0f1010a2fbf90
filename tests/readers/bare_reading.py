"""Reads files without a corpus, which is far quicker, and makes them with other libraries than the readers use."""

import io
import tarfile
import zipfile

import numpy as np

from duckdb_colloc.readers.inputs.files import find_inputs
from duckdb_colloc.readers.items import Chunk, Counts, Options, Unfinished
from duckdb_colloc.readers.markup.includes import files_in, with_includes
from duckdb_colloc.readers.prose.splitting import split_chunks
from duckdb_colloc.readers.reading import read_file
from duckdb_colloc.readers.spans import SpanFinder, column_name


class Read:
    """`sentences` has each as its words with spaces between. A head is the distance to it.

    `texts` has each document as written, with a space where the spacing is not known. `spans` has each span that a
    reader marked, and so not the paragraphs that blank lines make, as (kind, words, attributes by column).
    """

    def __init__(self, path, **options):
        self.documents, self.tokens, self.counts, self.sentences = [], [], {}, []
        self._finder, self._written = SpanFinder(), {}
        for file in (one for found in with_includes(find_inputs([str(path)])) for one in files_in(found)):
            for item in read_file(file, Options(**options), self):
                if isinstance(item, Counts):
                    for row in item.rows.to_pylist():
                        self.counts[tuple(row.get("words", ()))] = row.get("freq")
                elif isinstance(item, Chunk):
                    self._take(split_chunks([item]))
                else:
                    self._take(item.finish() if isinstance(item, Unfinished) else item)
        self._finder.close_all()
        self.texts = ["".join(self._written.get(n, [])).lstrip() for n in range(1, len(self.documents) + 1)]
        words = self.column("word")
        self.spans = [
            (
                mark.kind,
                " ".join(words[first - 1 : last]),
                {column_name(mark.kind, name): value for name, value in mark.attributes.items() if value},
            )
            for first, last, _, mark in sorted(self._finder.found, key=lambda span: (span.first, -span.last))
        ]

    def add(self, name, metadata=None):
        self.documents.append({"name": name, **{key: value for key, value in (metadata or {}).items() if value}})
        return len(self.documents)

    def add_rows(self, names, metadata, is_typed):
        for name, row in zip(names, metadata.to_pylist() or [{}] * len(names), strict=True):
            self.add(name, row)
        return range(len(self.documents) - len(names) + 1, len(self.documents) + 1)

    def column(self, *names):
        return [tuple(map(token.get, names)) if len(names) > 1 else token.get(names[0]) for token in self.tokens]

    def _take(self, batch):
        self._finder.take(batch)
        words = batch.spellings.to_pylist()
        columns = {name: column.to_pylist() for name, column in batch.annotations.items()}
        spaces, written = (columns.pop(name, [None] * len(batch.indices)) for name in ("_space_before", "_as_written"))
        doc_ids = np.repeat(batch.doc_ids, batch.doc_lengths)
        for place, (index, opens, doc_id) in enumerate(zip(batch.indices, batch.opens_sentence, doc_ids, strict=True)):
            word = words[index]
            assert word.strip()
            assert opens or self.tokens[-1]["doc_id"] == doc_id
            space, shown = {0: "", 2: "\n\n"}.get(spaces[place], " "), written[place]
            self._written.setdefault(doc_id, []).append(space + (word if shown is None else shown))
            self.tokens.append({"doc_id": doc_id, "word": word, **{name: columns[name][place] for name in columns}})
            self.sentences.append(word if opens else f"{self.sentences.pop()} {word}")


def _bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return out.getvalue()


def tarred(files, compression=""):
    with tarfile.open(fileobj=(out := io.BytesIO()), mode=f"w:{compression}") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(_bytes(content))
            archive.addfile(entry, io.BytesIO(_bytes(content)))
    return out.getvalue()


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def as_docx(paragraphs):
    import docx

    document = docx.Document()
    for text in paragraphs:
        paragraph = document.add_paragraph(text[:3])
        paragraph.add_run(text[3:]).bold = True
    document.save(out := io.BytesIO())
    return out.getvalue()


def as_flowing_pdf(paragraphs):
    from html import escape

    from reportlab.lib.styles import ParagraphStyle
    from reportlab.platypus import Paragraph, SimpleDocTemplate

    def number(canvas, document):
        canvas.drawString(300, 30, str(document.page))

    style = ParagraphStyle("body", spaceAfter=8, splitLongWords=False)
    story = [Paragraph(escape(text), style) for text in paragraphs]
    SimpleDocTemplate(out := io.BytesIO(), invariant=True).build(story, onFirstPage=number, onLaterPages=number)
    return out.getvalue()


def as_pdf(*pages, **options):
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(out := io.BytesIO(), invariant=True, **options)
    for page in pages:
        canvas.rect(10, 10, 20, 20)
        for row, line in enumerate(page.split("\n")):
            canvas.drawString(70, 750 - 14 * row, line)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def as_xlsx(*sheets, corner=(0, 0)):
    import xlsxwriter

    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True, "default_date_format": "d/m/yy"}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(corner[0] + number, corner[1], row)
    return out.getvalue()
