"""The corpus's size, its word list and its documents."""

import pyarrow as pa

from ...analyses.core.metadata import Metadata
from ..asking.questions import Scope
from ..widgets.grid import Column, Grid, Row
from ..widgets.page import Page, Panel
from ..widgets.pictures import as_picture
from . import rates
from .ranking import DOCUMENTS, count_column, filters, word_column

LENGTHS = {"1": "Words", "2": "2 words", "3": "3 words", "4": "4 words", "5": "5 words"}

_DOCUMENTS = """SELECT documents.* EXCLUDE (source_file), {size}, {start}
FROM documents INNER JOIN (
    SELECT doc_id, count(*) AS {size}, min(position) AS {start} FROM word_ids GROUP BY doc_id
) USING (doc_id)
WHERE doc_id IN (SELECT doc_id FROM ({described}) AS documents WHERE {where})
ORDER BY doc_id"""
_LOOKS = ("label value", "label value minor", "filed")


def overview(page: Page) -> None:
    page.title = page.facts.title
    page.extras["overview.html"] = {}
    if not page.facts.has_text:
        what = "This corpus holds counts without their text." if page.facts.info["tokens"] else "This corpus is empty."
        page.lacks(what, "The word list, the lines and the documents need text. Ingest some:", "ingest DB texts/")
        return
    if page.scope.where:
        page.lead = "The sizes are of the whole corpus, and the lists of the subcorpus."
    page.panels += [_word_list(page), _documents(page)]


def _word_list(page: Page) -> Panel:
    ngram = int(page.form.choice("ngram", "List", LENGTHS, "1", "segments"))
    confidence = page.form.confidence()
    question = page.scope.ask("frequency", ngram=ngram, confidence=confidence, **filters(page, "frequency"))

    def lines(row: Row) -> str:
        return page.link("/lines", w=row["item"], ngram=ngram)

    def present(table: pa.Table) -> Grid:
        rows, pager = page.paged(table)
        columns = [
            word_column(page, "item", "Word" if ngram == 1 else "Phrase"),
            count_column(page, "freq", "Count", lines),
        ]
        return Grid(rows, [*columns, DOCUMENTS, rates.PER_MILLION], rates.rate_intervals(confidence), pager, True)

    title, note = "Word list" if ngram == 1 else "Phrase list", "The most frequent. For more, raise Rows under Options."
    return Panel("words", title, [question], present, note, picture=as_picture(present))


def _documents(page: Page) -> Panel:
    info, where = page.facts.info, page.scope.where or "TRUE"
    known = Metadata(of_documents=tuple(info["metadata"] or ()), of_spans=tuple(info["span_attributes"] or ()))
    taken = {name.lower() for name in known.of_documents}
    size, start = (f"_{name}" if name in taken else name for name in ("tokens", "first_position"))

    def present(table: pa.Table) -> Grid:
        rows, pager = page.paged(table, "documents_page")
        metadata = [name for name in page.facts.metadata if name in known.of_documents]
        columns = [
            Column("name", "Name", "label", lambda row: page.link("/passage", position=row[start])),
            *(Column(name, name, _LOOKS[min(place, 2)]) for place, name in enumerate(metadata)),
            Column(size, "Tokens"),
        ]
        return Grid(rows, columns, pager=pager._replace(noun="document"))

    query = _DOCUMENTS.format(
        size=size, start=start, described=known.describing(known.attributes_in(where)), where=where
    )
    return Panel("documents", "Documents", [Scope().ask("sql", query=query)], present)
