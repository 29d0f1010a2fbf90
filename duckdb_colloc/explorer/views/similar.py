"""The words that are used as a given one is."""

import pyarrow as pa

from ..widgets.grid import Column, Grid, Row
from ..widgets.page import Page, Panel
from .ranking import count_column, filters
from .word import the_word

_ROWS = 50
_NOTE = (
    "How alike their neighbours are, from 0 to 1. Opposites can be alike too. Under each word are the contexts that "
    "the two share most: _ stands for either of them, and * for any one token."
)


def similar(page: Page) -> None:
    if not (word := the_word(page, "Word")):
        return
    kept = [pair for pair in page.settings if pair[0] not in ("w", "versus")]

    def comparison(row: Row) -> str:
        return page.link("/word/compare", kept, w=word, versus=row["word"])

    def present(table: pa.Table) -> Grid:
        rows, pager = page.paged(table)
        columns = [
            Column("word", "Word", "word", lambda row: page.link(page.path, kept, w=row["word"])),
            count_column(page, "freq", "Count", lambda row: page.link("/lines", w=row["word"], ngram=1)),
            Column("similarity", "Similarity", "number score", comparison, "Click one to compare the two words.", 3),
        ]
        return Grid(rows, columns, pager=pager, is_ranked=True, aside="contexts")

    question = page.scope.ask("similar", word=word, **filters(page, "similar", _ROWS))
    page.panels.append(Panel("similar", "Similar words", [question], present, _NOTE, "w", measure="Cosine of PMI"))
