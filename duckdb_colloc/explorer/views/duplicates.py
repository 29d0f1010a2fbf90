"""The documents that are copies, and the passages that are repeated."""

import pyarrow as pa

from ..asking.questions import Scope, default_of
from ..widgets.grid import Column, Grid, Row
from ..widgets.page import Page, Panel
from .ranking import DOCUMENTS, MOST_ROWS, ROWS, count_column

_KINDS = {"documents": "Documents", "passages": "Passages"}
_NOTE = "Repeated text is counted, but is no evidence for a robust bound. To count it once, set “Repeats” above."


def duplicates(page: Page) -> None:
    page.title = "Duplicates"
    if not page.facts.has_text:
        return page.lacks("This corpus has no text.", "Duplicates are found in text. Ingest some:", "ingest DB texts/")
    # Copies are told in the text as it is stored.
    page.form.fields["unit"].kind = page.form.fields["spread"].kind = "hidden"
    scope, kind = Scope(page.scope.where), page.form.choice("of", "Repeated", _KINDS, "documents", "segments")
    return page.panels.append(_documents(page, scope) if kind == "documents" else _passages(page, scope))


def _documents(page: Page, scope: Scope) -> Panel:
    usual = round(100 * default_of("duplicates", "min_share"))
    share = page.form.number(
        "share", "Least shared, %", usual, 1, 100, help="How much of the longer of the two is in both."
    )

    def opening(key: str) -> Column:
        def link(row: Row) -> str | None:
            return row[key] and page.link(
                "/passage", ref=f"{row[key]}:1", document=row["doc_id"] if key == "name" else None
            )

        return Column(key, "Document" if key == "name" else "Copy of", "label", link)

    def present(table: pa.Table) -> Grid:
        rows, pager = page.paged(table)
        columns = [Column("group_id", "Group", "label"), opening("name"), opening("copy_of")]
        columns.append(Column("shared", "Shared, %", "number score", places=1))
        rows = [row | {"shared": 100 * row["shared"]} for row in rows]
        return Grid(rows, columns, pager=pager._replace(noun="document"))

    return Panel("copies", "Copies and near copies", [scope.ask("duplicates", min_share=share / 100)], present, _NOTE)


def _passages(page: Page, scope: Scope) -> Panel:
    def lines(row: Row) -> str:
        return page.link("/lines", [("w", row["first_position"]), ("w", row["last_position"])], passage=1)

    def present(table: pa.Table) -> Grid:
        rows, pager = page.paged(table)
        columns = [
            Column("ref", "First copy", "label", lambda row: page.link("/passage", position=row["first_position"])),
            count_column(page, "copies", "Copies", lines),
            DOCUMENTS._replace(looks="number"),
            Column("tokens", "Length", help="In tokens."),
        ]
        return Grid(rows, columns, pager=pager, aside="text")

    limit = page.form.number("limit", "Rows", ROWS, 1, MOST_ROWS, place="more")
    return Panel("passages", "Repeated passages", [scope.ask("duplicates", passages=True, limit=limit)], present, _NOTE)
